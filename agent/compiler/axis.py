"""The steps of a time axis, worked out here and written as literal rows, which any warehouse can read."""

from collections.abc import Iterable, Sequence
from datetime import datetime

from agent.calendar import DAY, MONTHS, Window
from agent.compiler.errors import TooLarge
from agent.compiler.figures import Rows, find_axis
from agent.compiler.job import Job
from agent.compiler.resolve import find_dimension, find_route
from agent.compiler.values import match_windows
from agent.phrase import say
from agent.plan import By, ByPart, ByTime, DatePart, During, Filter, Grain, Group, Logic, Match, OnPart, Ref, Target

MAX_STEPS = 20_000

Step = tuple[datetime | int, ...]


def calendar_groups(job: Job, groups: tuple[Group, ...], scans: Sequence[Rows]) -> tuple[ByTime | ByPart, ...]:
    """The groups that the axis's date decides, or none if the axis cannot be filled."""
    axis = find_axis(groups)
    if axis is None:
        return ()
    on_axis = tuple(
        group
        for group in groups
        if not isinstance(group, By) and all((group.field or rows.time) == (axis.field or rows.time) for rows in scans)
    )
    others = [group for group in groups if group not in on_axis]
    if any(isinstance(group, ByTime) or _fixes_date(job, group, axis, rows) for group in others for rows in scans):
        return ()
    return on_axis


def _fixes_date(job: Job, group: Group, axis: ByTime, rows: Rows) -> bool:
    """An order has one date, so it is no series to fill."""
    date = axis.field or rows.time
    if not isinstance(group, By) or date is None:
        return False
    target = Target.of(group.field)
    if target.dimension not in (None, job.model.tables[target.table].title):
        return group.field == date
    route, to_date = find_route(job, rows.table, group.field), find_route(job, rows.table, date)
    return to_date[: len(route)] == route and not any(hop.back for hop in to_date[len(route) :])


def list_steps(job: Job, groups: Sequence[ByTime | ByPart], scans: Iterable[Rows]) -> list[Step]:
    """Every step that the data covers and the filters allow, with a value for each group."""
    axis = find_axis(tuple(groups))
    steps: set[Step] = set()
    for rows in dict.fromkeys(scans):
        date = axis and (axis.field or rows.time)
        window = date and job.clip(date, rows.window if date == rows.time else Window())
        if not (axis and date and window):
            continue
        filters = [each for each in rows.filters if is_about(each, date, rows.time)]
        unit = axis.grain if len(groups) == 1 and not filters else finest_unit(groups, filters)
        for start in walk_steps(job, window, unit):
            span = Window(start, job.calendar.shift(start, unit, 1)) if filters else Window()
            if all(allows(job, each, start, span) for each in filters):
                steps.add(tuple(place(job, group, start) for group in groups))
    return sorted(steps)


def walk_steps(job: Job, window: Window, grain: Grain) -> list[datetime]:
    days = {"hour": 1 / 24, "day": 1, "week": 7}.get(grain) or 30.4 * MONTHS[grain]
    if window.start and window.end and (window.end - window.start) / DAY / days > MAX_STEPS:
        raise TooLarge(say("compiler.too_many_steps", limit=MAX_STEPS))
    return job.calendar.steps(window, grain)


def write_step(job: Job, group: Group, value: datetime | int) -> str:
    if isinstance(value, int):
        return str(value)
    is_hour = isinstance(group, ByTime) and group.grain == "hour"
    return job.schema.dialect.moment.format(value) if is_hour else job.schema.dialect.day.format(value.date())


def define_steps(job: Job, names: Sequence[str], groups: Sequence[Group], steps: Sequence[Step]) -> str:
    first, *rest = [[write_step(job, *pair) for pair in zip(groups, step, strict=True)] for step in steps]
    query = "SELECT " + ", ".join(f"{value} AS {name}" for value, name in zip(first, names, strict=True))
    if rest and (values := job.schema.dialect.values):
        query += " UNION ALL " + values.format(", ".join(f"({', '.join(row)})" for row in rest))
    else:
        query += "".join(f" UNION ALL SELECT {', '.join(row)}" for row in rest)
    return job.define("steps", query)


def finest_unit(groups: Sequence[Group], filters: Sequence[Filter]) -> Grain:
    by_hour = any("hour" in (vars(group).get("grain"), vars(group).get("part")) for group in groups)
    return "hour" if by_hour or any(map(_is_about_hours, filters)) else "day"


def _is_about_hours(filter_: Filter) -> bool:
    if isinstance(filter_, Logic):
        return any(map(_is_about_hours, filter_.of))
    return isinstance(filter_, OnPart) and filter_.part == "hour"


def place(job: Job, group: ByTime | ByPart, moment: datetime) -> datetime | int:
    return job.calendar.truncate(moment, group.grain) if isinstance(group, ByTime) else _part(moment, group.part)


def _part(moment: datetime, part: DatePart) -> int:
    if part == "weekday":
        return moment.isoweekday()
    return (moment.month + 2) // 3 if part == "quarter" else getattr(moment, part)


def is_about(filter_: Filter, date: Ref, time: Ref | None) -> bool:
    if isinstance(filter_, Logic):
        return all(is_about(part, date, time) for part in filter_.of)
    return isinstance(filter_, During | OnPart | Match) and (filter_.field or time) == date


def allows(job: Job, filter_: Filter, start: datetime, span: Window) -> bool:
    match filter_:
        case Logic():
            fits = [allows(job, part, start, span) for part in filter_.of]
            return all(fits) if filter_.kind == "all" else any(fits) == (filter_.kind == "any")
        case OnPart():
            return _part(start, filter_.part) in filter_.values
        case During():
            return overlap(job.calendar.window(filter_.period), span)
        case Match() if filter_.values:
            windows = match_windows(filter_, find_dimension(job.model, filter_.field), job.model.timezone)
            return any(overlap(window, span) for window in windows) != (filter_.op == "not_in")
    return False


def overlap(one: Window, other: Window) -> bool:
    return not (Window(one.start, other.end).empty or Window(other.start, one.end).empty)
