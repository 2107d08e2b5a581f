"""Periods that lean on another: "the week before", "Q1 vs Q2 2023", "and April?"."""

from dataclasses import replace

from agent.calendar import DAY, MONTHS, Calendar, Window
from agent.plan import Dates, Grain, Relative
from agent.understand.periods.resolve import resolve
from agent.understand.periods.symbols import Symbols
from agent.understand.periods.values import Anchored, When
from agent.understand.text import Span, is_han


def anchor(anchored: Anchored, period: Dates | Relative | None, calendar: Calendar) -> Dates | Relative | None:
    """What the phrase means beside `period`, or with none, beside today. None if that is nothing."""
    if period is None:
        if anchored.relation == "previous" and anchored.unit:
            return Relative(unit=anchored.unit, ago=1, count=anchored.count)
        unit = anchored.size or anchored.unit or ("year" if anchored.year else None)
        return anchor(anchored, Relative(unit=unit), calendar) if unit else None
    whole = calendar.whole(period)
    if whole.start is None or whole.end is None:
        return period if anchored == Anchored("same") else None
    if anchored.year is not None:
        return _moved(period, "year", whole.start.year - anchored.year, calendar, cut=anchored.size is None)
    if anchored.relation == "same":
        return period if anchored.unit is None else _holding(period, anchored.unit, calendar)
    if anchored.unit is None:
        unit, steps = calendar.lag(period, "previous")
        return _moved(period, unit, -steps, calendar, cut=False)
    if anchored.relation != "previous":
        return _moved(period, anchored.unit, anchored.count, calendar, cut=anchored.size is None)
    start = calendar.shift(whole.start, anchored.unit, -anchored.count)
    if calendar.shift(whole.start, anchored.unit, anchored.count) < whole.end:  # the week before a month
        return _dates(Window(start, whole.start))
    return _moved(period, anchored.unit, anchored.count, calendar, cut=False)


def in_context(when: When, period: Dates | Relative | None, calendar: Calendar) -> When:
    """A period with no year, in the year of `period`: April, asked after March 2023, is April 2023."""
    if when.year_stated or when.wording is None or period is None or not isinstance(when.meaning, Dates):
        return when
    known = calendar.window(period)
    point = when.wording.points[0]
    if known.start is None or known.end is None or (point.month and calendar.whole(when.meaning).start == known.end):
        return when  # January follows December
    unit = point.open_unit or "year"
    if point.past or calendar.truncate(known.start, unit) != calendar.truncate(known.end - DAY, unit):
        return when
    moved = resolve(when.wording, calendar, known.start)
    if not isinstance(moved.meaning, Dates) or calendar.is_future(moved.meaning):
        return when
    return replace(when, meaning=moved.meaning, ends=moved.ends)


def share_years(found: list[Span[When]], symbols: Symbols, calendar: Calendar) -> list[Span[When]]:
    """A year said once covers a list: forwards if it leads (去年3月和4月), backwards if it trails (Q1 vs Q2 2023)."""
    places = range(len(found) - 1)
    for giver, taker in [*((at, at + 1) for at in places), *((at + 1, at) for at in reversed(places))]:
        left, right = found[min(giver, taker)], found[max(giver, taker)]
        source, target = found[giver].value, found[taker].value
        if not _listed(symbols, left.end, right.start) or not isinstance(source.meaning, Dates):
            continue
        if source.wording is None or not source.wording.points[0].said - {"year", "years_ago"}:
            continue
        if source.year_stated and _year_leads(symbols, found[giver]) == (giver < taker):
            shared = in_context(target, source.meaning, calendar)
            if shared is not target and shared.meaning != source.meaning:
                found[taker] = replace(found[taker], value=replace(shared, year_stated=True, weak=False))
    return found


def _listed(symbols: Symbols, at: int, until: int) -> bool:
    while at < until and (end := symbols.skip(at, "and", "versus", "comma")):
        at = end
    return at == until


def _year_leads(symbols: Symbols, span: Span[When]) -> bool:
    return "year" in symbols.at(span.start) or any(is_han(symbols.text(at)) for at in range(span.start, span.end))


def _moved(period: Dates | Relative, unit: Grain, back: int, calendar: Calendar, *, cut: bool) -> Dates | Relative:
    """With `cut`, a period that is still running keeps only its elapsed part."""
    window = calendar.window(period) if cut else calendar.whole(period)
    if isinstance(period, Relative) and back >= 0:
        to_date = period.to_date or window.running
        if unit == period.unit:
            return period.model_copy(update={"ago": period.ago + back, "to_date": to_date})
        if MONTHS.get(unit) == 12:
            return period.model_copy(update={"years_ago": period.years_ago + back, "to_date": to_date})
    return _dates(calendar.shift_window(window, unit, -back))


def _holding(period: Dates | Relative, unit: Grain, calendar: Calendar) -> Dates | Relative:
    if isinstance(period, Relative) and period.unit == unit:
        return period
    start = calendar.truncate(calendar.whole(period).start or calendar.now, unit)
    return _dates(Window(start, calendar.shift(start, unit, 1)))


def _dates(window: Window) -> Dates:
    start, end = window.start, window.end and window.end - DAY / 24
    return Dates(start=start.date() if start else None, end=end.date() if end else None)
