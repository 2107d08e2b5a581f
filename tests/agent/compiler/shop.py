"""A small shop, with random data that has null and dangling keys, namesakes, childless rows and empty months."""

from datetime import UTC, date, datetime, timedelta
from itertools import product

from agent.calendar import Calendar
from agent.semantic.load import parse_model

YAML = """
model: {name: shop, timezone: America/New_York, week_starts: sunday, fiscal_year_starts: 2}
tables:
  regions: {key: id, title: name, dimensions: {name: {}}}
  staff:
    key: id
    title: name
    joins: {boss: {to: staff, via: boss_id, label: boss}}
    dimensions: {name: {}}
  customers:
    key: id
    title: name
    joins: {region: {to: regions, via: region_id}}
    dimensions: {name: {}, tier: {sql: "coalesce(tier, 'none')"}}
  products:
    key: id
    title: name
    dimensions: {name: {}, kind: {}, price: {type: number}}
  orders:
    key: id
    time: placed
    joins: {customer: {to: customers, via: customer_id}, seller: {to: staff, via: staff_id}}
    dimensions: {placed: {type: timestamp}, shipped: {type: date}, status: {}}
  lines:
    key: [order_id, position]
    time: orders.placed
    joins: {order: {to: orders, via: order_id}, product: {to: products, via: product_id}}
  stock:
    key: [product_id, taken]
    time: taken
    joins: {product: {to: products, via: product_id}}
    dimensions: {taken: {type: date}}
metrics:
  units: {table: lines, sql: sum(quantity), format: integer}
  bulk_units: {table: lines, sql: sum(quantity), where: quantity > 4}
  order_count: {table: orders, sql: count(*)}
  open_orders: {table: orders, sql: count(*), where: status = 'open'}
  buyers: {table: orders, sql: count(distinct customer_id)}
  fees: {table: orders, sql: sum(fee)}
  mean_fee: {table: orders, sql: avg(fee)}
  shipments: {table: orders, sql: count(shipped), time: shipped}
  customer_count: {table: customers, sql: count(*)}
  level: {table: stock, sql: sum(amount), over_time: last}
  basket: {formula: units / order_count}
  net: {formula: units - 2 * fees}
  units_ever: {formula: units, cumulative: all time}
  buyers_lately: {formula: buyers, cumulative: 10 days}
  fees_so_far: {formula: fees, cumulative: fiscal quarter to date}
  units_before: {formula: units, offset: 1 month}
  growth: {formula: units - units_before}
  level_before: {formula: level, offset: 1 month}
  ever_at_start: {formula: units_ever, offset: start of month}
  own_level: {table: stock, sql: sum(amount), over_time: last, over_time_per: product_id}
  monthly_fees: {formula: fees, grains: [month, year]}
  a_units: {formula: units, filters: [{kind: match, field: customers.tier, values: [a]}]}
  stockings: {table: stock, sql: count(*)}
  sold: {table: lines, sql: sum(quantity)}
  sold_after: {conversion: {base: stockings, result: sold, match: product_id, within: 2 weeks}}
segments:
  unshipped: {table: orders, where: shipped is null}
"""
MODEL = parse_model({"shop.yaml": YAML})
CALENDAR = Calendar(datetime(2024, 6, 12, 15), week_starts=7, fiscal_year_starts=2)

COLUMNS = {
    "regions": "id int, name text",
    "staff": "id int, name text, boss_id int",
    "customers": "id int, name text, tier text, region_id int",
    "products": "id int, name text, kind text, price int",
    "orders": "id int, customer_id int, staff_id int, placed timestamptz, shipped date, status text, fee int",
    "lines": "order_id int, position int, product_id int, quantity int",
    "stock": "product_id int, taken date, amount int",
}
NAMES = ["ann", "bob", "cy", "di"]


def make_data(random):
    def maybe(value):
        return None if random.random() < 0.12 else value

    def key(count):
        return maybe(random.randint(1, count + 1))  # the last leads nowhere

    months = random.sample(range(15), 9)

    def moment():
        year, month = divmod(2 + random.choice(months), 12)
        day = random.choice([1, 1, 2, 9, 10, 15, 28])  # the small hours of the 1st are last month in New York
        return datetime(2023 + year, month + 1, day, random.choice([0, 3, 4, 5, 13, 23]), tzinfo=UTC)

    def fulfilment(at):
        shipped = at.date() + timedelta(days=random.randint(0, 9))
        return shipped, random.choice(["open", "paid", "void"]), random.randint(-2, 9)

    days = sorted({moment().date() for _ in range(8)})
    placed = [moment() for _ in range(30)]
    rows = {
        "regions": [(i, random.choice(NAMES)) for i in (1, 2, 3)],
        "staff": [(i, NAMES[i - 1], key(4)) for i in (1, 2, 3, 4)],
        "customers": [(i, maybe(random.choice(NAMES)), random.choice(["a", "b", None]), key(3)) for i in range(1, 8)],
        "products": [(i, random.choice(NAMES), maybe(random.choice("ab")), maybe(i % 4)) for i in range(1, 6)],
        "orders": [(i, key(7), key(4), maybe(at), *map(maybe, fulfilment(at))) for i, at in enumerate(placed, 1)],
        "lines": [(random.randint(1, 31), i, key(5), maybe(random.randint(1, 9))) for i in range(60)],
        "stock": [(p, day, random.randint(0, 20)) for p, day in product(range(1, 6), days) if random.random() < 0.7],
    }
    return {table: records(table, rows[table]) for table in COLUMNS}


def records(table, rows):
    names = [column.split()[0] for column in COLUMNS[table].split(", ")]
    return [dict(zip(names, row, strict=True)) for row in rows]


def script(data):
    def literal(value):
        return "null" if value is None else f"'{value}'" if isinstance(value, str | date) else str(value)

    statements = [f"drop table if exists {name}; create table {name} ({columns});" for name, columns in COLUMNS.items()]
    for table, rows in data.items():
        statements += [f"insert into {table} values ({', '.join(map(literal, row.values()))});" for row in rows]
    return "\n".join(statements)
