# The compiler tests' shop, as a dbt project would define it.
semantic_models:
  - name: orders
    model: ref('o')
    defaults: {agg_time_dimension: placed_on}
    entities:
      - {name: order, type: primary, expr: id}
      - {name: customer, type: foreign, expr: customer_id}
    dimensions:
      - {name: placed_on, type: time, expr: d, type_params: {time_granularity: day}}
      - {name: status, type: categorical}
      - {name: half_fee, type: categorical, expr: fee / 2}
    measures:
      - {name: fees, agg: sum, expr: fee, create_metric: true}
      - {name: order_count, agg: sum, expr: 1}
      - {name: typical_fee, agg: median, expr: fee, create_metric: true}
      - {name: rough_fee, agg: percentile, expr: fee, create_metric: true,
         agg_params: {percentile: 0.9, use_approximate_percentile: true}}
  - name: customers
    model: ref('customers')
    entities:
      - {name: customer, type: primary, expr: id + 0}
    dimensions:
      - {name: tier, type: categorical, label: 'NO'}
  - name: tier_history
    model: ref('tier_history')
    entities:
      - {name: customer, type: natural}
    dimensions:
      - {name: since, type: time, type_params: {time_granularity: day, validity_params: {is_start: true}}}

metrics:
  - name: paid_orders
    label: Paid orders
    type: simple
    type_params: {measure: order_count}
    filter: "{{ Dimension('order__status') }} = 'paid'"
  - name: other_fees
    type: simple
    type_params: {measure: fees}
    filter: "{{ Dimension('customer__tier') }} != 'a'"
  - name: paid_fee
    type: ratio
    type_params:
      numerator: {name: fees, filter: "{{ Dimension('order__status') }} = 'paid'"}
      denominator: paid_orders
  - name: fee_growth
    type: derived
    type_params:
      expr: fees - before
      metrics: [fees, {name: fees, offset_window: 1 month, alias: before}]
  - name: fees_ytd
    type: cumulative
    type_params: {measure: fees, cumulative_type_params: {grain_to_date: year}}
  - name: big_spender_fees
    type: simple
    type_params: {measure: fees}
    filter: "{{ Metric('fees', group_by=['customer']) }} > 300"
  - name: repeat_rate
    type: conversion
    type_params:
      conversion_type_params:
        base_measure: order_count
        conversion_measure: {name: order_count, filter: "{{ Dimension('order__status') }} = 'paid'"}
        entity: customer
  - name: odd_filter
    type: simple
    type_params: {measure: fees}
    filter: "lower({{ Dimension('customer__tier') }}) = 'a'"
  - name: on_odd_filter
    type: derived
    type_params: {expr: odd_filter * 2, metrics: [odd_filter]}
  - name: circular
    type: derived
    type_params: {expr: circular + 1, metrics: [circular]}
  - name: shapeless
    type: simple
