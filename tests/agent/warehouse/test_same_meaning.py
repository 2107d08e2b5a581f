"""A plan, and a model's SQL, mean the same on every engine."""

from dataclasses import dataclass, replace
from random import Random

import pytest

from agent.plan import By, ByTime, Named, Plan
from agent.runner import Runner
from agent.semantic.load import parse_model
from agent.semantic.model import RowLimit, Rule
from agent.values import read
from agent.warehouse.base import Warehouse
from agent.warehouse.reading import count_handled, parse_select
from agent.warehouse.registry import open_warehouse
from tests.agent.compiler import shop
from tests.agent.compiler.random_plans import Planner
from tests.agent.compiler.test_random_plans import attempt, comparable, rounded
from tests.agent.warehouse.conftest import HEAVY

SHOP = shop.script(shop.make_data(Random(5)))
THINGS = """
create table things (id integer primary key, n integer, price decimal(10, 2), name text, note text, due date, done date,
                     seen timestamp, good boolean);
insert into things values
    (1, 7, 2.50, 'Arhus 咖啡', null, '2023-12-31', '2024-03-01', '2024-03-10 23:30:00', true),
    (2, -7, 0.35, 'a-b-c', 'x', '2024-01-31', '2024-01-30', '2020-12-31 00:00:00', false),
    (3, 2, 10.00, '上海 店', '12', '1965-02-28', null, null, null);
"""
DIMENSIONS = {
    "number": """
        n / 2; n / 2.0; n % 3; price / 3; n * price; n::numeric / 3; n::float / 3; round(price, 1); abs(n); floor(price)
        ceil(price); price::int; power(n, 2); greatest(n, 0); least(n, price); greatest(n, nullif(id, 1)); length(name)
        done - due; extract(year from due); extract(month from seen); extract(quarter from due); extract(dow from due)
        extract(isodow from due); extract(hour from seen); extract(day from due); date_part('year', due); good::int
        extract(epoch from seen - due::timestamp); done - date '2024-01-01'; seen::date - due;
        extract(day from seen - due::timestamp); (due + n) - done; (done - due) + 1; (done - due) / 7;
        nullif(note, 'x')::int""",
    "string": """
        upper(name); lower(name); name || note; concat(name, note); concat_ws(' ', name, note); left(name, 2)
        right(name, 2); substring(name, 2, 3); replace(name, '-', ''); trim(name); id::text || name
        coalesce(note, 'none')
        to_char(due, 'YYYY-MM'); split_part(name, '-', 2); case when n > 0 then 'up' else 'down' end""",
    "boolean": """
        good; not good; n > 0; name like 'A%'; name like 'a%'; name ilike 'aR%'; note is distinct from 'x'; due < done
        n in (2, 7); due >= '2024-01-31'; seen >= '2020-12-31'; seen > date '2020-12-31'; good is true; good is not true
        done between '2024-01-01' and '2024-01-30'; done <= due + 61""",
    "date": """
        due; due + 1; done - 30; seen::date; date_trunc('month', due); date_trunc('week', due); date_trunc('year', seen)
        date_trunc('quarter', due); due + interval '1 month'; done - interval '2 days'; coalesce(done, due)""",
    "timestamp": "seen; seen + interval '8 hours'; date_trunc('hour', seen); due::timestamp",
}
METRICS = """
    sum(n); avg(n); avg(price); sum(price) / sum(n); sum(n) / count(*); count(note); count(distinct good); max(price)
    count(*) filter (where n > 0); sum(n) filter (where good); avg(done - due); stddev(n); variance(n); stddev_pop(n)
    sum(case when good then price else 0 end); sum(n / 2); avg(good::int); min(n) filter (where n > 100)"""
QUERY = "select due, done - due as days from things where date_trunc('year', due) >= '2023-01-01'"


def listed(text):
    return [sql.strip() for line in text.splitlines() for sql in line.split(";") if sql.strip()]


@pytest.fixture
async def runners(make):
    """A model on the engine, and on another that stands for the right answer."""
    opened = []

    async def runners(model, script, standard):
        opened.extend([open_warehouse(await make(script)), open_warehouse(await make(script, standard))])
        return [Runner(model, warehouse, max_rows=10_000, timeout=60) for warehouse in opened]

    yield runners
    for warehouse in opened:
        await warehouse.close()


@pytest.mark.parametrize("engine", ["sqlite", *HEAVY])
async def test_random_plans_give_duckdbs_rows(runners, engine):
    await compare_plans(*await runners(shop.MODEL, SHOP, "duckdb"), count=15 if engine == "sqlite" else 40)


@pytest.mark.parametrize("engine", HEAVY)
async def test_row_limits_and_rules_give_duckdbs_rows(runners):
    limit = RowLimit("regions.name", "regions", "name", ("ann", "bob", "cy"))
    rule = Rule(name="rule", table="staff", where="name <> 'bob'", reason={})
    model = replace(shop.MODEL, row_limits=(limit,), rules=(rule,))
    await compare_plans(*await runners(model, SHOP, "duckdb"), count=30)


