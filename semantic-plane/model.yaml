# The demo company: a retailer that sells across China, online and in stores. data.sql generates its data.

model:
  name: demo
  version: 1.0.0
  timezone: Asia/Shanghai
  week_starts: monday
  currency: CNY

access:
  default: analyst
  roles:
    analyst: {}
    regional:
      rows: {regions.name: "{user.regions}"}
      hide: [cost, stock_value]
    admin: {see: [pii]}
  users:
    east@example.com: {role: regional, regions: [华东]}
    admin@example.com: {role: admin}
  stewards: [admin@example.com]
