-- The demo company's data, in DuckDB's dialect: from 1 January three years ago through as_of(), which the caller
-- defines. Nothing is random: each draw is a hash of what it is about, so one day always gives the same rows.

create temp macro draw(id, salt) as hash(id::bigint * 64 + salt) / 18446744073709551616::double;
create temp macro pick(options, chance) as options[1 + floor(chance * len(options))::int];
create temp macro first_day() as make_date(year(as_of()) - 3, 1, 1);
create temp macro day_number(day) as day - date '2000-01-01';
create temp macro in_last(unit, day) as date_diff(unit, date_trunc(unit, day), date_trunc(unit, as_of())) = 1;

-- Who and what

create temp table region_seed as from (values
    (1, '华东', 0.30, ['上海', '上海', '杭州', '南京', '苏州']),
    (2, '华南', 0.20, ['广州', '深圳', '深圳', '南宁']),
    (3, '华北', 0.17, ['北京', '北京', '天津', '石家庄']),
    (4, '华中', 0.12, ['武汉', '长沙', '郑州']),
    (5, '西南', 0.11, ['成都', '成都', '重庆', '昆明']),
    (6, '西北', 0.05, ['西安', '西安', '兰州']),
    (7, '东北', 0.05, ['沈阳', '大连', '哈尔滨'])
) t (region_id, name, share, cities);

create temp table channel_seed as from (values
    (1, '电商平台', 0.36, 0.10, 1.10),
    (2, '门店', 0.27, -0.02, 1.45),
    (3, '小程序', 0.20, 0.18, 1.05),
    (4, '直播', 0.17, 0.30, 1.25)
) t (channel_id, name, share, yearly_growth, weekend_lift);

create temp table category_seed as from (values
    (1, '家电', 0.74, 0.045), (2, '数码', 0.78, 0.050), (3, '服装', 0.48, 0.120),
    (4, '美妆', 0.40, 0.040), (5, '食品', 0.66, 0.012), (6, '家居', 0.56, 0.035)
) t (category_id, name, cost_share, return_chance);

create temp table product_seed as select row_number() over ()::int as product_id, * from (values
    (1, '空气炸锅', '青禾', 329, 5, 1), (1, '电饭煲', '青禾', 399, 4, 2), (1, '扫地机器人', '星驰', 899, 2, 11),
    (1, '电风扇', '青禾', 199, 4, 7), (1, '加湿器', '星驰', 159, 4, 12),
    (2, '蓝牙耳机', '星驰', 299, 7, 9), (2, '智能手表', '星驰', 699, 2, 9), (2, '充电宝', '远帆', 119, 7, 7),
    (2, '机械键盘', '远帆', 359, 3, 9), (2, '便携音箱', '远帆', 229, 3, 5),
    (3, '羽绒服', '云杉', 599, 4, 12), (3, '连衣裙', '云杉', 269, 6, 6), (3, '牛仔裤', '云杉', 219, 6, 4),
    (3, '跑鞋', '远帆', 379, 5, 4), (3, '纯棉衬衫', '云杉', 159, 7, 5),
    (4, '保湿面霜', '花屿', 239, 6, 12), (4, '防晒霜', '花屿', 129, 6, 7), (4, '口红', '花屿', 169, 7, 2),
    (4, '精华液', '花屿', 359, 4, 11), (4, '面膜', '花屿', 89, 8, 3),
    (5, '龙井茶', '谷雨堂', 188, 5, 4), (5, '坚果礼盒', '谷雨堂', 128, 8, 1), (5, '挂耳咖啡', '谷雨堂', 69, 9, 10),
    (5, '五常大米', '谷雨堂', 79, 7, 10), (5, '黑巧克力', '谷雨堂', 49, 7, 2),
    (6, '乳胶枕', '云杉', 199, 5, 3), (6, '蚕丝被', '云杉', 569, 2, 11), (6, '保温杯', '青禾', 99, 7, 12),
    (6, '护眼台灯', '星驰', 189, 4, 9), (6, '收纳箱', '青禾', 59, 6, 3)
) t (category_id, name, brand, list_price, popularity, peak_month);

