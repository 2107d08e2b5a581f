-- An invented road freight company, from January 2025 to 20 August 2026.
-- roll() gives 0..n-1 from a hash, so that every DuckDB version builds the same rows.
CREATE TEMP MACRO roll(salt, i, n) AS (('0x' || substr(md5(salt || i), 1, 8))::BIGINT % n)::INTEGER;
CREATE TEMP MACRO pick(salt, i, items) AS items[1 + roll(salt, i, len(items))];

CREATE TABLE cities AS FROM (VALUES
    (1, '上海', '上海市', '华东'), (2, '杭州', '浙江省', '华东'), (3, '宁波', '浙江省', '华东'),
    (4, '南京', '江苏省', '华东'), (5, '苏州', '江苏省', '华东'), (6, '广州', '广东省', '华南'),
    (7, '深圳', '广东省', '华南'), (8, '北京', '北京市', '华北'), (9, '天津', '天津市', '华北'),
    (10, '成都', '四川省', '西南'), (11, '重庆', '重庆市', '西南'), (12, '武汉', '湖北省', '华中')
) AS t(city_id, city_name, province, region);

CREATE TABLE drivers AS
SELECT *, '1380000' || lpad(driver_id::VARCHAR, 4, '0') AS mobile FROM (VALUES
    (1, '王建国', NULL, '重卡', '自有'), (2, '李志强', NULL, '重卡', '自有'), (3, '张海燕', NULL, '冷藏车', '自有'),
    (4, '刘洋', 1, '厢式货车', '自有'), (5, '陈晓东', 1, '厢式货车', '外协'), (6, '杨帆', 1, '重卡', '外协'),
    (7, '赵磊', 2, '冷藏车', '自有'), (8, '黄文斌', 2, '平板车', '外协'), (9, '周敏', 2, '厢式货车', '自有'),
    (10, '吴天明', 3, '冷藏车', '外协'), (11, '徐大伟', 3, '平板车', '自有'), (12, '孙立军', 3, '重卡', '自有')
) AS t(driver_id, driver_name, captain_id, vehicle_type, employment);

CREATE TABLE customers AS
SELECT
    i AS customer_id,
    customer_name,
    ['家电', '医药', '服装', '食品', '汽配'][1 + (i - 1) % 5] AS industry,
    pick('grade', i, ['战略', '重点', '重点', '普通', '普通']) AS grade
FROM (
    SELECT unnest(names) AS customer_name, unnest(range(1, len(names) + 1))::INTEGER AS i
    FROM (SELECT [
        '恒远电器有限公司', '康禾药业有限公司', '云裳服饰有限公司', '谷丰食品有限公司', '骏驰汽配有限公司',
        '明辉智能科技', '济生堂制药', '锦绣纺织集团', '鲜滋味乳业', '铁马零部件',
        '蓝鲸冷暖设备', '安泰生物', '青禾童装', '稻香源粮油', '宏图轮胎',
        '星河照明', '百草园药房', '木棉家纺', '山海果业', '众联轴承',
        '乐居厨卫', '仁和堂器械', '飞羽户外', '金穗烘焙', '远航机电'
    ] AS names)
);

-- Nothing moves over the Spring Festival, and the last three customers stop ordering one after another.
CREATE TABLE waybills AS
SELECT
    500000 + i AS waybill_id, customer_id, origin_id, ship_date, service, weight_kg,
    1 + (origin_id + roll('destination', i, 11)) % 12 AS destination_id,
    CASE WHEN roll('assigned', i, 40) > 0 THEN 1 + roll('driver', i, 12) END AS driver_id,
    ship_date + 4 AS promised_date,
    CASE WHEN roll('lost', i, 150) > 0 AND ship_date + days <= DATE '2026-08-20' THEN ship_date + days END AS signed_date,
    pick('payment', i, ['月结', '月结', '现付', '到付']) AS payment,
    1 + roll('pieces', i, 60) AS pieces,
    (80 + weight_kg * (90 + roll('rate', i, 120)) * 0.01)::DECIMAL(12, 2) AS fee,
    (60 + weight_kg * (70 + roll('cost', i, 80)) * 0.01)::DECIMAL(12, 2) AS cost
FROM (
    SELECT
        i::INTEGER AS i,
        CASE WHEN roll('walk-in', i, 50) > 0 THEN 1 + least(roll('customer', i, 25), roll('loyal', i, 40)) END AS customer_id,
        1 + least(roll('origin', i, 12), roll('coast', i, 18)) AS origin_id,
        DATE '2026-08-20' - least(roll('day', i, 597), roll('growth', i, 1500)) AS ship_date,
        pick('days', i, [1, 2, 2, 3, 3, 3, 4, 4, 5, 7]) AS days,
        pick('service', i, ['零担', '零担', '零担', '整车', '冷链', '快运', '快运']) AS service,
        20 + roll('weight', i, CASE service WHEN '整车' THEN 9000 ELSE 1500 END) AS weight_kg
    FROM range(1, 3601) AS t(i)
)
WHERE ship_date NOT BETWEEN DATE '2026-02-15' AND DATE '2026-02-23'
    AND ship_date < CASE customer_id WHEN 23 THEN DATE '2026-06-20' WHEN 24 THEN DATE '2026-03-01'
        WHEN 25 THEN DATE '2025-11-01' ELSE DATE '2027-01-01' END;

CREATE TABLE claims AS
SELECT
    waybill_id - 400000 AS claim_id,
    waybill_id,
    signed_date + roll('filed', waybill_id, 10) AS filed_date,
    pick('reason', waybill_id, ['破损', '破损', '丢件', '受潮', '错发']) AS reason,
    (50 + roll('paid', waybill_id, 200000) * 0.01)::DECIMAL(12, 2) AS payout
FROM waybills
WHERE roll('claim', waybill_id, 14) = 0 AND filed_date <= DATE '2026-08-20';
