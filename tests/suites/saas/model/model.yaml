model:
  name: saas
  version: 1.0.0
  timezone: America/Los_Angeles
  week_starts: monday
  fiscal_year_starts: 2
  currency: USD

tables:
  plans:
    key: plan_id
    label: {en: plan, zh: 套餐}
    synonyms: [tier, subscription plan, 版本]
    title: plan_name
    dimensions:
      plan_name:
        label: {en: plan name, zh: 套餐名称}
        values: {Starter: [入门版], Team: [团队版], Business: [商业版], Enterprise: [企业版]}
      seat_price: {type: number, label: {en: seat price, zh: 席位单价}}

  owners:
    key: owner_id
    label: {en: account manager, zh: 客户经理}
    synonyms: [CSM, owner, account owner, 负责人]
    title: owner_name
    dimensions:
      owner_name: {label: {en: account manager name, zh: 客户经理姓名}}

  agents:
    key: agent_id
    label: {en: support agent, zh: 客服}
    synonyms: [agent, assignee, 坐席, 客服人员]
    title: agent_name
    dimensions:
      agent_name: {label: {en: agent name, zh: 客服姓名}}
      squad:
        label: {en: squad, zh: 小组}
        values: {Frontline: [一线组], Escalations: [升级组], Onboarding: [实施组]}

  accounts:
    key: account_id
    label: {en: account, zh: 客户}
    synonyms: [customer, client, logo, 账户, 租户]
    title: account_name
    joins:
      plan: {to: plans, via: plan_id}
      owner: {to: owners, via: owner_id}
    dimensions:
      account_name: {label: {en: account name, zh: 客户名称}}
      industry:
        label: {en: industry, zh: 行业}
        synonyms: [vertical, sector]
        values:
          Healthcare: [医疗]
          Retail: [零售]
          Finance: [金融, financial services]
          Education: [教育]
          Manufacturing: [制造业, 制造]
          Media: [传媒, 媒体]
      region:
        label: {en: region, zh: 区域}
        synonyms: [geo, 地区, 大区]
        values:
          North America: [北美, NA]
          EMEA: [欧洲中东非洲]
          APAC: [亚太, Asia Pacific]
          LATAM: [拉美, Latin America]
      lead_source:
        label: {en: lead source, zh: 获客来源}
        synonyms: [source, 来源]
        values: {Organic: [自然流量], Referral: [转介绍], Outbound: [外呼], Paid Search: [付费搜索]}
      signup_date: {type: date, label: {en: signup date, zh: 签约日期}}
      churn_date: {type: date, label: {en: churn date, zh: 流失日期}}
      billing_email: {label: {en: billing email, zh: 账单邮箱}, sensitivity: pii}

  snapshots:
    source: mrr_snapshots
    key: [account_id, snapshot_date]
    label: {en: snapshot, zh: 快照}
    time: snapshot_date
    joins:
      account: {to: accounts, via: account_id}
    dimensions:
      snapshot_date: {type: date, label: {en: snapshot date, zh: 快照日期}}

  invoices:
    key: invoice_id
    label: {en: invoice, zh: 发票}
    synonyms: [账单]
    title: invoice_id
    time: issued_on
    joins:
      account: {to: accounts, via: account_id}
    dimensions:
      invoice_id: {type: number, label: {en: invoice number, zh: 发票号}}
      issued_on: {type: date, label: {en: invoice date, zh: 开票日期}}
      paid_on: {type: date, label: {en: payment date, zh: 付款日期}}
      payment_method:
        label: {en: payment method, zh: 付款方式}
        synonyms: [支付方式]
        values: {Credit Card: [信用卡, card], Wire: [电汇, wire transfer]}

  tickets:
    key: ticket_id
    label: {en: ticket, zh: 工单}
    synonyms: [support ticket, case]
    title: ticket_id
    time: opened_at
    joins:
      account: {to: accounts, via: account_id}
      agent: {to: agents, via: agent_id}
    dimensions:
      ticket_id: {type: number, label: {en: ticket number, zh: 工单号}}
      opened_at: {type: timestamp, label: {en: opening time, zh: 创建时间}}
      resolved_at: {type: timestamp, label: {en: time resolved, zh: 解决时间}}
      priority:
        label: {en: priority, zh: 优先级}
        synonyms: [severity]
        values: {Low: [低优先级], Normal: [普通], High: [高优先级], Urgent: [紧急]}
      channel:
        label: {en: channel, zh: 渠道}
        values: {Email: [邮件], Chat: [在线聊天, live chat], Phone: [电话]}
      topic:
        label: {en: topic, zh: 问题类型}
        synonyms: [issue type, 主题]
        values: {Login: [登录], Integrations: [集成], Bug: [缺陷], Feature Request: [功能需求], Performance: [性能]}

