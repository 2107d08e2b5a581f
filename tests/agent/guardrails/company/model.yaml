model: {name: company, version: 1.2.0}

tables:
  customers:
    key: id
    title: name
    dimensions:
      name: {}
      country: {}
      phone: {sensitivity: pii}
      contact: {sensitivity: pii}
  products: {key: id, title: name, dimensions: {name: {}}}
  daily: {sql: "select day, sum(fee) as total from orders group by day", key: day, dimensions: {total: {type: number}}}
  orders:
    key: id
    time: day
    joins: {customer: {to: customers, via: customer_id}}
    dimensions: {day: {type: date}, status: {}}
  lines:
    key: id
    time: orders.day
    joins: {order: {to: orders, via: order_id}, product: {to: products, via: product_id}}
  ticks: {key: n, dimensions: {bucket: {type: number}}}

metrics:
  revenue: {table: lines, sql: sum(price * quantity), format: currency}
  units: {table: lines, sql: sum(quantity), format: integer}
  order_count: {table: orders, sql: count(*), format: integer}
  fees: {table: orders, sql: sum(fee)}
  freight: {table: orders, sql: sum(freight), format: currency}
  mean_freight: {table: orders, sql: avg(freight)}
  freight_per_order: {formula: freight / order_count}
  product_count: {table: products, sql: count(*)}

segments:
  heavy: {table: orders, where: freight > 100}

rules:
  - {table: orders, where: "status <> 'void'", reason: Void orders never count.}

notes:
  - {title: Freight policy, text: Freight is charged at cost.}
  - {title: Opening hours, text: We open at nine.}

access:
  default: analyst
  roles:
    analyst: {}
    admin: {see: [pii]}
    regional: {rows: {customers.country: "{user.countries}"}, hide: [freight]}
  users:
    admin@example.com: {role: admin}
    greta@example.com: {role: regional, countries: [Germany]}
    dach@example.com: {role: regional, countries: [Germany, Austria]}
    unset@example.com: {role: regional}
  channels:
    cleared: {role: analyst}
