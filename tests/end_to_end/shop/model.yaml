model: {name: shop, version: 1.0.0, timezone: UTC, week_starts: monday, currency: USD}

tables:
  orders:
    key: id
    label: {en: order, zh: 订单}
    time: day
    dimensions:
      day: {type: date, label: {en: order date, zh: 下单日期}}
      country: {label: {en: country, zh: 国家}, values: {Germany: [德国], France: [法国]}}
      outlet: {label: {en: outlet, zh: 门店}}

metrics:
  revenue: {table: orders, sql: sum(amount), label: {en: revenue, zh: 销售额}, format: currency}
  gross_profit:
    {table: orders, sql: sum(amount - cost), label: {en: gross profit, zh: 毛利}, synonyms: [profit], format: currency}
  net_profit:
    table: orders
    sql: sum(amount - cost - tax)
    label: {en: net profit, zh: 净利}
    synonyms: [profit]
    format: currency

access:
  default: analyst
  roles:
    analyst: {}
    regional: {rows: {orders.country: "{user.countries}"}}
  users:
    greta@example.com: {role: regional, countries: [Germany]}
  channels:
    C0CLEARED: {role: analyst}
    oc_cleared: {role: analyst}
