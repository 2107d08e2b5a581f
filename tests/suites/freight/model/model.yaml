model:
  name: freight
  version: 1.0.0
  timezone: Asia/Shanghai
  week_starts: monday
  currency: CNY

tables:
  cities:
    key: city_id
    label: {en: city, zh: 城市}
    title: city_name
    dimensions:
      city_name:
        label: {en: city name, zh: 城市名称}
        values:
          上海: [Shanghai]
          杭州: [Hangzhou]
          宁波: [Ningbo]
          南京: [Nanjing]
          苏州: [Suzhou]
          广州: [Guangzhou]
          深圳: [Shenzhen]
          北京: [Beijing]
          天津: [Tianjin]
          成都: [Chengdu]
          重庆: [Chongqing]
          武汉: [Wuhan]
      province:
        label: {en: province, zh: 省份}
        synonyms: [省]
        values: {浙江省: [浙江, Zhejiang], 江苏省: [江苏, Jiangsu], 广东省: [广东, Guangdong], 四川省: [四川, Sichuan], 湖北省: [湖北, Hubei]}
      region:
        label: {en: region, zh: 大区}
        synonyms: [区域]
        values: {华东: [East China], 华南: [South China], 华北: [North China], 西南: [Southwest], 华中: [Central China]}

  drivers:
    key: driver_id
    label: {en: driver, zh: 司机}
    synonyms: [驾驶员, 师傅]
    title: driver_name
    joins:
      captain: {to: drivers, via: captain_id, label: {en: captain, zh: 队长}, synonyms: [team lead, 车队长]}
    dimensions:
      driver_name:
        label: {en: driver name, zh: 司机姓名}
        values: {王建国: [Wang Jianguo], 李志强: [Li Zhiqiang], 张海燕: [Zhang Haiyan]}
      vehicle_type:
        label: {en: vehicle type, zh: 车型}
        synonyms: [truck type]
        values: {重卡: [heavy truck], 冷藏车: [reefer], 厢式货车: [box truck, 厢货], 平板车: [flatbed]}
      employment:
        label: {en: employment type, zh: 用工类型}
        values: {自有: [in-house], 外协: [contractor, outsourced, 外包]}
      mobile: {label: {en: mobile number, zh: 手机号}, sensitivity: pii}

  customers:
    key: customer_id
    label: {en: customer, zh: 客户}
    synonyms: [shipper, client, 货主]
    title: customer_name
    dimensions:
      customer_name: {label: {en: customer name, zh: 客户名称}}
      industry:
        label: {en: industry, zh: 行业}
        values: {家电: [appliances], 医药: [pharma], 服装: [apparel], 食品: [food], 汽配: [auto parts]}
      grade:
        label: {en: customer grade, zh: 客户等级}
        synonyms: [grade, 等级]
        values: {战略: [strategic], 重点: [key], 普通: [regular]}

  waybills:
    key: waybill_id
    label: {en: waybill, zh: 运单}
    synonyms: [shipment, consignment, 票]
    title: waybill_id
    time: ship_date
    joins:
      customer: {to: customers, via: customer_id}
      driver: {to: drivers, via: driver_id}
      origin: {to: cities, via: origin_id, label: {en: origin, zh: 始发地}, synonyms: [from, out of, 始发, 出发, 发出]}
      destination: {to: cities, via: destination_id, label: {en: destination, zh: 目的地}, synonyms: [to, into, 目的, 发往, 到达]}
    dimensions:
      waybill_id: {type: number, label: {en: waybill number, zh: 运单号}}
      ship_date: {type: date, label: {en: ship date, zh: 发货日期}}
      signed_date: {type: date, label: {en: delivery date, zh: 签收日期}}
      service:
        label: {en: service, zh: 产品类型}
        synonyms: [service type, 产品, 业务类型]
        values: {零担: [LTL], 整车: [FTL, full truckload], 冷链: [cold chain], 快运: [express]}
      payment:
        label: {en: payment terms, zh: 结算方式}
        synonyms: [付款方式]
        values: {月结: [on account], 现付: [prepaid], 到付: [freight collect]}

  claims:
    key: claim_id
    label: {en: claim, zh: 理赔单}
    title: claim_id
    time: filed_date
    joins:
      waybill: {to: waybills, via: waybill_id}
    dimensions:
      claim_id: {type: number, label: {en: claim number, zh: 理赔单号}}
      filed_date: {type: date, label: {en: filing date, zh: 报案日期}}
      reason:
        label: {en: claim reason, zh: 理赔原因}
        synonyms: [reason, 原因]
        values: {破损: [damage], 丢件: [lost goods], 受潮: [moisture], 错发: [misrouted]}

