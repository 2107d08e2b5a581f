model:
  name: music
  version: 1.0.0
  timezone: Europe/London
  week_starts: sunday
  currency: GBP

tables:
  genres:
    key: genre_id
    label: {en: genre, zh: 曲风}
    synonyms: [style, 流派, 风格]
    title: genre_name
    dimensions:
      genre_name:
        label: {en: genre name, zh: 曲风名称}
        values: {Rock: [摇滚], Pop: [流行], Jazz: [爵士], Hip Hop: [嘻哈, 说唱, rap], Classical: [古典], Folk: [民谣]}

  artists:
    key: artist_id
    label: {en: artist, zh: 艺人}
    synonyms: [band, singer, 歌手, 乐队]
    title: artist_name
    dimensions:
      artist_name: {label: {en: artist name, zh: 艺人名称}}
      country:
        label: {en: artist country, zh: 艺人国籍}
        values: &countries
          UK: [英国, United Kingdom, British]
          USA: [美国, US, United States, American]
          Germany: [德国, German]
          France: [法国, French]
          Japan: [日本, Japanese]
          China: [中国, Chinese]
          Canada: [加拿大, Canadian]

  albums:
    key: album_id
    label: {en: album, zh: 专辑}
    title: album_title
    joins:
      artist: {to: artists, via: artist_id}
    dimensions:
      album_title: {label: {en: album title, zh: 专辑名}}

  tracks:
    key: track_id
    label: {en: track, zh: 歌曲}
    synonyms: [song, 歌, 曲目, 单曲]
    title: track_title
    joins:
      album: {to: albums, via: album_id}
      genre: {to: genres, via: genre_id}
    dimensions:
      track_title: {label: {en: track title, zh: 歌名}}
      seconds: {type: number, label: {en: track length, zh: 歌曲时长}, description: In seconds.}

  playlists:
    key: playlist_id
    label: {en: playlist, zh: 歌单}
    synonyms: [播放列表]
    title: playlist_name
    dimensions:
      playlist_name: {label: {en: playlist name, zh: 歌单名称}}
      mood:
        label: {en: mood, zh: 氛围}
        values: {Upbeat: [欢快], Calm: [安静], Moody: [伤感]}

  playlist_tracks:
    key: [playlist_id, track_id]
    label: {en: playlist entry, zh: 歌单条目}
    joins:
      playlist: {to: playlists, via: playlist_id}
      track: {to: tracks, via: track_id}

  listeners:
    key: listener_id
    label: {en: listener, zh: 用户}
    synonyms: [user, customer, fan, 听众, 顾客]
    title: listener_name
    dimensions:
      listener_name: {label: {en: listener name, zh: 用户姓名}}
      country:
        label: {en: listener country, zh: 用户国家}
        synonyms: [country, market, 国家, 市场]
        preferred: true
        values: *countries
      membership:
        label: {en: membership, zh: 会员类型}
        synonyms: [tier, plan, 会员等级]
        values: {Free: [免费], Premium: [高级会员], Family: [家庭会员], Student: [学生会员, 学生]}
      joined_on: {type: date, label: {en: join date, zh: 注册日期}}
      email: {label: {en: email address, zh: 邮箱}, sensitivity: pii}

  purchases:
    key: purchase_id
    label: {en: purchase, zh: 订单}
    synonyms: [order]
    title: purchase_id
    time: purchased_on
    joins:
      listener: {to: listeners, via: listener_id}
      track: {to: tracks, via: track_id}
    dimensions:
      purchase_id: {type: number, label: {en: purchase number, zh: 订单号}}
      purchased_on: {type: date, label: {en: purchase date, zh: 购买日期}}
      format:
        label: {en: format, zh: 格式}
        values: {Vinyl: [黑胶], FLAC: [无损, lossless]}

  plays:
    key: play_id
    label: {en: play, zh: 播放记录}
    time: played_on
    joins:
      listener: {to: listeners, via: listener_id}
      track: {to: tracks, via: track_id}
    dimensions:
      played_on: {type: date, label: {en: play date, zh: 播放日期}}
      device:
        label: {en: device, zh: 设备}
        synonyms: [platform, 终端]
        values: {Android: [安卓], Web: [网页, browser], Smart Speaker: [智能音箱]}

