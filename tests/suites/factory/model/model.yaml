# Modelled by a data engineer over a star schema: coded columns, formal labels, a fiscal year from April.

model:
  name: factory
  version: 4.2.1
  timezone: America/New_York
  week_starts: sunday
  fiscal_year_starts: 4
  currency: USD

tables:
  plant:
    source: dim_plant
    key: plant_key
    label: {en: Plant, zh: 工厂}
    synonyms: [site, factory, 厂区, 厂]
    title: plant_nm
    dimensions:
      plant_nm:
        label: {en: Plant Name, zh: 工厂名称}
        values: {Dayton: [代顿], Monterrey: [蒙特雷], Wrocław: [弗罗茨瓦夫], Wuxi: [无锡]}
      country_nm:
        label: {en: Country, zh: 国家}
        values: {USA: [美国, US], Mexico: [墨西哥], Poland: [波兰], China: [中国]}

  line:
    source: dim_line
    key: line_key
    label: {en: Production Line, zh: 产线}
    synonyms: [line, 生产线]
    title: line_nm
    joins:
      plant: {to: plant, via: plant_key}
    dimensions:
      line_nm: {label: {en: Line Name, zh: 产线名称}}

  part:
    source: dim_part
    key: part_key
    label: {en: Part, zh: 零件}
    synonyms: [item, product, 产品, 物料]
    title: part_nm
    dimensions:
      part_nm:
        label: {en: Part Name, zh: 零件名称}
        values: {Check Valve: [止回阀], Sump Pump: [排水泵], Booster Pump: [增压泵], Dosing Pump: [计量泵], Seal Kit: [密封套件]}
      family_nm:
        label: {en: Product Family, zh: 产品系列}
        synonyms: [family, 系列]
        values: {Valves: [阀门], Pumps: [水泵, 泵类], Fittings: [管件], Spares: [备件, spare parts]}
      material_nm:
        label: {en: Material, zh: 材质}
        values: {Brass: [黄铜], Cast Iron: [铸铁], Stainless Steel: [不锈钢]}
      std_cost: {type: number, label: {en: Standard Cost, zh: 标准成本}}

  employee:
    source: dim_employee
    key: employee_key
    label: {en: Employee, zh: 员工}
    title: employee_nm
    dimensions:
      employee_nm: {label: {en: Employee Name, zh: 员工姓名}}

  batch:
    source: fct_batch
    key: batch_no
    label: {en: Batch, zh: 批次}
    synonyms: [production run, lot]
    title: batch_no
    time: run_dt
    joins:
      line: {to: line, via: line_key}
      part: {to: part, via: part_key}
      operator: {to: employee, via: operator_key, label: {en: Operator, zh: 操作员}, synonyms: [operated by, run by, 操作工]}
      inspector: {to: employee, via: inspector_key, label: {en: Inspector, zh: 质检员}, synonyms: [inspected by, 检验员]}
    dimensions:
      batch_no: {type: number, label: {en: Batch Number, zh: 批次号}}
      run_dt: {type: date, label: {en: Production Date, zh: 生产日期}}
      shift:
        sql: case shift_cd when 'D' then 'Day Shift' when 'E' then 'Evening Shift' else 'Night Shift' end
        label: {en: Shift, zh: 班次}
        values: {Day Shift: [白班], Evening Shift: [中班], Night Shift: [夜班]}
      rush_flg: {type: boolean, label: {en: Rush, zh: 加急}}

  stoppage:
    source: fct_stoppage
    key: stoppage_no
    label: {en: Stoppage, zh: 停机事件}
    title: stoppage_no
    time: started_ts
    joins:
      line: {to: line, via: line_key}
    dimensions:
      stoppage_no: {type: number, label: {en: Stoppage Number, zh: 停机单号}}
      started_ts: {type: timestamp, label: {en: Start Time, zh: 开始时间}}
      cause_nm:
        label: {en: Cause, zh: 停机原因}
        synonyms: [reason, root cause, 原因]
        values:
          Breakdown: [设备故障, 故障]
          Changeover: [换型]
          Material Shortage: [缺料]
          Power Cut: [停电, outage]
          Scheduled Maintenance: [计划保养, 保养]

  inventory:
    source: fct_inventory
    key: [plant_key, part_key, count_dt]
    label: {en: Inventory Count, zh: 盘点记录}
    time: count_dt
    joins:
      plant: {to: plant, via: plant_key}
      part: {to: part, via: part_key}
    dimensions:
      count_dt: {type: date, label: {en: Count Date, zh: 盘点日期}}

