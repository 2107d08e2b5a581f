"""How the check of a plan judges right ones and spoilt ones: python -m benchmarks.planner.checks SHARED_FOLDER

The right plans are those of the Northwind cases. Each is spoilt by single edits, of the kinds that models make.
"""

import argparse
import asyncio
import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from agent.intent import Query
from agent.plan import By, ByTime, Dates, InSegment, Logic, Match, Named, Plan, Sort
from agent.planner.check.check import find_faults
from agent.planner.question import Question
from agent.planner.shorthand import abbreviate, expand
from agent.understand import grammar
from agent.understand.context import Context
from agent.understand.draft import Unclear
from benchmarks.northwind_plans import PLANS
from benchmarks.planner.northwind import open_northwind, read_cases


def spoil(plan: Plan) -> Iterator[tuple[str, dict[str, object]]]:
    yield "other metric", {"measures": (Named(metric="late_shipments"),)}
    yield "extra filter", {"where": (*plan.where, Match(field="customers.country", values=("Norway",)))}
    yield "extra segment", {"where": (*plan.where, InSegment(segment="discounted"))}
    yield "other period", {"period": Dates(start="1997-02-01", end="1997-02-28")}
    yield "no period", {"period": None}
    yield "no comparison", {"compare": None}
    yield "no threshold", {"having": ()}
    yield "other limit", {"limit": 7}
    for group in (By(field="customers"), By(field="orders"), By(field="products"), ByTime(grain="month")):
        if group not in plan.groups:
            yield "extra group", {"groups": (*plan.groups, group)}
    if plan.groups:
        yield "no group", {"groups": plan.groups[1:]}
    if len(plan.measures) > 1:
        yield "one figure less", {"measures": plan.measures[:-1]}
    if plan.measures and (inner := getattr(plan.measures[0], "of", None) or getattr(plan.measures[0], "left", None)):
        yield "no calculation", {"measures": (inner,)}
    if plan.where:
        yield "no filter", {"where": plan.where[1:]}
        yield "filter negated", {"where": (Logic(kind="none", of=plan.where[:1]), *plan.where[1:])}
    if plan.limit:
        sort = plan.sort[0] if plan.sort else Sort(by=plan.measures[0])
        yield "order reversed", {"sort": (sort.model_copy(update={"descending": not sort.descending}),)}


def object_to(plan: Plan, text: str, context: Context) -> list[str]:
    """The plan makes the same trip through the shorthand as a model's."""
    question = Question.of(text, context)
    try:
        return find_faults(expand(json.loads(json.dumps(abbreviate(plan, {}))), question), question)
    except Unclear:
        return ["asks"]


async def measure(shared: Path) -> None:
    rejected, tried, missed = {}, Counter[str](), Counter[str]()
    cases = [case for case in read_cases(shared) if case["expect"] == "answer"]
    async with open_northwind(shared) as scope:
        for case in cases:
            context, (*earlier, text), plan = scope.context, case["turns"], PLANS[int(case["id"].removeprefix("nw-"))]
            for turn in earlier:
                intent = getattr(grammar.read(turn, context), "intent", None)
                context = replace(context, last=intent.plan if isinstance(intent, Query) else None)
            if faults := object_to(plan, text, context):
                rejected[case["id"]] = faults
                continue
            for kind, edit in spoil(plan):
                if (spoilt := plan.model_copy(update=edit)) != plan:
                    tried[kind] += 1
                    if not object_to(spoilt, text, context):
                        missed[kind] += 1
                        print(f"missed: {kind}: {text}")
    print(f"right plans rejected: {len(rejected)} of {len(cases)} {rejected}")
    print(f"spoilt plans caught: {tried.total() - missed.total()} of {tried.total()}; missed {dict(missed)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    asyncio.run(measure(parser.parse_args().shared))
