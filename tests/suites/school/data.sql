-- An invented evening and weekend school, from January 2024 to 22 October 2026.
-- roll() gives 0..n-1 from an MD5 digest, so that every DuckDB version builds the same rows.
CREATE TEMP MACRO roll(salt, i, n) AS (('0x' || substr(md5(salt || i), 1, 8))::BIGINT % n)::INTEGER;
CREATE TEMP MACRO pick(salt, i, items) AS items[1 + roll(salt, i, len(items))];

CREATE TABLE campuses AS FROM (VALUES
    (1, 'Riverside', 'Shanghai'), (2, 'Old Town', 'Shanghai'), (3, 'Lakeview', 'Hangzhou'),
    (4, 'Science Park', 'Hangzhou'), (5, 'Maple Hill', 'Nanjing')
) AS t(campus_id, campus_name, city);

CREATE TABLE teachers AS
SELECT *, '1000000' || lpad(teacher_id::VARCHAR, 4, '0') AS mobile FROM (VALUES
    (1, 'Helen Okafor', NULL, 'Full-time'), (2, 'Victor Lindqvist', NULL, 'Full-time'),
    (3, 'Priya Raman', 1, 'Full-time'), (4, 'Tomás Herrera', 1, 'Part-time'), (5, 'Chloe Dubois', 1, 'Part-time'),
    (6, 'Daniel Weiss', 2, 'Full-time'), (7, 'Naomi Sato', 2, 'Full-time'), (8, 'Oscar Bennett', 2, 'Part-time'),
    (9, 'Irene Kowalski', 2, 'Full-time'), (10, 'Samir Haddad', 1, 'Part-time')
) AS t(teacher_id, teacher_name, mentor_id, contract);

CREATE TABLE courses AS FROM (VALUES
    (1, 'IELTS Sprint', 'Languages', 'Advanced', 6800), (2, 'Spoken English', 'Languages', 'Beginner', 3600),
    (3, 'Business Japanese', 'Languages', 'Intermediate', 4500), (4, 'Algebra Foundations', 'Maths', 'Beginner', 2800),
    (5, 'Calculus', 'Maths', 'Advanced', 4200), (6, 'Geometry', 'Maths', 'Intermediate', 3000),
    (7, 'Python Basics', 'Coding', 'Beginner', 3900), (8, 'Robotics Lab', 'Coding', 'Intermediate', 5600),
    (9, 'Watercolour', 'Art', 'Beginner', 2400), (10, 'Calligraphy', 'Art', 'Intermediate', 2200),
    (11, 'Piano', 'Music', 'Intermediate', 7200), (12, 'Violin', 'Music', 'Advanced', 7600)
) AS t(course_id, course_name, subject, level, list_fee);

CREATE TABLE students AS
SELECT
    i::INTEGER AS student_id,
    ['Ada', 'Ben', 'Cora', 'Dev', 'Elsa', 'Finn', 'Gina', 'Hugo', 'Isla', 'Joel',
     'Kira', 'Leo', 'Mia', 'Nico', 'Opal', 'Pete', 'Rosa', 'Seth', 'Tara', 'Umar'][1 + i % 20] || ' '
    || ['Chen', 'Wang', 'Liu', 'Zhao', 'Huang', 'Zhou', 'Xu', 'Guo', 'Lin', 'Gao',
        'Luo', 'Zheng', 'Liang', 'Xie', 'Tang', 'Feng', 'Deng', 'Cao', 'Peng', 'Zeng'][1 + i // 20] AS student_name,
    pick('age', i, ['Child', 'Child', 'Teen', 'Teen', 'Adult']) AS age_group,
    pick('source', i, ['Referral', 'Referral', 'Walk-in', 'Social Media', 'Open Day']) AS source,
    DATE '2024-01-01' + least(roll('joined', i, 1020), roll('early', i, 1600)) AS joined_on,
    '1001000' || lpad(i::VARCHAR, 4, '0') AS guardian_phone
FROM range(400) AS t(i);

-- Violin takes no enrolments from August 2026, nor Calligraphy from September.
CREATE TABLE enrolments AS
SELECT
    enrolment_id, student_id, course_id, campus_id, enrolled_on, payment_plan,
    (list_fee * pick('award', enrolment_id, [0, 0, 0, 0.1, 0.25]))::DECIMAL(12, 2) AS scholarship,
    (list_fee * (1 - pick('award', enrolment_id, [0, 0, 0, 0.1, 0.25])) + roll('books', enrolment_id, 200))::DECIMAL(12, 2) AS fee
FROM (
    SELECT
        (70000 + i)::INTEGER AS enrolment_id,
        roll('student', i, 400) AS student_id,
        1 + least(roll('course', i, 12), roll('popular', i, 24)) AS course_id,
        1 + least(roll('campus', i, 5), roll('central', i, 9)) AS campus_id,
        DATE '2026-10-22' - roll('day', i, 1026) AS enrolled_on,
        pick('plan', i, ['Upfront', 'Upfront', 'Instalments']) AS payment_plan
    FROM range(4200) AS t(i)
)
JOIN students USING (student_id) JOIN courses USING (course_id)
WHERE enrolled_on >= joined_on
    AND enrolled_on < CASE course_id WHEN 12 THEN DATE '2026-08-01' WHEN 10 THEN DATE '2026-09-01' ELSE DATE '2027-01-01' END;

CREATE TABLE refunds AS
SELECT
    enrolment_id - 60000 AS refund_id,
    enrolment_id,
    enrolled_on + 3 + roll('when', enrolment_id, 30) AS refunded_on,
    pick('why', enrolment_id, ['Timetable Clash', 'Timetable Clash', 'Moved Away', 'Illness', 'Dissatisfied']) AS reason,
    (fee * pick('part', enrolment_id, [0.3, 0.5, 0.8]))::DECIMAL(12, 2) AS amount
FROM enrolments
WHERE roll('refund', enrolment_id, 10) = 0 AND refunded_on <= DATE '2026-10-22';

CREATE TABLE lessons AS
SELECT
    i::INTEGER AS lesson_id,
    1 + roll('taught', i, 12) AS course_id,
    1 + least(roll('teacher', i, 10), roll('senior', i, 20)) AS teacher_id,
    1 + least(roll('room', i, 5), roll('busy', i, 10)) AS campus_id,
    DATE '2026-10-22' - roll('held', i, 1026) AS held_on,
    pick('format', i, ['Classroom', 'Classroom', 'Online']) AS format,
    pick('hours', i, [1, 1.5, 2, 2, 3]) AS hours,
    6 + roll('booked', i, 15) AS booked,
    6 + roll('booked', i, 15) - roll('absent', i, 5) AS attended
FROM range(1, 6001) AS t(i);

CREATE TABLE exams AS
SELECT
    enrolment_id - 30000 AS exam_id,
    enrolment_id,
    enrolled_on + 50 + roll('sat', enrolment_id, 30) AS sat_on,
    40 + greatest(roll('score', enrolment_id, 61), roll('retry', enrolment_id, 45)) AS score
FROM enrolments
WHERE roll('refund', enrolment_id, 10) > 0 AND sat_on <= DATE '2026-10-22';
