# The first metric is the default for a ranking that names none, such as "top products".
# "margin" and 毛利 name two metrics on purpose: the bot asks which is meant.

metrics:
  revenue:
    table: order_lines
    sql: sum(paid_amount)
    label: {en: revenue, zh: 销售额}
    synonyms: [sales, turnover, sell, spend, bring in, 营收, 收入, 业绩, 营业额, 销售金额, 销售收入, 卖, 消费, 卖了多少钱, 花了多少钱]
    description:
      en: What customers paid after discounts, on the order date. Refunds are not taken off.
      zh: 客户折后实付金额，按下单日期统计，不扣除退款。
    owner: Finance
    format: currency
    target: revenue_target
  gmv:
    table: order_lines
    sql: sum(list_amount)
    label: {en: GMV, zh: GMV}
    synonyms: [gross merchandise value, gross sales, 成交额, 成交总额, 交易额, 商品交易总额]
    description: {en: "Orders at list price, before discounts and refunds.", zh: 按标价计算的订单金额，不扣除折扣和退款。}
    owner: Finance
    format: currency
    target: gmv_target
  net_revenue:
    formula: revenue - refunds
    label: {en: net revenue, zh: 净销售额}
    synonyms: [net sales, 净收入]
    description: {en: Revenue less the refunds paid in the same period., zh: 销售额减去同期退款金额。}
    owner: Finance
    format: currency
  order_count:
    table: orders
    sql: count(*)
    label: {en: orders, zh: 订单量}
    synonyms: [order count, order volume, 订单数, 单量]
    format: integer
  units:
    table: order_lines
    sql: sum(quantity)
    label: {en: units sold, zh: 销量}
    synonyms: [units, quantity, volume, sales volume, 销售量, 销售数量, 件数]
    format: integer
  aov:
    formula: revenue / order_count
    label: {en: average order value, zh: 客单价}
    synonyms: [AOV, order value, basket size, 平均订单金额, 单均价]
    description: {en: Revenue for each order., zh: 平均每笔订单的销售额。}
    format: currency

  discount_amount:
    formula: gmv - revenue
    label: {en: discount amount, zh: 折扣金额}
    synonyms: [discounts, 折扣, 优惠金额]
    format: currency
    better: lower
  discount_rate:
    formula: discount_amount / gmv
    label: {en: discount rate, zh: 折扣率}
    format: percent
    better: lower
  cost:
    table: order_lines
    sql: sum(cost)
    label: {en: cost of goods, zh: 成本}
    synonyms: [cost, COGS, cost of goods sold, 销售成本]
    owner: Finance
    format: currency
    better: lower
  gross_profit:
    formula: revenue - cost
    label: {en: gross profit, zh: 毛利额}
    synonyms: [profit, margin, 毛利润, 利润, 毛利]
    description: {en: Revenue less the cost of the goods sold., zh: 销售额减去商品成本。}
    owner: Finance
    format: currency
  gross_margin:
    formula: gross_profit / revenue
    label: {en: gross margin, zh: 毛利率}
    synonyms: [profit margin, margin rate, margin, 利润率, 毛利]
    description: {en: Gross profit as a share of revenue., zh: 毛利额占销售额的比例。}
    owner: Finance
    format: percent

  return_count:
    table: returns
    sql: count(*)
    label: {en: returns, zh: 退货单量}
    synonyms: [return count, 退货, 退货数, 退货单数]
    format: integer
    better: lower
  returned_units:
    table: returns
    sql: sum(quantity)
    label: {en: units returned, zh: 退货件数}
    synonyms: [returned units, 退货量, 退货数量]
    format: integer
    better: lower
  refunds:
    table: returns
    sql: sum(refund)
    label: {en: refunds, zh: 退款金额}
    synonyms: [refund amount, 退款, 退款额, 退货金额]
    description: {en: "Money paid back, on the return date.", zh: 退还给客户的金额，按退货日期统计。}
    format: currency
    better: lower
  return_rate:
    formula: returned_units / units
    label: {en: return rate, zh: 退货率}
    description: {en: Units returned in a period over units sold in it., zh: 当期退货件数除以当期销量。}
    owner: Customer Care
    format: percent
    better: lower

  active_customers:
    table: orders
    sql: count(distinct customer_id)
    label: {en: active customers, zh: 下单客户数}
    synonyms: [buyers, 活跃客户, 活跃客户数, 购买人数, 下单人数]
    description: {en: Customers who placed at least one order in the period., zh: 期间内至少下过一单的客户数。}
    format: integer
  new_customers:
    table: customers
    sql: count(*)
    time: signup_date
    label: {en: new customers, zh: 新客数}
    synonyms: [signups, 新客, 新客户, 新客户数, 新增客户, 新增客户数]
    description: {en: "Customers who signed up in the period, which they do with their first order.", zh: 期间内注册的客户数，客户在首次下单时注册。}
    format: integer
  customer_count: {table: customers, sql: count(*), label: {en: customers, zh: 客户数}, format: integer}
  product_count: {table: products, sql: count(*), label: {en: products, zh: 商品数}, format: integer}

  days_to_ship:
    table: orders
    sql: avg(shipped_date - order_date)
    label: {en: days to ship, zh: 平均发货天数}
    synonyms: [shipping time, 发货时长, 发货时效]
    owner: Supply Chain
    better: lower
  stock:
    table: stock_snapshots
    sql: sum(on_hand)
    over_time: last
    label: {en: units in stock, zh: 库存}
    synonyms: [stock, inventory, stock level, stock on hand, 库存量, 库存数量]
    description: {en: Units on hand on the period's last day., zh: 期末在库件数。}
    owner: Supply Chain
    format: integer
  stock_value:
    table: stock_snapshots
    sql: sum(value)
    over_time: last
    label: {en: stock value, zh: 库存金额}
    synonyms: [inventory value, 库存价值]
    description: {en: "Stock on the period's last day, at standard cost.", zh: 期末库存按标准成本计算的金额。}
    owner: Supply Chain
    format: currency

  revenue_target:
    table: targets
    sql: sum(revenue)
    label: {en: revenue target, zh: 销售目标}
    synonyms: [target, sales target, goal, 目标, 销售额目标, 业绩目标]
    description: {en: "Set for each month, region and channel.", zh: 按月、区域和渠道设定。}
    format: currency
  gmv_target:
    table: targets
    sql: sum(gmv)
    label: {en: GMV target, zh: GMV目标}
    description: {en: "Set for each month, region and channel.", zh: 按月、区域和渠道设定。}
    format: currency
  attainment:
    formula: revenue / revenue_target
    label: {en: target attainment, zh: 目标完成率}
    synonyms: [attainment, 完成率, 达成率, 目标达成率]
    description: {en: Revenue over the targets of the months that have begun., zh: 销售额除以已开始月份的销售目标。}
    format: percent

segments:
  online:
    table: channels
    where: name <> '门店'
    label: {en: online, zh: 线上}
    description: {en: Every channel but the stores., zh: 门店以外的所有渠道。}
  first_tier_cities:
    table: customers
    where: city in ('北京', '上海', '广州', '深圳')
    label: {en: first-tier cities, zh: 一线城市}
  unshipped:
    table: orders
    where: shipped_date is null
    label: {en: unshipped, zh: 未发货}
    synonyms: [待发货]
  discounted:
    table: order_lines
    where: paid_amount < list_amount
    label: {en: discounted, zh: 打折}
