from dataclasses import replace
from random import Random

import pytest

from agent.access.restrict import restrict
from agent.access.rights import Rights
from agent.compiler.errors import PlanError
from agent.plan import Moving, Running, Share, walk
from agent.semantic.model import Rule
from tests.agent.compiler.random_plans import Planner
from tests.agent.compiler.reference import Reference
from tests.agent.compiler.reference_rows import PARENTS, Refused
from tests.agent.compiler.shop import CALENDAR, MODEL, make_data, script

PLANS = 70


def seeded(quick):
    """Each seed is another database, on each engine in turn."""
    runs = [(("duckdb", "postgres")[seed % 2], seed) for seed in range(24)]
    runs[quick:] = [pytest.param(*run, marks=pytest.mark.heavy) for run in runs[quick:]]
    return pytest.mark.parametrize(("engine", "seed"), runs)


def rounded(row):
    return tuple(round(float(cell), 7) + 0.0 if isinstance(cell, int | float) else cell for cell in row)


def comparable(rows, plan):
    rows = [rounded(row) for row in rows]
    return rows if plan.limit and not plan.limit_per else sorted(rows, key=repr)


def has_total(column):
    is_figure = column.measure and column.part == "value"
    return is_figure and not any(isinstance(node, Share | Running | Moving) for node in walk(column.measure))


async def attempt(runner, plan):
    try:
        return await runner.run(plan, CALENDAR)
    except PlanError:
        return None


@seeded(quick=4)
async def test_a_plan_gives_what_plain_python_works_out(load, seed):
    random = Random(seed)
    data = make_data(random)
    runner, reference, answered = load(MODEL, script(data)), Reference(data), 0
    for plan in (Planner(random).plan() for _ in range(PLANS)):
        result, shown = await attempt(runner, plan), plan.model_dump_json(exclude_defaults=True)
        try:
            expected = reference.rows(plan)
        except Refused:
            assert result is None, shown
            continue
        assert result is not None, shown
        assert comparable(result.rows, plan) == comparable(expected, plan), shown
        answered += 1
        for index, column in enumerate(result.columns if result.rows and not plan.having else ()):
            if has_total(column):
                total = result.total and result.total[index]
                assert rounded([total]) == rounded([reference.total(plan, column.measure)]), shown
    assert answered > PLANS / 2


def prune(data, table, keeps, *, needs_parent):
    """Remove a table's forbidden rows, then the rows of other tables that depend on them."""
    removed = {row["id"] for row in data[table] if "id" in row and not keeps(row)}
    data[table] = [row for row in data[table] if keeps(row)]
    kept = {row.get("id") for row in data[table]} - {None}
    for child, parents in PARENTS.items():
        if column := parents.get(table):
            follows = (
                (lambda row, c=column: row[c] in kept)
                if needs_parent
                else (lambda row, c=column: row[c] not in removed)
            )
            prune(data, child, follows, needs_parent=needs_parent)


RESTRICTIONS = [
    (
        "regions",
        "name",
        ("ann", "bob", "cy"),
        "orders",
        "status <> 'void'",
        lambda row: row["status"] in ("open", "paid"),
    ),
    ("staff", "name", ("ann", "cy", "di"), "products", "price < 3", lambda row: row["price"] in (0, 1, 2)),
    ("products", "kind", ("a",), "staff", "name <> 'bob'", lambda row: row["name"] != "bob"),
]


@seeded(quick=3)
async def test_a_restricted_model_sees_a_database_without_the_forbidden_rows(load, seed):
    limited, column, values, ruled, where, keeps = RESTRICTIONS[seed % 3]
    rights = Rights(rows=frozenset({(f"{limited}.{column}", frozenset(values))}))
    model = restrict(replace(MODEL, rules=(Rule(name="rule", table=ruled, where=where, reason={}),)), rights)
    random = Random(seed)
    data = make_data(random)
    plans = [Planner(random).plan() for _ in range(20)] + [Planner(random).refined_plan() for _ in range(8)]

    async def outcomes(runner):
        results = [await attempt(runner, plan) for plan in plans]
        return [
            r and (comparable(r.rows, r.plan), rounded(r.total or ()), r.covered, r.notes, r.empty) for r in results
        ]

    restricted = await outcomes(load(model, script(data)))
    prune(data, ruled, keeps, needs_parent=False)
    prune(data, limited, lambda row: row[column] in values, needs_parent=True)
    for plan, ours, theirs in zip(plans, restricted, await outcomes(load(MODEL, script(data))), strict=True):
        assert ours == theirs, plan.model_dump_json(exclude_defaults=True)
    assert any(outcome and outcome[0] for outcome in restricted)
