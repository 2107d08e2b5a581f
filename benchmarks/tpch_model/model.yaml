# TPC-H, as tpchgen-cli generates it.
model: {name: tpch, version: 1.0.0, currency: USD}

tables:
  regions:
    source: region
    key: r_regionkey
    title: name
    label: {en: region, zh: 大区}
    dimensions:
      name: {sql: r_name}
  nations:
    source: nation
    key: n_nationkey
    title: name
    label: {en: nation, zh: 国家}
    synonyms: [country]
    joins:
      region: {to: regions, via: n_regionkey}
    dimensions:
      name: {sql: n_name}
  customers:
    source: customer
    key: c_custkey
    title: name
    label: {en: customer, zh: 客户}
    joins:
      nation: {to: nations, via: c_nationkey}
    dimensions:
      name: {sql: c_name}
      segment: {sql: c_mktsegment, label: {en: market segment, zh: 行业}}
  suppliers:
    source: supplier
    key: s_suppkey
    title: name
    label: {en: supplier, zh: 供应商}
    joins:
      nation: {to: nations, via: s_nationkey, label: {en: supplier nation, zh: 供应商国家}}
    dimensions:
      name: {sql: s_name}
  parts:
    source: part
    key: p_partkey
    title: name
    label: {en: part, zh: 零件}
    dimensions:
      name: {sql: p_name}
      brand: {sql: p_brand, label: {en: brand, zh: 品牌}}
      type: {sql: p_type, label: {en: part type, zh: 零件类型}}
  orders:
    key: o_orderkey
    time: order_date
    label: {en: order, zh: 订单}
    joins:
      customer: {to: customers, via: o_custkey}
    dimensions:
      order_date: {sql: o_orderdate, type: date, label: {en: order date, zh: 下单日期}}
      priority: {sql: o_orderpriority, label: {en: priority, zh: 优先级}}
  lines:
    source: lineitem
    key: [l_orderkey, l_linenumber]
    time: orders.order_date
    label: {en: line item, zh: 订单行}
    joins:
      order: {to: orders, via: l_orderkey}
      part: {to: parts, via: l_partkey}
      supplier: {to: suppliers, via: l_suppkey}
    dimensions:
      ship_date: {sql: l_shipdate, type: date, label: {en: ship date, zh: 发货日期}}
      ship_mode: {sql: l_shipmode, label: {en: ship mode, zh: 运输方式}}

metrics:
  revenue:
    table: lines
    sql: sum(l_extendedprice * (1 - l_discount))
    format: currency
    label: {en: revenue, zh: 销售额}
    synonyms: [sales]
  units: {table: lines, sql: sum(l_quantity), format: integer, label: {en: units, zh: 销量}}
  order_count: {table: orders, sql: count(*), format: integer, label: {en: number of orders, zh: 订单数}}
  active_customers:
    table: orders
    sql: count(distinct o_custkey)
    format: integer
    label: {en: active customers, zh: 活跃客户数}
  customer_count: {table: customers, sql: count(*), format: integer, label: {en: number of customers, zh: 客户数}}
  aov: {formula: revenue / order_count, format: currency, label: {en: average order value, zh: 客单价}}

segments:
  late: {table: lines, where: l_receiptdate > l_commitdate, label: {en: late, zh: 延迟}}
