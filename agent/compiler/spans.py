"""Cumulative and offset metrics: each step of the answer is given the span of time whose rows it takes.

The spans are worked out here and joined as literal rows, so a period or a date filter picks steps and cuts no history.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from agent.calendar import DAY, Window, midnight
from agent.compiler import sql
from agent.compiler.axis import (
    Step,
    allows,
    define_steps,
    finest_unit,
    is_about,
    list_steps,
    overlap,
    place,
    walk_steps,
)
from agent.compiler.errors import BadPeriod, BadShape
from agent.compiler.fields import Field
from agent.compiler.figures import Rows, find_axis
from agent.compiler.job import Job
from agent.compiler.resolve import find_dimension, find_route
from agent.compiler.source import Source
from agent.phrase import say
from agent.plan import By, ByPart, ByTime, During, Filter, Grain, Group, Logic, Match, Named, OnPart, Ref, Target
from agent.semantic.fragments import list_columns
from agent.semantic.model import Metric


def own_filters(rows: Rows) -> list[Filter]:
    return [each for each in rows.filters if rows.time and is_about(each, rows.time, rows.time)]


def _own_groups(rows: Rows, groups: Sequence[Group]) -> list[ByTime | ByPart]:
    return [group for group in groups if not isinstance(group, By) and (group.field or rows.time) == rows.time]


def check_timing(job: Job, metric: Metric, rows: Rows, groups: Sequence[Group]) -> None:
    own = _own_groups(rows, groups)
    if metric.grains:
        _check_grains(job, metric, rows, own)
    if not rows.timing or not rows.time:
        return
    accumulates = rows.timing[-1].is_cumulative
    if accumulates and rows.snapshot:
        raise BadShape(say("compiler.running_balance", measure=Named(metric=metric.name)))
    if rows.outcome or any(step.is_cumulative for step in rows.timing[:-1]):
        raise BadShape(say("compiler.cannot_nest", measure=Named(metric=metric.name)))
    others = [node for each in rows.filters if each not in own_filters(rows) for node in _tests(each)]
    others += [group for group in groups if group not in own]
    is_stepwise = all(step.kind == "ago" for step in rows.timing) or not own or find_axis(tuple(own))
    if not is_stepwise or any(_tells_time(job, rows, other.field, rows.time) for other in others):
        raise BadShape(say("compiler.one_axis"))
    if not (accumulates or own or rows.window.start or own_filters(rows)):
        raise BadPeriod(say("compiler.compare_needs_period"))


def _tells_time(job: Job, rows: Rows, field: Ref | None, date: Ref) -> bool:
    """A table with joins or metrics is no calendar: an order's status says nothing of its date."""
    if not follows_date(job, rows, field, date):
        return False
    table = job.model.tables[Target.of(date).table]
    is_calendar = not table.joins and all(metric.table != table.name for metric in job.model.metrics.values())
    return is_calendar or not field or not Target.of(field).dimension or _is_made_from(job, field, date)


def _tests(filter_: Filter) -> list[During | OnPart | Match | Group]:
    if isinstance(filter_, Logic):
        return [test for part in filter_.of for test in _tests(part)]
    return [filter_] if isinstance(filter_, During | OnPart | Match) else []


def _check_grains(job: Job, metric: Metric, rows: Rows, own: Sequence[ByTime | ByPart]) -> None:
    finest = find_axis(tuple(ByTime(grain=grain) for grain in metric.grains)) or ByTime(grain="day")
    axis = find_axis(tuple(own))
    parts = {group.part.replace("weekday", "day") for group in own if isinstance(group, ByPart)}
    if not ({axis.grain} if axis else parts) <= set(metric.grains):
        raise BadPeriod(say("compiler.only_by", subject=metric, group=finest))
    ends = (rows.window.start, None if rows.window.running else rows.window.end)
    if any(end and end != job.calendar.truncate(end, finest.grain) for end in ends):
        raise BadPeriod(say("compiler.whole_steps", subject=metric, group=finest))


def list_axis(job: Job, groups: Sequence[ByTime | ByPart], scans: Sequence[Rows]) -> list[Step]:
    """The steps of a time axis, which run on for as long as a figure looks back at any data."""
    timed = [rows for rows in dict.fromkeys(scans) if rows.timing and _own_groups(rows, groups)]
    steps = {step for rows in timed for step in _list_spans(job, rows, groups)}
    return sorted(steps.union(list_steps(job, groups, [rows for rows in scans if rows not in timed])))


