"""From a phrase's wording to what it means today."""

from dataclasses import replace
from datetime import datetime

from agent.calendar import DAY, Calendar
from agent.plan import Dates, Relative
from agent.understand.periods.place import Days, NoSuchDateError, as_relative, earliest, latest, place
from agent.understand.periods.point import Point
from agent.understand.periods.values import Anchored, Form, Problem, When, Wording


def resolve(wording: Wording, calendar: Calendar, around: datetime | None = None) -> When:
    """With `around`, a point that leaves its year (or month, or week) open takes that moment's."""
    points = wording.points
    when = When(
        Problem("vague"),
        weak=all(point.weak for point in points),
        year_stated=any(point.open_unit is None for point in points),
        as_of=wording.form == "as_of" or (wording.form == "during" and points[0].edge == "end"),
        wording=wording,
    )
    if any(point.vague for point in points) or (wording.form == "during" and points[0].edge == "start"):
        return when
    if [point.edge for point in points] == ["end", "start"]:  # late March to early April
        return when
    if wording.form == "during" and points[0].said == {"edge", "within"}:  # "month-end" names no one month
        return replace(when, weak=True)
    if any(point.same or point.before for point in points):
        return replace(when, meaning=_anchored(points[0], calendar) if wording.form == "during" else Problem("unread"))
    readings: dict[Dates | Relative, tuple[Dates | Relative, ...]] = {}
    for month_first in (True, False) if any(point.pair for point in points) else (True,):
        try:
            period, *ends = _periods(wording.form, [_order(point, month_first) for point in points], calendar, around)
        except NoSuchDateError:
            continue
        readings[period] = tuple(ends)
    if len(readings) != 1:
        return replace(when, meaning=Problem("ambiguous" if readings else "impossible", tuple(readings)))
    [(period, both_ends)] = readings.items()
    return replace(when, meaning=period, ends=both_ends)


def _order(point: Point, month_first: bool) -> Point:
    if point.pair is None:
        return point
    month, day = point.pair if month_first else point.pair[::-1]
    return replace(point, pair=None, month=month, day=day)


def _periods(form: Form, points: list[Point], calendar: Calendar, around: datetime | None) -> list[Dates | Relative]:
    """The period, then a range's two ends."""
    if form == "range":
        return _range(points[0], points[1], calendar, around)
    point = points[0]
    if form == "since" and point.edge == "start":
        point = replace(point, edge=None)
    relative = as_relative(point)
    if point.back and point.back.unit == "hour" and not (relative and form in ("during", "since")):
        raise NoSuchDateError  # Dates cannot hold hours
    if relative and (form == "during" or (form == "since" and relative.count > 1)):  # 近3个月以来
        return [relative]
    if relative and form == "since" and not relative.years_ago:
        return [Relative(unit=relative.unit, count=min(relative.ago + relative.count, 100_000))]
    days = place(point, calendar, around) if around else _latest(point, calendar, form)
    first, last = days.start.date(), (days.end - DAY).date()
    if form == "during":
        return [days.as_dates()]
    if form in ("since", "after"):
        return [Dates(start=first if form == "since" else last + DAY)]
    return [Dates(end=first - DAY if form == "before" else last)]


def _latest(point: Point, calendar: Calendar, form: Form) -> Days:
    """The end of May is that of the latest May to have begun, even while it runs."""
    if point.edge == "end" and point.open_unit and form in ("until", "before"):
        return place(point, calendar, latest(replace(point, edge=None), calendar).start)
    return latest(point, calendar)


def _range(first: Point, second: Point, calendar: Calendar, around: datetime | None) -> list[Dates | Relative]:
    """The end that says more is placed first, and the other beside it."""
    if first.open_unit == "month" and second.month and (first.day or 0) <= (second.day or 0):
        first = replace(first, month=second.month)
    if first.fiscal != second.fiscal and (first.open_unit or second.open_unit):
        first, second = replace(first, fiscal=True), replace(second, fiscal=True)
    if (
        first.within
        and not second.open_unit
        and first.said == {"within", "edge"}
        and second.said & {"year", "years_ago"}
    ):
        first = replace(first, year=second.year, years_ago=second.years_ago)
    if first.open_unit and (second.open_unit is None or (first.open_unit == "month" and second.month)):
        end = latest(second, calendar)
        start = latest(first, calendar, end.end - DAY)
    else:
        start = place(first, calendar, around) if around else latest(first, calendar)
        end = _following(second, calendar, start.start)
    if end.end <= start.start or (end.start < start.start - 6 * DAY and end.end < start.end):
        raise NoSuchDateError
    since, until = as_relative(first), as_relative(second)
    ends = [since or start.as_dates(), until or end.as_dates()]
    if since and until and since.unit == until.unit and not since.years_ago and not until.years_ago:
        return [Relative(unit=since.unit, ago=until.ago, count=since.ago + since.count - until.ago), *ends]
    return [Days(start.start, end.end).as_dates(), *ends]


def _following(point: Point, calendar: Calendar, since: datetime) -> Days:
    """In "from March 1997 to the end of the year", the year is 1997."""
    if point.within and point.said <= {"within", "edge"}:
        return place(point, replace(calendar, now=since), since)
    return earliest(point, calendar, since)


def _anchored(point: Point, calendar: Calendar) -> Anchored:
    size = None if point.same == "period" else point.same
    if point.year is not None or point.years_ago == 0:
        return Anchored("same", size=size, year=point.year or calendar.today.year)
    if point.years_ago is not None:
        return Anchored("year" if point.years_ago == 1 else "earlier", "year", point.years_ago, size)
    if point.same and (back := point.back or point.before):
        count = back.ago + back.count - 1
        return Anchored("year" if (back.unit, count) == ("year", 1) else "earlier", back.unit, count, size)
    if point.before:
        return (
            Anchored("previous", point.before.unit, point.before.count) if point.before.count else Anchored("previous")
        )
    return Anchored("same", size)
