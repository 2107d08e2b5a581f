"""Pace to target, for a metric that has one."""

from dataclasses import replace
from datetime import datetime, timedelta
from math import isfinite

from agent.analysis.queries import dates, edit, number
from agent.calendar import MONTHS
from agent.phrase import Figure, Phrase, Step, say
from agent.plan import Named, Plan, Relative
from agent.result import Result
from agent.turn import Scope


def ending_at(scope: Scope, end: datetime) -> Scope:
    """The same scope, with the last moment before `end` as its now."""
    calendar = replace(scope.calendar, now=end - timedelta(seconds=1))
    return replace(scope, context=replace(scope.context, calendar=calendar))


async def state_pace(plan: Plan, end: datetime, scope: Scope) -> tuple[Phrase, Result] | None:
    """Up to `end`, against the target of the whole month, quarter or year. A day or a week is judged by its month."""
    measure, calendar = plan.measures[0], scope.calendar
    metric = scope.view.model.metrics.get(measure.metric) if isinstance(measure, Named) else None
    if not (metric and metric.target):
        return None
    unit = plan.period.unit if isinstance(plan.period, Relative) and plan.period.unit in MONTHS else "month"
    start = calendar.truncate(end - timedelta(seconds=1), unit)
    close = calendar.shift(start, unit, 1)
    plan = edit(plan, compare=None)
    actual = await scope.run(edit(plan, period=dates(start, end)))
    # A period ends with today, which would leave out the targets of days to come.
    goal = await ending_at(scope, close).run(
        edit(plan, measures=(Named(metric=metric.target),), period=dates(start, close))
    )
    value, target, gone = number(actual.rows[0][0]), number(goal.rows[0][0]), (end - start) / (close - start)
    if not (target > 0 and isfinite(value)):
        return None
    figures = {"value": Figure(value, metric.format), "target": Figure(target, metric.format)}
    shares = {"share": Figure(value / target, "percent"), "gone": Figure(gone, "percent")}
    way = "ahead" if value / target > 1.02 * gone else "behind" if value / target < 0.98 * gone else "on"
    key = "target_level" if not actual.columns[0].additive else "target_met" if end >= close else f"target_{way}"
    if key in ("target_ahead", "target_behind") and metric.better == "lower":
        key = "target_spent"
    return say(f"digest.{key}", when=Step(start, unit), **figures, **shares), goal
