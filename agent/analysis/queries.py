"""How an analysis gets its numbers: plans run under the asker's scope, a few at a time."""

import asyncio
from collections.abc import Awaitable, Iterable
from dataclasses import dataclass, field, fields
from datetime import datetime, timedelta
from typing import TypeVar

from agent.calendar import DAY, Window, midnight
from agent.compiler.errors import PlanError
from agent.naming import name_scope
from agent.phrase import Figure, Phrase, say
from agent.plan import By, ByTime, Dates, Match, Plan
from agent.refusal import Refusal
from agent.result import Result
from agent.turn import Scope
from agent.warehouse.base import Cell, WarehouseError
from charts.numbers import to_moment

T = TypeVar("T")

AT_ONCE = 4


@dataclass(frozen=True)
class _Recording(Scope):
    plans: list[Plan] = field(default_factory=list, kw_only=True)

    async def run(self, plan: Plan) -> Result:
        result = await super().run(plan)
        self.plans.append(plan)
        return result


def recording(scope: Scope) -> tuple[Scope, list[Plan]]:
    """The same scope, and a list that grows by each plan it runs: an answer's `sources`."""
    recorder = _Recording(**{each.name: getattr(scope, each.name) for each in fields(Scope)})
    return recorder, recorder.plans


async def run_whole(plan: Plan, scope: Scope) -> Result:
    result = await scope.run(plan)
    if result.truncated:
        raise Refusal(say("analysis.too_many", count=Figure(len(result.rows), "integer")))
    return result


async def attempt_all(jobs: Iterable[Awaitable[T]]) -> list[T | None]:
    """For work that an answer can stand without: None for each job that is refused or fails."""
    slots = asyncio.Semaphore(AT_ONCE)

    async def attempt(job: Awaitable[T]) -> T | None:
        async with slots:
            try:
                return await job
            except (Refusal, PlanError, WarehouseError):
                return None

    return await asyncio.gather(*map(attempt, jobs))


def edit(plan: Plan, **changes: object) -> Plan:
    return plan.model_copy(update=changes)


def bare(plan: Plan) -> Plan:
    """The first figure, with its filters and period."""
    return Plan(measures=plan.measures[:1], where=plan.where, period=plan.period, time=plan.time)


def only(group: By, name: Cell) -> Match:
    if name is None:
        return Match(field=group.field, op="is_null")
    return Match(field=group.field, values=(name if isinstance(name, int | float | str) else name.isoformat(),))


def find_axis(plan: Plan) -> ByTime | None:
    return next((group for group in plan.groups if isinstance(group, ByTime)), None)


def dates(start: datetime, end: datetime) -> Dates:
    """The days from `start` up to but not including `end`."""
    return Dates(start=start.date(), end=(end - timedelta(microseconds=1)).date())


def covered_by(result: Result) -> Window:
    if result.covered is None:
        raise nothing_fits(result)
    return Window(midnight(result.covered[0]), midnight(result.covered[1]) + DAY)


def nothing_fits(result: Result) -> Refusal:
    return Refusal(say("insight.nothing", scope=bracketed(name_scope(result))))


def bracketed(parts: list[object]) -> Phrase | str:
    return say("insight.scope", scope=parts) if parts else ""


def number(cell: Cell) -> float:
    return float(cell) if isinstance(cell, int | float) else float("nan")


def moment(cell: Cell) -> datetime:
    return to_moment(str(cell))
