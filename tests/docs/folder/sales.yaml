semantic_model:
  - name: sales
    datasets:
      - {name: orders, source: orders, primary_key: [id]}
    metrics:
      - name: revenue
        expression: {dialects: [{dialect: ANSI_SQL, expression: SUM(orders.amount)}]}
