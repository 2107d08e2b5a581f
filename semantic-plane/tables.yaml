tables:
  regions:
    key: region_id
    label: {en: region, zh: 区域}
    synonyms: [area, territory, 地区, 大区]
    description: {en: "Sales regions. An order belongs to its customer's region.", zh: 销售大区。订单归属于客户所在的区域。}
    title: name
    dimensions:
      name:
        label: {en: region name, zh: 区域名称}
        values:
          华东: [East China, East, Eastern China, 华东区]
          华南: [South China, South, Southern China, 华南区]
          华北: [North China, North, Northern China, 华北区]
          华中: [Central China, Central, 华中区]
          西南: [Southwest, Southwest China, South West, 西南区]
          西北: [Northwest, Northwest China, North West, 西北区]
          东北: [Northeast, Northeast China, North East, 东北区]

  channels:
    key: channel_id
    label: {en: channel, zh: 渠道}
    synonyms: [sales channel, 销售渠道]
    title: name
    dimensions:
      name:
        label: {en: channel name, zh: 渠道名称}
        values:
          电商平台: [Marketplace, e-commerce, ecommerce, 电商]
          门店: [Stores, store, in-store, offline, 线下, 实体店]
          小程序: [Mini Program, app, 微信小程序]
          直播: [Livestream, live stream, live streaming, 直播间, 直播带货]

  categories:
    key: category_id
    label: {en: category, zh: 品类}
    synonyms: [product category, 类目, 类别, 分类, 商品品类]
    title: name
    dimensions:
      name:
        label: {en: category name, zh: 品类名称}
        values:
          家电: [Appliances, home appliances, 家用电器, 电器]
          数码: [Electronics, gadgets, 电子产品]
          服装: [Apparel, clothing, clothes, fashion, 服饰, 衣服]
          美妆: [Beauty, cosmetics, 化妆品]
          食品: [Food, groceries, 食物]
          家居: [Home, homeware, home goods, 家居用品]

  products:
    key: product_id
    label: {en: product, zh: 商品}
    synonyms: [SKU, seller, 产品, 单品]
    title: name
    joins:
      category: {to: categories, via: category_id}
    dimensions:
      name:
        label: {en: product name, zh: 商品名称}
        values:
          空气炸锅: [Air Fryer]
          电饭煲: [Rice Cooker]
          扫地机器人: [Robot Vacuum]
          电风扇: [Electric Fan]
          加湿器: [Humidifier]
          蓝牙耳机: [Wireless Earbuds]
          智能手表: [Smartwatch]
          充电宝: [Power Bank]
          机械键盘: [Mechanical Keyboard]
          便携音箱: [Portable Speaker]
          羽绒服: [Down Jacket]
          连衣裙: [Dress]
          牛仔裤: [Jeans]
          跑鞋: [Running Shoes]
          纯棉衬衫: [Cotton Shirt]
          保湿面霜: [Face Cream]
          防晒霜: [Sunscreen]
          口红: [Lipstick]
          精华液: [Serum]
          面膜: [Sheet Mask]
          龙井茶: [Longjing Tea]
          坚果礼盒: [Nut Gift Box]
          挂耳咖啡: [Drip Coffee]
          五常大米: [Wuchang Rice]
          黑巧克力: [Dark Chocolate]
          乳胶枕: [Latex Pillow]
          蚕丝被: [Silk Quilt]
          保温杯: [Vacuum Flask]
          护眼台灯: [Desk Lamp]
          收纳箱: [Storage Box]
      brand:
        label: {en: brand, zh: 品牌}
        values: {青禾: [Qinghe], 星驰: [Xingchi], 远帆: [Yuanfan], 云杉: [Yunshan], 花屿: [Huayu], 谷雨堂: [Guyutang]}
      list_price: {type: number, label: {en: list price, zh: 标价}, synonyms: [price, 价格, 定价]}

  customers:
    key: customer_id
    label: {en: customer, zh: 客户}
    synonyms: [client, shopper, member, who bought, 顾客, 会员, 用户, 谁买]
    title: name
    joins:
      region: {to: regions, via: region_id}
    dimensions:
      name: {label: {en: customer name, zh: 客户姓名}}
      city:
        label: {en: city, zh: 城市}
        values:
          上海: [Shanghai]
          杭州: [Hangzhou]
          南京: [Nanjing]
          苏州: [Suzhou]
          广州: [Guangzhou]
          深圳: [Shenzhen]
          南宁: [Nanning]
          北京: [Beijing]
          天津: [Tianjin]
          石家庄: [Shijiazhuang]
          武汉: [Wuhan]
          长沙: [Changsha]
          郑州: [Zhengzhou]
          成都: [Chengdu]
          重庆: [Chongqing]
          昆明: [Kunming]
          西安: ["Xi'an", Xian]
          兰州: [Lanzhou]
          沈阳: [Shenyang]
          大连: [Dalian]
          哈尔滨: [Harbin]
      tier:
        label: {en: membership tier, zh: 会员等级}
        synonyms: [tier, customer tier, member tier, loyalty tier, 等级, 客户等级]
        values: {钻石: [Diamond, VIP], 金卡: [Gold], 银卡: [Silver], 普卡: [Basic, 普通]}
      signup_date: {type: date, label: {en: signup date, zh: 注册日期}}
      phone: {label: {en: phone number, zh: 手机号}, synonyms: [phone, mobile, 电话, 手机号码], sensitivity: pii}

  orders:
    key: order_id
    label: {en: order, zh: 订单}
    title: order_id
    time: order_date
    joins:
      customer: {to: customers, via: customer_id}
      channel: {to: channels, via: channel_id}
    dimensions:
      order_id: {type: number, label: {en: order number, zh: 订单号}}
      order_date: {type: date, label: {en: order date, zh: 下单日期}}
      shipped_date: {type: date, label: {en: ship date, zh: 发货日期}}
      payment_method:
        label: {en: payment method, zh: 支付方式}
        synonyms: [payment type, 付款方式]
        values: {微信支付: [WeChat Pay, WeChat, 微信], 支付宝: [Alipay], 银行卡: [Bank Card, card, 刷卡]}
      campaign:
        label: {en: campaign, zh: 活动}
        synonyms: [promotion, shopping festival, 促销活动, 大促]
        values:
          双11: [Double 11, Double Eleven, "Singles' Day", Singles Day, 双十一]
          618: [618 Festival, 六一八]
          年货节: [New Year Festival]
          日常: [No Campaign]

  order_lines:
    key: line_id
    label: {en: order line, zh: 订单明细}
    time: orders.order_date
    joins:
      order: {to: orders, via: order_id}
      product: {to: products, via: product_id}

  returns:
    key: return_id
    label: {en: return, zh: 退货单}
    time: return_date
    joins:
      line: {to: order_lines, via: line_id}
    dimensions:
      return_date: {type: date, label: {en: return date, zh: 退货日期}}
      reason:
        label: {en: return reason, zh: 退货原因}
        synonyms: [reason, 退款原因]
        values:
          质量问题: [Faulty, quality issue, defective]
          尺码不合: [Wrong Size]
          不想要了: [Changed Mind]
          描述不符: [Not as Described]
          物流破损: [Damaged in Transit, damaged]

  stock_snapshots:
    key: [snapshot_date, region_id, product_id]
    label: {en: stock snapshot, zh: 库存快照}
    time: snapshot_date
    joins:
      region: {to: regions, via: region_id}
      product: {to: products, via: product_id}
    dimensions:
      snapshot_date: {type: date, label: {en: snapshot date, zh: 快照日期}}

  targets:
    key: [month, region_id, channel_id]
    label: {en: target entry, zh: 目标记录}
    time: target_date
    joins:
      region: {to: regions, via: region_id}
      channel: {to: channels, via: channel_id}
    dimensions:
      target_date: {sql: month, type: date, label: {en: target date, zh: 目标日期}}
