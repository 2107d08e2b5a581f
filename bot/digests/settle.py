"""From an order to a subscription that will run: defaults filled in, and doubts put to its owner."""

from datetime import time
from typing import NoReturn

from agent.analysis.queries import edit, find_axis
from agent.analysis.units import unit_of
from agent.compiler.errors import NoDate
from agent.intent import Option
from agent.phrase import say
from agent.plan import ByTime, Dates, Grain, Named, Plan, Relative, walk
from agent.refusal import Refusal
from agent.schedule import WORKDAYS, Cadence, Schedule
from agent.subscribing import Limit, Order, Timing, Trigger
from agent.turn import Scope
from bot.digests.describe import Content, format_of, plain
from bot.digests.subscription import Subscription

MAX_ITEMS = 8
USUAL_TIMINGS = (
    Timing(every="day"),
    Timing(every="week", weekdays=WORKDAYS),
    Timing(every="week"),
    Timing(every="month"),
)
_TREND_STEPS: dict[Grain, int] = {"hour": 24, "day": 30, "year": 5, "fiscal_year": 5}  # else 12


def ask_when(order: Order) -> NoReturn:
    def option(usual: Timing) -> Option:
        timing = order.timing.model_copy(update={"every": usual.every, "weekdays": usual.weekdays})
        return Option(
            say("plan", plan=timing.over(Schedule(every="day", times=(time(9),)))), order.but(timing=timing).command()
        )

    period = order.plans[0].period if order.plans else None
    unit = period.unit if isinstance(period, Relative) and period.ago else None
    raise Refusal(say("subscribe.when"), *map(option, sorted(USUAL_TIMINGS, key=lambda usual: usual.every != unit)))


async def apply(order: Order, it: Subscription, scope: Scope) -> Subscription:
    """The same steps make a new subscription from an empty one, and edit one that exists."""
    schedule, trigger = order.timing.over(it.schedule), order.trigger or it.trigger
    if order.trigger and it.plans and not it.trigger:
        raise Refusal(say("subscribe.how_edit"))
    _refuse_fixed_periods(order, schedule, scope)
    if trigger:
        plan, trigger = await _settle_alert(order, (it.plans or order.plans), trigger, schedule, scope)
        return it.but(plans=(plan,), schedule=schedule, trigger=trigger)

    undated = not order.all_time and all(plan.period is None for plan in order.plans)
    follows = undated and (it.follows_schedule or not it.plans)
    kept = [edit(plan, period=None) if follows else plan for plan in _without(it.plans, order.without)]
    # What is added with no period of its own takes that of the rest.
    shared = next((plan.period for plan in kept if not find_axis(plan)), None) if undated else None
    added = [plan if find_axis(plan) else edit(plan, period=plan.period or shared) for plan in order.plans]
    if follows:
        kept = [await _give_period(plan, schedule.span, scope) for plan in kept]
    if not order.all_time:
        added = [await _give_period(plan, schedule.span, scope) for plan in added]
    plans = _merge([*kept, *added])
    if not plans:
        raise Refusal(say("subscribe.nothing_left"))
    if sum(1 if plan.groups else len(plan.measures) for plan in plans) > MAX_ITEMS:
        raise Refusal(say("subscribe.too_many_items", limit=plain(MAX_ITEMS)))
    for plan in added:
        await scope.view.runner.compile(plan, scope.calendar)
    return it.but(plans=plans, schedule=schedule, follows_schedule=follows)


async def _give_period(plan: Plan, span: Cadence, scope: Scope) -> Plan:
    """With none named, a figure covers the last whole unit of its schedule. A balance or a list stays as it stands."""
    model, axis = scope.view.model, find_axis(plan)
    metrics = [model.metrics.get(node.metric) for node in walk(plan) if isinstance(node, Named)]
    balance = bool(metrics) and all(metric and metric.over_time for metric in metrics)
    dated = any(getattr(node, "period", None) for node in walk(plan))
    if dated or not plan.measures or (balance and not axis and not plan.compare):
        return plan
    period = Relative(unit="day") if span == "hour" else Relative(unit=span, ago=1)
    if axis:
        period = Relative(unit=axis.grain, ago=1, count=_TREND_STEPS.get(axis.grain, 12))
    try:
        await scope.view.runner.compile(edit(plan, period=period), scope.calendar)
    except NoDate:
        return plan
    return edit(plan, period=period)


