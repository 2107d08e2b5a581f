"""Seeded properties over the compiler's random shop."""

from dataclasses import replace
from itertools import product
from random import Random

import pytest

from agent.access.conceal import Concealed
from agent.compiler.errors import PlanError
from agent.guardrails.check_sql import check_sql
from agent.guardrails.errors import BadSql
from agent.plan import Aggregate, By, ByTime, Moving, Named, Plan, walk
from agent.semantic.model import RowLimit, Rule
from tests.agent.compiler.random_plans import Planner
from tests.agent.compiler.shop import CALENDAR, MODEL, make_data, script
from tests.agent.compiler.test_random_plans import RESTRICTIONS, prune, rounded
from tests.agent.guardrails.company import both_engines

COLUMNS = {
    "regions": ["id", "name"],
    "staff": ["id", "name", "boss_id"],
    "customers": ["id", "name", "tier", "region_id"],
    "products": ["id", "kind", "price"],
    "orders": ["id", "status", "fee", "customer_id"],
    "lines": ["order_id", "position", "quantity"],
    "stock": ["product_id", "amount"],
}
JOINS = [join for table in MODEL.tables.values() for join in table.joins.values()]


def write_sql(random):
    join, pick = random.choice(JOINS), random.choice
    child, parent, link = f"{join.table} a", f"{join.to} b", f"a.{join.via[0]} = b.id"
    ours, theirs = f"a.{pick(COLUMNS[join.table])}", f"b.{pick(COLUMNS[join.to])}"
    kind, maybe = pick(["", "left", "right", "full"]), pick(["", "not"])
    return pick(
        [
            f"select {ours}, count(*) from {child} group by 1",
            f"select {ours}, {theirs} from {child} {kind} join {parent} on {link}",
            f"select {theirs}, count(distinct {ours}) from {child} {kind} join {parent} on {link} group by 1",
            f"select {theirs} from {parent} where {maybe} exists (select 1 from {child} where {link})",
            f"select {ours} from {child} where a.{join.via[0]} {maybe} in (select id from {parent})",
            f"select {theirs}, (select max({ours}) from {child} where {link}) from {parent}",
            f"select a.{join.via[0]} from {child} {pick(['union all', 'except', 'intersect'])} select id from {parent}",
            f"with {join.to} as (select {theirs} as x from {parent}) select x, rank() over (order by x) from {join.to}",
        ]
    )


async def guarded(runner, sql):
    return check_sql(sql, await runner.schema(), Concealed(), CALENDAR.now).sql


async def rows(runner, sql):
    return sorted(map(rounded, (await runner.warehouse.run(sql, max_rows=100_000, timeout=20)).rows), key=repr)


@both_engines
@pytest.mark.parametrize("seed", range(3))
async def test_restricted_sql_gives_what_plain_sql_gives_on_a_copy_without_the_forbidden_rows(load, seed):
    limited, column, values, ruled, where, keeps = RESTRICTIONS[seed]
    limit = RowLimit(f"{limited}.{column}", limited, column, values)
    model = replace(MODEL, row_limits=(limit,), rules=(Rule(name="rule", table=ruled, where=where, reason={}),))
    random = Random(seed)
    data, queries = make_data(random), [write_sql(random) for _ in range(25)]

    runner = load(model, script(data))
    restricted = [await rows(runner, await guarded(runner, sql)) for sql in queries]
    assert restricted != [await rows(runner, sql) for sql in queries]

    prune(data, ruled, keeps, needs_parent=False)
    prune(data, limited, lambda row: row[column] in values, needs_parent=True)
    copy = load(MODEL, script(data))
    for sql, found in zip(queries, restricted, strict=True):
        assert found == await rows(copy, sql), sql


def repeats_on_purpose(plan):
    """A price averaged over lines, a moving mean, and a step that is also the next one's base."""
    asked = any(isinstance(node, Moving) or (isinstance(node, Aggregate) and node.over) for node in walk(plan))
    return asked or (plan.compare and any(isinstance(group, ByTime) for group in plan.groups))


@both_engines
async def test_compiled_sql_passes_the_checks_that_it_skips(load):
    """Terms are checked last. That check cannot follow a figure through a union, so the next test covers it."""
    random, passed = Random(7), 0
    runner = load(MODEL, script(make_data(random)))
    for plan in (Planner(random).plan() for _ in range(24)):
        try:
            sql = (await runner.compile(plan, CALENDAR)).sql
            assert await rows(runner, await guarded(runner, sql)) == await rows(runner, sql)
            passed += 1
        except PlanError:
            continue
        except BadSql as refusal:
            excused = {"sql.term", "sql.balance", *(["sql.fan_out"] if repeats_on_purpose(plan) else [])}
            assert refusal.unsure.reason.key in excused, sql
    assert passed > 6


async def test_each_compiled_metric_is_its_definition(load):
    runner = load(MODEL, script(make_data(Random(0))))
    metrics = [name for name, metric in MODEL.metrics.items() if metric.table in ("lines", "orders", "customers")]
    for metric, groups in product(metrics, [(), (By(field="regions"),)]):
        sql = (await runner.compile(Plan(measures=(Named(metric=metric),), groups=groups), CALENDAR)).sql
        assert f'"{metric}"' in await guarded(runner, sql)
