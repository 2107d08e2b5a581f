"""Cumulative, offset, conversion and filtered metrics."""

import pytest

from agent import plan as p
from agent.access.restrict import restrict
from agent.access.rights import Rights
from agent.semantic.load import ModelError, parse_model
from tests.agent.compiler.examples import SCRIPT, check, series
from tests.agent.compiler.shop import CALENDAR, MODEL, YAML
from tests.agent.compiler.shorthand import days, is_in, plan

SPRING = days("2024-03-01", "2024-05-31")
DAYS, MONTHS = series("2024-03-01", "2024-05-31", "day"), series("2024-03-01", "2024-05-01", "month")
UNITS, FEES = "select coalesce(sum(quantity), 0) from l where", "select coalesce(sum(fee), 0) from o where"
MONTH = "interval '1 month'"
LAST_STOCK = """select quantity, product_id, (select max(taken) from stock s
    where s.product_id = l.product_id and taken <= d and taken > d - 14) as taken from l"""

CASES = {
    "all time takes in what came before the period": (
        plan("units_ever", "day", period=SPRING),
        f"select t, ({UNITS} d <= t) from {DAYS}",
    ),
    "a longer step shows its last day": (
        plan("units_ever", "month", period=SPRING),
        f"select t, ({UNITS} d < t + {MONTH}) from {MONTHS}",
    ),
    "with no period it is as of today": (plan("fees_so_far"), f"{FEES} d between '2024-05-01' and '2024-06-12'"),
    "a trailing count counts each value once": (
        plan("buyers_lately", "day", period=SPRING),
        f"select t, (select count(distinct customer_id) from o where d <= t and d > t - 10) from {DAYS}",
    ),
    "to date starts afresh": (
        plan("fees_so_far", "day", period=SPRING),
        f"""select t, ({FEES} d <= t and d >= case when t < '2024-05-01' then date '2024-02-01' else '2024-05-01' end)
        from {DAYS}""",
    ),
    "a date filter picks steps and cuts no history": (
        plan("units_ever", "day", period=SPRING, where=[p.OnPart(part="weekday", values=[5])]),
        f"select t, ({UNITS} d <= t) from {DAYS} where extract(isodow from t) = 5",
    ),
    "an offset keeps months whole": (
        plan("growth", "month", period=SPRING),
        f"""select t, ({UNITS} d >= t and d < t + {MONTH}) - ({UNITS} d >= t - {MONTH} and d < t) from {MONTHS}""",
    ),
    "an offset moves a period": (
        plan("units_before", "orders.status", period=SPRING),
        "select status, coalesce(sum(quantity), 0) from l where d between '2024-02-01' and '2024-04-30' group by 1",
    ),
    "an offset of an accumulation": (
        plan("ever_at_start", "day", period=SPRING),
        f"select t, ({UNITS} d <= date_trunc('month', t)) from {DAYS}",
    ),
    "an offset of a balance": (
        plan("level_before", period=days("2023-01-01", "2024-01-31")),
        "select sum(amount) from stock where taken = (select max(taken) from stock where taken < '2024-01-01')",
    ),
    "a balance with a date for each product": (
        plan("own_level"),
        "select sum(amount) from stock s where taken = (select max(taken) from stock where product_id = s.product_id)",
    ),
    "a filter on a joined table, beside the question's own": (
        plan("a_units units", where=[is_in("orders.status", "paid")]),
        """select sum(quantity) filter (where tier = 'a'), sum(quantity)
        from l left join customers on id = customer_id where status = 'paid'""",
    ),
    "a conversion counts once, under the latest base row": (
        plan("sold_after", "stock.taken"),
        f"select taken, coalesce(sum(quantity), 0) from ({LAST_STOCK}) x where taken is not null group by 1",
    ),
}


@pytest.mark.parametrize("case", CASES)
async def test_a_metric_gives_the_rows_of_its_sql(shop, case):
    await check(shop, *CASES[case])


@pytest.mark.parametrize("engine", ["postgres"])
async def test_they_do_on_postgres_too(load):
    runner = load(MODEL, SCRIPT)
    for case in CASES.values():
        await check(runner, *case)


async def test_growth_from_before_the_data_is_blank_and_has_no_total(shop):
    result = await shop.run(plan("growth", "month"), CALENDAR)
    assert [row[1] is None for row in result.rows[:2]] == [True, False]
    assert result.rows[-1][0].month == 6
    assert result.total is None


@pytest.mark.parametrize(
    ("hidden", "lost"),
    [
        ("units", {"units_ever", "ever_at_start", "growth", "a_units"}),
        ("sold", {"sold_after"}),
        ("stockings", {"sold_after"}),
        ("customers.tier", {"a_units"}),
    ],
)
def test_what_is_hidden_hides_the_metrics_built_on_it(hidden, lost):
    visible = restrict(MODEL, Rights(hide=frozenset({hidden}))).metrics
    assert lost.isdisjoint(visible)
    assert "fees_so_far" in visible


@pytest.mark.parametrize(
    ("metric", "message"),
    [
        ("{formula: units, cumulative: weekly}", "write it as `all time`, `7 days` or `month to date`"),
        ("{formula: units, offset: 0 days}", "write it as `14 days`"),
        ("{table: lines, sql: count(*), offset: 1 day}", "go with a `formula`"),
        ("{table: stock, sql: count(*), over_time_per: product_id}", "needs `over_time"),
        ("{conversion: {base: units, result: solds, match: id}}", "Did you mean `sold`"),
        ("{conversion: {base: customer_count, result: sold, match: id}}", "must have a `table` and a date"),
        ("{formula: units, filters: [{kind: match, field: customers.tire, values: [a]}]}", "Did you mean `tier`"),
        (
            "{formula: units, filters: [{kind: among, field: orders, plan: {measures: [{kind: metric, metric:"
            " new}]}}]}",
            "circle",
        ),
    ],
)
def test_a_faulty_definition_is_named(metric, message):
    with pytest.raises(ModelError, match=r"new\.yaml:1") as caught:
        parse_model({"shop.yaml": YAML, "new.yaml": f"metrics: {{new: {metric}}}"})
    assert message in str(caught.value)
