-- An invented restaurant chain, from January 2025 to 20 August 2026.
-- roll() gives 0..n-1 from MD5, so that every DuckDB version builds the same rows.
CREATE TEMP MACRO roll(salt, i, n) AS (('0x' || substr(md5(salt || i), 1, 8))::BIGINT % n)::INTEGER;
CREATE TEMP MACRO pick(salt, i, items) AS items[1 + roll(salt, i, len(items))];

CREATE TABLE restaurants AS FROM (VALUES
    (1, '静安店', '上海', '直营', 120), (2, '陆家嘴店', '上海', '直营', 160), (3, '西湖店', '杭州', '直营', 90),
    (4, '滨江店', '杭州', '加盟', 70), (5, '三里屯店', '北京', '直营', 140), (6, '望京店', '北京', '加盟', 80),
    (7, '春熙路店', '成都', '加盟', 110)
) AS t(restaurant_id, name, city, ownership, seats);

CREATE TABLE servers AS
SELECT i::INTEGER AS server_id, '1390000' || (1000 + i) AS mobile,
    ['王小雨', '李建国', '赵敏', '陈浩', '刘芳', '孙磊', '周婷', '吴昊', '郑爽', '何静', '高翔', '林悦', '马超', '唐宁'][i] AS name
FROM range(1, 15) AS t(i);

CREATE TABLE dishes AS FROM (VALUES
    (1, '宫保鸡丁', '热菜', 48, true), (2, '麻婆豆腐', '热菜', 32, true), (3, '小笼包', '主食', 28, false),
    (4, '酸梅汤', '饮品', 12, false), (5, '水煮鱼', '热菜', 98, true), (6, '拍黄瓜', '凉菜', 18, false),
    (7, '担担面', '主食', 24, true), (8, '冰粉', '甜品', 14, false), (9, '回锅肉', '热菜', 52, true),
    (10, '烤鸭', '热菜', 168, false), (11, '口水鸡', '凉菜', 42, true), (12, '蛋炒饭', '主食', 22, false),
    (13, '茉莉花茶', '饮品', 16, false), (14, '红糖糍粑', '甜品', 26, false)
) AS t(dish_id, name, course, price, is_spicy);

CREATE TABLE bills AS
SELECT
    (500000 + i)::INTEGER AS bill_id,
    1 + least(roll('restaurant', i, 7), roll('busy', i, 16)) AS restaurant_id,
    restaurant_id * 2 - roll('server', i, 2) AS server_id,
    DATE '2026-08-20' - least(roll('day', i, 597), roll('growth', i, 2500)) AS billed_on,
    pick('service', i, ['堂食', '堂食', '堂食', '外卖', '外卖', '自提']) AS service,
    pick('meal', i, ['午市', '午市', '晚市', '晚市', '晚市', '夜宵']) AS meal,
    pick('diners', i, [1, 1, 2, 2, 2, 3, 4, 4, 6, 8]) AS diners,
    pick('tip', i, [0, 0, 0, 0, 5, 8, 10, 20]) AS tip,
    5 + roll('wait', i, 26) AS wait_minutes,
    roll('void', i, 40) = 0 AS is_void
FROM range(1, 9001) AS t(i);

CREATE TABLE bill_lines AS
SELECT line_id, bill_id, dish_id, quantity,
    (quantity * price * pick('offer', line_id, [1, 1, 1, 0.88]))::DECIMAL(10, 2) AS amount,
    (quantity * price * (0.25 + roll('recipe', dish_id, 20) * 0.01))::DECIMAL(10, 2) AS cost
FROM (
    SELECT bill_id * 10 + n AS line_id, bill_id, 1 + least(roll('dish', line_id, 14), roll('liked', line_id, 30)) AS dish_id,
        pick('quantity', line_id, [1, 1, 1, 2, 3]) AS quantity
    FROM bills, range(4) AS t(n)
    WHERE n <= roll('lines', bill_id, 4)
)
JOIN dishes USING (dish_id);

CREATE TABLE complaints AS
SELECT i::INTEGER AS complaint_id, 1 + roll('where', i, 7) AS restaurant_id, DATE '2026-08-20' - roll('when', i, 597) AS made_on,
    pick('why', i, ['上菜慢', '上菜慢', '上菜慢', '口味', '口味', '卫生', '上错菜']) AS reason
FROM range(1, 521) AS t(i);