def join_spans(
    job: Job, source: Source, rows: Rows, groups: Sequence[Group]
) -> tuple[dict[Group, list[str]], list[str]]:
    """The columns of the groups that are on the figure's own date, and the condition on that date."""
    own, date = _own_groups(rows, groups), rows.time or ""
    field = Field.read(source, find_route(job, rows.table, date), date)
    pairs = [(step, span) for step, spans in _list_spans(job, rows, own).items() for span in spans]
    if not own or not pairs:
        return {}, [sql.any_of([field.within(span) for _, span in pairs])]
    starts, ends = [span.start for _, span in pairs if span.start], [span.end for _, span in pairs if span.end]
    unit = ByTime(grain="day" if all(end == midnight(end) for end in (*starts, *ends)) else "hour")
    bounds = {"until": ("<", ends), **({"since": (">=", starts)} if starts else {})}
    names = [f"step{index}" for index in range(len(own))]
    table = [(*step, *(moments[index] for _, moments in bounds.values())) for index, (step, _) in enumerate(pairs)]
    query = define_steps(job, [*names, *bounds], [*own, *[unit] * len(bounds)], table)
    tests = (f"{field.step(unit.grain)} {op} {query}.{name}" for name, (op, _) in bounds.items())
    source.attach(f"JOIN {query} ON {' AND '.join(tests)}")
    keys: dict[Group, list[str]] = {group: [f"{query}.{name}"] for group, name in zip(own, names, strict=True)}
    return keys, [field.within(Window(min(starts, default=None), max(ends)))]


def find_span(job: Job, rows: Rows) -> Window:
    """The time that the figure reads for its whole period. A total of all time lacks nothing at its start."""
    window = rows.window
    if window.start is None or rows.timing[-1].kind == "all_time":
        return Window()
    first = _look_back(job, rows, Window(window.start, window.start + DAY), "day")
    whole = _look_back(job, rows, window, "day")
    return Window(first.start, whole.end) if rows.time in rows.dated else whole


def _list_spans(job: Job, rows: Rows, groups: Sequence[ByTime | ByPart]) -> dict[Step, list[Window]]:
    filters, axis = own_filters(rows), find_axis(tuple(groups))
    unit = finest_unit(groups, filters)
    asked = rows.window if rows.window.end else replace(rows.window, end=midnight(job.calendar.today) + DAY)
    if not groups and not filters:
        return {(): [_look_back(job, rows, asked, unit)]}
    covered, job.clipped = job.covered(rows.time or ""), True
    if not (covered and covered.start and covered.end and asked.end):
        return {}
    grain = axis.grain if axis else unit
    start = max(filter(None, (asked.start, job.calendar.truncate(covered.start, grain))))
    end = min(asked.end, _last_seen(job, rows, covered.end, grain)) if axis else asked.end
    stride = grain if len(groups) == 1 and not filters else unit
    runs: dict[Step, list[Window]] = defaultdict(list)
    for moment in walk_steps(job, Window(start, end), stride):
        run = Window(max(moment, start), min(job.calendar.shift(moment, stride, 1), end))
        if all(allows(job, each, moment, run) for each in filters):
            earlier = runs[tuple(place(job, group, moment) for group in groups)]
            earlier.append(replace(earlier.pop(), end=run.end) if earlier and earlier[-1].end == run.start else run)
    kept = slice(-1, None) if rows.timing[-1].is_cumulative else slice(None)
    spans = {step: {_look_back(job, rows, run, unit): None for run in found[kept]} for step, found in runs.items()}
    return {step: list(found) for step, found in spans.items() if any(overlap(span, covered) for span in found)}


def _last_seen(job: Job, rows: Rows, moment: datetime, grain: Grain) -> datetime:
    """The end of a step, after which no step can look back as far as this moment."""
    for step in rows.timing:
        moment = job.calendar.shift(moment, step.grain, 10**9 if step.kind == "all_time" else step.count + 1)
    return job.calendar.shift(job.calendar.truncate(moment, grain), grain, 1)


def _look_back(job: Job, rows: Rows, asked: Window, unit: Grain) -> Window:
    """A cumulative figure is taken as it stands at the end of what was asked."""
    calendar, span = job.calendar, asked
    if rows.timing[-1].is_cumulative and asked.end:
        span = Window(calendar.shift(asked.end, unit, -1), asked.end)
    for step in rows.timing:
        if step.kind == "all_time" or (first := span.start) is None:
            span = Window(None, span.end)
        elif step.kind == "ago":
            span = _shift(job, span, step.grain, -step.count)
        elif step.kind == "trailing":
            span = Window(_shift(job, span, step.grain, -step.count).end, span.end)
        else:
            start = calendar.truncate(first, step.grain)
            span = Window(start, span.end if step.kind == "to_date" else calendar.shift(start, unit, 1))
    return span


def _shift(job: Job, span: Window, grain: Grain, steps: int) -> Window:
    shifted = job.calendar.shift_window(span, grain, steps)
    if shifted.start and span.start and span.end and span.end - span.start < DAY:  # an hour stays an hour
        return Window(shifted.start, shifted.start + (span.end - span.start))
    return shifted


def follows_date(job: Job, rows: Rows, field: Ref | None, date: Ref) -> bool:
    """Whether a field says when a row is from: the date, one made from it, or a column of its calendar table."""
    field = field or rows.time
    if field is None or find_route(job, rows.table, field) != (route := find_route(job, rows.table, date)):
        return False
    if route:
        return True
    return bool(Target.of(field).dimension) and _is_made_from(job, field, date)


def _is_made_from(job: Job, field: Ref, date: Ref) -> bool:
    columns, date_columns = (list_columns(find_dimension(job.model, ref).sql) for ref in (field, date))
    return set(columns) <= set(date_columns)
