"""Typical questions about TPC-H: each as a plan, and as the SQL that an analyst would write for just those rows."""

from agent.plan import Has, InSegment, Share
from tests.agent.compiler.shorthand import days, is_in, metric, none, plan

REVENUE = "sum(l_extendedprice * (1 - l_discount))"
LINES = "lineitem join orders on o_orderkey = l_orderkey"
CUSTOMERS = "join customer on c_custkey = o_custkey"
NATIONS = "join nation on n_nationkey = c_nationkey"
REGIONS = "join region on r_regionkey = n_regionkey"
IN_1997 = "o_orderdate >= date '1997-01-01' and o_orderdate < date '1998-01-01'"
YEAR = days("1997-01-01", "1997-12-31")

QUESTIONS = {
    "revenue in 1997": (plan("revenue", period=YEAR), f"select {REVENUE} from {LINES} where {IN_1997}"),
    "monthly revenue in 1997": (
        plan("revenue", "month", period=YEAR),
        f"select date_trunc('month', o_orderdate)::date, {REVENUE} from {LINES} where {IN_1997} group by 1 order by 1",
    ),
    "units by ship mode": (
        plan("units", "lines.ship_mode"),
        "select l_shipmode, sum(l_quantity) from lineitem group by 1 order by 2 desc",
    ),
    "revenue by nation in Asia in 1997": (
        plan("revenue", "nations", period=YEAR, where=[is_in("regions", "ASIA")]),
        f"""select n_name, {REVENUE} from {LINES} {CUSTOMERS} {NATIONS} {REGIONS}
        where {IN_1997} and r_name = 'ASIA' group by 1 order by 2 desc""",
    ),
    "top 10 customers in 1997": (
        plan("revenue", "customers", period=YEAR, limit=10),
        f"""select c_name, {REVENUE} from {LINES} {CUSTOMERS}
        where {IN_1997} group by c_custkey, c_name order by 2 desc limit 10""",
    ),
    "average order value by market segment in 1997": (
        plan("aov", "customers.segment", period=YEAR),
        f"""select c_mktsegment, {REVENUE} / count(distinct o_orderkey) from {LINES} {CUSTOMERS}
        where {IN_1997} group by 1 order by 2 desc""",
    ),
    "revenue by region in 1997, year over year": (
        plan("revenue", "regions", period=YEAR, compare="year"),
        f"""select r_name, {REVENUE} filter (o_orderdate >= date '1997-01-01') as ours,
        {REVENUE} filter (o_orderdate < date '1997-01-01') as base, ours - base, (ours - base) / base
        from {LINES} {CUSTOMERS} {NATIONS} {REGIONS}
        where o_orderdate >= date '1996-01-01' and o_orderdate < date '1998-01-01' group by 1 order by 2 desc""",
    ),
    "share of revenue by brand": (
        plan([Share(of=metric("revenue"))], "parts.brand"),
        f"""select p_brand, {REVENUE} / sum({REVENUE}) over () from lineitem join part on p_partkey = l_partkey
        group by 1 order by 2 desc""",
    ),
    "orders with a late line by priority in 1997": (
        plan("order_count", "orders.priority", period=YEAR, where=[InSegment(segment="late")]),
        f"""select o_orderpriority, count(*) from orders where {IN_1997}
        and exists (from lineitem where l_orderkey = o_orderkey and l_receiptdate > l_commitdate)
        group by 1 order by 2 desc""",
    ),
    "customers with no order in 1997, by market segment": (
        plan(
            "customer_count", "customers.segment", where=[none(Has(subject="customers", table="orders", period=YEAR))]
        ),
        f"""select c_mktsegment, count(*) from customer
        where not exists (from orders where o_custkey = c_custkey and {IN_1997}) group by 1 order by 2 desc""",
    ),
    "active customers by quarter in 1997": (
        plan("active_customers", "quarter", period=YEAR),
        f"""select date_trunc('quarter', o_orderdate)::date, count(distinct o_custkey) from orders
        where {IN_1997} group by 1 order by 1""",
    ),
    "share of 1997's revenue that went by air": (
        plan([Share(of=metric("revenue"), part=[is_in("lines.ship_mode", "AIR")])], period=YEAR),
        f"select {REVENUE} filter (l_shipmode = 'AIR') / {REVENUE} from {LINES} where {IN_1997}",
    ),
}
