notes:
  - title: {en: Return policy, zh: 退货政策}
    synonyms: [refund policy, 退货规则, 退款政策]
    text:
      en: Goods can be returned within 10 days of shipping, for the price paid. A return counts on the day it arrives, not on the day of its order.
      zh: 发货后10天内可退货，按实付金额退款。退货按退回当天统计，不计入下单当天。
  - title: {en: Campaign calendar, zh: 大促日历}
    text:
      en: The New Year Festival runs from 12 to 24 January, 618 from 10 to 18 June, and Double 11 from 1 to 11 November.
      zh: 年货节为1月12日至24日，618为6月10日至18日，双11为11月1日至11日。
  - title: {en: How targets are set, zh: 目标制定规则}
    text:
      en: Targets are set for each month, region and channel, and dated on the month's first day. There are none by product, week or day.
      zh: 目标按月、区域和渠道制定，记在每月第一天。没有按商品、周或日的目标。

examples:
  - question: {en: revenue by region last month, zh: 上个月各区域销售额}
    plan:
      measures: [{kind: metric, metric: revenue}]
      groups: [{kind: by, field: regions}]
      period: {kind: relative, unit: month, ago: 1}
  - question: {en: monthly GMV for the last 12 months, zh: 最近12个月每月GMV}
    plan:
      measures: [{kind: metric, metric: gmv}]
      groups: [{kind: time, grain: month}]
      period: {kind: relative, unit: month, ago: 1, count: 12}
  - question: {en: top 5 products by units sold last week, zh: 上周销量前5的商品}
    plan:
      measures: [{kind: metric, metric: units}]
      groups: [{kind: by, field: products}]
      period: {kind: relative, unit: week, ago: 1}
      limit: 5
  - question: {en: return rate by category last month vs the month before, zh: 上个月各品类退货率环比}
    plan:
      measures: [{kind: metric, metric: return_rate}]
      groups: [{kind: by, field: categories}]
      period: {kind: relative, unit: month, ago: 1}
      compare: previous
  - question: {en: gross margin by channel in East China last year, zh: 去年华东各渠道毛利率}
    plan:
      measures: [{kind: metric, metric: gross_margin}]
      groups: [{kind: by, field: channels}]
      where: [{kind: match, field: regions, values: [华东]}]
      period: {kind: relative, unit: year, ago: 1}
