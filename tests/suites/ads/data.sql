-- An invented advertising agency, from January 2025 to 10 November 2026.
-- roll() gives 0..n-1 from MD5, so that every DuckDB version builds the same rows.
CREATE TEMP MACRO roll(salt, i, n) AS (('0x' || substr(md5(salt || i), 1, 8))::BIGINT % n)::INTEGER;
CREATE TEMP MACRO pick(salt, i, items) AS items[1 + roll(salt, i, len(items))];

CREATE TABLE advertisers AS
SELECT *, 'ads' || advertiser_id || '@example.com' AS contact_email FROM (VALUES
    (1, 'Skylark Holidays', 'Travel'), (2, 'Pixelforge', 'Gaming'), (3, 'Maison Verte', 'Fashion'), (4, 'Torque Motors', 'Automotive'),
    (5, 'Nomad Rail', 'Travel'), (6, 'Dragonfly Studios', 'Gaming'), (7, 'Stitchwell', 'Fashion')
) AS t(advertiser_id, name, industry);

CREATE TABLE buyers AS FROM (VALUES
    (1, 'Irene Novak', NULL), (2, 'Felix Adeyemi', 1), (3, 'Mei Lin', 1), (4, 'Oscar Duarte', 2), (5, 'Tara Singh', 2)
) AS t(buyer_id, name, supervisor_id);

CREATE TABLE campaigns AS
SELECT
    i::INTEGER AS campaign_id,
    ['Island Escape', 'Boss Fight', 'Linen Edit', 'Test Drive', 'Sleeper Train', 'Dungeon Pass', 'Denim Drop', 'City Breaks', 'Arcade Revival',
        'Silk Stories', 'Electric Roads', 'Alpine Express', 'Puzzle Quest', 'Cosy Knits', 'Safari Dreams', 'Galaxy Raid', 'Runway Ready', 'Trade-In Bonus'][i] AS name,
    (1 + (i - 1) % 7)::INTEGER AS advertiser_id,
    (1 + i % 5)::INTEGER AS buyer_id,
    ['Awareness', 'Acquisition', 'Retargeting'][1 + i % 3] AS objective,
    DATE '2025-01-01' + greatest(0, i - 10)::INTEGER * 55 AS launched_on,
    CASE WHEN i % 6 = 0 THEN DATE '2026-09-15' END AS stopped_on
FROM range(1, 19) AS t(i);

CREATE TABLE deliveries AS
SELECT i AS delivery_id, campaign_id, served_on,
    pick('platform', i, ['Google', 'Google', 'Google', 'Facebook', 'Facebook', 'TikTok', 'TikTok', 'YouTube']) AS platform,
    pick('device', i, ['Mobile', 'Mobile', 'Mobile', 'Desktop', 'Desktop', 'Tablet']) AS device,
    pick('country', i, ['USA', 'USA', 'USA', 'Canada', 'UK', 'UK', 'Germany', 'Japan']) AS country,
    800 + roll('seen', i, 6000 + campaign_id * 400) AS impressions,
    impressions * (5 + roll('clicked', i, 30)) // 1000 AS clicks,
    clicks * roll('converted', i, 12) // 100 AS conversions,
    (clicks * (40 + roll('bid', i, 120)) * 0.01)::DECIMAL(10, 2) AS cost,
    (conversions * (2000 + roll('basket', i, 7000)) * 0.01)::DECIMAL(10, 2) AS conversion_value
FROM (
    SELECT i::INTEGER AS i, 1 + roll('campaign', i, 18) AS campaign_id, DATE '2026-11-10' - roll('day', i, 679) AS served_on
    FROM range(1, 14001) AS t(i)
)
JOIN campaigns USING (campaign_id)
WHERE served_on BETWEEN launched_on AND coalesce(stopped_on, DATE '2026-11-10');

CREATE TABLE leads AS
SELECT delivery_id AS lead_id, campaign_id, served_on AS created_on, roll('score', delivery_id, 100) AS score,
    CASE WHEN roll('won', delivery_id, 4) = 0 AND served_on + roll('lag', delivery_id, 40) <= DATE '2026-11-10'
        THEN served_on + roll('lag', delivery_id, 40) END AS won_on
FROM deliveries
WHERE roll('lead', delivery_id, 4) = 0;