def _refuse_fixed_periods(order: Order, schedule: Schedule, scope: Scope) -> None:
    """March 2024 would be the same in every run."""
    for plan in order.plans:
        if isinstance(plan.period, Dates) and plan.period.end:
            whole = scope.calendar.whole(plan.period)
            unit = unit_of(whole, scope.calendar) or ("day" if schedule.span == "hour" else schedule.span)
            moving = edit(plan, period=Relative(unit=unit, ago=int(not scope.calendar.window(plan.period).running)))
            moving = edit(moving, compare=plan.compare if isinstance(plan.compare, str | None) else "previous")
            instead = order.but(plans=tuple(moving if each is plan else each for each in order.plans))
            option = Option(say("plan", plan=Content(plan=moving)), instead.command())
            raise Refusal(say("subscribe.fixed_period", period=plan.period), option)


def _without(plans: tuple[Plan, ...], gone: Plan | None) -> list[Plan]:
    if gone is None:
        return list(plans)

    def strip(plan: Plan) -> Plan:
        if plan.groups != gone.groups or (gone.where and gone.where != plan.where):
            return plan
        return edit(plan, measures=tuple(measure for measure in plan.measures if measure not in gone.measures))

    stripped = [strip(plan) for plan in plans]
    left = [new for new, old in zip(stripped, plans, strict=True) if new.measures or (new is old and not old.measures)]
    if left == list(plans):
        raise Refusal(say("subscribe.not_in_it", plan=gone))
    return left


def _merge(plans: list[Plan]) -> tuple[Plan, ...]:
    """Figures with the same filters and period share a plan, so that a follow-up is about them all."""
    merged: dict[Plan, Plan] = {}
    for plan in plans:
        key = plan if plan.groups or plan.having else edit(plan, measures=())
        earlier = merged[key].measures if key in merged else ()
        merged[key] = edit(plan, measures=tuple(dict.fromkeys((*earlier, *plan.measures))))
    return tuple(merged.values())


async def _settle_alert(
    order: Order, plans: tuple[Plan, ...], trigger: Trigger, schedule: Schedule, scope: Scope
) -> tuple[Plan, Trigger]:
    plan, axis = plans[0], find_axis(plans[0])
    if axis:  # "daily revenue" is each day's
        groups = tuple(group for group in plan.groups if not isinstance(group, ByTime))
        plan = edit(plan, groups=groups, period=Relative(unit=axis.grain, ago=1), time=axis.field or plan.time)
    if len(plans) > 1 or len(plan.measures) != 1 or plan.having or (plan.groups and not isinstance(trigger, Limit)):
        raise Refusal(say("subscribe.one_figure"))
    moves = isinstance(trigger, Limit) and trigger.part != "value"
    plan = _compare_whole_periods(plan) if moves else edit(plan, compare=None)
    if order.plans and not order.all_time:
        plan = await _give_period(plan, "day" if schedule.span == "hour" else schedule.span, scope)
    await scope.view.runner.compile(plan, scope.calendar)
    if isinstance(trigger, Limit):
        trigger = _fit_limit(trigger, plan, scope)
        _refuse_unfinished(order, plan, trigger, schedule, scope)
    return plan, trigger


def _compare_whole_periods(plan: Plan) -> Plan:
    """ "Down 10% on last week" is each week against the one before, and "on last year" each day against its like."""
    base = plan.compare
    if (
        isinstance(base, Relative)
        and base == Relative(unit=base.unit, ago=1)
        and plan.period in (None, Relative(unit=base.unit))
    ):
        return (
            edit(plan, period=None, compare="year")
            if base.unit == "year"
            else edit(plan, period=base, compare="previous")
        )
    return edit(plan, compare=base or "previous")


def _fit_limit(limit: Limit, plan: Plan, scope: Scope) -> Limit:
    is_percent = format_of(plan, scope.view.model) == "percent"
    if limit.part == "value" and limit.percent and not is_percent:
        raise Refusal(say("subscribe.not_a_percentage", name=plan.measures[0]))
    if is_percent and not limit.percent and abs(limit.value) >= 1:  # a rate "above 5" is above 5%
        return limit.model_copy(update={"value": limit.value / 100, "percent": True})
    return limit


def _refuse_unfinished(order: Order, plan: Plan, limit: Limit, schedule: Schedule, scope: Scope) -> None:
    """A total that starts from nothing is "too low" early in every period."""
    period = plan.period
    if not (isinstance(period, Relative) and period.ago == 0 and "<" in limit.op and schedule.every == "hour"):
        return
    if format_of(plan, scope.view.model) != "percent":
        whole = edit(plan, period=Relative(unit=period.unit, ago=1, count=period.count))
        options = (
            [Option(say("plan", plan=Content(plan=whole)), order.but(plans=(whole,)).command())] if order.plans else []
        )
        raise Refusal(say("subscribe.unfinished"), *options)
