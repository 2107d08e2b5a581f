"""One figure over whole steps of time."""

from dataclasses import dataclass
from datetime import datetime

import numpy as np

from agent.analysis.queries import bare, covered_by, dates, edit, moment, nothing_fits, number
from agent.analysis.stats.surprise import Array
from agent.calendar import DAY, MONTHS, Window
from agent.phrase import Figure, say
from agent.plan import ByTime, Grain, Plan
from agent.refusal import Refusal
from agent.result import Column, Result
from agent.turn import Scope

HISTORY: dict[Grain, int] = {"hour": 24 * 28, "day": 500, "week": 170, "month": 72}  # steps; 32 of a longer unit


@dataclass(frozen=True)
class Series:
    grain: Grain
    starts: list[datetime]
    values: Array  # NaN for a blank
    result: Result

    @property
    def column(self) -> Column:
        return self.result.columns[1]

    @property
    def year(self) -> int:
        return {"hour": 364 * 24, "day": 364, "week": 52}.get(self.grain) or 12 // MONTHS[self.grain]

    @property
    def season(self) -> int:
        return {"hour": 24, "day": 7}.get(self.grain, self.year)

    def figure(self, value: float) -> Figure:
        value = round(value) if self.column.format == "integer" and abs(value) >= 10 else value
        return Figure(float(value), self.column.format or "decimal")


async def find_span(plan: Plan, scope: Scope) -> Window:
    """From the first day with data to the last, and no later than now."""
    compiled = await scope.view.runner.compile(
        edit(bare(plan), period=None, groups=(ByTime(grain="year"),)), scope.calendar
    )
    covered = covered_by(Result(plan, compiled.sql, compiled.columns, [], covered=compiled.covered))
    return Window(covered.start, min(covered.end or scope.calendar.now, scope.calendar.now))


async def fetch_series(plan: Plan, grain: Grain, scope: Scope, until: datetime | None = None, extra: int = 0) -> Series:
    """A step that is still running, or that the data covers only in part, would read as a fall. It is left out."""
    calendar, span = scope.calendar, await find_span(plan, scope)
    assert span.start and span.end
    end = calendar.truncate(min(span.end, until or span.end), grain)
    start = calendar.shift(end, grain, -HISTORY.get(grain, 32) - extra)
    axis = next((group for group in plan.groups if isinstance(group, ByTime)), ByTime(grain=grain))
    result = await scope.run(
        edit(
            bare(plan),
            time=axis.field or plan.time,
            groups=(ByTime(grain=grain),),
            period=dates(min(max(start, span.start), end - DAY), end),
        )
    )
    if result.columns[1].format is None:
        raise Refusal(say("analysis.needs_figure"))
    if result.empty and end > span.start:
        raise nothing_fits(result)
    steps = {moment(row[0]): number(row[1]) for row in result.rows if row[0]}
    born = min((at for at, value in steps.items() if value and np.isfinite(value)), default=end)
    starts = sorted(at for at in steps if max(born, span.start) <= at < end)
    return Series(grain, starts, np.array([steps[at] for at in starts]), result)
