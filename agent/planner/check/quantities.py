"""The periods and numbers of the plan are those of the question."""

from collections.abc import Iterator
from contextlib import suppress

from agent.calendar import Calendar, Window
from agent.frozen import Frozen
from agent.plan import ByPart, ByTime, Dates, During, Match, Moving, OnPart, Order, Plan, Relative, Threshold, walk
from agent.planner.check.case import Case, Faults
from agent.understand.periods import AllTime
from agent.understand.sentence import Tag

DEFAULT_LIMITS = (1, 10)


def check_periods(case: Case) -> Faults:
    calendar, periods = case.question.context.calendar, case.question.periods
    said = {tag: calendar.window(period) for tag, period in periods.items()}
    for tag in periods:  # a change "from March to April" compares the two ends
        if (
            tag.when
            and tag.when.ends
            and (case.plan.compare, case.plan.period) == tag.when.ends
            and case.says("change")
        ):
            return
    fresh: list[Dates | Relative] = [*case.new(Dates), *case.new(Relative)]
    if any(calendar.window(period) not in said.values() for period in fresh):
        yield "invented period"
    used = [calendar.window(node) for node in walk(case.plan) if isinstance(node, Dates | Relative)]
    bases = [base.start for plan in case.every(Plan) for base in _list_bases(plan, calendar)]
    for tag in case.said("period"):
        if tag.when and isinstance(tag.when.meaning, AllTime):
            if case.plan.period and not periods and not tag.has("weak"):
                yield "invented period"
        elif tag not in said or not (said[tag] in used or said[tag].start in bases):
            yield "dropped period"
    plan = case.plan
    if plan.period and isinstance(plan.compare, Dates | Relative) and not case.question.last:
        start, base = calendar.window(plan.period).start, calendar.window(plan.compare).start
        if start and base and base >= start:
            yield "comparison reversed"


def check_dates(case: Case) -> Faults:
    """Another date than a figure's own is used only if it was named."""
    own = {case.model.metrics[name].time for name in _list_metrics(case)}
    nodes: list[During | ByTime | ByPart | OnPart] = [
        *case.new(During),
        *case.new(ByTime),
        *case.new(ByPart),
        *case.new(OnPart),
    ]
    kept = case.question.last.time if case.question.last else None
    for ref in filter(None, (case.plan.time, *(node.field for node in nodes))):
        if ref != kept and own != {ref} and not case.is_named(ref):
            yield "invented date"


def check_numbers(case: Case) -> Faults:
    tests = [test for node in walk(case.plan) for test in _list_tests(node)]
    said = [(op, "average" if tag.has("mean_bound") else number.value) for tag in case.tags for op, number in tag.tests]
    plain = [tag for tag in case.said("number") if tag.number]
    numbers = {tag.number.value for tag in plain if tag.number}
    if any(test not in tests for test in said):
        yield "dropped threshold"
    for node in case.new(Frozen):
        for op, value in _list_tests(node):
            bare = op in ("=", "!=") and (value in numbers or (value == 0 and case.says("none")))
            moved = (
                value == 0 and isinstance(node, Threshold) and node.part != "value" and case.says("rise fall growth")
            )
            against = isinstance(value, Frozen) and case.says("gt lt ge le than")
            if not ((op, value) in said or bare or moved or against):
                yield "invented threshold"

    limits = [plan.limit for plan in case.every(Plan) if plan.limit]
    windows = [moving.periods for moving in case.every(Moving)]
    if any(not _is_limit_said(limit, numbers, case) for limit in limits):
        yield "invented limit"
    if any(moving.periods not in numbers for moving in case.new(Moving)):
        yield "invented number"
    used = {*limits, *windows, *(value for _, value in tests)}
    if any(tag.number and tag.number.value not in used and not _is_idle(tag, case) for tag in plain):
        yield "dropped number"


def _list_bases(plan: Plan, calendar: Calendar) -> Iterator[Window]:
    with suppress(ValueError):
        if plan.period and plan.compare:
            yield calendar.compare(plan.period, plan.compare)[1]


def _list_metrics(case: Case) -> list[str]:
    names = (getattr(node, "metric", None) for node in case.every(Frozen))
    return [leaf.name for name in names if name for leaf in case.schema.leaves(name)]


def _list_tests(node: Frozen) -> list[tuple[Order, object]]:
    if not isinstance(node, Match):
        return [(node.op, node.value)] if isinstance(node, Threshold) else []
    if node.op == "between":
        return list(zip((">=", "<="), node.values, strict=False))
    if node.op in (">", ">=", "<", "<="):
        return [(node.op, value) for value in node.values]
    return [("=", value) for value in node.values if not isinstance(value, str | bool)]


def _is_limit_said(limit: int, numbers: set[float], case: Case) -> bool:
    if case.question.last and limit == case.question.last.limit:
        return True
    if limit in numbers:
        return case.says("top most sort first last only list which")
    singular = case.says("most one") or not case.says("plural")
    return case.says("top most") and limit in DEFAULT_LIMITS and (limit > 1 or singular)


def _is_idle(tag: Tag, case: Case) -> bool:
    """A word such as "one", or the number of the values that were listed."""
    listed = tag.number and tag.number.value == len(case.said("value")) > 1 and not case.says("top most")
    return tag.used or tag.has("weak") or bool(listed)
