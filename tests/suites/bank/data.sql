-- An invented city bank's deposits, loans, card payments and transfers, up to 17 May 2026.
-- Plain arithmetic stands in for chance, so every DuckDB version builds the same rows.
create temp macro roll(i, salt, n) as
  (((i::bigint * 7919 + salt * 104729) % 1000003) * ((i::bigint * 613 + salt * 977) % 999983) % 1000003 % n)::int;
create temp macro pick(i, salt, choices) as choices[1 + roll(i, salt, len(choices))];

create table branches as from (values
  (1, '西湖支行', '杭州'), (2, '滨江支行', '杭州'), (3, '鄞州支行', '宁波'), (4, '江北支行', '宁波'),
  (5, '鹿城支行', '温州'), (6, '柯桥支行', '绍兴')
) t(branch_id, branch_name, city);

create table officers as from (values
  (1, '沈国平'), (2, '方晓'), (3, '钱丽华'), (4, '高远'), (5, '陆一鸣'), (6, '金秋'), (7, '何文静')
) t(officer_id, officer_name);

create table customers as
select i as customer_id,
  ['赵', '孙', '李', '周', '吴', '郑', '王', '冯', '陈', '蒋', '韩', '杨'][1 + i % 12] ||
    ['子墨', '雅琴', '立群', '思远', '海涛', '佳宁', '永康', '若兰', '启明', '春梅'][1 + (i - 1) // 12] as customer_name,
  pick(i, 1, [1, 1, 2, 2, 3, 4, 5, 6]) as branch_id,
  pick(i, 2, ['大众', '大众', '大众', '贵宾', '贵宾', '私行']) as tier,
  pick(i, 3, ['教师', '医生', '个体户', '工程师', '退休']) as occupation,
  21 + roll(i, 4, 52) as age,
  date '2023-06-01' + roll(i, 5, 1070) as opened_on,
  '1390000' || (1000 + i) as mobile
from range(1, 121) t(i);

create table balances as
with days as (
  select last_day(month::date) as as_of from range(date '2024-01-01', date '2026-05-01', interval 1 month) t(month)
  union all select date '2026-05-17'
)
select customer_id, as_of, kind,
  (case tier when '私行' then 9 when '贵宾' then 3 else 1 end)
    * (20000 + roll(customer_id, 6 + salt, 90000) + roll(customer_id * 1000 + (as_of - date '2024-01-01'), 9 + salt, 40000)) as balance
from customers, days, (values ('活期', 0), ('定期', 1), ('大额存单', 2)) k(kind, salt)
where opened_on <= as_of and (salt = 0 or roll(customer_id, 12 + salt, 3) >= salt);

create table loans as
select i as loan_id, customer_id, 1 + roll(i, 17, 7) as officer_id, applied_on,
  pick(i, 18, ['房贷', '车贷', '经营贷', '经营贷', '消费贷', '消费贷']) as product,
  (case product when '房贷' then 600 when '经营贷' then 200 when '车贷' then 60 else 10 end + roll(i, 19, 390)) * 1000 as amount,
  pick(i, 20, [12, 24, 36, 60, 120]) as term_months,
  (300 + roll(i, 21, 350)) / 10000 as rate,
  roll(i, 22, 10) < 3 as is_rejected,
  case when not is_rejected and applied_on + 2 + roll(i, 23, 24) <= date '2026-05-17' then applied_on + 2 + roll(i, 23, 24) end as funded_on,
  funded_on is not null and roll(i, 24, 9) = 0 as is_overdue
from (select i, 1 + roll(i, 15, 120) as customer_id, date '2024-01-01' + roll(i, 16, 868) as applied_on from range(1, 1700) t(i))
join customers using (customer_id) where opened_on <= applied_on;

create table card_payments as
select i as payment_id, customer_id, paid_on,
  pick(i, 27, ['餐饮', '餐饮', '超市', '超市', '加油', '旅行', '医疗', '网购']) as merchant_type,
  pick(i, 28, ['借记卡', '信用卡', '信用卡']) as card_type,
  roll(i, 29, 11) = 0 as is_abroad, roll(i, 30, 40) = 0 as is_reversed,
  ((1500 + roll(i, 31, 200000)) / 100)::decimal(10, 2) as amount
from (select i, 1 + roll(i, 25, 120) as customer_id, date '2024-01-01' + roll(i, 26, 868) as paid_on from range(1, 12000) t(i))
join customers using (customer_id) where opened_on <= paid_on;

create table transfers as
select i as transfer_id, 1 + roll(i, 32, 6) as from_branch_id, 1 + (from_branch_id + roll(i, 33, 5)) % 6 as to_branch_id,
  date '2024-01-01' + roll(i, 34, 868) as sent_on,
  pick(i, 35, ['手机银行', '手机银行', '网银', '柜面', 'ATM']) as channel,
  200 + roll(i, 36, 80000) as amount, roll(i, 37, 25) as fee
from range(1, 4000) t(i);
