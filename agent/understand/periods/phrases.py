"""Whole date phrases: a point, a range of two, or a point with one open end."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from agent.understand.periods.parts import rule, units_ago
from agent.understand.periods.point import Point
from agent.understand.periods.symbols import Symbols
from agent.understand.periods.values import Form, Wording
from agent.understand.text import is_han, touches

_OPENERS: dict[str, Form] = {
    "since": "since",
    "after": "after",
    "before": "before",
    "until": "until",
    "as_of": "as_of",
    "by": "until",
}
_CLOSERS: dict[str, Form] = {
    "since_after": "since",
    "after_after": "after",
    "before_after": "before",
    "until_after": "until",
}
_MAX_PARTS = 5


def read_wordings(symbols: Symbols, at: int) -> list[tuple[int, Wording]]:
    """Every way to read a phrase that starts at `at`, with where it ends. The longest comes first."""
    found = [*_led_by(symbols, at, None)]
    for kind in ("from", "between", "so_far", "whole_before", *_OPENERS):
        for start, _ in symbols.at(at).get(kind, ()):
            found += _led_by(symbols, start, kind)
    return sorted(found, key=_preference)


def _preference(found: tuple[int, Wording]) -> tuple[int, bool, bool]:
    """Of equal length: 5-Aug-2016 is no range, and "the last month of last year" is a part of it."""
    end, wording = found
    return -end, wording.form == "range", not any(point.cut for point in wording.points)


def _led_by(symbols: Symbols, at: int, lead: str | None) -> Iterator[tuple[int, Wording]]:
    for end, point in _points(symbols, at):
        if lead in (None, "from", "between", "since"):
            yield from _ranges(symbols, at, end, point, lead)
        if point.number is not None or lead == "between" or (lead == "by" and not point.said & {"day", "pair", "edge"}):
            continue
        if point.needs_cue and point.year and not (lead in (None, "since") and ends_clause(symbols, end)):
            continue  # two bare digits: "in 97", but not "in 20 countries"
        cued = replace(point, needs_cue=False, weak=point.weak and _is_figure(symbols, at, end, lead))
        if lead in _OPENERS:
            yield _past_repeat(symbols, end, lead) or end, Wording(_OPENERS[lead], (cued,))
        elif lead == "so_far" or lead == "whole_before":
            yield end, Wording("during", (replace(cued, to_date=point.to_date or lead == "so_far"),))
        else:
            yield from _closed(symbols, end, point, cued)
            if lead is None:
                yield from _alone(symbols, at, end, point)


def ends_clause(symbols: Symbols, at: int) -> bool:
    return not symbols.text(at).isalnum() or symbols.skip(at, "per", "versus") is not None


def _is_figure(symbols: Symbols, at: int, end: int, lead: str | None) -> bool:
    """An amount may follow "up to", but not "since"."""
    return lead == "until" and symbols.text(at).isdigit() and end == at + 1


def _past_repeat(symbols: Symbols, end: int, lead: str) -> int | None:
    """Words that only repeat the opener: 自从3月以来, 截至3月为止."""
    return symbols.skip(end, "since_after" if lead == "since" else "until_after")


def _closed(symbols: Symbols, end: int, point: Point, cued: Point) -> Iterator[tuple[int, Wording]]:
    if stop := symbols.skip(end, "to_date"):
        recent = point.said <= {"back", "years_ago"}  # "last year to date" stops a year ago today
        yield stop, Wording("during", (replace(cued, to_date=True),)) if recent else Wording("since", (cued,))
    elif (to := symbols.skip(symbols.skip(end, "starting") or end, "to")) and (stop := symbols.skip(to, "now")):
        yield stop, Wording("since", (cued,))
    for kind, form in _CLOSERS.items():
        if (stop := symbols.skip(end, kind)) and not (point.back and point.back.count > 1 and form != "since"):
            yield stop, Wording(form, (cued,))


def _alone(symbols: Symbols, at: int, end: int, point: Point) -> Iterator[tuple[int, Wording]]:
    start = at + 1 if symbols.text(at) == "the" else at
    cued = symbols.behind(at, "cue") is not None
    if point.needs_cue and symbols.behind(at, "year_cue" if point.year else "on") is None:
        return
    if symbols.skip(start, "weak") == end:
        point = replace(point, weak=True)
    if cued and not point.needs_cue and not point.vague:
        point = replace(point, weak=False)
    if point.back and point.back.ago == 1:
        bracket = symbols.text(end) in ("(", ",")
        for kind, ago in (("with_current", 0), ("without_current", 1)):
            if stop := symbols.skip(end + bracket, kind):
                back = replace(point.back, ago=ago)
                yield stop + (symbols.text(stop) == ")"), Wording("during", (replace(point, back=back),))
    point = replace(point, weak=point.weak or point.needs_cue)
    yield symbols.skip(end, "whole_after") or end, Wording("during", (point,))


def _ranges(symbols: Symbols, at: int, end: int, first: Point, lead: str | None) -> Iterator[tuple[int, Wording]]:
    after = symbols.skip(end, "starting") or end  # 从3月开始到5月
    for kind in ("to", "and"):
        if not (start := symbols.skip(after, kind)) or (lead is None and _compares(symbols, at, end)):
            continue
        if kind == "and" and lead == "between" and (stop := symbols.skip(start, "now")) and first.number is None:
            yield stop, Wording("since", (first,))
        for stop, second in _points(symbols, start):
            closed = symbols.skip(stop, "between_after")
            if (kind == "to" or lead == "between" or closed) and (pair := _pair(first, second, symbols)):
                if symbols.text(after) == "-" and not _alike(*pair):
                    continue
                stop = closed or symbols.skip(stop, "until_after", "whole_after", "inclusive") or stop
                yield stop, Wording("range", pair)


def _alike(first: Point, second: Point) -> bool:
    """A dash makes a range only between periods of one kind: "Q1 - 2023" is none."""
    kinds = [
        {"day" if name == "pair" else name for name in point.said - {"year", "years_ago"}} for point in (first, second)
    ]
    return kinds[0] == kinds[1] or bool(kinds[0] & kinds[1])


def _compares(symbols: Symbols, at: int, end: int) -> bool:
    """In "compare March to April", "to" makes no range."""
    return symbols.text(end) == "to" and any("compare" in symbols.at(before) for before in range(max(at - 12, 0), at))


def _pair(first: Point, second: Point, symbols: Symbols) -> tuple[Point, Point] | None:
    """A range's ends, a lone number taking its meaning from the other: 1到4月, March 5-10."""
    if first.needs_cue and first.year and (second.needs_cue or not symbols.chinese):
        return None
    if all(end.needs_cue and end.month and (end.day or 0) < 10 for end in (first, second)):  # 3.5到4.5
        return None
    if first.number and second.number and second.back and second.back.unit == "month":  # 4 to 22 this month
        second = replace(second, number=None, day=second.number)
    if first.number and second.said == {"year"} and not symbols.chinese:
        return None
    start, stop = fill_number(first, second, symbols), fill_number(second, first, symbols)
    if start is None or stop is None or first.vague != second.vague:
        return None
    if second.number is not None and stop.year and start.year and stop.year <= start.year:
        return None
    return start, stop


