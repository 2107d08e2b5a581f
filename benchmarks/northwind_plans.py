"""A plan for each answerable Northwind case, by the number in its id. For a conversation, the plan of its last turn."""

from datetime import date, timedelta

from agent.plan import (
    Across,
    Aggregate,
    Among,
    Arithmetic,
    Dates,
    Has,
    InSegment,
    Match,
    Moving,
    Occurrence,
    Only,
    OnPart,
    Relative,
    Running,
    Share,
    Sort,
    Threshold,
)
from tests.agent.compiler.shorthand import days, group, is_in, metric, none, plan


def months(year, first, count=1):
    years, month = divmod(first - 1 + count, 12)
    return Dates(start=date(year, first, 1), end=date(year + years, month + 1, 1) - timedelta(days=1))


def last(unit, count=1):
    return Relative(unit=unit, ago=1, count=count)


def ask(measures, *groups, on=None, where=(), **rest):
    return plan(measures, *groups, period=on, where=where if isinstance(where, list | tuple) else [where], **rest)


def bottom(name, limit):
    return {"sort": [Sort(by=metric(name), descending=False)], "limit": limit}


def having(name, op, value):
    return [Threshold(of=metric(name), op=op, value=value)]


def by_part(name, part, limit, descending=True):
    return {"sort": [Sort(by=metric(name), part=part, descending=descending)], "limit": limit}


def per(top, under):
    return [Arithmetic(op="/", left=metric(top), right=metric(under))]


def share(name, *part):
    return [Share(of=metric(name), part=part)]


def bought(*where, subject="customers", on=None):
    return Has(subject=subject, table="order_lines", where=where, period=on)


def ordered(on):
    return Has(subject="customers", table="orders", period=on)


def among(table, measures, **rest):
    return Among(field=table, plan=ask(measures, table, **rest))


def one_of(field):
    return lambda *values: is_in(field, *values)


country, customer, category = one_of("customers.country"), one_of("customers"), one_of("categories")
product, rep, shipper, made_in = map(one_of, ("products", "employees", "shippers", "suppliers.country"))
DACH, NORDICS, UNSHIPPED, DISCONTINUED, DISCOUNTED = (
    InSegment(segment=name) for name in ("dach", "nordics", "unshipped", "discontinued", "discounted")
)
R, N, U, F, COUNTRY, MANAGER = (
    "revenue",
    "order_count",
    "units",
    "freight",
    "customers.country",
    "employees@employees.manager",
)
Y96, Y97, YTD, MTD, WTD = (
    months(1996, 1, 12),
    months(1997, 1, 12),
    *(Relative(unit=u) for u in ("year", "month", "week")),
)
Q1, Q4, MARCH, APRIL = months(1998, 1, 3), months(1997, 10, 3), months(1998, 3), months(1998, 4)
NANCY, JANET, MARGARET, LAURA, ANDREW = (
    "Nancy Davolio",
    "Janet Leverling",
    "Margaret Peacock",
    "Laura Callahan",
    "Andrew Fuller",
)
DAIRY, DRINKS, FISH, MEAT = "Dairy Products", "Beverages", "Seafood", "Meat/Poultry"
FIRST_ORDER = Occurrence(which="first", table="orders", per="customers")
LIST_PRICE = Aggregate(fn="avg", field="products.list_price")

