"""Refuse a plan that is too large, names what the model lacks, or has parts that cannot go together."""

import math
from collections.abc import Iterator

from agent.calendar import Calendar
from agent.compiler.columns import is_numeric
from agent.compiler.errors import BadPeriod, BadShape, BadValue, FuturePeriod, TooLarge, UnknownName
from agent.compiler.resolve import find
from agent.compiler.values import YEARS
from agent.frozen import Frozen
from agent.phrase import say
from agent.plan import (
    Across,
    Aggregate,
    Arithmetic,
    Dates,
    Has,
    InSegment,
    Match,
    Measure,
    Moving,
    Named,
    Occurrence,
    OnPart,
    Plan,
    Ref,
    Running,
    Share,
    Target,
    Threshold,
    walk,
)
from agent.semantic.model import Model

MAX_DEPTH = 12
MAX_PARTS = 500
MAX_VALUES = 10_000
MAX_TEXT = 2_000
MAX_GROUPS = 30
MAX_NAMED_JOINS = 8
MAX_LIMIT = 10**9

_PART_VALUES = {"hour": (0, 23), "weekday": (1, 7), "day": (1, 31), "month": (1, 12), "quarter": (1, 4)}


def validate(plan: Plan, model: Model, calendar: Calendar) -> None:
    nodes = _list_nodes(plan)
    if sum(len(node.values) for node in nodes if isinstance(node, Match | OnPart)) > MAX_VALUES:
        raise TooLarge(say("compiler.too_many_values", limit=MAX_VALUES))
    for node in nodes:
        _check_names(node, model)
    for node in nodes:
        _check_values(node)
        if isinstance(node, Plan):
            _check_shape(node)
        elif isinstance(node, Dates):
            _check_dates(node, calendar)
        for measure in _numeric_operands(node):
            if not is_numeric(model, measure):
                raise BadValue(say("compiler.not_numeric", measure=measure))


def has_names_of(plan: Plan, model: Model) -> bool:
    """For a plan that was kept from another version of the model, or from another reader's view of it."""
    try:
        for node in walk(plan):
            _check_names(node, model)
    except UnknownName:
        return False
    return True


def _list_nodes(plan: Plan) -> list[Frozen]:
    """Level by level, so that the limits are met before anything recurses."""
    nodes: list[Frozen] = []
    level: list[Frozen] = [plan]
    for _ in range(MAX_DEPTH):
        nodes += level
        fields = (value for node in level for value in vars(node).values() if value)
        items = (item for value in fields for item in (value if type(value) is tuple else (value,)))
        level = [item for item in items if type(item) is not str and isinstance(item, Frozen)]
        if len(nodes) + len(level) > MAX_PARTS:
            break
        if not level:
            return nodes
    raise TooLarge(say("compiler.too_complex"))


def _check_names(node: Frozen, model: Model) -> None:
    fields = vars(node)
    for name in ("field", "subject", "per", "time"):
        if isinstance(ref := fields.get(name), str):
            _check_ref(ref, model)
    match node:
        case Named():
            find(model.metrics, node.metric)
        case InSegment():
            _check_ref("@".join([find(model.segments, node.segment).table, *node.via]), model)
        case Has() | Occurrence():
            find(model.tables, node.table)
        case Aggregate() if node.over is not None:
            find(model.tables, node.over)


def _check_ref(ref: Ref, model: Model) -> None:
    target = Target.of(ref)
    table = find(model.tables, target.table)
    if "." in ref.partition("@")[0]:
        find(table.dimensions, target.dimension or "")
    if len(target.via) > MAX_NAMED_JOINS:
        raise TooLarge(say("compiler.too_complex"))
    for join in target.via:
        owner, _, name = join.partition(".")
        find(find(model.tables, owner).joins, name)


def _check_values(node: Frozen) -> None:
    match node:
        case Match() if not all(map(_is_storable, node.values)):
            raise BadValue(say("compiler.bad_text", limit=MAX_TEXT))
        case OnPart():
            low, high = _PART_VALUES[node.part]
            if not node.values or not all(low <= value <= high for value in node.values):
                raise BadValue(say("compiler.bad_part", low=low, high=high))
        case Threshold() if isinstance(node.value, float) and not math.isfinite(node.value):
            raise BadValue(say("compiler.bad_threshold"))


def _is_storable(value: object) -> bool:
    if not isinstance(value, str):
        return not isinstance(value, int) or value.bit_length() < 128
    return len(value) <= MAX_TEXT and not any(char == "\0" or "\ud800" <= char <= "\udfff" for char in value)


def _check_shape(plan: Plan) -> None:
    if not plan.measures and not plan.groups:
        raise BadShape(say("compiler.nothing_asked"))
    if len(plan.groups) > MAX_GROUPS or (plan.limit or 0) > MAX_LIMIT:
        raise TooLarge(say("compiler.too_complex"))
    if plan.compare and not (plan.measures or plan.having or plan.sort):
        raise BadShape(say("compiler.nothing_asked"))
    for group in plan.limit_per:
        if group not in plan.groups:
            raise BadShape(say("compiler.not_grouped", group=group))


def _check_dates(dates: Dates, calendar: Calendar) -> None:
    if any(day and day.year < YEARS.start for day in (dates.start, dates.end)):
        raise BadPeriod(say("compiler.off_calendar"))
    if dates.start and dates.end and dates.start > dates.end:
        raise BadPeriod(say("compiler.reversed_period", start=dates.start, end=dates.end))
    if dates.start and dates.start > calendar.today:
        raise FuturePeriod(say("compiler.future_period", start=dates.start, today=calendar.today))


def _numeric_operands(node: Frozen) -> Iterator[Measure]:
    match node:
        case Arithmetic():
            yield from (node.left, node.right)
        case Share() | Running() | Moving() | Across(fn="avg"):
            yield node.of
        case Threshold():
            yield node.of
            if isinstance(node.value, Frozen):
                yield node.value
        case Plan() if node.compare:
            yield from node.measures
