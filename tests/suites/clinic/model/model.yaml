# 以中文为主：同义词和说明都是中文，英文只有名称。

model:
  name: clinic
  version: 2.1.0
  timezone: Asia/Shanghai
  week_starts: monday
  currency: CNY

tables:
  branches:
    key: branch_id
    label: {zh: 院区, en: branch}
    synonyms: [分院, 门诊部, 院]
    title: branch_name
    dimensions:
      branch_name:
        label: 院区名称
        values: {西湖院区: [West Lake], 滨江院区: [Binjiang], 鄞州院区: [Yinzhou], 徐汇院区: [Xuhui], 浦东院区: [Pudong]}
      city:
        label: {zh: 城市, en: city}
        values: {杭州市: [Hangzhou], 宁波市: [Ningbo], 上海市: [Shanghai]}

  departments:
    key: department_id
    label: {zh: 科室, en: department}
    synonyms: [科]
    title: department_name
    dimensions:
      department_name:
        label: 科室名称
        values:
          内科: [Internal Medicine]
          儿科: [小儿科, Pediatrics]
          口腔科: [牙科, Dental]
          皮肤科: [Dermatology]
          眼科: [Ophthalmology]
          中医科: [TCM]

  doctors:
    key: doctor_id
    label: {zh: 医生, en: doctor}
    synonyms: [大夫, 接诊医生]
    title: doctor_name
    joins:
      department: {to: departments, via: department_id}
      mentor: {to: doctors, via: mentor_id, label: {zh: 带教老师, en: mentor}, synonyms: [导师, 带教]}
    dimensions:
      doctor_name: {label: 医生姓名}
      grade: {label: {zh: 职称, en: grade}}

  patients:
    key: patient_id
    label: {zh: 患者, en: patient}
    synonyms: [病人]
    title: record_no
    dimensions:
      record_no: {label: 病历号}
      sex: {label: {zh: 性别, en: gender}, values: {男: [男性, male], 女: [女性, female]}}
      age: {type: number, label: {zh: 年龄, en: age}}
      filed_on: {type: date, label: 建档日期}
      id_number: {label: {zh: 身份证号, en: ID number}, sensitivity: pii}

  visits:
    key: visit_id
    label: {zh: 就诊记录, en: visit}
    synonyms: [就诊]
    title: visit_id
    time: visited_at
    joins:
      patient: {to: patients, via: patient_id}
      doctor: {to: doctors, via: doctor_id}
      branch: {to: branches, via: branch_id}
    dimensions:
      visit_id: {type: number, label: 就诊号}
      visited_at: {type: timestamp, label: {zh: 就诊时间, en: visit time}}
      visit_type:
        label: {zh: 就诊类型, en: visit type}
        values: {初诊: [first visit], 复诊: [follow-up], 急诊: [emergency], 体检: [check-up]}
      payer:
        label: {zh: 费别, en: payer}
        synonyms: [付费方式, 结算类型]
        values: {医保: [public insurance], 自费: [self-pay], 商业保险: [商保, private insurance]}
      booked_via:
        label: {zh: 挂号渠道, en: booking channel}
        synonyms: [渠道, 挂号方式]
        values: {公众号: [微信, WeChat], 现场: [窗口, walk-in]}

  drugs:
    key: drug_id
    label: {zh: 药品, en: drug}
    synonyms: [药]
    title: drug_name
    dimensions:
      drug_name: {label: 药品名称}
      drug_class: {label: {zh: 药品类别, en: drug class}, synonyms: [药品分类], values: {抗生素: [消炎药, antibiotics]}}
      price: {type: number, label: {zh: 单价, en: price}}

  prescription_lines:
    key: line_id
    label: 处方明细
    time: visits.visited_at
    joins:
      visit: {to: visits, via: visit_id}
      drug: {to: drugs, via: drug_id}

  drug_stock:
    key: [branch_id, drug_id, counted_on]
    label: 盘点记录
    time: counted_on
    joins:
      branch: {to: branches, via: branch_id}
      drug: {to: drugs, via: drug_id}
    dimensions:
      counted_on: {type: date, label: 盘点日期}

metrics:
  visit_count:
    table: visits
    sql: count(*)
    label: {zh: 门诊量, en: visits}
    synonyms: [就诊人次, 人次, 接诊量, 接诊, 就诊量]
    description: 不含已退号的记录。
    format: integer
  patients_seen:
    table: visits
    sql: count(distinct patient_id)
    label: {zh: 就诊人数, en: patients seen}
    description: 同一患者在期间内只计一次。
    format: integer
  fees:
    table: visits
    sql: sum(fee)
    label: {zh: 诊疗收入, en: consultation fees}
    synonyms: [诊疗费, 诊费]
    format: currency
  drug_sales:
    table: prescription_lines
    sql: sum(amount)
    label: {zh: 药品收入, en: drug sales}
    synonyms: [药费, 药品销售额]
    format: currency
  revenue:
    formula: fees + drug_sales
    label: {zh: 总收入, en: revenue}
    synonyms: [收入, 营收, 流水, 创收]
    description: 诊疗收入加药品收入。
    format: currency
  drug_share:
    formula: drug_sales / revenue
    label: {zh: 药占比, en: drug ratio}
    format: percent
    better: lower
  cost_per_visit:
    formula: revenue / visit_count
    label: {zh: 次均费用, en: revenue per visit}
    synonyms: [均次费用, 客单价]
    format: currency
  boxes:
    table: prescription_lines
    sql: sum(boxes)
    label: {zh: 发药量, en: boxes dispensed}
    synonyms: [用量, 盒数, 开药量]
    format: integer
  wait:
    table: visits
    sql: avg(wait_minutes)
    label: {zh: 平均候诊时长, en: waiting time}
    synonyms: [候诊时间, 候诊时长, 等待时间, 排队时间]
    description: 单位为分钟。
    better: lower
  rating:
    table: visits
    sql: avg(rating)
    label: {zh: 满意度, en: satisfaction}
    synonyms: [评分]
  follow_ups:
    table: visits
    sql: count(*)
    where: visit_type = '复诊'
    label: {zh: 复诊量, en: follow-up visits}
    format: integer
  follow_up_rate:
    formula: follow_ups / visit_count
    label: {zh: 复诊率, en: follow-up rate}
    format: percent
  new_patients:
    table: patients
    sql: count(*)
    time: filed_on
    label: {zh: 新建档人数, en: new patients}
    synonyms: [新患者, 建档数, 建档]
    format: integer
  stock:
    table: drug_stock
    sql: sum(boxes)
    over_time: last
    label: {zh: 药品库存, en: stock}
    synonyms: [库存, 结存]
    description: 期间内最后一次盘点的盒数。
    format: integer
  doctor_count: {table: doctors, sql: count(*), label: {zh: 医生人数, en: doctors}, synonyms: [医生数], format: integer}

segments:
  elderly: {table: patients, where: age >= 65, label: {zh: 老年患者, en: elderly}, synonyms: [老年人, 老人]}
  experts: {table: doctors, where: "grade in ('主任医师', '副主任医师')", label: {zh: 专家, en: specialist}, synonyms: [专家号]}

rules:
  no_voided_visits:
    table: visits
    where: not is_void
    reason: 已退号的记录不算就诊。

access:
  default: 运营
  roles:
    运营: {}
