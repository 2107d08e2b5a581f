"""Date phrases of one sentence, read in the light of each other."""

from dataclasses import replace
from itertools import pairwise

from agent.calendar import DAY, Calendar
from agent.plan import Dates, Relative
from agent.understand.periods.place import Days
from agent.understand.periods.resolve import resolve
from agent.understand.periods.symbols import Symbols
from agent.understand.periods.values import UNREAD, AllTime, Anchored, Problem, When
from agent.understand.text import Span


def join(found: list[Span[When]], symbols: Symbols, calendar: Calendar) -> list[Span[When]]:
    """Phrases that stand side by side, as one where they make one."""
    joined = found[:1]
    for span in found[1:]:
        last = joined[-1]
        gap = [symbols.text(at) for at in range(last.end, min(span.start, last.end + 2))]
        if len(gap) < 2 and (when := _together(last.value, span.value, "".join(gap), symbols, calendar)):
            joined[-1] = Span(last.start, span.end, when)
        else:
            joined.append(span)
    return joined


def _together(first: When, second: When, gap: str, symbols: Symbols, calendar: Calendar) -> When | None:
    if UNREAD in (first.meaning, second.meaning):
        return When(UNREAD) if gap in ("", "-", "(") else None
    if first.wording is None or second.wording is None:
        return None
    left, right = first.wording.points[-1], second.wording.points[0]
    if left.weekday and (right.day or right.pair) and gap in ("", "-", "("):  # this Friday (June 15)
        return When(UNREAD)
    if isinstance(second.meaning, Anchored | AllTime | Problem):
        return None
    if isinstance(first.meaning, Anchored):  # the week before Christmas
        leads = first.meaning.relation == "previous" and not gap and not symbols.chinese
        end = calendar.whole(second.meaning).start
        if not (leads and end and first.meaning.unit):
            return None
        return When(Days(calendar.shift(end, first.meaning.unit, -first.meaning.count), end).as_dates())
    if gap in ("", "and", "but", ",") and (both := _intersect(first, second, calendar, adjacent=not gap)):
        return both
    alike = (first.wording.form, left.said) == (second.wording.form, right.said)  # a list with no commas: 3月4月
    weak = first.weak or second.weak
    return When(UNREAD) if gap in ("", "of") and not (alike and not gap) and not weak else None


def _intersect(first: When, second: When, calendar: Calendar, *, adjacent: bool) -> When | None:
    """One phrase bounds the other: "after March and before June", "last week from Tuesday to Thursday"."""
    if not first.wording or not second.wording or not isinstance(first.meaning, Dates | Relative):
        return None
    outer = calendar.whole(first.meaning)
    closes = first.wording.form in ("since", "after") and second.wording.form in ("before", "until")
    narrows = adjacent and first.wording.form == "during" and second.wording.form != "during" and not second.year_stated
    if not (closes or narrows) or outer.start is None or outer.end is None:
        return None
    inner = second if closes else resolve(second.wording, calendar, outer.start)
    meaning = inner.meaning
    if not isinstance(meaning, Dates):
        return None
    start = max(outer.start.date(), meaning.start or outer.start.date())
    end = min((outer.end - DAY).date(), meaning.end or calendar.today)
    return When(Dates(start=start, end=end), as_of=inner.as_of, ends=inner.ends) if start <= end else When(UNREAD)


def settle(found: list[Span[When]], symbols: Symbols, calendar: Calendar) -> list[Span[When]]:
    """Readings that change when the sentence has another period."""
    dated = any(isinstance(span.value.meaning, Dates | Relative) and not _is_weekday(span.value) for span in found)
    found = [span for span in found if not _recurs(span, symbols, dated)]
    later = [_compared(span, before.value, symbols, calendar) for before, span in pairwise(found)]
    return found[:1] + later


def _recurs(span: Span[When], symbols: Symbols, dated: bool) -> bool:
    """Weekdays mean every such day in "Monday to Friday", "on Saturday and Sunday" and "on Friday in 2023"."""
    listed = (joiner := symbols.skip(span.end, "and", "comma", "versus")) and symbols.skip(joiner, "weekday")
    return _is_weekday(span.value) and bool(dated or listed or span.value.ends)


def _is_weekday(when: When) -> bool:
    if when.wording is None or when.wording.form not in ("during", "range"):
        return False
    return all(point.said == {"weekday"} and not point.past for point in when.wording.points)


def _compared(span: Span[When], before: When, symbols: Symbols, calendar: Calendar) -> Span[When]:
    """In "March vs last year" and 3月比上月, the second period is counted from the first."""
    meaning = span.value.meaning
    if not isinstance(before.meaning, Dates | Relative) or not isinstance(meaning, Relative):
        return span
    if symbols.behind(span.start, "than") is None and not (symbols.chinese and symbols.skip(span.end, "than")):
        return span
    first = calendar.whole(before.meaning)
    this_year = (
        first.start and first.end and first.start.year == calendar.today.year and first.end - first.start < 360 * DAY
    )
    if meaning == Relative(unit="year", ago=1) and this_year:
        return replace(span, value=When(Anchored("year", "year")))
    if isinstance(before.meaning, Dates) and symbols.skip(span.start, "than_last") == span.end:
        return replace(span, value=When(Anchored("previous", meaning.unit)))
    return span