PLANS = {
    1: ask(R, on=APRIL),
    2: ask(R, on=last("week")),
    3: ask(R, on=months(1997, 7, 3)),
    4: ask(N, on=Relative(unit="day")),
    5: ask(R, on=last("day")),
    6: ask("revenue units discount_rate", on=Q1),
    7: ask("revenue order_count aov", on=YTD),
    8: ask("aov", on=months(1997, 7, 6)),
    9: ask("active_customers", on=last("day", 30)),
    10: ask(N, on=last("day", 7)),
    11: ask(F, on=Q1),
    12: ask(R, on=months(1997, 11)),
    13: ask("shipments", on=last("week")),
    14: ask(F, on=months(1998, 3, 3)),
    15: ask("gross_sales", on=days("1997-11-15", "1997-12-24")),
    16: ask("shipments late_shipments", on=Y97),
    17: ask("late_rate", on=days("1997-10-01")),
    18: ask("gross_sales", on=Relative(unit="quarter")),
    19: ask("discount_amount", on=Y97),
    20: ask("active_customers", on=last("month", 3)),
    21: ask("units revenue", on=MTD),
    22: ask(R, on=days("1998-04-15", "1998-04-15")),
    23: ask(N, where=UNSHIPPED),
    24: ask("product_count"),
    25: ask("days_to_ship", on=months(1997, 1, 6)),
    26: ask("discount_amount", on=Y96),
    27: ask(R, on=YTD, where=customer("Ernst Handel")),
    28: ask(R, on=YTD, where=category(FISH)),
    29: ask(R, on=months(1998, 2), where=rep(MARGARET)),
    30: ask(R, on=APRIL, where=rep(JANET)),
    31: ask(R, on=Y97, where=country("Spain", "Portugal", "Italy")),
    32: ask(N, on=Y97, where=country("Brazil", "Argentina", "Venezuela")),
    33: ask(R, on=Q1, where=none(country("USA"))),
    34: ask(R, on=Y97, where=none(category(DRINKS, DAIRY))),
    35: ask(R, on=last("month", 6), where=[DACH, category(DAIRY)]),
    36: ask(U, on=days("1998-02-01"), where=NORDICS),
    37: ask(U, on=months(1997, 12), where=product("Côte de Blaye")),
    38: ask(R, where=customer("Königlich Essen")),
    39: ask("supplier_count", where=made_in("Germany")),
    40: ask(R, on=Y97, where=made_in("Japan")),
    41: ask(R, on=Y97, where=made_in("Italy")),
    42: ask("stock", where=product("Boston Crab Meat")),
    43: ask("stock", where=DISCONTINUED),
    44: ask(R, on=YTD, where=DISCONTINUED),
    45: ask(F, on=Y97, where=shipper("Speedy Express")),
    46: ask("late_rate", on=Q1, where=shipper("United Package")),
    47: ask(N, where=is_in("customers.city", "London")),
    48: ask("customer_count", where=country("France")),
    49: ask(R, "categories", on=Q1),
    50: ask(R, COUNTRY, on=APRIL),
    51: ask("order_count active_customers", "employees", on=APRIL),
    52: ask("revenue aov", "employees", on=Y97),
    53: ask("late_rate", "shippers", on=Y97),
    54: ask("product_count stock", "categories"),
    55: ask(R, COUNTRY, where=NORDICS),
    56: ask(N, "shippers", where=UNSHIPPED),
    57: ask(N, COUNTRY, "shippers", on=YTD, where=country("France", "Belgium")),
    58: ask(U, COUNTRY, "categories", on=Y97, where=DACH),
    59: ask("stock", "suppliers.country"),
    60: ask(N, "customers.city", on=YTD, where=country("USA")),
    61: ask("discount_rate", "categories", on=Y97, where=none(category(MEAT, "Produce"))),
    62: ask(R, "employees.job_title", on=Q4),
    63: ask(R, "customers", on=Y97, where=country("Canada")),
    64: ask("days_to_ship", "employees", where=none(rep(ANDREW))),
    65: ask(R, "month", on=Y97),
    66: ask("active_customers", "month", on=last("month", 12)),
    67: ask(N, "week", on=last("week", 8)),
    68: ask(F, "week", on=last("week", 4)),
    69: ask(R, "day", on=WTD),
    70: ask("shipments", "day", on=days("1998-04-20", "1998-04-24")),
    71: ask(U, "quarter", where=category(FISH)),
    72: ask("discount_rate", "quarter", on=Y97),
    73: ask("aov", "year", where=customer("Save-a-lot Markets")),
    74: ask(R, "categories", "year"),
    75: ask(F, "month", "shippers", on=Q1),
    76: ask(R, "month", on=YTD, where=country("Germany")),
    77: ask(R, "customers", on=Y97, limit=5),
    78: ask(U, "products", on=Q1, limit=5),
    79: ask(R, "products", on=YTD, limit=10),
    80: ask(R, "customers", on=YTD, limit=10),
    81: ask(R, "employees", on=Q4, **bottom(R, 3)),
    82: ask(R, COUNTRY, on=Y97, **bottom(R, 3)),
    83: ask(R, "products", where=country("Brazil"), limit=3),
    84: ask(R, "products", where=category("Confections"), limit=3),
    85: ask(U, "suppliers", on=last("month", 12), limit=5),
    86: ask(R, "employees", on=YTD),
    87: ask("aov", COUNTRY, on=Y97, limit=1),
    88: ask("late_rate", "shippers", on=YTD, limit=1),
    89: ask(R, "employees", on=MARCH, limit=1),
    90: ask(N, "customers", limit=1),
    91: ask("days_to_ship", "shippers", **bottom("days_to_ship", 1)),
    92: ask(R, "month", on=Y97, **bottom(R, 1)),
    93: ask(R, "month", sort=[Sort(by=metric(R))], limit=1),
    94: ask(R, "suppliers", on=Y97, where=category(MEAT), limit=1),
    95: ask(R, COUNTRY, on=Y97, where=country("Germany", "USA")),
    96: ask(U, "categories", on=APRIL, where=category(DRINKS, "Condiments")),
    97: ask(N, "employees", on=YTD, where=rep(NANCY, JANET)),
    98: ask([Only(of=metric(R), where=[NORDICS]), Only(of=metric(R), where=[DACH])], on=YTD),
    99: ask(R, on=MTD, compare="previous"),
    100: ask(R, on=APRIL, compare="previous"),
    101: ask(R, on=Q1, compare="year"),
    102: ask(R, on=YTD, where=country("USA"), compare="year"),
    103: ask(R, on=APRIL, where=category(DRINKS), compare=MARCH),
    104: ask(N, on=WTD, compare="previous"),
    105: ask(N, on=YTD, compare="year"),
    106: ask(F, on=MARCH, compare="year"),
    107: ask("shipments", on=last("week"), compare="previous"),
    108: ask(U, "categories", on=Q1, compare="previous"),
    109: ask(share(R, DACH), on=Y97),
    110: ask(share(R), "categories", on=Y97),
    111: ask(share(F), "shippers"),
    112: ask(share(N, rep(MARGARET)), on=YTD),
    113: ask(share(U, DISCOUNTED), on=Q1),
    114: ask(share(R, category(DAIRY)), where=country("UK")),
    115: ask(R, "customers", on=Y97, having=having(R, ">", 20_000)),
    116: ask(R, "products", on=YTD, having=having(R, ">", 15_000)),
    117: ask("stock", "products", having=having("stock", "<", 5)),
    118: ask(N, COUNTRY, on=Y97, having=having(N, "<", 10)),
    119: ask(N, "employees", on=YTD, having=having(N, ">=", 30)),
    120: ask(R, "customers", having=having(R, ">=", 50_000)),
    121: ask(R, "categories", on=APRIL),
    122: ask("aov", on=Y97, where=country("France")),
    123: ask(N, "shippers", on=Q1),
    124: ask(R, "products", on=APRIL, where=category(DRINKS)),
    125: ask(R, "employees", on=Y97, where=country("UK")),
    126: ask(F, "employees", on=Y97),
    127: ask(R, "products", on=Y97, where=category("Condiments"), limit=5),
    128: ask(N, "month", on=Y97, where=country("USA")),
    129: ask(R, "quarter", on=Y97, where=country("Sweden")),
    130: ask(R, "categories", on=Q1, where=rep("Robert King")),
    131: ask(U, on=YTD, where=category(FISH)),
    132: ask(R, on=YTD, where=country("Brazil")),
    133: ask(F, "employees", on=APRIL),
    134: ask(U, "suppliers", on=Y97, limit=3),
    135: ask("supplier_count"),
    136: ask("stock"),
    137: ask(R, "categories", on=Y97, where=rep(LAURA)),
    138: ask(F, COUNTRY, on=Q1, where=NORDICS),
    139: ask(R, "customers", where=none(customer("QUICK-Stop")), limit=3),
    140: ask(U, on=APRIL, compare="year"),
    141: ask("shipments", "quarter", on=Y97),
    142: ask("stock", "categories", where=none(DISCONTINUED)),
    143: ask(R, on=APRIL, where=country("USA"), compare="year"),
    144: ask(R, "quarter", on=Y97, where=country("Austria")),
    145: ask("revenue units", COUNTRY, on=Y97, where=NORDICS),
    146: ask("gross_sales", COUNTRY, on=YTD, limit=3),
    147: ask(R, on=Y96),
    148: ask("shipments", "shippers", on=Y97),
    149: ask("gross_sales", "categories", on=Y97, **bottom("gross_sales", 3)),
    150: ask(R, on=last("month", 6), where=country("Canada")),
    151: ask(R, "categories", "products", on=Y97, limit=2, limit_per=[group("categories")]),
    152: ask(R, "quarter", "employees", on=Y97, limit=1, limit_per=[group("quarter")]),
    153: ask(R, "employees", "customers", on=YTD, limit=1, limit_per=[group("employees")]),
    154: ask(R, COUNTRY, "customers", where=DACH, limit=2, limit_per=[group(COUNTRY)]),
    155: ask([Running(of=metric(R))], "month", on=Y97),
    156: ask([Running(of=metric(N))], "month", on=YTD),
    157: ask([Moving(of=metric(N), periods=3)], "month", on=months(1997, 7, 6)),
    158: ask([Moving(of=metric(R), periods=3)], "month", on=months(1998, 1, 4)),
    159: ask(R, "categories", on=Q1, compare=Q4, **by_part(R, "rate", 3)),
    160: ask(R, "employees", on=APRIL, compare=MARCH, **by_part(R, "change", 1, descending=False)),
    161: ask("freight revenue", COUNTRY, on=Y97),
    162: ask(U, "categories", on=Q1, compare="year", **by_part(U, "rate", 3)),
    163: ask("order_count shipments", "month", on=last("month", 6)),
    164: ask("revenue order_count freight", "employees", on=YTD),
    165: ask(N, "categories", on=Q1),
    166: ask("stock units", "categories"),
    167: ask(F, where=product("Chai")),
    168: ask("revenue late_rate", "quarter", on=Y97),
    169: ask("", "customers", where=none(ordered(YTD))),
    170: ask("active_customers", "categories", on=APRIL),
    171: ask("", "customers", where=[bought(product("Ikura")), none(bought(product("Konbu")))]),
    172: ask(N, where=[category(FISH), category(DRINKS)]),
    173: ask(R, MANAGER, on=Y97),
    174: ask("", "products", where=none(bought(subject="products", on=APRIL))),
    175: ask(N, "employees", on=Q1, where=is_in(MANAGER, "Steven Buchanan")),
    176: ask("", "customers", where=[ordered(Y97), none(ordered(YTD))]),
    177: ask(R, on=Y97, where=OnPart(part="weekday", values=[5])),
    178: ask("customer_count", where=[bought(category(DAIRY)), none(bought(category(MEAT)))]),
    179: ask(per(F, N), "shippers"),
    180: ask(R, on=YTD, where=is_in(MANAGER, ANDREW)),
    181: ask(per(F, R), on=Q1),
    182: ask(N, on=YTD, where=OnPart(part="weekday", values=[1])),
    183: ask([Across(of=metric(R), per=group("month"))], on=Y97),
    184: ask(per(U, N), on=Y97),
    185: ask("", "orders", on=APRIL, where=UNSHIPPED),
    186: ask(per(F, N), COUNTRY, limit=5),
    187: ask(R, "orders", limit=5),
    188: ask([Across(of=metric(N), per=group("month"))], on=Y97, where=country("Germany")),
    189: ask(R, "employees", on=Y97, having=having(R, ">", "average")),
    190: ask(
        "", "orders", "orders.order_date", on=YTD, where=Match(field="customers", op="contains", values=["rattlesnake"])
    ),
    191: ask(R, "customers", "quarter", on=Y97, where=among("customers", R, on=Y97, limit=3)),
    192: ask(F, "orders", having=having(F, ">", 800)),
    193: ask(share(R, among("customers", R, limit=10))),
    194: ask([LIST_PRICE], "products", having=having(LIST_PRICE, ">", "average")),
    195: ask("active_customers", on=Y97, where=FIRST_ORDER),
    196: ask(R, "month", on=YTD, where=among("categories", R, on=Y97, limit=1)),
    197: ask([Aggregate(fn="max", field="orders.order_date")], where=customer("Alfreds Futterkiste")),
    198: ask("active_customers", "month", on=Y96, where=FIRST_ORDER),
    199: ask("customer_count", where=among("customers", N, on=APRIL, having=having(N, ">", 1))),
    200: ask([Aggregate(fn="min", field="orders.order_date")], where=customer("Hungry Owl All-Night Grocers")),
}
