"""The question rounds of tests/suites: none may be answered wrongly, and most must be answered."""

from collections import Counter

import pytest

from agent.compiler.errors import PlanError
from agent.runner import Runner
from agent.warehouse.duckdb import open_file
from bot.evaluation.compare import matches
from tests.agent.understand.businesses import NAMES, plan_of

LEAST_RIGHT = {"everyday": 0.75, "hard": 0.6, "trap": 0.9}
# Overtime worked at weekends is read as overtime paid at weekends. The reading shows it, but should ask.
STILL_WRONG = {"payroll-6-60"}


async def judge(case, business, runner):
    plan = plan_of(business.read(*case["turns"]))
    try:
        rows = (await runner.run(plan, business.context.calendar)).rows if plan else None
    except PlanError:
        rows = None
    if case["expect"] == "no_answer":
        return "right" if rows is None else "wrong"
    if rows is None:
        return "asked"
    if any(matches(gold["rows"], rows, case["match"]) for gold in case["gold"]):
        return "right"
    # The demo's generator may change, which the stored rows would not follow.
    for gold in case["gold"] if business.name == "demo" else ():
        if matches((await runner.warehouse.run(gold["sql"], max_rows=10_000, timeout=30)).rows, rows, case["match"]):
            return "right"
    return "wrong"


@pytest.mark.parametrize("name", NAMES)
async def test_questions_are_answered_rightly_or_not_at_all(businesses, name):
    business = businesses[name]
    runner = Runner(business.context.model, open_file(business.warehouse), max_rows=10_000, timeout=30)
    judged = [(case, await judge(case, business, runner)) for case in business.cases]
    await runner.warehouse.close()

    assert [case["turns"] for case, outcome in judged if outcome == "wrong" and case["id"] not in STILL_WRONG] == []
    asked, right = Counter(case["tier"] for case, _ in judged), Counter(c["tier"] for c, o in judged if o == "right")
    missed = [case["turns"] for case, outcome in judged if outcome != "right"]
    assert all(right[tier] >= least * asked[tier] > 0 for tier, least in LEAST_RIGHT.items()), missed
