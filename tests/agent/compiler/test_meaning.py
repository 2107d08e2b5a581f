"""What a question means, case by case."""

from dataclasses import replace
from datetime import date

import pytest

from agent import plan as p
from agent.access.restrict import restrict
from agent.access.rights import Rights
from agent.runner import Runner
from agent.semantic.model import Rule
from tests.agent.compiler.examples import check, series
from tests.agent.compiler.shop import CALENDAR, MODEL
from tests.agent.compiler.shorthand import days, group, is_in, metric, none, plan

FEES, ORDERS, MAY = metric("fees"), metric("order_count"), days("2024-05-01", "2024-05-31")
CUSTOMERS = "o left join customers c on c.id = customer_id"
KINDS = "l left join products p on p.id = product_id"
MONTHS = series("2023-09-01", "2024-02-01", "month")
IN_MONTH = "date_trunc('month', d) = t"
WINTER = days("2023-09-01", "2024-02-29")


def fees(first, last):
    return f"(select sum(fee) from o where d between '{first}' and '{last}')"


def compared(value, base):
    return f"select a, b, a - b, (a - b) / b from (select {value} as a, {base} as b)"


def having(op, value):
    return [p.Threshold(of=ORDERS, op=op, value=value)]


def bought(kind):
    return p.Has(subject="customers", table="lines", where=[is_in("products.kind", kind)])


@pytest.mark.parametrize(
    ("period", "first", "last"),
    [
        (p.Relative(unit="week", ago=1), "2024-06-02", "2024-06-08"),
        (p.Relative(unit="month", ago=1), "2024-05-01", "2024-05-31"),
        (p.Relative(unit="quarter", ago=1), "2024-01-01", "2024-03-31"),
        (p.Relative(unit="year", ago=1), "2023-01-01", "2023-12-31"),
        (p.Relative(unit="fiscal_year", ago=1), "2023-02-01", "2024-01-31"),
        (p.Relative(unit="month"), "2024-06-01", "2024-06-12"),
        (p.Relative(unit="day", ago=1, count=7), "2024-06-05", "2024-06-11"),
        (p.Relative(unit="month", ago=1, count=3), "2024-03-01", "2024-05-31"),
        (days("2024-04-02", "2024-05-31"), "2024-04-02", "2024-05-31"),
        (days("2024-03-01"), "2024-03-01", "2024-06-12"),
    ],
)
async def test_a_period_is_exact_days_in_the_models_zone(shop, period, first, last):
    result = await check(shop, plan("fees", period=period), f"select {fees(first, last)}")
    assert result.window.start.date() == date.fromisoformat(first)
    assert "o.placed >= " in result.sql  # bare, so that a warehouse can prune on it


