"""Nearby plans to offer in place of one that was refused. The caller keeps those that compile."""

from collections.abc import Iterator
from itertools import islice

from agent.compiler.errors import BadPeriod, BadShape, FanOut, NoDate, PlanError, TooLarge, Unreachable
from agent.compiler.fields import TEMPORAL
from agent.compiler.reach import base_tables, reach
from agent.compiler.resolve import rewrite
from agent.frozen import Frozen
from agent.plan import By, ByTime, Dates, Grain, Named, Plan, Relative
from agent.semantic.model import Model

_COARSER: dict[Grain, Grain] = {"hour": "day", "day": "month", "week": "month", "month": "year"}


def advise(error: PlanError, plan: Plan, model: Model) -> Iterator[Plan]:
    key = error.reason.key.removeprefix("compiler.")
    match error:
        case FanOut() | Unreachable():
            yield from islice(_with_other_metrics(plan, model), 2)
            yield from _with_one_measure(plan)
            yield from (_edit(plan, groups=_without(plan.groups, group), limit_per=()) for group in plan.groups)
        case NoDate():
            yield from _with_a_date(plan, model)
            timeless = tuple(group for group in plan.groups if isinstance(group, By))
            yield _edit(plan, period=None, compare=None, groups=timeless)
            yield from _with_one_measure(plan)
        case BadPeriod() if key == "reversed_period":
            yield rewrite(plan, _swap_ends)
        case BadPeriod() if key == "compare_needs_period":
            yield from (_edit(plan, period=Relative(unit=unit, ago=1)) for unit in ("month", "year"))
        case TooLarge() | BadPeriod() if key in ("too_many_steps", "no_hours"):
            yield rewrite(
                plan, lambda node: {"grain": _COARSER.get(node.grain, "year")} if isinstance(node, ByTime) else {}
            )
        case BadPeriod() if key == "only_by":
            finest = vars(error.reason.args["group"])["grain"]
            yield rewrite(plan, lambda node: {"grain": finest} if isinstance(node, ByTime) else {})
        case BadShape() if key == "needs_axis":
            yield _edit(plan, groups=(ByTime(grain="month"), *plan.groups))
    yield from error.alternatives


def _edit(plan: Plan, **changes: object) -> Plan:
    return plan.model_copy(update=changes)


def _without(items: tuple[Frozen, ...], item: Frozen) -> tuple[Frozen, ...]:
    return tuple(other for other in items if other != item)


def _with_one_measure(plan: Plan) -> Iterator[Plan]:
    if len(plan.measures) > 1:
        yield from (_edit(plan, measures=_without(plan.measures, measure)) for measure in plan.measures[:4])


def _with_other_metrics(plan: Plan, model: Model) -> Iterator[Plan]:
    """Metrics of which each row falls in one group."""
    fields = [group.field for group in plan.groups if group.field]
    if not fields or len(plan.measures) != 1:
        return
    for name, metric in model.metrics.items():
        other = Named(metric=name)
        tables = base_tables(model, other)
        if metric.status != "deprecated" and all(reach(model, t, field) == "one" for t in tables for field in fields):
            sort = tuple(s.model_copy(update={"by": other}) if s.by in plan.measures else s for s in plan.sort)
            yield _edit(plan, measures=(other,), having=(), sort=sort)


def _with_a_date(plan: Plan, model: Model) -> Iterator[Plan]:
    tables = [model.tables[name] for measure in plan.measures for name in base_tables(model, measure)]
    dates = (d.ref for table in tables if not table.time for d in table.dimensions.values() if d.type in TEMPORAL)
    return (_edit(plan, time=date) for date in islice(dates, 2))


def _swap_ends(node: Frozen) -> dict[str, object]:
    is_reversed = isinstance(node, Dates) and node.start and node.end and node.start > node.end
    return {"start": vars(node)["end"], "end": vars(node)["start"]} if is_reversed else {}
