"""Finds the date phrases of a sentence. A phrase is read whole, or reported as a problem."""

from collections.abc import Sequence
from dataclasses import replace

from agent.calendar import Calendar
from agent.plan import Relative
from agent.understand.numbers import read_cardinal
from agent.understand.periods.context import share_years
from agent.understand.periods.neighbours import widen
from agent.understand.periods.phrases import ends_clause, fill_number, read_wordings
from agent.understand.periods.point import Point
from agent.understand.periods.resolve import resolve
from agent.understand.periods.symbols import Symbols
from agent.understand.periods.together import join, settle
from agent.understand.periods.values import AllTime, Anchored, Problem, When, Wording
from agent.understand.text import Span, Token, is_han, touches


def find_periods(tokens: Sequence[Token], calendar: Calendar) -> list[Span[When]]:
    """Date phrases in order, none overlapping. A leading "in" or "for" is not part of one."""
    symbols = Symbols(tokens, calendar.today.year)
    found: list[Span[When]] = []
    at = 0
    while at < len(tokens):
        if not symbols.at(at):
            at += 1
        elif span := _read(symbols, at, calendar):
            floor = found[-1].end if found else 0
            found += _listed_before(symbols, span, floor, calendar)
            found.append(widen(symbols, span, found[-1].end if found else 0))
            at = found[-1].end
        elif found and (span := _elided(symbols, at, found[-1])):
            found.append(span)
            at = span.end
        else:
            at = _next_start(symbols, at)
    return share_years(settle(join(found, symbols, calendar), symbols, calendar), symbols, calendar)


def _read(symbols: Symbols, at: int, calendar: Calendar) -> Span[When] | None:
    ordinary = symbols.skip(at, "ordinary") or at
    always = symbols.skip(at, "all_time") or at
    no_range = False
    for end, wording in read_wordings(symbols, at):
        if end <= max(ordinary, always):
            break
        if _is_grain(symbols, at, end, wording.points[0]) or _is_count(symbols, at, end, wording.points[0]):
            continue
        if no_range and wording.form == "range":
            continue
        when = resolve(wording, calendar)
        if not _is_misfit(when, symbols, at):
            return Span(at, end, when)
        no_range = no_range or wording.form == "range"  # nor may a shorter one take half of its second end
    if always > ordinary:
        return Span(at, always, When(AllTime(), weak=symbols.skip(at, "weak") == always))
    return None


def _elided(symbols: Symbols, at: int, before: Span[When]) -> Span[When] | None:
    """The "last" of "this month vs last"."""
    end = symbols.skip(at, "elided")
    if not end or not ends_clause(symbols, end) or symbols.behind(at, "than", "versus", "and") is None:
        return None
    return Span(at, end, When(Anchored("previous"))) if isinstance(before.value.meaning, Relative) else None


def _is_grain(symbols: Symbols, at: int, end: int, point: Point) -> bool:
    """Every March; by year 2023; the width of a moving average."""
    here, back = symbols.at(at), point.back or point.before
    if not back and point.years_ago is None and symbols.behind(at, "every") is not None:
        return True
    if "unit" in here and not point.to_date and symbols.behind(at, "per") is not None:
        return True
    averaged = symbols.skip(end, "moving") or ("rolling" in here and symbols.skip(end, "average"))
    return bool(averaged and back and back.count > 1)


def _is_count(symbols: Symbols, at: int, end: int, point: Point) -> bool:
    """A number that ranks, prices or names something: top 3 March orders, $2000, SKU2019, 最近10笔."""
    if point.vague:
        return not point.said and symbols.skip(end, "n") is not None
    if not symbols.skip(at, "n", "numeric", "one"):
        return False
    if point.said == {"year"} and not symbols.skip(at, "year") and symbols.skip(end, "amount"):  # 20年以上
        return True
    if any(is_han(symbols.text(i)) and "n" not in symbols.at(i) for i in range(at, end)):
        return False
    before = symbols.text(at - 1)
    if symbols.behind(at, "sign") is not None or (
        touches(symbols.tokens, at) and before.isascii() and before.isalpha()
    ):
        return True
    return symbols.behind(at, "rank") is not None and not symbols.skip(at, "year") and (end - at < 5 or not point.day)


def _is_misfit(when: When, symbols: Symbols, at: int) -> bool:
    """Words that fit no date are an impossible one only if they could be nothing else."""
    if when.meaning != Problem("impossible") or when.wording is None:
        return False
    points = when.wording.points
    if any(point.cut for point in points):
        return True
    return when.wording.form == "range" and not symbols.skip(at, "from", "between") and not any(p.day for p in points)


def _next_start(symbols: Symbols, at: int) -> int:
    """No date starts inside an ordinary word or a number."""
    if end := symbols.skip(at, "ordinary"):
        reopened = symbols.skip(end, "reopens") or (symbols.text(end - 1) == "上" and symbols.skip(end, "measure"))
        return max(end - 1, at + 1) if reopened else end
    number = read_cardinal(symbols.tokens, at)
    return max(number.end if number else 0, symbols.skip(at, "nth", "spelled") or 0, at + 1)


def _listed_before(symbols: Symbols, span: Span[When], floor: int, calendar: Calendar) -> list[Span[When]]:
    """The 3 and 4 of "3、4和5月"."""
    wording, at, listed = span.value.wording, span.start, []
    if wording is None or wording.form != "during" or not symbols.skip(at, "n", "spelled"):
        return []
    while (joiner := symbols.behind(at, "and", "versus")) is not None:
        start = symbols.behind(joiner, "bare")
        if start is None or start < floor or symbols.behind(start, "rank") is not None:
            break
        like = wording.points[0]
        if like.said == {"year"} and not symbols.chinese:
            break
        if not (point := fill_number(Point(number=symbols.at(start)["bare"][0][1]), like, symbols)):
            break
        point = replace(point, month=point.month or like.month, year=point.year or like.year)
        listed.append(Span(start, joiner, resolve(Wording("during", (point,)), calendar)))
        at = start
    return listed[::-1]
