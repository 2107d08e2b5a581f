"""Expand a measure into a figure: formulas are opened, and filters and periods are pushed down to the leaves."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from agent.calendar import Window
from agent.compiler.errors import BadShape, BadValue, NoDate
from agent.compiler.fields import TEMPORAL
from agent.compiler.figures import (
    Accumulated,
    Figure,
    Formula,
    Leaf,
    Outcome,
    Rows,
    Smoothed,
    Snapshot,
    Summary,
    Whole,
    combine,
    descend,
    find_axis,
    leaves,
)
from agent.compiler.job import Job
from agent.compiler.reach import fans_out, home_table
from agent.compiler.resolve import find, find_dimension, find_route
from agent.compiler.spans import check_timing
from agent.compiler.validate import validate
from agent.phrase import say
from agent.plan import (
    Across,
    Aggregate,
    Arithmetic,
    By,
    ByTime,
    During,
    Filter,
    Group,
    Logic,
    Measure,
    Moving,
    Named,
    Only,
    OnPart,
    Period,
    Plan,
    Ref,
    Running,
    Share,
    Target,
)
from agent.semantic.model import Metric
from agent.semantic.timing import Conversion, Timing


@dataclass(frozen=True)
class Scope:
    groups: tuple[Group, ...]
    filters: tuple[Filter, ...]
    period: Period | None
    time: Ref | None
    window_of: Callable[[Period | None], Window]
    timing: tuple[Timing, ...] = ()


def expand(job: Job, measure: Measure, scope: Scope) -> Figure:
    match measure:
        case Named():
            return _expand_metric(job, measure, scope)
        case Aggregate():
            return _expand_aggregate(job, measure, scope)
        case Only():
            narrowed = replace(scope, filters=scope.filters + measure.where, period=measure.period or scope.period)
            return expand(job, measure.of, narrowed)
        case Arithmetic():
            return combine(f"a {measure.op} b", expand(job, measure.left, scope), expand(job, measure.right, scope))
        case Share():
            return _expand_share(job, measure, scope)
        case Running():
            _need_axis(measure, scope)
            return _accumulate(job, expand(job, measure.of, scope), measure)
        case Moving():
            return _expand_moving(job, measure, scope)
        case Across():
            if measure.per in scope.groups:
                raise BadShape(say("compiler.per_is_grouped", group=measure.per))
            inner = replace(scope, groups=(*scope.groups, measure.per))
            return Summary(measure.fn, expand(job, measure.of, inner), measure.per)


def _expand_metric(job: Job, measure: Named, scope: Scope) -> Figure:
    metric = find(job.model.metrics, measure.metric)
    if metric.filters:
        validate(Plan(measures=(measure,), where=metric.filters), job.model, job.calendar)
    if metric.filters or metric.timing:
        scope = replace(scope, filters=scope.filters + metric.filters, timing=scope.timing + metric.timing)
    figure = _convert(job, metric, metric.conversion, scope) if metric.conversion else _open(job, metric, scope)
    for leaf in leaves(figure) if metric.timing or metric.grains else ():
        check_timing(job, metric, leaf.rows, scope.groups)
    return figure


def _open(job: Job, metric: Metric, scope: Scope) -> Figure:
    if metric.formula:
        inputs = tuple(_expand_metric(job, Named(metric=name), scope) for name in metric.inputs)
        return Formula(metric.formula, metric.inputs, inputs)
    rows = _select_rows(job, metric.table or "", metric.time, scope, metric)
    if metric.over_time and metric.time:
        rows = replace(rows, snapshot=Snapshot(metric.over_time, metric.time, metric.where, metric.over_time_per))
    return Leaf(rows, metric.sql or "", metric.where, Named(metric=metric.name))


def _convert(job: Job, metric: Metric, conversion: Conversion, scope: Scope) -> Leaf:
    measure, unfiltered = Named(metric=metric.name), Scope((), (), None, None, job.calendar.window)
    base = _expand_metric(job, Named(metric=metric.inputs[0]), scope)
    result = _expand_metric(job, Named(metric=conversion.result), unfiltered)
    if not isinstance(base, Leaf) or not isinstance(result, Leaf):
        raise BadShape(say("compiler.cannot_nest", measure=measure))
    if not (base.rows.time and result.rows.time):
        raise NoDate(say("compiler.no_date", subject=metric))
    rows = replace(base.rows, outcome=Outcome(conversion, result.rows, result.where))
    return Leaf(rows, result.what, base.where, measure)


def _expand_aggregate(job: Job, measure: Aggregate, scope: Scope) -> Leaf:
    table = job.model.tables[measure.over or home_table(measure.field)]
    time, what = table.time, measure
    if measure.fn != "count" or Target.of(measure.field).dimension:
        dimension = find_dimension(job.model, measure.field)
        if measure.fn in ("sum", "avg") and dimension.type != "number":
            raise BadValue(say("compiler.not_summable", field=dimension))
        if measure.fn != "count" and dimension.type == "boolean":
            raise BadValue(say("compiler.not_summable", field=dimension))
        if dimension.type in TEMPORAL:
            time = time or measure.field
    rows = _select_rows(job, table.name, time, scope, table)
    return Leaf(rows, "count(*)" if what.fn == "count" and what.field == table.name else what, None, measure)


def _select_rows(job: Job, table: str, own_time: Ref | None, scope: Scope, subject: object) -> Rows:
    find(job.model.tables, table)
    time, window = scope.time or own_time, scope.window_of(scope.period)
    dated = [group.field or time for group in scope.groups if not isinstance(group, By)]
    if time is None and (scope.period or scope.timing or None in dated or _needs_own_date(scope.filters)):
        raise NoDate(say("compiler.no_date", subject=subject))
    return Rows(table, time, window, scope.filters, tuple(dict.fromkeys(filter(None, dated))), timing=scope.timing)


def _needs_own_date(filters: tuple[Filter, ...]) -> bool:
    return any(
        _needs_own_date(each.of) if isinstance(each, Logic) else isinstance(each, During | OnPart) and not each.field
        for each in filters
    )


def _expand_share(job: Job, share: Share, scope: Scope) -> Figure:
    figure = expand(job, share.of, scope)
    if any(isinstance(part, Whole) for part in descend(figure)):
        raise BadShape(say("compiler.cannot_nest", measure=share))
    if share.part:
        return combine("a / b", expand(job, Only(of=share.of, where=share.part), scope), figure)
    return combine("a / b", figure, Whole(figure, share.within))


def _need_axis(measure: Measure, scope: Scope) -> ByTime:
    if (axis := find_axis(scope.groups)) is None:
        raise BadShape(say("compiler.needs_axis", measure=measure))
    return axis


def _accumulate(job: Job, figure: Figure, running: Running) -> Figure:
    """A running ratio is the ratio of running totals, and a running count of values counts each value once."""
    if isinstance(figure, Formula):
        return replace(figure, inputs=tuple(_accumulate(job, part, running) for part in figure.inputs))
    if not isinstance(figure, Leaf) or figure.rows.cumulative or any(step.kind != "ago" for step in figure.rows.timing):
        raise BadShape(say("compiler.cannot_nest", measure=running))
    rows = figure.rows
    if rows.snapshot:
        raise BadShape(say("compiler.running_balance", measure=running.of))
    if figure.traits.additive and not any(fans_out(find_route(job, rows.table, date)) for date in rows.dated):
        return Accumulated(figure)
    if rows.timing or rows.outcome:
        raise BadShape(say("compiler.cannot_nest", measure=running))
    return replace(figure, rows=replace(rows, cumulative=True))


def _expand_moving(job: Job, moving: Moving, scope: Scope) -> Smoothed:
    grain, calendar = _need_axis(moving, scope).grain, job.calendar
    shown = expand(job, moving.of, scope)
    if any(isinstance(part, Accumulated | Smoothed) for part in descend(shown)) or any(
        leaf.rows.cumulative for leaf in leaves(shown)
    ):
        raise BadShape(say("compiler.cannot_nest", measure=moving))

    def reach_back(period: Period | None) -> Window:
        window = scope.window_of(period)
        start = window.start and calendar.shift(calendar.truncate(window.start, grain), grain, 1 - moving.periods)
        return replace(window, start=start)

    starts = [leaf.rows.window.start for leaf in leaves(shown)]
    start = None if None in starts else calendar.truncate(min(filter(None, starts)), grain)
    return Smoothed(expand(job, moving.of, replace(scope, window_of=reach_back)), moving.periods, start)
