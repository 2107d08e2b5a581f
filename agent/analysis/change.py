"""The change to be explained, and the like changes before it."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime

import numpy as np

from agent.analysis.queries import bare, covered_by, dates, edit, find_axis, moment, nothing_fits, number, run_whole
from agent.analysis.series import find_span
from agent.analysis.shape import has_own_period, is_total, weight_of
from agent.analysis.stats.contributions import Panel
from agent.analysis.stats.surprise import Array, divide
from agent.analysis.units import UNITS, days_in, length, unit_of
from agent.calendar import DAY, Calendar
from agent.phrase import Figure, say
from agent.plan import By, ByTime, Grain, Measure, Plan, Relative
from agent.refusal import Refusal
from agent.result import Column, Result
from agent.turn import Scope
from agent.warehouse.base import Cell

PAIRS = 24
Pair = tuple[datetime, datetime]


@dataclass(frozen=True)
class Change:
    plan: Plan  # one figure, a period and a comparison
    result: Result
    weight: Measure | None  # for a ratio
    splits: bool  # a sum or a ratio, unlike a median or a maximum
    grain: Grain
    earlier: list[Pair]  # the steps of the like changes, oldest first
    steps: Pair | None  # its own, if its periods are whole steps too
    settled: bool  # both periods are over, and the data covers them

    @property
    def column(self) -> Column:
        return self.result.columns[0]

    @property
    def after(self) -> float:
        return number(self.result.rows[0][0])

    @property
    def before(self) -> float:
        return number(self.result.rows[0][1])

    @property
    def size(self) -> float:
        return self.after - self.before

    def figure(self, value: float, *, signed: bool = False) -> Figure:
        return Figure(float(value), self.column.format or "decimal", signed)


async def settle_period(plan: Plan, scope: Scope) -> Plan:
    """A trend, or a question with no period, is about its latest whole step."""
    calendar, axis = scope.calendar, find_axis(plan)
    window = calendar.window(plan.period)
    if window.start and not (axis and length(window) > 1.5 * days_in(axis.grain)):
        return plan
    grain = axis.grain if axis and axis.grain != "hour" else "day" if axis else "month"
    span = await find_span(plan, scope)
    end = calendar.truncate(min(window.end or calendar.now, calendar.now), grain)
    if span.end and span.end <= calendar.shift(end, grain, -1):
        end = calendar.truncate(span.end, grain)
    latest = end == calendar.truncate(calendar.now, grain)
    return edit(
        plan,
        period=Relative(unit=grain, ago=1) if latest else dates(calendar.shift(end, grain, -1), end),
        compare=plan.compare if isinstance(plan.compare, str) else None,
        time=(axis and axis.field) or plan.time,
    )


async def measure_change(plan: Plan, scope: Scope) -> Change:
    if not plan.measures or has_own_period(plan.measures[0]):
        raise Refusal(say("analysis.needs_figure"))
    plan, calendar, model = await settle_period(plan, scope), scope.calendar, scope.view.model
    plan = edit(bare(plan), compare=plan.compare or "previous")
    result = await scope.run(plan)
    window, base, covered = result.window, result.base_window, covered_by(result)
    if not (window and window.start and window.end and base and base.start and base.end and not result.empty):
        raise nothing_fits(result)
    assert covered.start and covered.end
    if covered.end <= window.start or covered.start >= base.end:
        raise Refusal(say("analysis.no_data", period=window, base=base, first=covered.start, last=covered.end - DAY))
    if np.isnan([number(cell) for cell in result.rows[0][:2]]).any():
        raise Refusal(say("analysis.no_base", name=result.columns[0], period=window, base=base))

    unit = unit_of(window, calendar)
    grain = unit or next((each for each in UNITS if days_in(each) >= 0.7 * length(window)), "year")
    lag = round((window.start - base.start) / DAY / days_in(grain)) or 1
    earlier = _list_pairs(calendar.truncate(window.start, grain), grain, lag, covered.start, calendar)
    slack = 0.1 * length(window) * DAY  # a month whose last day had no business is still whole
    settled = (
        covered.start <= min(base.start, window.start) + slack and max(window.end, base.end) - slack <= covered.end
    )
    weight = weight_of(plan.measures[0], model)
    return Change(
        plan,
        result,
        weight,
        splits=bool(weight) or is_total(plan.measures[0], model),
        grain=grain,
        earlier=earlier,
        steps=(base.start, window.start) if unit and unit == unit_of(base, calendar) and 0 < lag <= 53 else None,
        settled=settled and not (window.running or base.running),
    )


def _list_pairs(start: datetime, grain: Grain, lag: int, first: datetime, calendar: Calendar) -> list[Pair]:
    """Days are taken a week apart, so that a Monday's change is judged by other Mondays'."""
    stride = 7 if grain == "day" else 1
    afters = (calendar.shift(start, grain, -stride * back) for back in range(PAIRS, 0, -1))
    pairs = ((calendar.shift(after, grain, -lag), after) for after in afters)
    return [pair for pair in pairs if first <= min(pair) and max(pair) < start]


async def fetch_panel(change: Change, plan: Plan, group: By | None, scope: Scope) -> tuple[list[Cell], Panel]:
    """The segments of a group, or the whole as one segment, in every pair. One query if the periods are whole steps."""
    groups = (group,) if group else ()
    plan = edit(plan, measures=(*plan.measures, *filter(None, [change.weight])), groups=groups)
    # By segment and step: the figure times its weight, and the weight. Rows that share a name add up.
    sums: dict[Cell, dict[object, Array]] = defaultdict(lambda: defaultdict(lambda: np.zeros(2)))

    def add(name: Cell, step: object, value: Cell, weight: Cell) -> None:
        if isinstance(value, int | float) and isinstance(weight, int | float):
            sums[name if group else None][step] += (value * weight, weight) if change.weight else (value, 1)

    if steps := [step for pair in (*change.earlier, *filter(None, [change.steps])) for step in pair]:
        period = dates(min(steps), scope.calendar.shift(max(steps), change.grain, 1))
        history = await run_whole(
            edit(plan, groups=(*groups, ByTime(grain=change.grain)), period=period, compare=None), scope
        )
        at = len(groups)
        moments: dict[Cell, datetime] = {step: moment(step) for step in {row[at] for row in history.rows} if step}
        for row in history.rows:
            add(row[0], moments.get(row[at]), row[at + 1], row[-1])
    if not change.steps:
        for row in (await run_whole(plan, scope)).rows:
            add(row[0], "after", row[len(groups)], row[-4])
            add(row[0], "before", row[len(groups) + 1], row[-3])

    pairs = [*change.earlier, change.steps or ("before", "after")]
    cells = np.array([[[by_step[step] for step in pair] for pair in pairs] for by_step in sums.values()])
    cells = cells.reshape(len(sums), len(pairs), 2, 2)
    panel = Panel(divide(cells[..., 0], cells[..., 1]), cells[..., 1]) if change.weight else Panel(cells[..., 0])
    return list(sums), panel
