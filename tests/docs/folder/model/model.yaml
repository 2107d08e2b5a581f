tables:
  orders: {key: id, time: placed_on}
metrics:
  revenue: {table: orders, sql: sum(amount)}
