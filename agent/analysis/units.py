"""Windows of time, measured in calendar units."""

from agent.calendar import DAY, MONTHS, Calendar, Window
from agent.plan import Grain

UNITS: tuple[Grain, ...] = ("day", "week", "month", "quarter", "fiscal_quarter", "year", "fiscal_year")


def days_in(grain: Grain) -> float:
    return {"hour": 1 / 24, "day": 1, "week": 7}.get(grain) or 30.4 * MONTHS[grain]


def length(window: Window) -> float:
    return (window.end - window.start) / DAY if window.start and window.end else float("inf")


def unit_of(window: Window, calendar: Calendar) -> Grain | None:
    """The calendar unit of which a window is exactly one."""
    for unit in UNITS if window.start else ():
        start = calendar.truncate(window.start or calendar.now, unit)
        if (start, calendar.shift(start, unit, 1)) == (window.start, window.end):
            return unit
    return None
