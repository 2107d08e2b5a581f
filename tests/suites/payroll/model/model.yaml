model: {name: payroll, version: 1.0.0, timezone: Asia/Singapore, week_starts: monday, fiscal_year_starts: 4, currency: SGD}

tables:
  departments:
    key: department_id
    label: {en: department, zh: 部门}
    synonyms: [team, dept]
    title: department_name
    dimensions:
      department_name:
        label: {en: department name, zh: 部门名称}
        values: {Engineering: [研发部, 研发], Data: [数据部], Sales: [销售部], Marketing: [市场部], Customer Support: [客服部, 客服], Finance: [财务部, 财务], Legal: [法务部, 法务]}
      division:
        label: {en: division, zh: 事业群}
        values: {Technology: [技术线], Commercial: [商业线], Corporate: [职能线]}
  offices:
    key: office_id
    label: {en: office, zh: 办公室}
    synonyms: [location, site, 办公地点]
    title: office_name
    dimensions:
      office_name:
        label: {en: office name, zh: 办公室名称}
        values: {Singapore: [新加坡], Shenzhen: [深圳], Kuala Lumpur: [吉隆坡, KL], Sydney: [悉尼], Manila: [马尼拉]}
  employees:
    key: employee_id
    label: {en: employee, zh: 员工}
    synonyms: [staff, people, person, 同事]
    title: full_name
    joins:
      department: {to: departments, via: department_id}
      office: {to: offices, via: office_id}
      manager: {to: employees, via: manager_id, label: {en: manager, zh: 上级}, synonyms: [主管]}
    dimensions:
      full_name: {label: {en: employee name, zh: 员工姓名}}
      gender: {label: {en: gender, zh: 性别}, values: {Female: [女, 女性, women], Male: [男, 男性, men]}}
      grade:
        label: {en: grade, zh: 职级}
        synonyms: [level]
        values: {Junior: [初级], Mid: [中级], Senior: [高级], Director: [总监]}
      contract:
        label: {en: contract type, zh: 用工形式}
        values: {Full-time: [全职], Part-time: [兼职], Contractor: [外包]}
      age: {type: number, label: {en: age, zh: 年龄}}
      hired_on: {type: date, label: {en: hire date, zh: 入职日期}}
      left_on: {type: date, label: {en: exit date, zh: 离职日期}}
      exit_reason:
        label: {en: exit reason, zh: 离职原因}
        values: {Better offer: [跳槽], Relocation: [搬家], Dismissed: [辞退], Further study: [深造]}
      national_id: {label: {en: ID number, zh: 身份证号}, sensitivity: pii}
  roster:
    key: [employee_id, counted_on]
    time: counted_on
    joins:
      employee: {to: employees, via: employee_id}
    dimensions:
      counted_on: {type: date, label: {en: count date, zh: 统计日期}}
  payslips:
    key: payslip_id
    label: {en: payslip, zh: 工资单}
    time: paid_on
    joins:
      employee: {to: employees, via: employee_id}
    dimensions:
      paid_on: {type: date, label: {en: pay date, zh: 发薪日期}}
  absences:
    key: absence_id
    label: {en: leave request, zh: 请假单}
    time: starts_on
    joins:
      employee: {to: employees, via: employee_id}
    dimensions:
      starts_on: {type: date, label: {en: leave start, zh: 请假开始日期}}
      leave_type:
        label: {en: leave type, zh: 假期类型}
        values: {Annual: [年假, annual leave, vacation], Sick: [病假, sick leave], Parental: [育儿假, parental leave], Unpaid: [无薪假, unpaid leave]}
  trainings:
    key: training_id
    label: {en: training, zh: 培训}
    time: completed_on
    joins:
      employee: {to: employees, via: employee_id}
    dimensions:
      completed_on: {type: date, label: {en: completion date, zh: 结课日期}}
      course:
        label: {en: course, zh: 课程}
        values: {First Aid: [急救], Leadership: [领导力], Data Privacy: [数据隐私], Negotiation: [谈判], Public Speaking: [演讲]}
  applications:
    key: application_id
    label: {en: application, zh: 简历}
    time: applied_on
    joins:
      department: {to: departments, via: department_id}
    dimensions:
      applied_on: {type: date, label: {en: application date, zh: 投递日期}}
      source:
        label: {en: source, zh: 招聘渠道}
        synonyms: [channel, 渠道]
        values: {Job Board: [招聘网站], Referral: [内推], Agency: [猎头], Campus: [校招], Careers Page: [官网]}

