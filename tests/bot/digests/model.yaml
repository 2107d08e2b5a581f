model: {name: shop, version: 1.0.0, timezone: UTC, week_starts: monday, currency: USD}

tables:
  orders:
    key: id
    label: {en: order, zh: 订单}
    time: day
    dimensions:
      day: {type: date}
      country: {label: {en: country, zh: 国家}}
  goals: {key: month, time: month, dimensions: {month: {type: date}}}

metrics:
  revenue: {table: orders, sql: sum(amount), label: {en: revenue, zh: 销售额}, format: currency, target: goal}
  order_count: {table: orders, sql: count(*), label: {en: orders, zh: 订单量}, format: integer}
  goal: {table: goals, sql: sum(goal), format: currency}

access:
  default: analyst
  roles:
    analyst: {}
    regional: {rows: {orders.country: "{user.countries}"}}
  users:
    greta@example.com: {role: regional, countries: [Germany]}
  stewards: [sam@example.com]