metrics:
  revenue:
    table: waybills
    sql: sum(fee)
    label: {en: revenue, zh: 运费收入}
    synonyms: [freight revenue, sales, earn, 收入, 营收, 运费, 营业额]
    description: Freight charged, on the ship date.
    format: currency
  cost:
    table: waybills
    sql: sum(cost)
    label: {en: transport cost, zh: 运输成本}
    synonyms: [cost, 成本]
    format: currency
    better: lower
  profit:
    formula: revenue - cost
    label: {en: gross profit, zh: 毛利}
    synonyms: [profit, 毛利额, 利润, 赚]
    format: currency
  margin:
    formula: profit / revenue
    label: {en: gross margin, zh: 毛利率}
    synonyms: [margin, 利润率]
    format: percent
  waybill_count:
    table: waybills
    sql: count(*)
    label: {en: waybills, zh: 运单量}
    synonyms: [shipments, 票数, 单量, 运单数]
    format: integer
  weight:
    table: waybills
    sql: sum(weight_kg)
    label: {en: weight, zh: 货量}
    synonyms: [kg, kilos, volume, 重量, 公斤]
    description: Chargeable weight in kilograms.
    format: integer
  pieces: {table: waybills, sql: sum(pieces), label: {en: pieces, zh: 件数}, synonyms: [parcels], format: integer}
  revenue_per_waybill:
    formula: revenue / waybill_count
    label: {en: revenue per waybill, zh: 单票收入}
    synonyms: [票均收入]
    format: currency
  active_customers:
    table: waybills
    sql: count(distinct customer_id)
    label: {en: active customers, zh: 发货客户数}
    synonyms: [活跃客户数]
    format: integer
  deliveries:
    table: waybills
    sql: count(signed_date)
    time: signed_date
    label: {en: deliveries, zh: 签收量}
    synonyms: [deliver, 签收票数, 签收]
    description: Waybills signed for, on the delivery date.
    format: integer
  on_time_deliveries:
    table: waybills
    sql: count(*)
    where: signed_date <= promised_date
    time: signed_date
    label: {en: on-time deliveries, zh: 准时签收量}
    format: integer
  on_time_rate:
    formula: on_time_deliveries / deliveries
    label: {en: on-time rate, zh: 准时率}
    synonyms: [OTD, punctuality, 准点率, 时效达成率]
    format: percent
  transit_days:
    table: waybills
    sql: avg(signed_date - ship_date)
    label: {en: transit time, zh: 平均时效}
    synonyms: [transit days, 时效, 在途天数]
    better: lower
  claim_count:
    table: claims
    sql: count(*)
    label: {en: claims, zh: 理赔单量}
    synonyms: [理赔次数, 理赔]
    format: integer
    better: lower
  payout:
    table: claims
    sql: sum(payout)
    label: {en: claim payout, zh: 理赔金额}
    synonyms: [payout, compensation, 赔款, 赔付, 赔, 理赔]
    format: currency
    better: lower
  driver_count: {table: drivers, sql: count(*), label: {en: drivers, zh: 司机人数}, synonyms: [司机数], format: integer}
  customer_count: {table: customers, sql: count(*), label: {en: customers, zh: 客户数}, format: integer}

segments:
  in_transit: {table: waybills, where: signed_date is null, label: {en: in transit, zh: 在途}, synonyms: [undelivered, 未签收]}
  late: {table: waybills, where: signed_date > promised_date, label: {en: late, zh: 延误}, synonyms: [delayed, 晚点]}
  heavy: {table: waybills, where: weight_kg >= 3000, label: {en: heavy cargo, zh: 重货}}

notes:
  - title: {en: Claims policy, zh: 理赔政策}
    text: 签收后十天内可以报案，赔款不冲减运费收入。

access:
  default: operations
  roles:
    operations: {}
    sales:
      rows: {customers.industry: "{user.industries}"}
      hide: [cost]
    dispatch: {see: [pii]}
  users:
    pharma@example.com: {role: sales, industries: [医药]}
    dispatch@example.com: {role: dispatch}
