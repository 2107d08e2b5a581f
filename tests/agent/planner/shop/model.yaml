model: {name: shop, version: 1.0.0, timezone: UTC, week_starts: monday, currency: USD}

tables:
  customers:
    key: id
    label: {en: customer, zh: 客户}
    title: name
    dimensions:
      name: {label: customer name}
      country: {label: {en: country, zh: 国家}, values: {Germany: [德国]}}
      phone: {label: phone number, sensitivity: pii}
  orders:
    key: id
    label: {en: order, zh: 订单}
    time: day
    joins:
      customer: {to: customers, via: customer_id}
    dimensions:
      day: {type: date, label: order date}
      outlet: {label: outlet}

metrics:
  revenue: # before fees
    table: orders
    sql: sum(amount)
    label: {en: revenue, zh: 销售额}
    format: currency
    owner: ann@example.com
  order_count: {table: orders, sql: count(*), label: orders, format: integer}
  card_fees: {table: orders, sql: sum(fee), label: card fees, synonyms: [levy], format: currency, better: lower}
  rebates: {table: orders, sql: sum(fee * 2), label: rebates, synonyms: levy, format: currency}

segments:
  rushed: {table: orders, where: rush, label: rushed}

access:
  default: analyst
  roles:
    analyst: {}
    regional: {rows: {customers.country: "{user.countries}"}, hide: [card_fees, rebates]}
    admin: {see: [pii]}
  users:
    greta@example.com: {role: regional, countries: [Germany]}
    admin@example.com: {role: admin}
  stewards: [ann@example.com]
