-- An invented maker of pumps and valves, from April 2025 to 18 February 2027.
-- roll() gives 0..n-1 from a hash, so that every DuckDB version builds the same rows.
CREATE TEMP MACRO roll(salt, i, n) AS (('0x' || substr(md5(salt || i), 1, 8))::BIGINT % n)::INTEGER;
CREATE TEMP MACRO pick(salt, i, items) AS items[1 + roll(salt, i, len(items))];

CREATE TABLE dim_plant AS FROM (VALUES
    (1, 'Dayton', 'USA'), (2, 'Monterrey', 'Mexico'), (3, 'Wrocław', 'Poland'), (4, 'Wuxi', 'China')
) AS t(plant_key, plant_nm, country_nm);

CREATE TABLE dim_line AS FROM (VALUES
    (1, 'Line A1', 1), (2, 'Line A2', 1), (3, 'Line B1', 2), (4, 'Line B2', 2), (5, 'Line C1', 3), (6, 'Line D1', 4), (7, 'Line D2', 4)
) AS t(line_key, line_nm, plant_key);

CREATE TABLE dim_part AS FROM (VALUES
    (1, 'Gate Valve 50', 'Valves', 'Brass', 14.5), (2, 'Gate Valve 80', 'Valves', 'Cast Iron', 22), (3, 'Check Valve', 'Valves', 'Stainless Steel', 31),
    (4, 'Sump Pump', 'Pumps', 'Cast Iron', 88), (5, 'Booster Pump', 'Pumps', 'Stainless Steel', 140), (6, 'Dosing Pump', 'Pumps', 'PVC', 64),
    (7, 'Elbow Joint', 'Fittings', 'PVC', 2.4), (8, 'Flange Adapter', 'Fittings', 'Stainless Steel', 9.8), (9, 'Hose Coupling', 'Fittings', 'Brass', 4.1),
    (10, 'Impeller XR-7', 'Spares', 'Brass', 19), (11, 'Seal Kit', 'Spares', 'PVC', 6.5), (12, 'Bearing Housing', 'Spares', 'Cast Iron', 27)
) AS t(part_key, part_nm, family_nm, material_nm, std_cost);

CREATE TABLE dim_employee AS FROM (VALUES
    (1, 'Dolores Whitaker'), (2, 'Héctor Salinas'), (3, 'Agnieszka Nowak'), (4, 'Jun Qian'), (5, 'Walter Briggs'),
    (6, 'Imani Cole'), (7, 'Piotr Zielak'), (8, 'Ximena Duarte'), (9, 'Lan Xue'), (10, 'Otis Freeman')
) AS t(employee_key, employee_nm);

-- The plants shut over the New Year, and the Dosing Pump was last made in November 2026.
CREATE TABLE fct_batch AS
SELECT
    i::INTEGER + 40000 AS batch_no,
    DATE '2027-02-18' - roll('day', i, 689) AS run_dt,
    1 + roll('line', i, 7) AS line_key,
    1 + least(roll('part', i, 12), roll('popular', i, 24)) AS part_key,
    1 + roll('operator', i, 8) AS operator_key,
    7 + roll('inspector', i, 4) AS inspector_key,
    pick('shift', i, ['D', 'D', 'D', 'E', 'E', 'N']) AS shift_cd,
    100 + roll('planned', i, 40) * 10 AS planned_qty,
    planned_qty + 15 - roll('short', i, 70) AS made_qty,
    roll('scrap', i, 12 + line_key * 2) AS scrap_qty,
    (2 + roll('hours', i, 600) * 0.01)::DECIMAL(6, 2) AS labor_hrs,
    roll('rush', i, 9) = 0 AS rush_flg
FROM range(1, 4801) AS t(i)
WHERE run_dt NOT BETWEEN DATE '2026-12-25' AND DATE '2027-01-01' AND NOT (part_key = 6 AND run_dt > DATE '2026-11-30');

CREATE TABLE fct_stoppage AS
SELECT
    i::INTEGER AS stoppage_no,
    1 + least(roll('stopped', i, 7), roll('old', i, 12)) AS line_key,
    TIMESTAMPTZ '2027-02-18 15:30:00+00' - to_minutes(roll('started', i, 990000)) AS started_ts,
    pick('cause', i, ['Breakdown', 'Breakdown', 'Changeover', 'Changeover', 'Material Shortage', 'Power Cut', 'Scheduled Maintenance']) AS cause_nm,
    5 + roll('lasted', i, 400) AS stop_mins
FROM range(1, 1501) AS t(i);

-- Counted on each month's last day, and yesterday.
CREATE TABLE fct_inventory AS
SELECT plant_key, part_key, least(last_day(DATE '2025-04-01' + to_months(m::INTEGER)), DATE '2027-02-17') AS count_dt,
    roll('held', m * 1000 + plant_key * 100 + part_key, 900) AS on_hand_qty,
    (on_hand_qty * std_cost)::DECIMAL(12, 2) AS on_hand_amt
FROM dim_plant, dim_part, range(23) AS t(m);