metrics:
  made_qty:
    table: batch
    sql: sum(made_qty)
    label: {en: Units Produced, zh: 产量}
    synonyms: [output, production, produce, make, units, 生产, 产出]
    description: All units that came off the line, scrap included.
    owner: Operations
    status: certified
    format: integer
  planned_qty: {table: batch, sql: sum(planned_qty), label: {en: Planned Units, zh: 计划产量}, synonyms: [plan], format: integer}
  plan_attainment:
    formula: made_qty / planned_qty
    label: {en: Plan Attainment (%), zh: 计划达成率}
    synonyms: [attainment, 达成率]
    format: percent
  scrap_qty:
    table: batch
    sql: sum(scrap_qty)
    label: {en: Scrapped Units, zh: 报废数量}
    synonyms: [scrap, rejects, 报废, 废品数]
    format: integer
    better: lower
  scrap_pct:
    formula: scrap_qty / made_qty
    label: {en: Scrap Rate, zh: 报废率}
    synonyms: [reject rate, 废品率, 不良率]
    format: percent
    better: lower
  fpy:
    formula: (made_qty - scrap_qty) / made_qty
    label: {en: First Pass Yield, zh: 良率}
    synonyms: [FPY, yield, 良品率, 合格率]
    owner: Quality
    format: percent
  batch_cnt: {table: batch, sql: count(*), label: {en: Number of Batches, zh: 批次数}, format: integer}
  labor_hrs: {table: batch, sql: sum(labor_hrs), label: {en: Labor Hours, zh: 工时}, synonyms: [man-hours, hours worked]}
  uph:
    formula: made_qty / labor_hrs
    label: {en: Units per Labor Hour, zh: 人效}
    synonyms: [productivity, UPH, 生产效率]
  downtime_mins:
    table: stoppage
    sql: sum(stop_mins)
    label: {en: Downtime (minutes), zh: 停机时长}
    synonyms: [downtime, 停机时间, 停机]
    owner: Maintenance
    format: integer
    better: lower
  stoppage_cnt: {table: stoppage, sql: count(*), label: {en: Number of Stoppages, zh: 停机次数}, synonyms: [停机], format: integer, better: lower}
  mttr:
    table: stoppage
    sql: avg(stop_mins)
    where: cause_nm = 'Breakdown'
    label: {en: Mean Time to Repair, zh: 平均修复时间}
    synonyms: [MTTR]
    better: lower
  on_hand_qty:
    table: inventory
    sql: sum(on_hand_qty)
    over_time: last
    label: {en: Units on Hand, zh: 库存数量}
    synonyms: [stock, inventory, 库存]
    format: integer
  on_hand_amt:
    table: inventory
    sql: sum(on_hand_amt)
    over_time: last
    label: {en: Inventory Value, zh: 库存金额}
    synonyms: [stock value]
    owner: Finance
    format: currency
  line_cnt: {table: line, sql: count(*), label: {en: Number of Lines, zh: 产线数}, format: integer}

segments:
  unplanned:
    table: stoppage
    where: cause_nm not in ('Changeover', 'Scheduled Maintenance')
    label: {en: Unplanned, zh: 非计划}
  americas: {table: plant, where: "country_nm in ('USA', 'Mexico')", label: {en: Americas, zh: 美洲}}

access:
  default: viewer
  roles:
    viewer: {hide: [on_hand_amt]}
    controller: {}
  users:
    controller@example.com: {role: controller}
