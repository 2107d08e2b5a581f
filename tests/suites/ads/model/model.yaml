model: {name: ads, version: 1.0.0, timezone: America/New_York, week_starts: monday, currency: USD}

tables:
  advertisers:
    key: advertiser_id
    label: {en: advertiser, zh: 广告主}
    synonyms: [client, brand, 客户, 品牌]
    title: name
    dimensions:
      name: {label: {en: advertiser name, zh: 广告主名称}}
      industry:
        label: {en: industry, zh: 行业}
        synonyms: [vertical]
        values: {Travel: [旅游], Gaming: [游戏], Fashion: [服饰, 时尚], Automotive: [汽车, auto]}
      contact_email: {label: {en: contact email, zh: 联系邮箱}, synonyms: [email, 邮箱], sensitivity: pii}

  buyers:
    key: buyer_id
    label: {en: media buyer, zh: 优化师}
    synonyms: [buyer, 投手]
    title: name
    joins:
      supervisor: {to: buyers, via: supervisor_id, label: {en: supervisor, zh: 主管}}
    dimensions:
      name: {label: {en: buyer name, zh: 优化师姓名}}

  campaigns:
    key: campaign_id
    label: {en: campaign, zh: 广告计划}
    synonyms: [计划, 活动]
    title: name
    joins:
      advertiser: {to: advertisers, via: advertiser_id}
      buyer: {to: buyers, via: buyer_id}
    dimensions:
      name: {label: {en: campaign name, zh: 计划名称}}
      objective:
        label: {en: objective, zh: 投放目标}
        values: {Awareness: [品牌认知], Acquisition: [拉新], Retargeting: [再营销, remarketing]}
      launched_on: {type: date, label: {en: launch date, zh: 上线日期}}

  deliveries:
    key: delivery_id
    label: {en: delivery record, zh: 投放记录}
    time: served_on
    joins:
      campaign: {to: campaigns, via: campaign_id}
    dimensions:
      served_on: {type: date, label: {en: delivery date, zh: 投放日期}}
      platform:
        label: {en: platform, zh: 平台}
        synonyms: [channel, network, 渠道, 媒体]
        values: {Google: [谷歌], Facebook: [脸书, FB], YouTube: [油管]}
      device:
        label: {en: device, zh: 设备}
        values: {Mobile: [移动端, 手机], Desktop: [电脑端, PC], Tablet: [平板]}
      country:
        label: {en: country, zh: 国家}
        synonyms: [market, 市场]
        values: {USA: [美国, US, United States], Canada: [加拿大], UK: [英国, Britain], Germany: [德国], Japan: [日本]}

  leads:
    key: lead_id
    label: {en: lead, zh: 线索}
    title: lead_id
    time: created_on
    joins:
      campaign: {to: campaigns, via: campaign_id}
    dimensions:
      lead_id: {type: number, label: {en: lead number, zh: 线索编号}}
      created_on: {type: date, label: {en: lead date, zh: 线索日期}}
      won_on: {type: date, label: {en: win date, zh: 成交日期}}

metrics:
  spend:
    table: deliveries
    sql: sum(cost)
    label: {en: spend, zh: 消耗}
    synonyms: [ad spend, cost, 花费, 广告费, 投放金额, 花了多少钱]
    format: currency
  impressions: {table: deliveries, sql: sum(impressions), label: {en: impressions, zh: 曝光量}, synonyms: [曝光, 展示量], format: integer}
  clicks: {table: deliveries, sql: sum(clicks), label: {en: clicks, zh: 点击量}, synonyms: [点击, 点击数], format: integer}
  conversions: {table: deliveries, sql: sum(conversions), label: {en: conversions, zh: 转化量}, synonyms: [转化数], format: integer}
  revenue:
    table: deliveries
    sql: sum(conversion_value)
    label: {en: attributed revenue, zh: 转化收入}
    synonyms: [revenue, bring in, 收入]
    format: currency
  ctr: {formula: clicks / impressions, label: {en: click-through rate, zh: 点击率}, synonyms: [CTR], format: percent}
  conversion_rate: {formula: conversions / clicks, label: {en: conversion rate, zh: 转化率}, synonyms: [CVR], format: percent}
  cpc: {formula: spend / clicks, label: {en: cost per click, zh: 点击单价}, synonyms: [CPC, unit cost, 单价], format: currency, better: lower}
  cpa: {formula: spend / conversions, label: {en: cost per conversion, zh: 转化成本}, synonyms: [CPA, unit cost, 单价], format: currency, better: lower}
  roas: {formula: revenue / spend, label: {en: return on ad spend, zh: 投产比}, synonyms: [ROAS]}
  lead_count: {table: leads, sql: count(*), label: {en: leads, zh: 线索量}, synonyms: [线索数], format: integer}
  deals_won:
    table: leads
    sql: count(won_on)
    time: won_on
    label: {en: deals won, zh: 成交量}
    synonyms: [wins, deals, 成交数, 成交]
    description: Leads that became customers, on the win date.
    format: integer
  campaign_count: {table: campaigns, sql: count(*), label: {en: campaigns, zh: 计划数}, format: integer}
  advertiser_count: {table: advertisers, sql: count(*), label: {en: advertisers, zh: 广告主数}, format: integer}

segments:
  social: {table: deliveries, where: "platform in ('Facebook', 'TikTok')", label: {en: social, zh: 社交媒体}}
  europe: {table: deliveries, where: "country in ('UK', 'Germany')", label: {en: Europe, zh: 欧洲}}
  qualified: {table: leads, where: score >= 70, label: {en: qualified, zh: 高意向}}

access:
  default: staff
  roles:
    staff: {}
