# What the words in a column's name suggest. English entries match whole words; Chinese ones match anywhere in the name.

identifier: [id, key, code, no, number, num, nr, sk, fk, pk, uuid, guid, sku, via, ref, 编号, 编码, 代码, 单号, 工号, 货号, 序号, 行号, 学号]
sequence: [line, seq, sequence, position, item, 行号, 序号]
superior: [manager, parent, reports to, supervisor, boss, 上级, 父]
staff: [employee, staff, rep, agent, salesperson, 员工, 销售员, 业务员]
name: [name, title, 名称, 姓名, 名字, 标题]
description: [description, desc, label, 描述]
people: [customer, client, user, member, employee, staff, person, people, patient, student, contact, 客户, 用户, 会员, 员工, 学生]

secret: [password, passwd, pwd, secret, token, salt, hash, api key, cvv, 密码, 密钥]
prose: [comment, note, remark, url, path, homepage, photo, picture, image, 备注, 图片]
personal:
  [email, e mail, phone, telephone, tel, mobile, fax, address, addr, street, birth, birthday, birthdate, dob, ssn, passport,
   social security, national id, tax id, iban, card number, account number, ip, salary, first name, last name, surname,
   full name, contact name, ship name, recipient,
   姓名, 电话, 手机, 邮箱, 邮件, 地址, 住址, 生日, 出生, 身份证, 护照, 卡号, 工资, 薪资, 联系人, 收件人, 收货人]

# Numbers
total: [total, extended, subtotal, amount, 总, 金额]
additive:
  [quantity, qty, units, count, revenue, sales, cost, profit, fee, freight, tax, spend, income, expense, budget,
   数量, 销量, 额, 成本, 利润, 收入, 费, 件数, 次数]
level: [balance, bal, stock, inventory, on hand, available, avail, headcount, mrr, arr, 余额, 库存]
ratio: [per, rate, ratio, pct, percent, percentage, avg, average, mean, 率, 比, 均]
average: [price, unit cost, unit value, score, rating, age, temperature, duration, 价, 单位, 评分, 得分, 年龄, 时长, 温度]
attribute:
  [year, month, week, day, quarter, hour, level, rank, priority, size, status, type, class, grade, zip, postal, latitude,
   longitude, lat, lon, lng, version, max, min, limit, floor, 年份, 月份, 等级, 级别, 状态, 类型, 经度, 纬度]
plain_amount: [amount, total, total amount, 金额, 总金额]
revenue: [revenue, sales, turnover, 销售额, 销售金额, 收入, 营收]
price: [price, 单价, 售价, 价格]
quantity: [quantity, qty, 数量, 销量]
discount: [discount]
sale: [order, invoice, sale, 订单, 销售]
purchase: [purchase, supplier, vendor, 采购]

# Dates
creation: [created, create, creation, placed, occurred, event, transaction, snapshot, 创建, 下单, 交易, 发生]
moment: [date, time, at, on, ts, timestamp, datetime, day, month, dt]
secondary:
  [birth, birthday, dob, updated, update, modified, deleted, loaded, synced, last, due, required, expiry, expires, end, ended,
   closed, cancelled, canceled, ship, shipped, commit, receipt, delivered, delivery,
   出生, 生日, 更新, 修改, 到期, 结束, 发货, 签收]

# Endings that terse schemas glue on, as in `shipdate`
glued: [date, key, price, name, mode, status, priority, segment, cost, qty, number, flag, bal, type, code, amount]
spelled_out: {qty: quantity, amt: amount, bal: balance, acct: account, avail: available, mkt: market, dt: date, desc: description}
