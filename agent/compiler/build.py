"""Build the frame for some figures: scan, work out the figures that need a frame of their own, merge, and calculate."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from agent.compiler import sql
from agent.compiler.axis import Step, calendar_groups, define_steps, write_step
from agent.compiler.balances import fill_balances
from agent.compiler.compare import pair_steps
from agent.compiler.errors import BadShape
from agent.compiler.figures import (
    Accumulated,
    Earlier,
    Figure,
    Formula,
    Leaf,
    Smoothed,
    Summary,
    Whole,
    descend,
    find_axis,
    is_zero_when_empty,
    leaves,
)
from agent.compiler.frame import Frame, store
from agent.compiler.job import Job
from agent.compiler.merge import merge
from agent.compiler.scan import overlapping, scan_all
from agent.compiler.spans import follows_date, list_axis
from agent.compiler.traits import is_linear
from agent.phrase import say
from agent.plan import By, ByPart, ByTime, Group

Groups = tuple[Group, ...]


def build_frame(
    job: Job, figures: Sequence[Figure], groups: Groups, *, fill: bool = True, members: Frame | None = None
) -> Frame:
    """With `fill`, a time axis has no gaps."""
    parts = list(dict.fromkeys(part for figure in figures for part in _inputs(job, figure, groups)))
    scans = [leaf.rows for part in parts for leaf in leaves(part, stop=(Smoothed, Earlier, Whole))]
    frames = scan_all(job, [part for part in parts if isinstance(part, Leaf)], groups, scans)
    frames += [_derive(job, part, groups) for part in parts if not isinstance(part, Leaf)]
    accumulates = any(isinstance(part, Accumulated) for figure in figures for part in descend(figure))
    calendar = calendar_groups(job, groups, scans)
    steps = list_axis(job, calendar, scans) if calendar and (fill or accumulates) else []
    frame = merge(job, frames, members, calendar, steps)
    if frame is not frames[0]:
        frame = fill_balances(job, frame)
    if (axis := find_axis(calendar)) and any(rows.timing for rows in scans):
        frame = replace(frame, values={part: _where_known(job, frame, part, calendar, axis) for part in frame.values})
    return replace(frame, values={figure: _calculate(job, frame, figure) for figure in figures}, stored=None)


def is_additive(job: Job, figure: Figure, groups: Groups) -> bool:
    """Whether a figure's values in these groups add up to its value over all of them."""
    if isinstance(figure, Formula):
        return is_linear(figure.text) and all(is_additive(job, part, groups) for part in figure.inputs)
    if not isinstance(figure, Leaf) or not figure.traits.additive or figure.rows.cumulative:
        return False
    rows = figure.rows
    date = rows.snapshot.date if rows.snapshot else rows.time if rows.timing else None
    if date and any(follows_date(job, rows, group.field, date) for group in groups):
        return False
    return not overlapping(job, rows, groups)


def _inputs(job: Job, figure: Figure, groups: Groups) -> list[Figure]:
    """The figures that must be in the merged frame before this one can be calculated from it."""
    match figure:
        case Formula():
            return [found for part in figure.inputs for found in _inputs(job, part, groups)]
        case Accumulated():
            return [figure.of]
        case Whole() if not set(figure.within) <= set(groups):
            raise BadShape(say("compiler.not_grouped", group=next(g for g in figure.within if g not in groups)))
        case Whole() if is_additive(job, figure.of, groups):
            return _inputs(job, figure.of, groups)
        case Whole() if not figure.within:
            return []
        case Earlier() if not find_axis(groups):
            return _inputs(job, figure.of, groups)
    return [figure]


def _calculate(job: Job, frame: Frame, figure: Figure) -> str:
    groups = tuple(frame.keys)
    match figure:
        case Formula():
            inputs = (_calculate(job, frame, part) for part in figure.inputs)
            return job.schema.formula(figure.text, figure.names).format(*inputs)
        case Accumulated():
            return f"SUM({frame.values[figure.of]}) OVER ({_along_axis(frame)} ROWS UNBOUNDED PRECEDING)"
        case Whole() if is_additive(job, figure.of, groups):
            partition = sql.clause("PARTITION BY", frame.key_columns(figure.within)).lstrip()
            return f"SUM({_calculate(job, frame, figure.of)}) OVER ({partition})"
        case Whole() if not figure.within:
            whole = store(job, "whole", build_frame(job, [figure.of], ()))
            return f"(SELECT {whole.values[figure.of]} {whole.body})"
        case Earlier():
            return _where_comparable(job, frame, figure)
    return frame.values[figure]


def _along_axis(frame: Frame) -> str:
    groups = tuple(frame.keys)
    if (axis := find_axis(groups)) is None:
        raise BadShape(say("compiler.one_axis"))
    times = [axis, *(group for group in groups if isinstance(group, ByTime))]
    series = sql.clause("PARTITION BY", frame.key_columns([group for group in groups if group not in times]))
    return (series + sql.clause("ORDER BY", frame.key_columns(times))).lstrip()