CASES = {
    "no period is all time, undated rows included": (plan("fees"), "select sum(fee) from orders"),
    "a running period is compared with the same part": (
        plan("fees", period=p.Relative(unit="month"), compare="previous"),
        compared(fees("2024-06-01", "2024-06-12"), fees("2024-05-01", "2024-05-12")),
    ),
    "year over year": (
        plan("fees", period=days("2024-03-01", "2024-05-31"), compare="year"),
        compared(fees("2024-03-01", "2024-05-31"), fees("2023-03-01", "2023-05-31")),
    ),
    "the first step's base lies before the period": (
        plan("fees", "month", period=MAY, compare="previous"),
        "select date '2024-05-01', * from"
        f" ({compared(fees('2024-05-01', '2024-05-31'), fees('2024-04-01', '2024-04-30'))})",
    ),
    "ties are ordered by name": (
        plan("stockings", "products", limit=3),
        "select name, count(*) from stock join products on id = product_id group by id, name order by 2"
        " desc, 1 limit 3",
    ),
    "over is strict": (
        plan("order_count", "staff.name", period=MAY, having=having(">", 4)),
        "select name, count(*) from o left join staff s on s.id = staff_id where d >= '2024-05-01' and d < '2024-06-01'"
        " group by 1 having count(*) > 4",
    ),
    "fewer than includes none": (
        plan("order_count", "customers", where=[is_in("orders.status", "paid")], having=having("<=", 12)),
        "select name, count(o.id) from customers c left join o on c.id = customer_id and status = 'paid'"
        " group by c.id, name having count(o.id) <= 12 union all select null, count(*) from o"
        " where status = 'paid' and coalesce(customer_id, 0) not in (select id from customers) having count(*) > 0",
    ),
    "a time axis has no gaps": (
        plan("fees mean_fee order_count", "month", period=WINTER),
        f"select t, coalesce(sum(fee), 0), avg(fee), count(id) from {MONTHS} left join o on {IN_MONTH} group"
        " by t order by t",
    ),
    "each metric has its own date": (
        plan("order_count shipments", "month", period=WINTER),
        f"""select t, (select count(*) from o where {IN_MONTH}),
        (select count(*) from o where date_trunc('month', shipped) = t) from {MONTHS}""",
    ),
    "a table groups by key, with a blank group": (
        plan("fees", "customers"),
        f"select name, coalesce(sum(fee), 0) from {CUSTOMERS} group by c.id, name",
    ),
    "a role is walked when named": (
        plan("order_count", "staff.name@staff.boss"),
        "select b.name, count(*) from o left join staff s on s.id = staff_id left join staff b on b.id ="
        " s.boss_id group by 1",
    ),
    "a filter across one-to-many counts each row once": (
        plan("fees", where=[is_in("products.kind", "a")]),
        f"select sum(fee) from o where id in (select order_id from {KINDS} where kind = 'a')",
    ),
    "the whole of the orders that include something": (
        plan("units", where=[p.Has(subject="orders", table="lines", where=[is_in("products.kind", "a")])]),
        f"select sum(quantity) from l join o on id = order_id and id in (select order_id from {KINDS} where"
        " kind = 'a')",
    ),
    "one thing but not another": (
        plan("customer_count", where=[none(bought("a"))]),
        f"select count(*) from customers c where not exists (from {KINDS} where customer_id = c.id and kind = 'a')",
    ),
    "a ratio is taken after aggregation, across fact tables": (
        plan("basket", "orders.status"),
        """select status, (select coalesce(sum(quantity), 0) from l where l.status is not distinct from o.status)
        / count(*) from o group by status""",
    ),
    "a ratio over zero is blank": (
        plan(
            [p.Arithmetic(op="/", left=FEES, right=metric("open_orders")), FEES], where=[is_in("orders.status", "paid")]
        ),
        "select null, sum(fee) from o where status = 'paid'",
    ),
    "a balance is its last snapshot": (
        plan("level"),
        "select sum(amount) from stock where taken = (select max(taken) from stock)",
    ),
    "a group that a snapshot lacks had nothing then": (
        plan("level", "products", period=days("2023-09-01"), compare=days("2023-01-01", "2023-08-31")),
        """select name, a, b, a - b, (a - b) / nullif(b, 0) from (select name,
        coalesce(sum(amount) filter (taken = last), 0) as a, coalesce(sum(amount) filter (taken = base), 0) as b
        from stock join products on id = product_id,
        (select max(taken) as last, max(taken) filter (taken < '2023-09-01') as base from stock)
        where taken in (last, base) group by id, name)""",
    ),
    "an average per month divides by the months covered": (
        plan([p.Across(of=FEES, per=group("month"))], period=days("2020-01-01", "2023-12-31")),
        "select sum(fee) / (13 - month(min(d))) from o where d < '2024-01-01'",
    ),
    "a share of a part": (
        plan([p.Share(of=FEES, part=[is_in("customers.tier", "a")])], "orders.status"),
        f"select status, coalesce(sum(fee) filter (tier = 'a'), 0) / nullif(sum(fee), 0) from {CUSTOMERS} group by 1",
    ),
    "a running count counts each value once": (
        plan([p.Running(of=metric("buyers"))], "month", period=WINTER),
        f"""select t, (select count(distinct customer_id) from o
        where d >= '2023-09-01' and d < t + interval 1 month) from {MONTHS}""",
    ),
    "a moving average reaches back before the period": (
        plan([p.Moving(of=FEES, periods=3)], "month", period=MAY),
        f"select date '2024-05-01', {fees('2024-03-01', '2024-05-31')} / 3",
    ),
    "members of a sub-plan": (
        plan("units", where=[p.Among(field="customers", plan=plan("fees", "customers", limit=2))]),
        "select sum(quantity) from l where customer_id in (select customer_id from o group by 1 order by"
        " sum(fee) desc limit 2)",
    ),
    "a value stays text": (
        plan("order_count", where=[p.Match(field="orders.status", op="not_in", values=["x') or 1=1 --", "paid"])]),
        "select count(*) from o where status is distinct from 'paid'",
    ),
}


@pytest.mark.parametrize("case", CASES)
async def test_a_plan_gives_the_rows_of_its_sql(shop, case):
    await check(shop, *CASES[case])


async def test_groups_that_overlap_count_each_row_once_and_say_so(shop):
    sql = f"select kind, count(distinct order_id) from {KINDS} where order_id in (select id from o) group by 1"
    result = await check(shop, plan("order_count", "products.kind"), sql)
    assert [note.key for note in result.notes] == ["compiler.overlap"]


@pytest.mark.parametrize(
    ("period", "compare", "note", "empty"),
    [
        (days("2020-01-01", "2023-12-31"), None, "period_partly_covered", False),
        (days("2020-01-01", "2020-12-31"), None, "period_not_covered", True),
        (days("2024-01-01", "2024-05-31"), "year", "base_partly_covered", False),
    ],
)
async def test_an_answer_says_what_the_data_does_not_cover(shop, period, compare, note, empty):
    result = await shop.run(plan("fees", period=period, compare=compare), CALENDAR)
    assert ([each.key for each in result.notes], result.empty) == ([f"compiler.{note}"], empty)
    assert result.covered[1] == date(2024, 6, 12)


async def test_a_rule_and_a_row_policy_limit_every_table_that_reaches_theirs(shop):
    ruled = replace(MODEL, rules=(Rule(name="rule", table="orders", where="status <> 'void'", reason={}),))
    model = restrict(ruled, Rights(rows=frozenset({("customers.tier", frozenset({"a"}))})))
    sql = "select sum(quantity) from l join customers on id = customer_id where tier = 'a' and status <> 'void'"
    await check(Runner(model, shop.warehouse, max_rows=10, timeout=20), plan("units"), sql)
