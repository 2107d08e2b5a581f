"""Aggregate one table's rows by the groups. Fact tables meet only afterwards, so no sum is ever multiplied."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from agent.calendar import Window
from agent.compiler import sql
from agent.compiler.axis import calendar_groups, define_steps
from agent.compiler.conversions import scan_outcome
from agent.compiler.errors import BadShape, FanOut
from agent.compiler.fields import Field, read_group
from agent.compiler.figures import Leaf, Rows, Snapshot, find_axis, is_zero_when_empty
from agent.compiler.filters import Bound, bind, bind_window, need_date, write_all
from agent.compiler.frame import Frame
from agent.compiler.job import Job
from agent.compiler.reach import Route, fans_out
from agent.compiler.resolve import find_route
from agent.compiler.sharing import choose_scan, list_further
from agent.compiler.source import Source
from agent.compiler.spans import follows_date, join_spans, list_axis, own_filters
from agent.compiler.translate import identity
from agent.phrase import say
from agent.plan import Aggregate, By, During, Filter, Group, Logic, Match, OnPart, Ref, Target

_FURTHER = "_further_"  # stands for a condition in an aggregate, which is translated only once


def scan_all(job: Job, leaves: Sequence[Leaf], groups: tuple[Group, ...], axis: Sequence[Rows]) -> list[Frame]:
    """`axis` holds the rows whose dates make up the time axis."""
    together = defaultdict(list)
    for leaf in leaves:
        rows = choose_scan(job, leaf, leaves)
        # A leaf that needs a scan of its own: its condition cannot move inside it, or its joins repeat rows.
        apart = (not leaf.traits.plain and leaf.where) or (fans_out(_field_route(job, leaf)) and leaf.what)
        together[rows, leaf if leaf.rows.outcome else apart].append(leaf)
    return [_scan(job, rows, shared, groups, axis) for (rows, _), shared in together.items()]


def group_route(job: Job, rows: Rows, group: Group) -> tuple[Route, Ref]:
    ref = need_date(job, rows.table, group.field or rows.time)
    return find_route(job, rows.table, ref), ref


def overlapping(job: Job, rows: Rows, groups: Iterable[Group]) -> list[Group]:
    """The groups in several of which one row may fall."""
    return [group for group in groups if fans_out(group_route(job, rows, group)[0])]


def bind_rows(job: Job, rows: Rows) -> list[Bound]:
    windows = dict.fromkeys(rows.dated, Window())
    if rows.timing:  # its spans stand in for every condition on its own date
        rows = replace(rows, window=Window(), filters=tuple(f for f in rows.filters if f not in own_filters(rows)))
    if rows.time and (rows.window.start or rows.window.end):
        windows[rows.time] = rows.window
    tests = [bind_window(job, rows.table, date, window) for date, window in windows.items()]
    return [*tests, *bind(job, rows.table, rows.time, rows.filters)]


def _scan(job: Job, rows: Rows, leaves: list[Leaf], groups: tuple[Group, ...], axis: Sequence[Rows]) -> Frame:
    source = Source(job.schema, rows.table)
    keys, conditions = _read_groups(job, source, rows, groups)
    repeats = overlapping(job, rows, groups)
    wheres = list(dict.fromkeys(leaf.where for leaf in leaves))
    aggregated = [] if rows.outcome else leaves
    values = {leaf: _aggregate(job, source, leaf, rows, repeats, inside=len(wheres) > 1) for leaf in aggregated}
    conditions += write_all(source, bind_rows(job, rows))
    if None not in wheres:
        conditions.append(sql.any_of([source.read((), where) for where in wheres if where]))
    if rows.outcome:
        if repeats:
            raise FanOut(say("compiler.fan_out", measure=leaves[0].measure, group=repeats[0]))
        return scan_outcome(job, source, leaves[0], rows.outcome, keys, conditions)
    if rows.snapshot:
        conditions.append(_on_snapshot(job, source, rows, rows.snapshot, groups))
    if rows.cumulative:
        keys |= _reach_forward(job, source, keys, axis)
    grouping = sql.clause("GROUP BY", (column for columns in keys.values() for column in columns))
    return Frame(source.body(conditions) + grouping, keys, dict(values.items()), "COUNT(*)")


def _read_groups(
    job: Job, source: Source, rows: Rows, groups: Sequence[Group]
) -> tuple[dict[Group, list[str]], list[str]]:
    """Each group's columns, and the conditions that those rest on."""
    spanned, conditions = join_spans(job, source, rows, groups) if rows.timing else ({}, [])
    keys = {group: spanned.get(group) or read_group(source, *group_route(job, rows, group), group) for group in groups}
    return keys, conditions