create table regions as select region_id, name from region_seed;
create table channels as select channel_id, name from channel_seed;
create table categories as select category_id, name from category_seed;
create table products as select product_id, category_id, name, brand, list_price::decimal(10, 2) as list_price
from product_seed;

-- Demand: growth, a weekly and a yearly season, and three shopping festivals

create temp table days as
select day, campaign,
    case when campaign = '双11' and day(day) = 11 then 6 when campaign = '618' and day(day) = 18 then 3
         when campaign = '双11' then 1.4 when campaign <> '日常' then 1.25 else 1 end as festival_lift,
    case when month(day) = 2 and day(day) <= 12 then 0.7 else 1 end  -- the Spring Festival lull
        * (1 + 0.08 * cos(2 * pi() * (dayofyear(day) - 330) / 365)) as season
from (
    select range::date as day,
        case when strftime(range, '%m-%d') between '11-01' and '11-11' then '双11'
             when strftime(range, '%m-%d') between '06-10' and '06-18' then '618'
             when strftime(range, '%m-%d') between '01-12' and '01-24' then '年货节' else '日常' end as campaign
    from range(first_day(), make_date(year(as_of()) + 1, 1, 1), interval 1 day)
);

create temp table demand as
select day, campaign, region_id, channel_id,
    42 * r.share * c.share * season * pow(1 + yearly_growth, (day - first_day()) / 365)
        * case when isodow(day) >= 6 then weekend_lift else 1 end
        * case when c.name = '门店' then sqrt(festival_lift) else festival_lift end as planned,
    -- Planted causes
    case when in_last('month', day) and r.name = '华东' and c.name = '电商平台' then 0.15 else 1 end
        * case when in_last('week', day) and c.name = '直播' then 0.25 else 1 end
        * case when day = as_of() - 45 then 0.3 else 1 end as shock
from days, region_seed r, channel_seed c;

-- Orders. A region's first customers stay loyal; the others join over time, and in the end drift away.

create temp table region_customers as
select region_id, cities, (3000 * share)::int as size, (3000 * (sum(share) over (order by region_id) - share))::int as base
from region_seed;

create temp table order_seed as
with cells as (
    select *, (day_number(day) * 8 + region_id) * 5 + channel_id as cell from demand where day <= as_of()
), placed as (
    select day, campaign, region_id, channel_id, cell::bigint * 256
        + unnest(range(floor(planned * shock * (0.92 + 0.16 * draw(day_number(day), 1)) + draw(cell, 2))::int)) as seed
    from cells
)
select (100000 + row_number() over (order by day, draw(seed, 3)))::int as order_id, seed, day, campaign, channel_id,
    base + 1 + floor(size * case when draw(seed, 4) < 0.15 then 0.04 * draw(seed, 5)
        else (0.3 + 0.7 * (day - first_day()) / 1461) * (1 - 0.75 * pow(draw(seed, 5), 1.5)) end)::int as customer_id,
    day + case when channel_id = 2 then 0
        else 1 + floor(pow(draw(seed, 6), 3) * if(campaign = '日常', 4, 7))::int end as ships
from placed join region_customers using (region_id);

create table orders as
select order_id, day as order_date, if(ships <= as_of(), ships, null) as shipped_date, customer_id, channel_id, campaign,
    pick(['微信支付', '微信支付', '微信支付', '支付宝', '支付宝', '银行卡'], draw(seed, 7)) as payment_method
from order_seed order by order_id;