metrics:
  billings:
    table: invoices
    sql: sum(amount)
    label: {en: billings, zh: 开票金额}
    synonyms: [revenue, invoiced amount, bill, invoiced, 收入, 营收, 开票额, 开票]
    description: Invoice amounts, on the invoice date.
    format: currency
  collections:
    table: invoices
    sql: sum(amount)
    where: paid_on is not null
    time: paid_on
    label: {en: cash collected, zh: 回款金额}
    synonyms: [collections, collect, pay, 回款, 收款]
    description: Paid invoices, on the payment date.
    format: currency
  invoice_count: {table: invoices, sql: count(*), label: {en: invoices, zh: 发票数}, synonyms: [invoice count, 发票张数], format: integer}
  average_invoice:
    formula: billings / invoice_count
    label: {en: average invoice value, zh: 平均发票金额}
    synonyms: [average invoice]
    format: currency
  days_to_pay:
    table: invoices
    sql: avg(paid_on - issued_on)
    label: {en: days to pay, zh: 平均回款天数}
    synonyms: [回款周期]
    better: lower
  mrr:
    table: snapshots
    sql: sum(mrr)
    over_time: last
    label: {en: MRR, zh: 月经常性收入}
    synonyms: [monthly recurring revenue, recurring revenue]
    description: As of the last snapshot in the period.
    format: currency
  arr:
    formula: mrr * 12
    label: {en: ARR, zh: 年经常性收入}
    synonyms: [annual recurring revenue, run rate]
    format: currency
  seats:
    table: snapshots
    sql: sum(seats)
    over_time: last
    label: {en: seats, zh: 席位数}
    synonyms: [licenses, 席位]
    format: integer
  account_count: {table: accounts, sql: count(*), label: {en: accounts, zh: 客户数}, format: integer}
  signups:
    table: accounts
    sql: count(*)
    time: signup_date
    label: {en: new accounts, zh: 新签客户数}
    synonyms: [signups, sign up, new customers, new logos, 新客户, 新签]
    format: integer
  churned_accounts:
    table: accounts
    sql: count(churn_date)
    time: churn_date
    label: {en: churned accounts, zh: 流失客户数}
    synonyms: [churn, cancellations, 流失]
    format: integer
    better: lower
  ticket_count:
    table: tickets
    sql: count(*)
    label: {en: tickets, zh: 工单量}
    synonyms: [ticket volume, ticket count, tickets opened, 工单数]
    format: integer
    better: lower
  resolved_tickets:
    table: tickets
    sql: count(resolved_at)
    time: resolved_at
    label: {en: tickets resolved, zh: 解决工单数}
    synonyms: [resolved tickets, resolve, close, 解决量, 解决]
    format: integer
  first_reply:
    table: tickets
    sql: avg(first_reply_minutes)
    label: {en: first response time, zh: 首次响应时长}
    synonyms: [FRT, response time, 首响, 响应时间]
    description: Average minutes to the first reply.
    better: lower
  breaches:
    table: tickets
    sql: count(*)
    where: first_reply_minutes > 120
    label: {en: SLA breaches, zh: 超时工单数}
    synonyms: [breaches, SLA]
    format: integer
    better: lower
  breach_rate:
    formula: breaches / ticket_count
    label: {en: SLA breach rate, zh: 超时率}
    synonyms: [breach rate, SLA]
    format: percent
    better: lower
  csat:
    table: tickets
    sql: avg(csat)
    label: {en: CSAT, zh: 满意度}
    synonyms: [satisfaction, customer satisfaction, 客户满意度]

segments:
  unpaid: {table: invoices, where: paid_on is null, label: {en: unpaid, zh: 未付款}, synonyms: [outstanding, 未回款]}
  unresolved: {table: tickets, where: resolved_at is null, label: {en: unresolved, zh: 未解决}, synonyms: [still open, backlog]}
  self_serve: {table: plans, where: "plan_name in ('Starter', 'Team')", label: {en: self-serve, zh: 自助版}}
  regulated: {table: accounts, where: "industry in ('Healthcare', 'Finance')", label: {en: regulated, zh: 强监管}}

rules:
  no_internal_accounts:
    table: accounts
    where: not is_internal
    reason: Our own test accounts are not customers.

notes:
  - title: {en: Response target, zh: 响应时限}
    text: Every ticket gets a first reply within two hours.

access:
  default: staff
  roles:
    staff: {}
    territory:
      rows: {accounts.region: "{user.regions}"}
      hide: [collections]
    finance: {see: [pii]}
  users:
    apac@example.com: {role: territory, regions: [APAC]}
    finance@example.com: {role: finance}
