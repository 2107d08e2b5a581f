"""Puts a Point on the calendar, narrowing from its year down to its day."""

from collections.abc import Callable
from datetime import date, datetime
from typing import NamedTuple

from agent.calendar import DAY, Calendar, midnight
from agent.plan import Dates, Grain, Relative
from agent.understand.periods.point import Cut, Point

_TRIES = 9  # enough years to meet a 29 February


class NoSuchDateError(ValueError):
    pass


class Days(NamedTuple):
    """From `start` up to but not including `end`."""

    start: datetime
    end: datetime

    def as_dates(self) -> Dates:
        return Dates(start=self.start.date(), end=max(self.start, self.end - DAY).date())


def as_relative(point: Point) -> Relative | None:
    """The point as a period that moves with today, if it is no more than that."""
    if not point.said <= {"back", "years_ago", "within"}:
        return None
    years_ago = point.years_ago or 0
    if point.back:
        unit, ago, count = point.back.unit, point.back.ago, point.back.count
    elif point.within and point.within not in ("year", "fiscal_year"):
        unit, ago, count = point.within, 0, 1
    else:
        unit = "fiscal_year" if point.fiscal or point.within == "fiscal_year" else "year"
        ago, count, years_ago = years_ago, 1, 0
    if ago < 0 or years_ago < 0:
        return None
    to_date = point.to_date and bool(ago or years_ago)  # the current unit ends with today anyway
    return Relative(unit=unit, ago=ago, count=count, years_ago=years_ago, to_date=to_date)


def latest(point: Point, calendar: Calendar, by: datetime | None = None) -> Days:
    """The latest occurrence that has begun."""
    limit = by or calendar.now
    if point.past:
        return _search(point, calendar, limit, -1, lambda days: days.end <= limit)
    return _search(point, calendar, limit, -1, lambda days: days.start <= limit)


def earliest(point: Point, calendar: Calendar, since: datetime) -> Days:
    """The first occurrence that does not end before `since`."""
    return _search(point, calendar, since, 1, lambda days: days.end > since)


def place(point: Point, calendar: Calendar, around: datetime) -> Days:
    """Whatever the point leaves open is taken from `around`."""
    days = _scope(point, calendar, around)
    for size, number in ((6, point.half), (3, point.quarter)):
        if number is not None:
            days = _cut(days, Cut("month", size, (number - 1) * size), calendar)
    if point.month is not None:
        if not 1 <= point.month <= 12:
            raise NoSuchDateError
        days = _cut(days, Cut("month", skip=(point.month - days.start.month) % 12), calendar)
    if point.week is not None:
        days = _week(days, point.week, calendar)
    if point.cut:
        days = _cut(days, point.cut, calendar)
    days = _day(days, point)
    if point.edge:
        days = _cut(days, Cut("day", from_end=point.edge == "end"), calendar)
    if point.to_date and point.within in ("year", "fiscal_year"):
        days = _year_to(days, point.within, calendar)
    if point.in_week:
        start = calendar.truncate(days.start, "week") if point.in_week == "holding" else days.start
        start = days.end - 7 * DAY if point.in_week == "ending" else start
        days = Days(start, start + 7 * DAY)
    return days


def _search(point: Point, calendar: Calendar, around: datetime, step: int, fits: Callable[[Days], bool]) -> Days:
    if (unit := point.open_unit) is None:
        return _checked(place(point, calendar, around), point)
    for tried in range(_TRIES):
        try:
            days = place(point, calendar, calendar.shift(around, unit, tried * step))
        except NoSuchDateError:
            continue
        if fits(days):
            return _checked(days, point)
    raise NoSuchDateError


def _checked(days: Days, point: Point) -> Days:
    """Friday 5 May must be a Friday."""
    if point.day and point.weekday and not point.in_week and days.start.isoweekday() != point.weekday:
        raise NoSuchDateError
    return days


def _scope(point: Point, calendar: Calendar, around: datetime) -> Days:
    """The longest period that the point names or implies."""
    year: Grain = "fiscal_year" if point.fiscal else "year"
    if point.year is not None:
        start = datetime(point.year, 1, 1)
        return _unit(calendar, start, year)  # 1 January lies in the fiscal year that ends in its year
    now = calendar.shift(calendar.now, "year", -(point.years_ago or 0))
    if point.back:
        unit, ago, count = point.back.unit, point.back.ago, point.back.count
        end = calendar.shift(calendar.truncate(now, unit), unit, 1 - ago)
        return Days(calendar.shift(end, unit, -count), end)
    if point.years_ago is not None:
        return _unit(calendar, now, year)
    if unit_left_open := point.open_unit:
        return _unit(calendar, around, unit_left_open)
    return _unit(calendar, now, point.within or year)


def _unit(calendar: Calendar, moment: date, unit: Grain) -> Days:
    start = calendar.truncate(moment, unit)
    return Days(start, calendar.shift(start, unit, 1))


def _cut(days: Days, cut: Cut, calendar: Calendar) -> Days:
    if cut.from_end:
        part = Days(calendar.shift(days.end, cut.unit, -cut.count), days.end)
    else:
        start = calendar.shift(days.start, cut.unit, cut.skip)
        part = Days(start, calendar.shift(start, cut.unit, cut.count))
    if part.start < days.start or part.end > days.end:
        raise NoSuchDateError
    return part


def _year_to(days: Days, year: Grain, calendar: Calendar) -> Days:
    """March YTD runs from the year's start; 2023 YTD stops on today's date in that year."""
    whole = _unit(calendar, days.start, year)
    if days != whole:
        return Days(whole.start, days.end)
    years = whole.start.year - calendar.truncate(calendar.now, year).year
    return Days(whole.start, midnight(calendar.shift(calendar.now, "year", years)) + DAY) if years else whole


def _week(days: Days, week: int, calendar: Calendar) -> Days:
    """A month's weeks count from its 1st. A year's first week is the one that holds its fourth day, as in ISO."""
    if days.end - days.start <= 31 * DAY:
        start = days.start + (week - 1) * 7 * DAY
        found = Days(start, min(start + 7 * DAY, days.end))
    else:
        start = calendar.truncate(days.start + 3 * DAY, "week") + (week - 1) * 7 * DAY
        found = Days(start, start + 7 * DAY)
        start += 3 * DAY
    if start >= days.end:
        raise NoSuchDateError
    return found


def _day(days: Days, point: Point) -> Days:
    if point.day is not None:
        start = days.start + (point.day - 1) * DAY
    elif point.weekday is None:
        return days
    elif point.nth == -1:
        start = days.end - ((days.end.isoweekday() - point.weekday - 1) % 7 + 1) * DAY
    else:
        start = days.start + ((point.weekday - days.start.isoweekday()) % 7 + ((point.nth or 1) - 1) * 7) * DAY
    if not days.start <= start < days.end:
        raise NoSuchDateError
    if point.last_day:
        return Days(start, min(days.start + point.last_day * DAY, days.end))
    start = midnight(start) + (point.days_later or 0) * DAY
    return Days(start, start + (point.length or 1) * DAY)
