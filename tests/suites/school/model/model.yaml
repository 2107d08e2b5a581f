model:
  name: school
  version: 1.0.0
  timezone: Asia/Shanghai
  week_starts: monday
  currency: CNY

tables:
  campuses:
    key: campus_id
    label: {en: campus, zh: 校区}
    synonyms: [site, centre, 分校]
    title: campus_name
    dimensions:
      campus_name:
        label: {en: campus name, zh: 校区名称}
        values: {Riverside: [滨江], Old Town: [老城], Lakeview: [湖畔], Science Park: [科技园], Maple Hill: [枫山]}
      city:
        label: {en: city, zh: 城市}
        values: {Shanghai: [上海], Hangzhou: [杭州], Nanjing: [南京]}

  teachers:
    key: teacher_id
    label: {en: teacher, zh: 老师}
    synonyms: [tutor, instructor, who taught, 教师, 讲师]
    title: teacher_name
    joins:
      mentor: {to: teachers, via: mentor_id, label: {en: mentor, zh: 导师}, synonyms: [带教]}
    dimensions:
      teacher_name: {label: {en: teacher name, zh: 老师姓名}}
      contract:
        label: {en: contract type, zh: 合同类型}
        values: {Full-time: [全职], Part-time: [兼职]}
      mobile: {label: {en: mobile number, zh: 手机号}, sensitivity: pii}

  courses:
    key: course_id
    label: {en: course, zh: 课程}
    synonyms: [programme, 课]
    title: course_name
    dimensions:
      course_name:
        label: {en: course name, zh: 课程名称}
        values:
          IELTS Sprint: [雅思冲刺]
          Spoken English: [英语口语]
          Business Japanese: [商务日语]
          Algebra Foundations: [代数基础]
          Calculus: [微积分]
          Geometry: [几何]
          Python Basics: [Python入门]
          Robotics Lab: [机器人]
          Watercolour: [水彩]
          Calligraphy: [书法]
          Piano: [钢琴]
          Violin: [小提琴]
      subject:
        label: {en: subject, zh: 学科}
        synonyms: [科目]
        values: {Languages: [语言], Maths: [数学, math], Coding: [编程], Art: [美术], Music: [音乐]}
      level:
        label: {en: level, zh: 级别}
        synonyms: [难度]
        values: {Beginner: [初级], Intermediate: [中级], Advanced: [高级]}
      list_fee: {type: number, label: {en: list price, zh: 标价}}

  students:
    key: student_id
    label: {en: student, zh: 学员}
    synonyms: [learner, pupil, 学生]
    title: student_name
    dimensions:
      student_name: {label: {en: student name, zh: 学员姓名}}
      age_group:
        label: {en: age group, zh: 年龄段}
        values: {Child: [少儿, kids, children], Teen: [青少年, teenager], Adult: [成人]}
      source:
        label: {en: lead source, zh: 招生渠道}
        synonyms: [source, 渠道, 来源]
        values: {Referral: [转介绍], Walk-in: [上门咨询], Social Media: [社交媒体], Open Day: [开放日]}
      joined_on: {type: date, label: {en: joining date, zh: 入学日期}}
      guardian_phone: {label: {en: guardian phone, zh: 家长电话}, sensitivity: pii}

  enrolments:
    key: enrolment_id
    label: {en: enrolment, zh: 报名单}
    synonyms: [enrollment]
    title: enrolment_id
    time: enrolled_on
    joins:
      student: {to: students, via: student_id}
      course: {to: courses, via: course_id}
      campus: {to: campuses, via: campus_id}
    dimensions:
      enrolment_id: {type: number, label: {en: enrolment number, zh: 报名单号}}
      enrolled_on: {type: date, label: {en: enrolment date, zh: 报名日期}}
      payment_plan:
        label: {en: payment plan, zh: 缴费方式}
        values: {Upfront: [全款], Instalments: [分期]}

  refunds:
    key: refund_id
    label: {en: refund, zh: 退费单}
    title: refund_id
    time: refunded_on
    joins:
      enrolment: {to: enrolments, via: enrolment_id}
    dimensions:
      refund_id: {type: number, label: {en: refund number, zh: 退费单号}}
      refunded_on: {type: date, label: {en: refund date, zh: 退费日期}}
      reason:
        label: {en: refund reason, zh: 退费原因}
        synonyms: [reason, 原因]
        values: {Timetable Clash: [时间冲突], Moved Away: [搬家], Illness: [生病], Dissatisfied: [不满意]}

  lessons:
    key: lesson_id
    label: {en: lesson, zh: 课次}
    synonyms: [class, session]
    time: held_on
    joins:
      course: {to: courses, via: course_id}
      teacher: {to: teachers, via: teacher_id}
      campus: {to: campuses, via: campus_id}
    dimensions:
      held_on: {type: date, label: {en: lesson date, zh: 上课日期}}
      format:
        label: {en: format, zh: 授课形式}
        values: {Classroom: [线下, 面授, in person], Online: [线上, 网课]}

  exams:
    key: exam_id
    label: {en: exam, zh: 考试}
    time: sat_on
    joins:
      enrolment: {to: enrolments, via: enrolment_id}
    dimensions:
      sat_on: {type: date, label: {en: exam date, zh: 考试日期}}

