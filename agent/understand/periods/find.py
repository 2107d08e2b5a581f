"""Finds the date phrases of a sentence. A phrase is read whole, or reported as a problem."""

from collections.abc import Sequence
from dataclasses import replace

from agent.calendar import Calendar
from agent.understand.numbers import is_digits, read_cardinal
from agent.understand.periods.context import share_years
from agent.understand.periods.phrases import fill_number, read_wordings
from agent.understand.periods.point import Point
from agent.understand.periods.resolve import resolve
from agent.understand.periods.symbols import Symbols
from agent.understand.periods.values import AllTime, Problem, When, Wording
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
            found.append(_whole(symbols, span, found[-1].end if found else 0))
            at = found[-1].end
        else:
            at = _next_start(symbols, at)
    return share_years(_joined(found, symbols), symbols, calendar)


def _read(symbols: Symbols, at: int, calendar: Calendar) -> Span[When] | None:
    ordinary = symbols.skip(at, "ordinary") or at
    always = symbols.skip(at, "all_time") or at
    for end, wording in read_wordings(symbols, at):
        if end <= max(ordinary, always):
            break
        if _is_something_else(symbols, at, end, wording):
            continue
        when = resolve(wording, calendar)
        if not _is_misfit(when, symbols, at):
            return Span(at, end, when)
    if always > ordinary:
        return Span(at, always, When(AllTime(), weak=symbols.skip(at, "weak") == always))
    return None


def _is_something_else(symbols: Symbols, at: int, end: int, wording: Wording) -> bool:
    """A grain, a moving average's width, a rank or a code."""
    here, point = symbols.at(at), wording.points[0]
    if symbols.behind(at, "every") is not None and not point.back and point.years_ago is None:
        return True
    if "unit" in here and not point.to_date and symbols.behind(at, "per") is not None:
        return True
    if (point.back or point.before) and (
        symbols.skip(end, "moving") or ("rolling" in here and symbols.skip(end, "average"))
    ):
        return end - at > 2 and (point.back or point.before).count > 1  # type: ignore[union-attr]
    if point.vague and symbols.skip(end, "n") and not point.said:  # 最近10笔
        return True
    if not symbols.text(at).isdigit() and "n" not in here:
        return False
    if any(is_han(token.text) and "n" not in symbols.at(at + i) for i, token in enumerate(symbols.tokens[at:end])):
        return False
    coded = touches(symbols.tokens, at) and symbols.text(at - 1).isascii() and symbols.text(at - 1).isalpha()
    ranked = symbols.behind(at, "rank") is not None and (point.year is None or end == at + 1)
    return coded or (ranked and not (point.said == {"year"} and symbols.text(at - 1).isalpha()))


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
    while (joiner := symbols.behind(at, "and", "versus", "comma")) is not None:
        start = symbols.behind(joiner, "bare")
        if start is None or start < floor or symbols.behind(start, "rank") is not None or symbols.text(joiner) == ",":
            break
        like = wording.points[0]
        if not (point := fill_number(Point(number=symbols.at(start)["bare"][0][1]), like, symbols)):
            break
        point = replace(point, month=point.month or like.month, year=point.year or like.year)
        listed.append(Span(start, joiner, resolve(Wording("during", (point,)), calendar)))
        at = start
    return listed[::-1]


def _whole(symbols: Symbols, span: Span[When], floor: int) -> Span[When]:
    """The span, or a wider unread one if the words beside it belong to the date."""
    if isinstance(span.value.meaning, AllTime):
        return span
    start, end = _unread_before(symbols, span.start), _unread_after(symbols, span.end)
    if start is not None and start < floor:
        start = None
    if start is None and end is None:
        return span
    return Span(span.start if start is None else start, end or span.end, When(Problem("unread"), span.value.weak))


def _unread_before(symbols: Symbols, at: int) -> int | None:
    if _chained(symbols, at - 1, at - 2):
        return at - 2
    if (relation := symbols.behind(at, "from")) is None and symbols.skip(at, "before", "after", "since", "from"):
        relation = at
    if relation is not None and (unit := symbols.behind(relation, "unit")) is not None:  # two weeks before May 5
        return symbols.behind(unit, "n", "one", "the", "few")
    if (to := symbols.behind(at, "to")) is not None and symbols.skip(at, "n") and symbols.text(to) != "-":
        return symbols.behind(to, "bare")
    return symbols.behind(at, "unread_before")


def _unread_after(symbols: Symbols, end: int) -> int | None:
    if _chained(symbols, end, end + 1):
        return end + 2
    clock = end + (symbols.text(end) in ("at", "t"))
    if (hour := symbols.skip(clock, "n")) and (stop := symbols.skip(hour, "clock")):
        return stop + is_digits(symbols.text(stop))
    return symbols.skip(end, "unread_after")


def _chained(symbols: Symbols, mark: int, digits: int) -> bool:
    """Whether more figures hang on by a dash, slash or dot."""
    joined = touches(symbols.tokens, mark) and touches(symbols.tokens, mark + 1)
    inner = symbols.text(2 * mark - digits)
    return joined and symbols.text(mark) in "-/." and is_digits(symbols.text(digits)) and is_digits(inner)


def _joined(found: list[Span[When]], symbols: Symbols) -> list[Span[When]]:
    """Two periods joined by "of" are one phrase that no rule read."""
    joined: list[Span[When]] = []
    for span in found:
        last = joined[-1] if joined else None
        if last and span.start == last.end + 1 and symbols.text(last.end) == "of" and not last.value.weak:
            joined[-1] = Span(last.start, span.end, When(Problem("unread")))
        else:
            joined.append(span)
    return joined