@pytest.mark.heavy
@pytest.mark.parametrize("engine", ["duckdb"])
@pytest.mark.parametrize("dialect", ["doris", "starrocks", "redshift", "snowflake", "bigquery"])
async def test_sql_for_an_engine_that_is_not_run_means_the_same_to_sqlglot(runners, dialect):
    ours, standard = await runners(
        replace(shop.MODEL, timezone="UTC"), SHOP.replace("timestamptz", "timestamp"), "duckdb"
    )
    ours.warehouse = Translating(ours.warehouse, dialect)
    await compare_plans(ours, standard, count=40)


@dataclass
class Translating:
    duckdb: Warehouse
    dialect: str

    async def run(self, sql, **limits):
        return await self.duckdb.run(parse_select(sql, self.dialect).sql("duckdb"), **limits)

    async def estimate(self, sql):
        return count_handled(parse_select(sql, self.dialect), lambda _: 60)

    async def catalogue(self, sources):
        return await self.duckdb.catalogue(sources)


async def compare_plans(ours, standard, count):
    random = Random(5)
    by_day = Plan(measures=(Named(metric="fees"),), groups=(ByTime(grain="day"),))
    for plan in (by_day, *(Planner(random).plan() for _ in range(count))):
        results = [await attempt(runner, plan) for runner in (ours, standard)]
        got, expected = (it and (comparable(it.rows, plan), rounded(it.total or ()), it.covered) for it in results)
        if results[0]:
            assert await ours.warehouse.estimate(results[0].sql) < 10**8, results[0].sql
        assert got == expected, plan.model_dump_json(exclude_defaults=True)


@pytest.mark.parametrize("engine", ["duckdb", "sqlite", *HEAVY])
async def test_fragments_keep_postgresqls_meaning(runners):
    fragments = [(type_, sql) for type_, text in DIMENSIONS.items() for sql in listed(text)]
    dimensions = ", ".join(f'd{n}: {{type: {type_}, sql: "{sql}"}}' for n, (type_, sql) in enumerate(fragments))
    metrics = ", ".join(f'm{n}: {{table: things, sql: "{sql}"}}' for n, sql in enumerate(listed(METRICS)))
    text = (
        f"tables: {{things: {{key: id, dimensions: {{id: {{type: number}}, {dimensions}}}}}}}\nmetrics: {{{metrics}}}"
    )
    text = text.replace("tables: {", f'tables: {{late: {{sql: "{QUERY}", dimensions: {{days: {{type: number}}}}}}, ')
    both = await runners(parse_model({"things.yaml": text}), THINGS, "postgres")
    plans = {
        sql: Plan(groups=(By(field="things.id"), By(field=f"things.d{n}"))) for n, (_, sql) in enumerate(fragments)
    }
    plans |= {sql: Plan(measures=(Named(metric=f"m{n}"),)) for n, sql in enumerate(listed(METRICS))}
    plans[QUERY] = Plan(groups=(By(field="late.days"),))
    differing = {}
    for sql, plan in plans.items():
        got, expected = [await _last_column(runner, plan) for runner in both]
        if got != expected:
            differing[sql] = got, expected
    assert not differing, "\n".join(f"{sql}: {got} is not {expected}" for sql, (got, expected) in differing.items())


async def _last_column(runner, plan):
    return rounded(row[-1] for row in (await runner.run(plan, shop.CALENDAR)).rows)


@pytest.mark.parametrize("engine", ["sqlite", "postgres", *HEAVY])
async def test_stored_values_are_duckdbs(runners, monkeypatch):
    monkeypatch.setattr(read, "SMALL_TABLE", 10)
    ours, standard = [await read.read_values(runner) for runner in await runners(shop.MODEL, SHOP, "duckdb")]
    assert (ours, ours.unlisted, ours.listed["orders.status"]) == (standard, (), ["open", "paid", "void"])


KINDS = """
metrics:
  to_date: {formula: fees, cumulative: month to date}
  recent: {formula: order_count, cumulative: 2 months}
  earlier: {formula: fees, offset: 1 month}
  shipped_after: {conversion: {base: order_count, result: shipments, match: customer_id, within: 7 days}}
  paid_fees: {formula: fees, filters: [{kind: match, field: orders.status, values: [paid]}]}
  each_level: {table: stock, sql: sum(amount), over_time: last, over_time_per: product_id}
"""


@pytest.mark.parametrize("engine", ["sqlite", *HEAVY])
async def test_each_kind_of_metric_gives_duckdbs_rows(runners):
    both = await runners(parse_model({"shop.yaml": shop.YAML, "kinds.yaml": KINDS}), SHOP, "duckdb")
    for name in both[0].model.metrics.keys() - shop.MODEL.metrics.keys():
        plan = Plan(measures=(Named(metric=name),), groups=(ByTime(grain="month"),))
        got, expected = [comparable((await runner.run(plan, shop.CALENDAR)).rows, plan) for runner in both]
        assert got == expected and any(row[1] for row in got), name
