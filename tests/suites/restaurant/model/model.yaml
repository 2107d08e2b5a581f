model: {name: restaurant, version: 1.0.0, timezone: Asia/Shanghai, week_starts: monday, currency: CNY}

tables:
  restaurants:
    key: restaurant_id
    label: {en: restaurant, zh: 门店}
    synonyms: [store, location, outlet, 餐厅, 店]
    title: name
    dimensions:
      name:
        label: {en: restaurant name, zh: 门店名称}
        values:
          静安店: ["Jing'an"]
          陆家嘴店: [Lujiazui]
          西湖店: [West Lake]
          滨江店: [Binjiang]
          三里屯店: [Sanlitun]
          望京店: [Wangjing]
          春熙路店: [Chunxi Road]
      city:
        label: {en: city, zh: 城市}
        values: {上海: [Shanghai], 杭州: [Hangzhou], 北京: [Beijing], 成都: [Chengdu]}
      ownership:
        label: {en: ownership, zh: 经营模式}
        values: {直营: [company-owned, 直营店], 加盟: [franchise, franchised, 加盟店]}
      seats: {type: number, label: {en: seats, zh: 座位数}}

  servers:
    key: server_id
    label: {en: server, zh: 服务员}
    synonyms: [waiter, waitress, 员工]
    title: name
    dimensions:
      name: {label: {en: server name, zh: 服务员姓名}}
      mobile: {label: {en: mobile number, zh: 手机号}, synonyms: [phone, 电话], sensitivity: pii}

  dishes:
    key: dish_id
    label: {en: dish, zh: 菜品}
    synonyms: [menu item, seller, 菜]
    title: name
    dimensions:
      name:
        label: {en: dish name, zh: 菜名}
        values:
          宫保鸡丁: [Kung Pao Chicken]
          麻婆豆腐: [Mapo Tofu]
          水煮鱼: [Boiled Fish]
          回锅肉: [Twice-Cooked Pork]
          烤鸭: [Roast Duck]
          拍黄瓜: [Smashed Cucumber]
          口水鸡: [Chilli Chicken]
          担担面: [Dan Dan Noodles]
          蛋炒饭: [Egg Fried Rice]
          小笼包: [Soup Dumplings]
          冰粉: [Ice Jelly]
          红糖糍粑: [Rice Cakes]
          酸梅汤: [Plum Juice]
          茉莉花茶: [Jasmine Tea]
      course:
        label: {en: menu section, zh: 菜品分类}
        synonyms: [section, category, 分类, 品类]
        values: {热菜: [Hot Dishes, mains], 凉菜: [Cold Dishes, starters], 主食: [Staples], 甜品: [Desserts], 饮品: [Drinks, 饮料]}
      price: {type: number, label: {en: menu price, zh: 售价}, synonyms: [price, 单价]}

  bills:
    key: bill_id
    label: {en: bill, zh: 订单}
    synonyms: [order, 账单]
    title: bill_id
    time: billed_on
    joins:
      restaurant: {to: restaurants, via: restaurant_id}
      server: {to: servers, via: server_id}
    dimensions:
      bill_id: {type: number, label: {en: bill number, zh: 订单号}}
      billed_on: {type: date, label: {en: bill date, zh: 营业日期}}
      service:
        label: {en: service type, zh: 就餐方式}
        values: {堂食: [Dine-in, eat in], 外卖: [Delivery], 自提: [Takeaway, pickup]}
      meal:
        label: {en: meal period, zh: 餐段}
        synonyms: [daypart]
        values: {午市: [Lunch, 午餐], 晚市: [Dinner, 晚餐], 夜宵: [Late Night]}

  bill_lines:
    key: line_id
    label: {en: bill line, zh: 订单明细}
    time: bills.billed_on
    joins:
      bill: {to: bills, via: bill_id}
      dish: {to: dishes, via: dish_id}

  complaints:
    key: complaint_id
    label: {en: complaint, zh: 投诉}
    time: made_on
    joins:
      restaurant: {to: restaurants, via: restaurant_id}
    dimensions:
      made_on: {type: date, label: {en: complaint date, zh: 投诉日期}}
      reason:
        label: {en: complaint reason, zh: 投诉原因}
        synonyms: [reason, 原因]
        values: {上菜慢: [Slow Service], 口味: [Taste], 卫生: [Hygiene], 上错菜: [Wrong Dish]}

metrics:
  sales:
    table: bill_lines
    sql: sum(amount)
    label: {en: sales, zh: 营业额}
    synonyms: [revenue, takings, turnover, sell, bring in, 销售额, 收入, 营收, 流水, 业绩, 卖, 卖了多少钱]
    description: Dishes at the price paid, without tips.
    format: currency
  portions:
    table: bill_lines
    sql: sum(quantity)
    label: {en: portions sold, zh: 销量}
    synonyms: [portions, units, 份数]
    format: integer
  food_cost: {table: bill_lines, sql: sum(cost), label: {en: food cost, zh: 食材成本}, synonyms: [ingredient cost], format: currency, better: lower}
  gross_profit: {formula: sales - food_cost, label: {en: gross profit, zh: 毛利额}, synonyms: [margin, 毛利], format: currency}
  gross_margin: {formula: gross_profit / sales, label: {en: gross margin, zh: 毛利率}, synonyms: [margin, 毛利], format: percent}
  bill_count: {table: bills, sql: count(*), label: {en: bills, zh: 订单量}, synonyms: [orders, 订单数, 单量], format: integer}
  covers: {table: bills, sql: sum(diners), label: {en: covers, zh: 就餐人数}, synonyms: [diners, guests, 客流, 客流量], format: integer}
  average_bill: {formula: sales / bill_count, label: {en: average bill, zh: 单均消费}, synonyms: [average order value, 客单价], format: currency}
  per_head: {formula: sales / covers, label: {en: spend per head, zh: 人均消费}, format: currency}
  tips: {table: bills, sql: sum(tip), label: {en: tips, zh: 小费}, format: currency}
  wait:
    table: bills
    sql: avg(wait_minutes)
    label: {en: wait time, zh: 出餐时长}
    synonyms: [wait, 等餐时间, 出餐时间]
    description: Average minutes from ordering to the first dish.
    better: lower
  complaint_count: {table: complaints, sql: count(*), label: {en: complaints, zh: 投诉量}, synonyms: [投诉数], format: integer, better: lower}
  restaurant_count: {table: restaurants, sql: count(*), label: {en: restaurants, zh: 门店数}, format: integer}
  dish_count: {table: dishes, sql: count(*), label: {en: dishes, zh: 菜品数}, format: integer}

segments:
  spicy: {table: dishes, where: is_spicy, label: {en: spicy, zh: 辣菜}}
  large_party: {table: bills, where: diners >= 6, label: {en: large party, zh: 大桌}}

rules:
  no_voids: {table: bills, where: not is_void, reason: A voided bill was never paid.}

access:
  default: staff
  roles:
    staff: {}
