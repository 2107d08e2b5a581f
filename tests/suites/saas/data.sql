-- An invented software company, from January 2025 to 17 September 2026.
-- roll() gives 0..n-1 from a hash, so that every DuckDB version builds the same rows.
CREATE TEMP MACRO roll(salt, i, n) AS (('0x' || substr(md5(salt || i), 1, 8))::BIGINT % n)::INTEGER;
CREATE TEMP MACRO pick(salt, i, items) AS items[1 + roll(salt, i, len(items))];

CREATE TABLE plans AS FROM (VALUES
    (1, 'Starter', 12), (2, 'Team', 25), (3, 'Business', 45), (4, 'Enterprise', 80)
) AS t(plan_id, plan_name, seat_price);

CREATE TABLE owners AS FROM (VALUES
    (1, 'Priya Raman'), (2, 'Tomás Ortega'), (3, 'Hannah Weiss'), (4, 'Marcus Bell'), (5, 'Yuki Tanaka')
) AS t(owner_id, owner_name);

CREATE TABLE agents AS FROM (VALUES
    (1, 'Olivia Grant', 'Frontline'), (2, 'Noah Fischer', 'Frontline'), (3, 'Amara Okafor', 'Frontline'),
    (4, 'Diego Santos', 'Escalations'), (5, 'Chloé Martin', 'Escalations'), (6, 'Ravi Mehta', 'Onboarding')
) AS t(agent_id, agent_name, squad);

CREATE TABLE accounts AS
WITH named AS (
    SELECT unnest(names) AS account_name, unnest(range(1, len(names) + 1))::INTEGER AS i
    FROM (SELECT [
        'Acorn Analytics', 'Bluefin Labs', 'Cobalt Works', 'Driftwood Studio', 'Ember & Oak', 'Foxglove Systems',
        'Granite Peak', 'Harbor Light', 'Ironbark Group', 'Juniper Cloud', 'Kestrel Partners', 'Lumen Forge',
        'Maple Row', 'Nimbus Robotics', 'Orchard Lane', 'Pinecone Digital', 'Quartz Hill', 'Redwood Mutual',
        'Saffron Table', 'Tidewater Co', 'Umber Design', 'Vantage Point', 'Willow Creek', 'Xenon Devices',
        'Yarrow Bio', 'Zephyr Air', 'Alder Brothers', 'Basalt Energy', 'Cinder Games', 'Dovetail Homes',
        'Eastgate Motors', 'Fernhill Trust', 'Glacier Foods', 'Heron Marine', 'Indigo Press', 'Jasper Mining',
        'Kiln House', 'Larkspur Travel', 'Müller Optik', 'Nettle Farm', 'Onyx Security', 'Pelican Post',
        'Rowan Clinics', 'Sparrow Pay', 'Thistle Legal', 'Walnut Street', 'QA Sandbox', 'Staff Dogfood'
    ] AS names)
)
SELECT
    i AS account_id,
    account_name,
    pick('industry', i, ['Healthcare', 'Retail', 'Finance', 'Education', 'Manufacturing', 'Media']) AS industry,
    pick('region', i, ['North America', 'North America', 'EMEA', 'EMEA', 'APAC', 'LATAM']) AS region,
    pick('source', i, ['Organic', 'Referral', 'Outbound', 'Paid Search']) AS lead_source,
    1 + roll('plan', i, 4) AS plan_id,
    CASE WHEN i % 17 > 0 THEN 1 + roll('owner', i, 5) END AS owner_id,
    DATE '2025-01-02' + roll('signup', i, CASE WHEN i % 2 = 0 THEN 120 ELSE 590 END) AS signup_date,
    CASE WHEN i % 6 = 0 AND i < 47 THEN DATE '2025-09-01' + roll('churn', i, 370) END AS churn_date,
    'billing' || i || '@example.com' AS billing_email,
    i > 46 AS is_internal
FROM named;

-- One row for each month's last day, and one for yesterday. A churned account stays, at zero.
CREATE TABLE mrr_snapshots AS
SELECT account_id, snapshot_date, seats, (seats * seat_price)::DECIMAL(12, 2) AS mrr
FROM (
    SELECT
        account_id,
        seat_price,
        least(last_day(DATE '2025-01-01' + to_months(m::INTEGER)), DATE '2026-09-16') AS snapshot_date,
        CASE WHEN churn_date <= snapshot_date THEN 0
            ELSE 8 + roll('seats', account_id, 90) + m::INTEGER * roll('growth', account_id, 3)
                + roll('drift', account_id * 100 + m, 7) END AS seats
    FROM accounts JOIN plans USING (plan_id), range(21) AS t(m)
    WHERE signup_date <= snapshot_date
);

CREATE TABLE invoices AS
SELECT
    i AS invoice_id, account_id, issued_on, issued_on + 30 AS due_on, amount,
    CASE WHEN roll('unpaid', i, 14) > 0 AND issued_on + wait <= DATE '2026-09-17' THEN issued_on + wait END AS paid_on,
    pick('method', i, ['Credit Card', 'Credit Card', 'Wire', 'ACH']) AS payment_method
FROM (
    SELECT
        1000 + (row_number() OVER (ORDER BY snapshot_date, account_id))::INTEGER AS i,
        account_id,
        snapshot_date - roll('issued', i, 16) - roll('early', i, 12) * (day(snapshot_date) > 27)::INTEGER AS issued_on,
        roll('wait', i, 45) AS wait,
        (mrr + roll('usage', i, 30000) * 0.01)::DECIMAL(12, 2) AS amount
    FROM mrr_snapshots
    WHERE mrr > 0
);

CREATE TABLE tickets AS
SELECT
    i AS ticket_id,
    account_id,
    CASE WHEN roll('assigned', i, 25) > 0 THEN 1 + roll('agent', i, 6) END AS agent_id,
    opened_at,
    CASE WHEN roll('stuck', i, 60) > 0 AND opened_at + to_minutes(minutes) < TIMESTAMPTZ '2026-09-17 18:00:00+00'
        THEN opened_at + to_minutes(minutes) END AS resolved_at,
    pick('priority', i, ['Low', 'Low', 'Normal', 'Normal', 'Normal', 'High', 'High', 'Urgent']) AS priority,
    pick('channel', i, ['Email', 'Email', 'Chat', 'Chat', 'Chat', 'Phone']) AS channel,
    pick('topic', i, ['Login', 'Integrations', 'Bug', 'Bug', 'Feature Request', 'Performance']) AS topic,
    5 + roll('reply', i, 170) AS first_reply_minutes,
    CASE WHEN resolved_at IS NOT NULL THEN pick('csat', i, [NULL, NULL, 1, 2, 3, 4, 4, 5, 5, 5]) END AS csat
FROM (
    SELECT
        i::INTEGER AS i,
        1 + roll('account', i, 48) AS account_id,
        TIMESTAMPTZ '2026-09-17 17:59:00+00' - to_minutes(roll('opened', i, 890000)) AS opened_at,
        200 + roll('solve', i, 5000) AS minutes
    FROM range(1, 4001) AS t(i)
)
JOIN accounts USING (account_id)
WHERE timezone('UTC', opened_at) > signup_date + 1 AND timezone('UTC', opened_at) < coalesce(churn_date, DATE '2027-01-01');
