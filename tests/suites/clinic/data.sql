-- An invented chain of clinics, from January 2025 to 24 July 2026.
-- roll() gives 0..n-1 from a hash, so that every DuckDB version builds the same rows.
CREATE TEMP MACRO roll(salt, i, n) AS (('0x' || substr(md5(salt || i), 1, 8))::BIGINT % n)::INTEGER;
CREATE TEMP MACRO pick(salt, i, items) AS items[1 + roll(salt, i, len(items))];

CREATE TABLE branches AS FROM (VALUES
    (1, '西湖院区', '杭州市'), (2, '滨江院区', '杭州市'), (3, '鄞州院区', '宁波市'), (4, '徐汇院区', '上海市'), (5, '浦东院区', '上海市')
) AS t(branch_id, branch_name, city);

CREATE TABLE departments AS FROM (VALUES
    (1, '内科'), (2, '儿科'), (3, '口腔科'), (4, '皮肤科'), (5, '眼科'), (6, '中医科')
) AS t(department_id, department_name);

CREATE TABLE doctors AS FROM (VALUES
    (1, '欧阳明', 1, '主任医师', NULL), (2, '沈静', 2, '主任医师', NULL), (3, '高峰', 3, '主任医师', NULL),
    (4, '林婉清', 4, '副主任医师', 1), (5, '郑一鸣', 5, '副主任医师', 1), (6, '白术安', 6, '副主任医师', 1),
    (7, '韩雪', 1, '主治医师', 1), (8, '唐小川', 2, '主治医师', 2), (9, '方圆', 3, '主治医师', 3),
    (10, '许文博', 3, '住院医师', 3), (11, '陆佳', 2, '住院医师', 2), (12, '金海', 4, '主治医师', 4),
    (13, '曹可欣', 5, '住院医师', 5), (14, '宋远山', 6, '主治医师', 6)
) AS t(doctor_id, doctor_name, department_id, grade, mentor_id);

CREATE TABLE patients AS
SELECT
    i::INTEGER AS patient_id,
    'MR' || lpad(i::VARCHAR, 5, '0') AS record_no,
    pick('sex', i, ['男', '女']) AS sex,
    2 + roll('age', i, 82) AS age,
    DATE '2024-03-01' + roll('filed', i, CASE WHEN i % 2 = 0 THEN 300 ELSE 875 END) AS filed_on,
    'ID-' || (900000 + i * 13) AS id_number
FROM range(1, 601) AS t(i);

CREATE TABLE visits AS
SELECT
    300000 + i AS visit_id, patient_id, doctor_id,
    1 + least(roll('branch', i, 5), roll('flagship', i, 9)) AS branch_id,
    timezone('Asia/Shanghai', day + to_minutes(440 + least(roll('minute', i, 760), roll('morning', i, 1100)))) AS visited_at,
    pick('kind', i, ['初诊', '复诊', '复诊', '急诊', '体检']) AS visit_type,
    pick('payer', i, ['医保', '医保', '医保', '自费', '自费', '商业保险']) AS payer,
    pick('booked', i, ['公众号', '公众号', '电话', '现场']) AS booked_via,
    (30 + roll('fee', i, 42000) * 0.01)::DECIMAL(10, 2) AS fee,
    3 + roll('wait', i, 55) AS wait_minutes,
    pick('rating', i, [NULL, NULL, 2, 3, 4, 4, 5, 5, 5]) AS rating,
    roll('void', i, 25) = 0 AS is_void
FROM (
    SELECT
        i::INTEGER AS i,
        1 + roll('patient', i, 600) AS patient_id,
        1 + least(roll('doctor', i, 14), roll('senior', i, 30)) AS doctor_id,
        DATE '2026-07-24' - roll('day', i, 570) AS day
    FROM range(1, 7001) AS t(i)
)
JOIN patients USING (patient_id)
WHERE day >= filed_on AND visited_at < TIMESTAMPTZ '2026-07-24 07:00:00+00'
    AND NOT (doctor_id = 13 AND day >= DATE '2026-05-20');

CREATE TABLE drugs AS FROM (VALUES
    (1, '阿莫西林胶囊', '抗生素', 18), (2, '头孢克肟片', '抗生素', 32), (3, '布洛芬缓释胶囊', '解热镇痛', 21),
    (4, '对乙酰氨基酚片', '解热镇痛', 9), (5, '板蓝根颗粒', '中成药', 14), (6, '六味地黄丸', '中成药', 27),
    (7, '氯雷他定片', '抗过敏', 24), (8, '西替利嗪滴剂', '抗过敏', 38), (9, '玻璃酸钠滴眼液', '外用药', 46),
    (10, '红霉素软膏', '外用药', 6), (11, '维生素D滴剂', '营养补充', 55), (12, '葡萄糖酸钙口服液', '营养补充', 35)
) AS t(drug_id, drug_name, drug_class, price);

CREATE TABLE prescription_lines AS
SELECT line_id, visit_id, drug_id, boxes, (boxes * price)::DECIMAL(10, 2) AS amount
FROM (
    SELECT visit_id * 10 + n AS line_id, visit_id, 1 + roll('drug', line_id, 12) AS drug_id, 1 + roll('boxes', line_id, 4) AS boxes
    FROM visits, range(3) AS t(n)
    WHERE roll('prescribed', line_id, 5) < 2
)
JOIN drugs USING (drug_id);

-- Counted on each month's last day, and yesterday.
CREATE TABLE drug_stock AS
SELECT branch_id, drug_id, least(last_day(DATE '2025-01-01' + to_months(m::INTEGER)), DATE '2026-07-23') AS counted_on,
    roll('stock', m * 1000 + branch_id * 100 + drug_id, 160) AS boxes
FROM branches, drugs, range(19) AS t(m);
