# Modelled in a hurry: labels, hardly any synonyms, no descriptions.

model:
  name: hotel
  version: 0.3.0
  timezone: Europe/Lisbon
  week_starts: monday
  currency: EUR

tables:
  hotels:
    key: hotel_id
    label: {en: hotel, zh: 酒店}
    synonyms: [property]
    title: hotel_name
    dimensions:
      hotel_name: {}
      city:
        label: {en: city, zh: 城市}
        values: {Lisbon: [里斯本], Porto: [波尔图], Seville: [塞维利亚], Dublin: [都柏林], Lyon: [里昂]}
      country:
        label: {en: country, zh: 国家}
        preferred: true
        values: {Portugal: [葡萄牙], Spain: [西班牙], Ireland: [爱尔兰], France: [法国]}
      stars: {type: number, label: {en: stars, zh: 星级}}

  guests:
    key: guest_id
    label: {en: guest, zh: 客人}
    title: guest_name
    dimensions:
      guest_name: {}
      nationality:
        label: {en: nationality, zh: 国籍}
        values: {UK: [英国], Germany: [德国], USA: [美国], Spain: [西班牙], France: [法国], China: [中国], Brazil: [巴西]}
      loyalty_level: {label: {en: loyalty level, zh: 会员级别}, values: {Silver: [银卡], Platinum: [白金卡]}}
      passport_number: {label: {en: passport number, zh: 护照号}, sensitivity: pii}

  bookings:
    key: booking_id
    label: {en: booking, zh: 预订}
    title: booking_id
    time: check_in
    joins:
      hotel: {to: hotels, via: hotel_id}
      guest: {to: guests, via: guest_id}
    dimensions:
      booking_id: {type: number}
      check_in: {type: date, label: {en: check-in date, zh: 入住日期}}
      booked_on: {type: date, label: {en: booking date, zh: 预订日期}}
      room_type:
        label: {en: room type, zh: 房型}
        values: {Single: [单人间], Double: [双人间], Deluxe: [豪华房], Suite: [套房]}
      source:
        label: {en: source, zh: 来源}
        values: {Website: [官网], Travel Agent: [旅行社], Corporate: [企业协议]}

  extras:
    key: extra_id
    time: charged_on
    joins:
      booking: {to: bookings, via: booking_id}
    dimensions:
      charged_on: {type: date}
      outlet:
        label: {en: outlet, zh: 消费点}
        values: {Restaurant: [餐厅], Bar: [酒吧], Spa: [水疗], Parking: [停车], Laundry: [洗衣]}

  reviews:
    key: review_id
    label: {en: review, zh: 点评}
    time: posted_on
    joins:
      booking: {to: bookings, via: booking_id}
    dimensions:
      posted_on: {type: date}

  nightly_counts:
    key: [hotel_id, night]
    time: count_date
    joins:
      hotel: {to: hotels, via: hotel_id}
    dimensions:
      count_date: {sql: night, type: date}

metrics:
  room_revenue:
    table: bookings
    sql: sum(amount)
    where: status = 'stayed'
    label: {en: room revenue, zh: 客房收入}
    format: currency
  extras_revenue: {table: extras, sql: sum(charge), label: {en: extras revenue, zh: 杂项收入}, format: currency}
  total_revenue: {formula: room_revenue + extras_revenue, label: {en: total revenue, zh: 总收入}, format: currency}
  booking_count: {table: bookings, sql: count(*), label: {en: bookings, zh: 预订量}, format: integer}
  room_nights:
    table: bookings
    sql: sum(nights)
    where: status = 'stayed'
    label: {en: room nights, zh: 间夜数}
    format: integer
  adr: {formula: room_revenue / room_nights, label: {en: average daily rate, zh: 平均房价}, synonyms: [ADR], format: currency}
  cancellations:
    table: bookings
    sql: count(*)
    where: status = 'cancelled'
    label: {en: cancellations, zh: 取消量}
    format: integer
    better: lower
  cancellation_rate: {formula: cancellations / booking_count, label: {en: cancellation rate, zh: 取消率}, format: percent, better: lower}
  no_shows: {table: bookings, sql: count(*), where: status = 'no-show', label: {en: no-shows, zh: 未到店数}, format: integer, better: lower}
  lead_time: {table: bookings, sql: avg(check_in - booked_on), label: {en: lead time, zh: 提前预订天数}}
  rooms_occupied: {table: nightly_counts, sql: sum(rooms_occupied), label: {en: occupied rooms, zh: 已住房数}, format: integer}
  rooms_open: {table: nightly_counts, sql: sum(rooms_open), label: {en: available rooms, zh: 可售房数}, format: integer}
  occupancy: {formula: rooms_occupied / rooms_open, label: {en: occupancy, zh: 入住率}, format: percent}
  review_score: {table: reviews, sql: avg(score), label: {en: review score, zh: 评分}}
  review_count: {table: reviews, sql: count(*), label: {en: reviews, zh: 点评数}, format: integer}
  hotel_count: {table: hotels, sql: count(*), label: {en: hotels, zh: 酒店数}, format: integer}
  guest_count: {table: guests, sql: count(*), label: {en: guests, zh: 客人数}, format: integer}

segments:
  long_stay: {table: bookings, where: nights >= 7, label: {en: long stay, zh: 长住}}
  with_breakfast: {table: bookings, where: has_breakfast, label: {en: with breakfast, zh: 含早}}
  iberia: {table: hotels, where: "country in ('Portugal', 'Spain')", label: {en: Iberia, zh: 伊比利亚}}

access:
  default: staff
  roles:
    staff: {}