def _field_route(job: Job, leaf: Leaf) -> Route:
    return () if isinstance(leaf.what, str) else find_route(job, leaf.rows.table, leaf.what.field)


def _aggregate(job: Job, source: Source, leaf: Leaf, scanned: Rows, repeats: list[Group], *, inside: bool) -> str:
    route = _field_route(job, leaf)
    if not leaf.traits.repeatable and (repeats or fans_out(route)):
        across = repeats[0] if repeats else By(field=route[-1].end)
        raise FanOut(say("compiler.fan_out", measure=leaf.measure, group=across))
    if isinstance(leaf.what, str):
        where, further = leaf.where if inside else None, list_further(job, leaf.rows, scanned)
        if further:
            where = f"({where}\n) and {_FURTHER}" if where else _FURTHER
        text = job.schema.aggregate(source.table, leaf.what, where, bool(repeats)).on(source.alias(()))
        if further:
            text = text.replace(source.read((), _FURTHER), sql.all_of(write_all(source, further)))
    else:
        text = _aggregate_field(source, route, leaf.what)
    return f"COALESCE({text}, 0)" if is_zero_when_empty(leaf) and not text.startswith("COUNT(") else text


def _aggregate_field(source: Source, route: Route, aggregate: Aggregate) -> str:
    target = Target.of(aggregate.field)
    key = source.schema.tables[target.table].key
    if aggregate.fn == "count" and key and not target.dimension:
        return f"COUNT(DISTINCT {source.read(route, identity(key))})"
    value = Field.read(source, route, aggregate.field).shown
    return f"COUNT(DISTINCT {value})" if aggregate.fn == "count" else f"{aggregate.fn.upper()}({value})"


def _on_snapshot(job: Job, source: Source, rows: Rows, snapshot: Snapshot, groups: tuple[Group, ...]) -> str:
    """One date for all groups of a step, whatever else is filtered, so that the groups add up to the total."""
    route = find_route(job, rows.table, snapshot.date)
    timing = tuple(each for each in rows.filters if _is_timing(job, rows, each, snapshot.date))
    candidates = Rows(rows.table, snapshot.date, Window(), timing, ())
    if rows.time == snapshot.date:
        candidates = replace(candidates, window=rows.window, timing=rows.timing)
    dates = Source(job.schema, rows.table)
    steps = [group for group in groups if follows_date(job, rows, group.field, snapshot.date)]
    keys, conditions = _read_groups(job, dates, candidates, steps)
    chosen = f"{'MAX' if snapshot.which == 'last' else 'MIN'}({Field.read(dates, route, snapshot.date).raw})"
    conditions += write_all(dates, bind_rows(job, candidates))
    if snapshot.where:
        conditions.append(dates.read((), snapshot.where))
    ours, theirs = (job.schema.columns(each.alias(()), snapshot.per) for each in (source, dates))
    body = dates.body(conditions) + sql.clause(
        "GROUP BY", [*theirs, *(c for columns in keys.values() for c in columns)]
    )
    return sql.in_query([*ours, Field.read(source, route, snapshot.date).raw], [*theirs, chosen], body)


def _is_timing(job: Job, rows: Rows, filter_: Filter, date: Ref) -> bool:
    if isinstance(filter_, Logic):
        return all(_is_timing(job, rows, part, date) for part in filter_.of)
    return isinstance(filter_, During | OnPart | Match) and follows_date(job, rows, filter_.field, date)


def _reach_forward(
    job: Job, source: Source, keys: dict[Group, list[str]], scans: Sequence[Rows]
) -> dict[Group, list[str]]:
    """Join each row to its own step and every later one, and group by those steps instead."""
    axis = find_axis(tuple(keys))
    if axis is None or calendar_groups(job, tuple(keys), scans) != (axis,):
        raise BadShape(say("compiler.one_axis"))
    steps = list_axis(job, [axis], scans)
    if not steps:
        return {}
    query = define_steps(job, ["step"], [axis], steps)
    source.attach(f"JOIN {query} ON {query}.step >= {keys[axis][0]}")
    return {axis: [f"{query}.step"]}
