# The compiler tests' shop, as one Ossie model at the top of its document.
version: 0.2.0.dev0
name: shop
ai_context: {instructions: Fees are in dollars.}
datasets:
  - name: orders
    source: SELECT * FROM o
    primary_key: [id]
    fields:
      - name: order_date
        expression: {dialects: [{dialect: ANSI_SQL, expression: d}]}
        dimension: {is_time: true}
      - name: order_year
        expression: {dialects: [{dialect: ANSI_SQL, expression: EXTRACT(YEAR FROM d)}]}
        dimension: {is_time: true}
      - name: padded_fee
        expression: {dialects: [{dialect: SNOWFLAKE, expression: "NVL(fee, 0) + 1"}]}
        datatype: Integer
  - name: lines
    source: main.lines
    primary_key: [order_id, position]
    custom_extensions: [{vendor_name: DBT, data: "{}"}]
  - name: customers
    source: customers
    ai_context: {synonyms: [clients]}
    fields:
      - name: tier
        expression: {dialects: [{dialect: ANSI_SQL, expression: customers.tier}]}
      - name: rank
        expression: {dialects: [{dialect: MDX, expression: "[Rank]"}]}
relationships:
  - {name: line_order, from: lines, to: orders, from_columns: [order_id], to_columns: [id]}
  - {name: order_customer, from: orders, to: customers, from_columns: [customer_id], to_columns: [id]}
  - {name: by_name, from: orders, to: customers, from_columns: [status], to_columns: [name]}
metrics:
  - name: doubled
    expression: {dialects: [{dialect: ANSI_SQL, expression: SUM(orders.padded_fee * 2)}]}
  - name: units_per_fee
    expression: {dialects: [{dialect: ANSI_SQL, expression: SUM(lines.quantity) / SUM(orders.fee)}]}
  - name: mixed_rows
    expression: {dialects: [{dialect: ANSI_SQL, expression: SUM(lines.quantity * orders.fee)}]}
  - name: some_rows
    expression: {dialects: [{dialect: ANSI_SQL, expression: COUNT(*)}]}
  - name: running
    expression: {dialects: [{dialect: ANSI_SQL, expression: SUM(SUM(orders.fee)) OVER ()}]}