create table customers as
select customer_id,
    substr('王李张刘陈杨黄赵吴徐孙马朱胡郭何林罗郑梁谢宋唐许韩冯邓曹彭曾肖田董袁潘蒋蔡余杜叶程苏魏吕丁沈姚卢姜崔', 1 + slot % 50, 1)
        || substr('子雨思俊嘉梓', 1 + slot // 50 % 6, 1) || substr('涵轩怡杰琪豪萱宇婷睿', 1 + slot // 300, 1) as name,
    region_id, pick(cities, draw(customer_id, 8)) as city,
    if(customer_id - base <= 0.04 * size, '钻石', pick(['金卡', '银卡', '银卡', '普卡', '普卡', '普卡'], draw(customer_id, 9))) as tier,
    signup_date, printf('100%08d', customer_id * 7919) as phone  -- no real number starts with 100
from (select customer_id, min(day) as signup_date, customer_id * 1237 % 3000 as slot from order_seed group by 1)
join region_customers on customer_id between base + 1 and base + size
order by customer_id;

-- Lines. Each month has a shelf on which a product takes more places the nearer it is to its peak.

create temp table shelves as
select month, row_number() over (partition by month order by product_id) - 1 as place,
    count(*) over (partition by month) as places, product_id
from (
    select month, product_id, unnest(range((4 * popularity * (1 + 0.45 * cos(pi() * (month - peak_month) / 6)))::int))
    from product_seed, range(1, 13) t (month)
);

create temp table line_seed as
with lines as (
    select order_id, day, ships, campaign, channel_id, month(day) as month,
        seed * 4 + unnest(range(pick([1, 1, 1, 2, 2, 3], draw(seed, 10)))) as seed
    from order_seed
), chosen as (
    select *, floor(draw(seed, 11) * places)::int as place
    from lines join (select distinct month, places from shelves) using (month)
)
select row_number() over (order by order_id, seed)::int as line_id, order_id, seed, ships, product_id, list_price,
    c.name as category, return_chance,
    if(list_price < 200, pick([1, 1, 1, 2, 2, 3], draw(seed, 12)), 1) as quantity,
    case when campaign = '双11' then 0.15 when campaign <> '日常' then 0.10 when channel_id = 4 then 0.05 else 0 end
        + pick([0, 0, 0, 0.05, 0.10], draw(seed, 13)) as discount,
    list_price * cost_share * (0.94 + 0.12 * draw(product_id, 14))
        -- Planted cause
        * if(c.name = '美妆' and day >= date_trunc('quarter', as_of()) - interval 3 month, 1.3, 1) as unit_cost
from chosen join shelves using (month, place) join product_seed using (product_id) join category_seed c using (category_id);

create table order_lines as
select line_id, order_id, product_id, quantity,
    (quantity * list_price)::decimal(12, 2) as list_amount,
    (quantity * list_price * (1 - discount))::decimal(12, 2) as paid_amount,
    (quantity * unit_cost)::decimal(12, 2) as cost
from line_seed order by line_id;

create table returns as
with candidates as (
    select *, ships + 2 + floor(draw(seed, 15) * 9)::int as return_date, draw(seed, 16) as chance from line_seed
)
select row_number() over (order by return_date, line_id)::int as return_id, line_id, return_date,
    case when chance >= return_chance then '质量问题'
         when category = '服装' and draw(seed, 17) < 0.6 then '尺码不合'
         else pick(['不想要了', '不想要了', '质量问题', '描述不符', '物流破损'], draw(seed, 18)) end as reason,
    quantity, (quantity * list_price * (1 - discount))::decimal(12, 2) as refund
from candidates
where return_date <= as_of()
    -- Planted cause
    and chance < return_chance + if(category = '家电' and in_last('month', return_date), 0.22, 0)
order by return_id;

-- Stock at the end of each day: it runs down, and is refilled every three weeks.

create table stock_snapshots as
select day as snapshot_date, region_id, product_id, on_hand, (on_hand * list_price * cost_share)::decimal(12, 2) as value
from (
    select day, region_id, product_id, list_price, cost_share,
        (popularity * share::double * if(month(day) = 10, 1.6, 1) * (0.9 + 0.2 * draw(day_number(day) // 21 * 32 + product_id, 19))
            * (30 - (day_number(day) + product_id * 5 + region_id * 3) % 21))::int as on_hand
    from days, region_seed, product_seed join category_seed using (category_id)
    where day <= as_of()
)
order by snapshot_date, region_id, product_id;

-- Targets for each month of the year, set from planned demand, which knows nothing of the planted causes.

create table targets as
select date_trunc('month', day)::date as month, region_id, channel_id,
    round(sum(planned) * 440, -2)::decimal(12, 2) as gmv,
    round(sum(planned * if(campaign = '日常', 422, 376)), -2)::decimal(12, 2) as revenue
from demand group by all order by all;
