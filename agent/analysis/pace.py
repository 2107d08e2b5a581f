"""Pace to target, for a metric that has one."""

from dataclasses import replace
from datetime import datetime, timedelta
from math import isfinite

from agent.analysis.queries import dates, edit, number
from agent.answer import Answer
from agent.calendar import MONTHS
from agent.intent import Analyse, Option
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
    key = "level" if not actual.columns[0].additive else "met" if end >= close else way
    if key in ("ahead", "behind") and metric.better == "lower":
        key = "spent"
    return say(f"pace.{key}", when=Step(start, unit), **figures, **shares), goal


async def add_pace(answer: Answer, scope: Scope) -> Answer:
    """A figure beside its target, in a period that is running, asks whether the target will be met."""
    result = answer.result
    plan, window = (result.plan, result.window) if result and not result.empty else (None, None)
    if not (plan and window and window.running and window.end) or plan.groups or plan.compare:
        return answer
    match plan.measures, plan.period:
        case (Named() as figure, Named(metric=target)), Relative(unit=unit, ago=0, count=1) if (
            unit in MONTHS and scope.view.model.metrics[figure.metric].target == target
        ):
            alone = edit(plan, measures=(figure,))
            if pace := await state_pace(alone, window.end, scope):
                outlook = Option(say("pace.forecast"), Analyse(method="forecast", plan=alone))
                return replace(answer, says=(*answer.says, pace[0]), options=(outlook, *answer.options[:1]))
    return answer
