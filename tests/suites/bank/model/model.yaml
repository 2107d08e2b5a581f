model: {name: bank, version: 1.0.0, timezone: Asia/Shanghai, week_starts: monday, currency: CNY}

tables:
  branches:
    key: branch_id
    label: {en: branch, zh: 支行}
    synonyms: [网点]
    title: branch_name
    dimensions:
      branch_name:
        label: {en: branch name, zh: 支行名称}
        values: {西湖支行: [West Lake], 滨江支行: [Binjiang], 鄞州支行: [Yinzhou], 江北支行: [Jiangbei], 鹿城支行: [Lucheng], 柯桥支行: [Keqiao]}
      city: {label: {en: city, zh: 城市}, values: {杭州: [Hangzhou], 宁波: [Ningbo], 温州: [Wenzhou], 绍兴: [Shaoxing]}}
  officers:
    key: officer_id
    label: {en: loan officer, zh: 客户经理}
    synonyms: [officer, 信贷员]
    title: officer_name
    dimensions:
      officer_name: {label: {en: officer name, zh: 客户经理姓名}, values: {沈国平: [Shen Guoping], 方晓: [Fang Xiao], 高远: [Gao Yuan]}}
  customers:
    key: customer_id
    label: {en: customer, zh: 客户}
    synonyms: [client, 储户]
    title: customer_name
    joins:
      branch: {to: branches, via: branch_id}
    dimensions:
      customer_name: {label: {en: customer name, zh: 客户姓名}}
      tier: {label: {en: tier, zh: 客户层级}, synonyms: [segment, 客群], values: {大众: [mass], 贵宾: [affluent], 私行: [private banking, 私人银行]}}
      occupation:
        label: {en: occupation, zh: 职业}
        values: {教师: [teacher, 老师], 医生: [doctor], 个体户: [self-employed], 工程师: [engineer], 退休: [retired, retiree]}
      age: {type: number, label: {en: age, zh: 年龄}}
      opened_on: {type: date, label: {en: opening date, zh: 开户日期}}
      mobile: {label: {en: mobile number, zh: 手机号}, sensitivity: pii}
  snapshots:
    source: balances
    key: [customer_id, as_of, kind]
    time: as_of
    joins:
      customer: {to: customers, via: customer_id}
    dimensions:
      as_of: {type: date, label: {en: balance date, zh: 余额日期}}
      kind:
        label: {en: deposit type, zh: 存款类型}
        values: {活期: [current account, demand], 定期: [fixed-term, time deposit], 大额存单: [certificate of deposit, CD]}
  loans:
    key: loan_id
    label: {en: loan, zh: 贷款}
    title: loan_id
    time: applied_on
    joins:
      customer: {to: customers, via: customer_id}
      officer: {to: officers, via: officer_id}
    dimensions:
      loan_id: {type: number, label: {en: loan number, zh: 贷款编号}}
      applied_on: {type: date, label: {en: application date, zh: 申请日期}}
      funded_on: {type: date, label: {en: funding date, zh: 放款日期}}
      term_months: {type: number, label: {en: term, zh: 期限}, description: In months.}
      product:
        label: {en: loan product, zh: 贷款品种}
        synonyms: [product, loan type, 产品]
        values: {房贷: [mortgage, 按揭], 车贷: [car loan, auto loan], 经营贷: [business loan], 消费贷: [consumer loan, personal loan]}
  card_payments:
    key: payment_id
    label: {en: card payment, zh: 刷卡交易}
    title: payment_id
    time: paid_on
    joins:
      customer: {to: customers, via: customer_id}
    dimensions:
      payment_id: {type: number, label: {en: payment number, zh: 交易流水号}}
      paid_on: {type: date, label: {en: payment date, zh: 交易日期}}
      card_type: {label: {en: card type, zh: 卡种}, values: {借记卡: [debit card, debit, 储蓄卡], 信用卡: [credit card, credit]}}
      merchant_type:
        label: {en: merchant category, zh: 商户类别}
        synonyms: [category]
        values: {餐饮: [dining, restaurants], 超市: [supermarket, groceries], 加油: [fuel], 旅行: [travel], 医疗: [medical], 网购: [online shopping]}
  transfers:
    key: transfer_id
    label: {en: transfer, zh: 转账}
    time: sent_on
    joins:
      sender: {to: branches, via: from_branch_id, label: {en: sending branch, zh: 转出行}, synonyms: [from, 转出]}
      receiver: {to: branches, via: to_branch_id, label: {en: receiving branch, zh: 转入行}, synonyms: [to, 转入]}
    dimensions:
      sent_on: {type: date, label: {en: transfer date, zh: 转账日期}}
      channel: {label: {en: channel, zh: 渠道}, values: {手机银行: [mobile app, app], 网银: [web banking], 柜面: [counter, 柜台]}}

