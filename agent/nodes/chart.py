"""Chooses the picture. It is drawn later, on its way out, so that no text waits for it."""

import asyncio
from dataclasses import replace
from datetime import timedelta
from typing import get_args

from agent.charting import to_chart_table
from agent.compiler.errors import PlanError
from agent.insights import find_counted
from agent.nodes.query import asked
from agent.phrase import say
from agent.plan import ByTime, Dates, Grain, Named, Plan
from agent.refusal import Refusal
from agent.result import Result
from agent.state import State, Work
from agent.turn import Scope
from agent.warehouse.base import WarehouseError
from charts.choose import offer
from charts.spec import ChartKind, ChartSpec

MIN_COVERED = 0.98  # of a period, for it to be compared unasked
MANY_ROWS = 500  # past this, other people's turns would wait
SPARKLINE_STEPS = 12
SPARKLINE_GRAINS: tuple[Grain, ...] = ("day", "week", "month", "quarter", "year")


async def chart(state: State, work: Work) -> State:
    draft, scope, query = state["draft"], state["scope"], asked(state)
    result = draft.result
    if result is None or result.empty or query.show != "answer":
        return {}
    change, history = await _background(result, scope)
    wanted = next((kind for kind in get_args(ChartKind) if kind == query.chart), None)

    def pick() -> tuple[ChartSpec | None, tuple[ChartKind, ...]]:
        return offer(to_chart_table(change or result, scope, history), wanted)

    spec, others = await asyncio.to_thread(pick) if len(result.rows) > MANY_ROWS else pick()
    notes = (
        (*draft.notes, say("reply.other_chart")) if query.chart and not (spec and spec.kind == wanted) else draft.notes
    )
    return {
        "draft": replace(
            draft, chart=spec, other_charts=others if query.plan.groups else (), change=change, notes=notes
        )
    }


async def _background(result: Result, scope: Scope) -> tuple[Result | None, Result | None]:
    """A lone figure means little: fetch its change on the period before, and the steps that led up to it."""
    plan, window = result.plan, result.window
    if not (plan and plan.period and window and window.start and window.end):
        return None, None
    if plan.groups or plan.having or len(plan.measures) != 1 or not isinstance(plan.measures[0], Named):
        return None, None
    first_counted, last_counted = find_counted(result)
    short = last_counted - first_counted < (window.end - window.start) * MIN_COVERED
    if short and any(note.key == "compiler.period_partly_covered" for note in result.notes):
        return None, None  # the days with no data would read as a fall
    calendar, start, end = scope.calendar, window.start, scope.calendar.whole(plan.period).end
    grain = next(
        (g for g in SPARKLINE_GRAINS if calendar.truncate(start, g) == start and calendar.shift(start, g, 1) == end),
        None,
    )
    trend = None
    if grain and not window.running:
        first = calendar.shift(start, grain, 1 - SPARKLINE_STEPS).date()
        days = Dates(
            start=max(first, result.covered[0] if result.covered else first),
            end=(window.end - timedelta(days=1)).date(),
        )
        trend = plan.model_copy(update={"period": days, "groups": (ByTime(grain=grain),), "compare": None})
    against = "year" if grain == "year" else "previous"
    versus = None if plan.compare else plan.model_copy(update={"compare": against})
    change, history = await asyncio.gather(_try(versus, scope), _try(trend, scope))
    comparable = change and change.notes == result.notes and change.rows[0][1]  # a new note means a part-covered base
    return change if comparable else None, history


async def _try(plan: Plan | None, scope: Scope) -> Result | None:
    try:
        return await scope.run(plan) if plan else None
    except (Refusal, PlanError, WarehouseError):
        return None  # the figure that was asked for stands without it