def _where_comparable(job: Job, frame: Frame, earlier: Earlier) -> str:
    """A step whose like lies before the data has no base, rather than a base of 0."""
    if (axis := find_axis(tuple(frame.keys))) is None:
        return _calculate(job, frame, earlier.of)
    value, pairs = frame.values[earlier], pair_steps(job, earlier, axis)
    return _between(job, frame, axis, pairs, value) if is_zero_when_empty(earlier) else value


def _where_known(job: Job, frame: Frame, figure: Figure, calendar: Sequence[ByTime | ByPart], axis: ByTime) -> str:
    """Figures that look back cover other steps than their neighbours. Past its own, a figure is blank, not 0."""
    if not isinstance(figure, Leaf) or not is_zero_when_empty(figure):
        return frame.values[figure]
    steps = list_axis(job, sorted(calendar, key=lambda group: group != axis), [figure.rows])
    return _between(job, frame, axis, steps, frame.values[figure])


def _between(job: Job, frame: Frame, axis: ByTime, steps: Sequence[Step], value: str) -> str:
    if not steps:
        return f"NULLIF({value}, 0)"
    first, last = (write_step(job, axis, step[0]) for step in (steps[0], steps[-1]))
    return f"CASE WHEN {frame.keys[axis][0]} BETWEEN {first} AND {last} THEN {value} END"


def _derive(job: Job, figure: Figure, groups: Groups) -> Frame:
    axis = find_axis(groups)
    match figure:
        case Summary():
            return _summarise(job, figure, groups)
        case Whole():
            return _spread_whole(job, figure, groups)
        case Smoothed() if axis:
            return _smooth(job, figure, groups, axis)
        case Earlier() if axis:
            return _move_forward(job, figure, groups, axis)
    raise BadShape(say("compiler.one_axis"))


def _summarise(job: Job, summary: Summary, groups: Groups) -> Frame:
    over_time = isinstance(summary.per, ByTime)
    inner = store(job, "each", build_frame(job, [summary.of], (*groups, summary.per), fill=over_time))
    value = inner.values[summary.of]
    value = (
        f"AVG({job.schema.dialect.to_real.format(value)})" if summary.fn == "avg" else f"{summary.fn.upper()}({value})"
    )
    # The blank group is not one more customer.
    known = f" WHERE {inner.keys[summary.per][0]} IS NOT NULL" if isinstance(summary.per, By) else ""
    return Frame(
        inner.body + known + sql.clause("GROUP BY", inner.key_columns(groups)),
        {group: inner.keys[group] for group in groups},
        {summary: f"COALESCE({value}, 0)" if is_zero_when_empty(summary) else value},
        f"SUM({inner.count})",
    )


def _spread_whole(job: Job, whole: Whole, groups: Groups) -> Frame:
    """A figure that does not add up is taken afresh over the coarser groups."""
    fine = store(job, "each", build_frame(job, [whole.of], groups))
    if set(whole.within) == set(groups):
        return replace(fine, values={whole: fine.values[whole.of]}, stored=None)
    coarse = store(job, "whole", build_frame(job, [whole.of], whole.within))
    pairs = zip(fine.key_columns(whole.within), coarse.key_columns(), strict=True)
    on = " AND ".join(f"({a} = {b} OR {a} IS NULL AND {b} IS NULL)" for a, b in pairs)
    return Frame(f"{fine.body} JOIN {coarse.stored} ON {on}", fine.keys, {whole: coarse.values[whole.of]}, fine.count)


def _smooth(job: Job, smoothed: Smoothed, groups: Groups, axis: ByTime) -> Frame:
    if not calendar_groups(job, groups, [leaf.rows for leaf in leaves(smoothed)]):
        raise BadShape(say("compiler.one_axis"))
    inner = store(job, "each", build_frame(job, [smoothed.of], groups))
    value = job.schema.dialect.to_real.format(inner.values[smoothed.of])
    mean = f"AVG({value}) OVER ({_along_axis(inner)} ROWS {smoothed.periods - 1} PRECEDING)"
    frame = store(job, "moving", replace(inner, values={smoothed: mean}, stored=None))
    return _from_step(job, frame, axis, smoothed.start) if smoothed.start else frame


def _from_step(job: Job, frame: Frame, axis: ByTime, start: datetime) -> Frame:
    return replace(
        frame, body=f"{frame.body} WHERE {frame.keys[axis][0]} >= {write_step(job, axis, start)}", stored=None
    )


def _move_forward(job: Job, earlier: Earlier, groups: Groups, axis: ByTime) -> Frame:
    base = store(job, "base", build_frame(job, [earlier.of], groups, fill=False))
    values = {earlier: base.values[earlier.of]}
    if not (pairs := pair_steps(job, earlier, axis)):
        return Frame(f"{base.body} WHERE FALSE", base.keys, dict(values.items()), base.count)
    likes = define_steps(job, ["step", "base"], [axis, axis], pairs)
    body = f"{base.body} JOIN {likes} ON {likes}.base = {base.keys[axis][0]}"
    return Frame(body, {**base.keys, axis: [f"{likes}.step"]}, dict(values.items()), base.count)