metrics:
  sales:
    table: purchases
    sql: sum(price)
    label: {en: sales, zh: 销售额}
    synonyms: [revenue, takings, sell, spend, earn, 收入, 营收, 卖, 消费]
    format: currency
  purchase_count:
    table: purchases
    sql: count(*)
    label: {en: purchases, zh: 销量}
    synonyms: [orders, copies, copies sold, 订单数, 购买次数]
    format: integer
  average_price:
    formula: sales / purchase_count
    label: {en: average price, zh: 均价}
    synonyms: [ASP, 平均售价]
    format: currency
  royalties:
    table: purchases
    sql: sum(royalty)
    label: {en: royalties, zh: 版税}
    synonyms: [分成]
    format: currency
  net_revenue:
    formula: sales - royalties
    label: {en: net revenue, zh: 净收入}
    format: currency
  buyers:
    table: purchases
    sql: count(distinct listener_id)
    label: {en: buyers, zh: 付费用户数}
    synonyms: [paying users, 购买人数]
    format: integer
  streams:
    table: plays
    sql: count(*)
    label: {en: streams, zh: 播放量}
    synonyms: [plays, listens, stream, play, 播放次数, 播放]
    format: integer
  minutes:
    table: plays
    sql: sum(seconds_played) / 60.0
    label: {en: listening time, zh: 收听时长}
    synonyms: [minutes listened, minutes, 播放时长]
    description: In minutes.
  active_listeners:
    table: plays
    sql: count(distinct listener_id)
    label: {en: active listeners, zh: 活跃用户数}
    synonyms: [unique listeners, active users, 收听人数, 活跃用户]
    format: integer
  skips:
    table: plays
    sql: count(*)
    where: seconds_played < 30
    label: {en: skips, zh: 跳过次数}
    synonyms: [skip, 切歌次数]
    format: integer
    better: lower
  skip_rate:
    formula: skips / streams
    label: {en: skip rate, zh: 跳过率}
    synonyms: [切歌率]
    format: percent
    better: lower
  new_listeners:
    table: listeners
    sql: count(*)
    time: joined_on
    label: {en: new listeners, zh: 新增用户数}
    synonyms: [signups, new users, 新用户, 注册人数]
    format: integer
  listener_count: {table: listeners, sql: count(*), label: {en: listeners, zh: 用户数}, format: integer}
  track_count: {table: tracks, sql: count(*), label: {en: tracks, zh: 歌曲数}, format: integer}
  album_count: {table: albums, sql: count(*), label: {en: albums, zh: 专辑数}, format: integer}
  playlist_count: {table: playlists, sql: count(*), label: {en: playlists, zh: 歌单数}, format: integer}

segments:
  explicit: {table: tracks, where: is_explicit, label: {en: explicit, zh: 限制级}}
  digital: {table: purchases, where: "format in ('MP3', 'FLAC')", label: {en: digital, zh: 数字版}}
  mobile: {table: plays, where: "device in ('iPhone', 'Android')", label: {en: mobile, zh: 移动端}, synonyms: [手机端]}
  europe: {table: listeners, where: "country in ('UK', 'Germany', 'France')", label: {en: Europe, zh: 欧洲}}

notes:
  - title: {en: Royalty policy, zh: 版税政策}
    text: Royalties are paid on purchases. Streams earn none.

access:
  default: staff
  roles:
    staff: {}
    label_partner:
      rows: {artists.artist_name: "{user.artists}"}
      hide: [royalties]
    support: {see: [pii]}
  users:
    partner@example.com: {role: label_partner, artists: [Velvet Antler, Neon Orchard]}
    support@example.com: {role: support}