metrics:
  gross_pay:
    table: payslips
    sql: sum(base_pay + overtime_pay + bonus)
    label: {en: gross pay, zh: 应发工资}
    synonyms: [payroll, payroll cost, wage bill, pay, earn, 工资, 薪酬, 人力成本]
    format: currency
  base_pay: {table: payslips, sql: sum(base_pay), label: {en: base pay, zh: 基本工资}, synonyms: [base salary, 底薪], format: currency}
  bonus: {table: payslips, sql: sum(bonus), label: {en: bonus, zh: 奖金}, format: currency}
  overtime_pay: {table: payslips, sql: sum(overtime_pay), label: {en: overtime pay, zh: 加班费}, synonyms: [overtime, 加班], format: currency, better: lower}
  overtime_hours: {table: payslips, sql: sum(overtime_hours), label: {en: overtime hours, zh: 加班时长}, synonyms: [overtime, 加班], format: integer, better: lower}
  tax: {table: payslips, sql: sum(tax), label: {en: tax withheld, zh: 个税}, synonyms: [tax], format: currency}
  net_pay: {formula: gross_pay - tax, label: {en: net pay, zh: 实发工资}, synonyms: [take-home pay], format: currency}
  payslip_count: {table: payslips, sql: count(*), label: {en: payslips, zh: 工资单数}, format: integer}
  average_pay:
    formula: gross_pay / payslip_count
    label: {en: average pay, zh: 平均工资}
    synonyms: [average salary, 平均月薪]
    description: Gross pay for each monthly payslip.
    format: currency
  headcount:
    table: roster
    sql: count(*)
    over_time: last
    label: {en: headcount, zh: 在职人数}
    synonyms: [employees, staff, 人数, 员工数]
    description: Counted at each month's end, and yesterday.
    format: integer
  hires: {table: employees, sql: count(*), time: hired_on, label: {en: new hires, zh: 入职人数}, synonyms: [hire, joiners, join, 入职], format: integer}
  leavers: {table: employees, sql: count(left_on), time: left_on, label: {en: leavers, zh: 离职人数}, synonyms: [exits, departures, 离职], format: integer, better: lower}
  leave_days: {table: absences, sql: sum(days), label: {en: leave days, zh: 请假天数}, synonyms: [days off, time off], format: integer}
  leave_requests: {table: absences, sql: count(*), label: {en: leave requests, zh: 请假次数}, format: integer}
  training_hours: {table: trainings, sql: sum(hours), label: {en: training hours, zh: 培训学时}, synonyms: [培训时长], format: integer}
  test_score: {table: trainings, sql: avg(score), label: {en: test score, zh: 考试成绩}, synonyms: [score, 平均分]}
  application_count: {table: applications, sql: count(*), label: {en: applications, zh: 简历数}, synonyms: [applicants, candidates, apply, 投递量], format: integer}
  interviews: {table: applications, sql: count(*), where: was_interviewed, label: {en: interviews, zh: 面试人数}, synonyms: [面试], format: integer}
  offers: {table: applications, sql: count(*), where: got_offer, label: {en: offers, zh: 录用数}, format: integer}
  offer_rate: {formula: offers / application_count, label: {en: offer rate, zh: 录用率}, format: percent}

segments:
  remote: {table: employees, where: is_remote, label: {en: remote, zh: 远程}}

rules:
  approved_leave: {table: absences, where: is_approved, reason: Refused requests are not time off.}

access:
  default: people_team
  roles:
    people_team: {}
    records: {see: [pii]}
  users:
    records@example.com: {role: records}