metrics:
  tuition:
    table: enrolments
    sql: sum(fee)
    label: {en: tuition, zh: 学费收入}
    synonyms: [revenue, fees, income, pay, bring in, 学费, 收入, 营收]
    description: Fees after scholarships, on the enrolment date.
    format: currency
  enrolment_count:
    table: enrolments
    sql: count(*)
    label: {en: enrolments, zh: 报名人次}
    synonyms: [enrollments, sign-ups, enrol, 报名数, 报名量, 报名]
    format: integer
  average_fee:
    formula: tuition / enrolment_count
    label: {en: average fee, zh: 平均学费}
    synonyms: [客单价]
    format: currency
  scholarships:
    table: enrolments
    sql: sum(scholarship)
    label: {en: scholarships, zh: 奖学金}
    synonyms: [scholarship amount, 奖学金金额]
    format: currency
  paying_students:
    table: enrolments
    sql: count(distinct student_id)
    label: {en: paying students, zh: 缴费学员数}
    synonyms: [active students, 缴费人数]
    format: integer
  refund_amount:
    table: refunds
    sql: sum(amount)
    label: {en: refund amount, zh: 退费金额}
    synonyms: [refunded, 退费, 退款]
    format: currency
    better: lower
  refund_count:
    table: refunds
    sql: count(*)
    label: {en: refund count, zh: 退费笔数}
    synonyms: [退费]
    format: integer
    better: lower
  net_tuition:
    formula: tuition - refund_amount
    label: {en: net tuition, zh: 净收入}
    synonyms: [net revenue]
    format: currency
  lesson_count:
    table: lessons
    sql: count(*)
    label: {en: lessons, zh: 上课节数}
    synonyms: [classes, 节数, 节课]
    format: integer
  teaching_hours:
    table: lessons
    sql: sum(hours)
    label: {en: teaching hours, zh: 课时}
    synonyms: [hours, teach, 课时数, 课时量]
  seats_booked: {table: lessons, sql: sum(booked), label: {en: seats booked, zh: 应到人次}, format: integer}
  seats_attended: {table: lessons, sql: sum(attended), label: {en: seats attended, zh: 实到人次}, format: integer}
  attendance_rate:
    formula: seats_attended / seats_booked
    label: {en: attendance rate, zh: 出勤率}
    synonyms: [attendance, 到课率]
    format: percent
  exam_count: {table: exams, sql: count(*), label: {en: exams, zh: 考试人次}, format: integer}
  passes: {table: exams, sql: count(*), where: score >= 60, label: {en: passes, zh: 及格人次}, format: integer}
  pass_rate:
    formula: passes / exam_count
    label: {en: pass rate, zh: 及格率}
    synonyms: [通过率]
    format: percent
  average_score:
    table: exams
    sql: avg(score)
    label: {en: average score, zh: 平均分}
    synonyms: [score, marks, 成绩, 分数]
  new_students:
    table: students
    sql: count(*)
    time: joined_on
    label: {en: new students, zh: 新生人数}
    synonyms: [新生, 新学员]
    format: integer
  student_count: {table: students, sql: count(*), label: {en: students, zh: 学员总数}, synonyms: [学员数], format: integer}
  teacher_count: {table: teachers, sql: count(*), label: {en: teachers, zh: 老师人数}, format: integer}
  course_count: {table: courses, sql: count(*), label: {en: courses, zh: 课程数}, format: integer}

segments:
  stem: {table: courses, where: "subject in ('Maths', 'Coding')", label: {en: STEM, zh: 理工类}}
  small_group: {table: lessons, where: booked <= 8, label: {en: small group, zh: 小班}}

notes:
  - title: {en: Refund policy, zh: 退费政策}
    text: A refund counts on the day it is paid, and is not taken off tuition.

access:
  default: staff
  roles:
    staff: {}
    registrar: {see: [pii]}
  users:
    registrar@example.com: {role: registrar}
