"""Words beside a date phrase may belong to it. If no rule read them, none of the phrase is read."""

from agent.understand.numbers import is_digits
from agent.understand.periods.point import Point
from agent.understand.periods.symbols import Symbols
from agent.understand.periods.values import UNREAD, When
from agent.understand.text import Span, touches


def widen(symbols: Symbols, span: Span[When], floor: int) -> Span[When]:
    """The span, or a wider unread one if words beside it change its date. Nothing before `floor` is free."""
    if span.value.wording is None:
        return span
    first, last = span.value.wording.points[0], span.value.wording.points[-1]
    starts = (each(symbols, span.start, first) for each in (_figures_before, _length_before, _modifier_before))
    start = next((start for start in starts if start is not None and start >= floor), span.start)
    end = _figures_after(symbols, span, last) or _modifier_after(symbols, span.end, last) or span.end
    if (start, end) == (span.start, span.end) and not _day_or_year(symbols, span):
        return span
    return Span(start, end, When(UNREAD, weak=span.value.weak and first.said == {"year"}))


def _day_or_year(symbols: Symbols, span: Span[When]) -> bool:
    """Mar-24 is a day to some, and a month of 2024 to a spreadsheet."""
    dashed = span.end - span.start == 3 and symbols.text(span.start + 1) == "-" and "month" in symbols.at(span.start)
    return dashed and "near_year" in (last := symbols.at(span.end - 1)) and "late_year" not in last


def _figures_before(symbols: Symbols, at: int, point: Point) -> int | None:
    """The start of a date, or of a range, that was not read: 1357年6月, 11 / 2016, 3 to 5 days ago."""
    if _chained(symbols, at - 1, at - 2):
        return at - 2
    if (mark := symbols.behind(at, "year_mark")) is not None and point.month:
        return symbols.behind(mark, "n", "spelled")
    if (to := symbols.behind(at, "to", "separator")) is not None and symbols.skip(at, "n"):
        start = symbols.behind(to, "bare")
        return start if start is not None and symbols.behind(start, "rank") is None else None
    return None


def _length_before(symbols: Symbols, at: int, point: Point) -> int | None:
    """A length of time that leads into the phrase: "two weeks before May 5", "a month and 3 days ago"."""
    if symbols.skip(at, "n") and point.back:
        end = symbols.behind(at, "and", "comma")
    elif symbols.skip(at, "before", "after", "since"):
        end = None
    elif (end := symbols.behind(at, "ending")) is not None:
        unit = symbols.behind(end, "unit")
        count = None if unit is None else symbols.behind(unit, "n")
        return count if count is not None or symbols.skip(end, "to") else unit
    elif (end := symbols.behind(at, "from")) is None or not (point.back and point.back.unit == "day"):
        return None
    unit = symbols.behind(at if end is None else end, "unit")
    start = None if unit is None else symbols.behind(unit, "n", "one", "few")
    return start if start is not None and symbols.behind(start, "rank") is None else None


def _modifier_before(symbols: Symbols, at: int, _: Point) -> int | None:
    """As in "late last month", unless "late" says how something was done: "shipped late last month"."""
    start = symbols.behind(at, "timing")
    if start is not None and not symbols.text(start - 1).endswith("ed") and symbols.behind(start, "verb") is None:
        return start
    return symbols.behind(at, "unread_before")


def _figures_after(symbols: Symbols, span: Span[When], point: Point) -> int | None:
    """More of the same date: 2016 10 16, 5 May 1391, the 1990s."""
    end = span.end
    if _chained(symbols, end, end + 1):
        return end + 2
    if point.said == {"year"} and point.year:
        decade = symbols.skip(end + (symbols.text(end) == "'" and symbols.text(span.start) == "the"), "decade")
        if decade and point.year % 10 == 0:
            return decade
        return symbols.skip(symbols.skip(end, "separator") or end, "bare") if not symbols.chinese else None
    if point.month and point.open_unit and not symbols.chinese:
        start = symbols.skip(end, "of_only", "comma") or end
        for stop, number in symbols.at(start).get("n", ()):
            if 1000 < number < 1900 or (number > 12 and not is_digits(symbols.text(start)) and symbols.skip(stop, "n")):
                return stop
        return symbols.skip(end, "bare") if point.day else None
    return None


def _modifier_after(symbols: Symbols, end: int, point: Point) -> int | None:
    if point.day or point.weekday or point.pair or (point.back and point.back.unit == "day" and point.back.count == 1):
        clock = end + (symbols.text(end) in ("at", "t"))
        if (hour := symbols.skip(clock, "n")) and (stop := symbols.skip(hour, "clock")):
            return stop + is_digits(symbols.text(stop))
        if stop := symbols.skip(end, "day_part"):
            return stop
    return symbols.skip(end, "unread_after")


def _chained(symbols: Symbols, mark: int, digits: int) -> bool:
    """Whether more figures hang on by a dash, slash or dot."""
    if symbols.text(mark) not in ("-", "/", ".") or not is_digits(symbols.text(digits)):
        return False
    joined = touches(symbols.tokens, mark) and touches(symbols.tokens, mark + 1)
    return joined and is_digits(symbols.text(2 * mark - digits))