def fill_number(point: Point, like: Point, symbols: Symbols) -> Point | None:
    if point.number is None:
        return point
    if like.needs_cue and like.year:
        return None
    for name, limit in (("day", 31), ("week", 53), ("month", 12), ("quarter", 4), ("half", 2), ("year", 99)):
        if name in like.said:
            if name in point.said or not 1 <= point.number <= limit or (name == "year" and point.number < 10):
                return None
            value = symbols.full_year(point.number) if name == "year" else point.number
            fields: dict[str, Any] = {"number": None, "weak": like.weak, name: value}
            if name == "day" and point.said & {"year", "years_ago"}:  # March 1-15, 2023
                fields["month"] = like.month
            filled = replace(point, **fields)
            return filled if filled.coherent else None
    return None


def _points(symbols: Symbols, at: int) -> list[tuple[int, Point]]:
    """Each run of parts from `at` that names one period."""
    if at not in symbols.points:
        starts = (at, at + 1) if symbols.text(at) == "the" else (at,)
        parts = [part for start in starts for part in rule.read(symbols, start)]
        found = [each for end, part in parts for each in _extended(symbols, end, part, _MAX_PARTS)]
        symbols.points[at] = [(end, point) for end, point in found if point.coherent]
    return symbols.points[at]


def _extended(symbols: Symbols, end: int, point: Point, room: int) -> Iterator[tuple[int, Point]]:
    yield end, point
    if room == 1:
        return
    for start in _after_joiner(symbols, end):
        for stop, part in rule.read(symbols, start):
            if _may_join(symbols, end, start, point, part) and (merged := _merge(point, part)):
                yield from _extended(symbols, stop, merged, room - 1)


def _after_joiner(symbols: Symbols, end: int) -> set[int]:
    joined = symbols.skip(end, "of", "on", "comma", "separator")
    starts = {end, joined or end}
    return starts | {start + 1 for start in starts if symbols.text(start) == "the"}


def _may_join(symbols: Symbols, end: int, start: int, point: Point, part: Point) -> bool:
    joiner = symbols.text(end) if start > end else ""
    if part.needs_cue and part.year:  # two bare digits are a year only where a rule says so
        return bool(point.quarter or point.half or (point.month and joiner == "of")) and joiner in ("", "of")
    if point.needs_cue and point.year:
        return not joiner and is_han(symbols.text(start))
    if part.number is not None:
        return not joiner and is_han(symbols.text(end - 1))
    if point.number is not None:
        return not is_han(symbols.text(start)) and bool(part.said & {"year", "back", "years_ago"})
    if joiner == ",":
        if point.said == {"year"}:  # 2016, November; but not "2016, November 2017"
            return part.said == {"month"} and not symbols.skip(start + 1, "year", "bare")
        return part.said in ({"year"}, {"years_ago"}) or "weekday" in point.said
    if joiner in ("-", "/", "."):
        if part.said == {"year"} and (joiner == "-" or point.month):  # Q1 - 2023, Sept. 2023
            return True
        return touches(symbols.tokens, end) and touches(symbols.tokens, start) and "year" in point.said | part.said
    return True


def _merge(point: Point, part: Point) -> Point | None:
    """A "that year" or 同年 beside a month adds nothing: the month takes its year from the context anyway."""
    for one, other in ((point, part), (part, point)):
        if one.said == {"same"} and one.same == "year" and other.open_unit == "year":
            return other
        if one.before and one.before.count == 1 and one.said == {"before"} and not other.said & {"same", "before"}:
            counted = units_ago(one.before.unit)  # the end of the previous month
            return counted and other.merge(counted)
    return point.merge(part)