metrics:
  deposits:
    table: snapshots
    sql: sum(balance)
    over_time: last
    label: {en: deposits, zh: 存款余额}
    synonyms: [deposit balance, balance, 存款, 余额]
    description: At each month's end, and yesterday.
    format: currency
  lent:
    table: loans
    sql: sum(amount)
    where: funded_on is not null
    time: funded_on
    label: {en: amount lent, zh: 放款金额}
    synonyms: [lending, lend, disbursements, disburse, 放款额, 放款, 投放]
    format: currency
  funded_loans: {table: loans, sql: count(funded_on), time: funded_on, label: {en: loans funded, zh: 放款笔数}, format: integer}
  average_loan: {formula: lent / funded_loans, label: {en: average loan size, zh: 笔均放款}, format: currency}
  applications: {table: loans, sql: count(*), label: {en: loan applications, zh: 申请笔数}, synonyms: [applications, 进件量, 申请], format: integer}
  rejections: {table: loans, sql: count(*), where: is_rejected, label: {en: rejections, zh: 拒贷笔数}, synonyms: [reject, 拒绝], format: integer, better: lower}
  rejection_rate: {formula: rejections / applications, label: {en: rejection rate, zh: 拒贷率}, synonyms: [拒绝率], format: percent, better: lower}
  interest_rate: {table: loans, sql: avg(rate), where: funded_on is not null, time: funded_on, label: {en: average interest rate, zh: 平均利率}, synonyms: [interest rate, 利率], format: percent}
  days_to_fund: {table: loans, sql: avg(funded_on - applied_on), label: {en: days to fund, zh: 放款时效}, synonyms: [turnaround], better: lower}
  card_spend:
    table: card_payments
    sql: sum(amount)
    label: {en: card spend, zh: 刷卡金额}
    synonyms: [spend, 消费金额, 消费, 交易金额]
    format: currency
  payment_count: {table: card_payments, sql: count(*), label: {en: card payments, zh: 刷卡笔数}, synonyms: [card transactions, 消费笔数, 交易笔数], format: integer}
  active_cardholders: {table: card_payments, sql: count(distinct customer_id), label: {en: active cardholders, zh: 用卡客户数}, synonyms: [活卡客户], format: integer}
  transferred: {table: transfers, sql: sum(amount), label: {en: transfer amount, zh: 转账金额}, synonyms: [transfer volume, 交易金额], format: currency}
  transfer_count: {table: transfers, sql: count(*), label: {en: transfers, zh: 转账笔数}, synonyms: [transfer volume, 交易笔数], format: integer}
  fees: {table: transfers, sql: sum(fee), label: {en: fee income, zh: 手续费收入}, synonyms: [fees, 手续费], format: currency}
  new_customers: {table: customers, sql: count(*), time: opened_on, label: {en: new customers, zh: 新开户数}, synonyms: [开户], format: integer}
  customer_count: {table: customers, sql: count(*), label: {en: customers, zh: 客户数}, format: integer}
  branch_count: {table: branches, sql: count(*), label: {en: branches, zh: 支行数}, format: integer}

segments:
  overdue: {table: loans, where: is_overdue, label: {en: overdue, zh: 逾期}, synonyms: [delinquent]}
  abroad: {table: card_payments, where: is_abroad, label: {en: overseas, zh: 境外}, synonyms: [abroad]}

rules:
  no_reversals: {table: card_payments, where: not is_reversed, reason: A reversed payment never settled.}

access:
  default: staff
  roles:
    staff: {}
    compliance: {see: [pii]}
  users:
    compliance@example.com: {role: compliance}
