"""Subscriptions in words.

Each part of a phrase is a plan's node or one of the values here. The audience check can tell what those reveal,
whereas it must take bare text and numbers for data.
"""

from datetime import datetime
from zoneinfo import ZoneInfo

from agent.frozen import Frozen
from agent.naming import in_brief
from agent.phrase import Figure, Phrase, say
from agent.plan import ByTime, Named, Period, Plan, Relative, Share
from agent.schedule import LAST, WORKDAYS, Schedule
from agent.semantic.model import Format, Model
from agent.subscribing import Trigger, Unusual
from bot.digests.subscription import Subscription
from bot.replies.reading import describe


class Plain(Frozen):
    """Text that holds nothing from the warehouse."""

    text: str


class Moment(Frozen):
    at: datetime
    timezone: str


class Content(Frozen):
    """A plan with its period as it is stored, "last week", and not as today's dates."""

    plan: Plan


class Watch(Frozen):
    plan: Plan
    trigger: Trigger


def plain(thing: object) -> Plain:
    return Plain(text=str(thing))


def name(it: Subscription) -> object:
    if it.declared:
        return say("subscribe.name_declared", title=plain(it.title))
    return say(f"subscribe.name_{it.kind}", number=plain(it.number))


def content(it: Subscription) -> object:
    if it.trigger:
        plan = it.plans[0]
        return say("subscribe.watching", test=Watch(plan=plan, trigger=it.trigger), period=_name_period(plan.period))
    return say("subscribe.items", items=[Content(plan=plan) for plan in it.plans])


def format_of(plan: Plan, model: Model) -> Format:
    measure = plan.measures[0]
    metric = model.metrics.get(measure.metric) if isinstance(measure, Named) else None
    return metric.format if metric else "percent" if isinstance(measure, Share) else "decimal"


def _name_period(period: Period | None) -> object:
    if not isinstance(period, Relative):
        return period or say("window.all")
    if period.years_ago or period.ago > 1 or (period.ago == 1 and period.to_date):
        return say("subscribe.period_moving", period=period)
    if period.count == 1:
        return say(f"subscribe.{'last' if period.ago else 'this'}.{period.unit}")
    return say("subscribe.period_recent", count=plain(period.count), unit=say(f"subscribe.units.{period.unit}"))


@describe.register
def _plain(it: Plain, model: Model) -> str:
    return it.text


@describe.register
def _moment(it: Moment, model: Model) -> Phrase:
    local = it.at.astimezone(ZoneInfo(it.timezone))
    return say(
        "subscribe.moment", weekday=say(f"weekday.{local.isoweekday()}"), day=local.date(), clock=f"{local:%H:%M}"
    )


@describe.register
def _content(it: Content, model: Model) -> object:
    plan, period = it.plan.model_copy(update={"period": None}), it.plan.period
    return say("subscribe.covering", plan=plan, period=_name_period(period)) if period or plan.measures else plan


@describe.register
def _watch(it: Watch, model: Model) -> Phrase:
    plan, trigger = it.plan, it.trigger
    scope = [
        *map(in_brief, plan.where),
        *(say("subscribe.any", group=by) for by in plan.groups if not isinstance(by, ByTime)),
    ]
    what = say(
        "subscribe.what_watched", name=plan.measures[0], scope=say("insight.scope", scope=scope) if scope else ""
    )
    if isinstance(trigger, Unusual):
        return say(f"subscribe.test.{trigger.way or 'unusual'}", what=what)
    if trigger.part == "value":
        return say(f"subscribe.test.{trigger.op}", what=what, value=Figure(trigger.value, format_of(plan, model)))
    size = Figure(abs(trigger.value), "percent" if trigger.part == "rate" else format_of(plan, model))
    base = say(f"subscribe.base.{plan.compare}") if isinstance(plan.compare, str) else plan.compare
    return say(f"subscribe.move.{trigger.op}", what=what, value=size, base=base)


@describe.register
def _schedule(it: Schedule, model: Model) -> Phrase:
    weekdays = [say(f"weekday.{day}") for day in it.weekdays]
    on: object = say("subscribe.workdays") if it.weekdays == WORKDAYS else say("read.list", items=weekdays)
    if it.every == "hour":
        hourly = say("subscribe.hourly" if it.hours == 1 else "subscribe.every_hours", count=it.hours)
        return say("subscribe.hourly_on", hourly=hourly, on=on) if weekdays else hourly
    if it.every in ("month", "quarter"):
        on = [_name_day(day, weekdays) for day in it.days]
    return say(f"subscribe.every.{it.every}", on=on, times=[f"{at:%H:%M}" for at in it.times])


def _name_day(day: int, weekdays: list[Phrase]) -> Phrase:
    if weekdays:
        return say("subscribe.nth_weekday", nth=say(f"subscribe.nth.{day}"), weekday=weekdays)
    return say("subscribe.last_day") if day == LAST else say("day.nth", n=day)
