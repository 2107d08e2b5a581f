"""One period as it was said: the fields that its words filled in, in whichever order they came."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

from agent.plan import Grain


@dataclass(frozen=True)
class Back:
    """`count` units, the last of which is `ago` before the current one. A negative `ago` is still to come."""

    unit: Grain
    ago: int = 0
    count: int = 1


@dataclass(frozen=True)
class Cut:
    """`count` units of a longer period, after skipping some from its start or end."""

    unit: Grain
    count: int = 1
    skip: int = 0
    from_end: bool = False


@dataclass(frozen=True)
class Point:
    back: Back | None = None
    years_ago: int | None = None
    year: int | None = None
    half: int | None = None
    quarter: int | None = None
    month: int | None = None
    week: int | None = None  # of the month if there is one, else of the year
    day: int | None = None
    last_day: int | None = None  # of a run of days in one month
    weekday: int | None = None
    nth: int | None = None  # which such weekday of the month; -1 is the last
    days_later: int | None = None
    length: int | None = None  # in days
    cut: Cut | None = None
    edge: str | None = None  # start or end
    in_week: Literal["holding", "starting", "ending"] | None = None  # the week of a day
    pair: tuple[int, int] | None = None  # a day and a month, in either order
    number: int | None = None  # it takes its meaning from the other end of a range: 1到4月
    within: Grain | None = None  # "the year", if no other is named
    same: Grain | Literal["period"] | None = None
    before: Back | None = None  # counted from another period
    fiscal: bool = False
    to_date: bool = False
    past: bool = False  # the latest that is over: last Friday
    vague: bool = False
    weak: bool = False
    needs_cue: bool = False  # a date only after "on", "since" and the like

    @cached_property
    def said(self) -> frozenset[str]:
        """The names of the fields that hold a value, flags aside."""
        return frozenset(name for name, value in vars(self).items() if value is not None and type(value) is not bool)

    @property
    def open_unit(self) -> Grain | None:
        """The unit in which the words leave it free to recur: March comes every year."""
        said = self.said
        if said & {"back", "years_ago", "year", "same", "before"}:
            return None
        if said & {"half", "quarter", "month", "week", "pair"}:
            return "fiscal_year" if self.fiscal else "year"
        if self.within:
            return None
        return "month" if "day" in said else "week" if "weekday" in said else None

    def merge(self, other: Point) -> Point | None:
        """Both sets of words as one period, unless they say the same thing twice."""
        if self.said & other.said:
            return None
        values: dict[str, Any] = {
            name: value for name, value in vars(other).items() if name in other.said or value is True
        }
        needs_cue = (self.needs_cue or other.needs_cue) and not _supports(self, other) and not _supports(other, self)
        values.update(weak=False, needs_cue=needs_cue)
        return replace(self, **values)

    @property
    def coherent(self) -> bool:
        """Whether the fields name one period. "Mondays this year" does not."""
        said = self.said
        if self.vague:
            return said <= {"year", "years_ago"}
        if said & {"same", "before"}:
            return len(said - {"same"}) <= 1 and said <= {"same", "before", "back", "year", "years_ago"}
        if any(len(said & rivals) > 1 for rivals in _RIVALS):
            return False
        if self.within in ("day", "week") and said & {"day", "pair", "month"}:
            return False
        if self.to_date and self.within and self.back and self.back.unit != self.within:
            return False
        return bool(said - {"within"} or self.to_date) and self._has_parents(said)

    def _has_parents(self, said: frozenset[str]) -> bool:
        unit = self.back.unit if self.back and self.back.count == 1 else None
        monthly = "month" in said or unit == "month" or (self.within == "month" and not said & _SCOPES)
        if said & {"day", "nth"} and not monthly and (said & _SCOPES or "nth" in said):
            return False
        if "week" in said and not monthly and said & {"back", "half", "quarter"}:
            return False
        if "weekday" in said and not said & {"day", "nth", "pair", "week"} and said & _SCOPES and unit != "week":
            return False
        if "in_week" in said and not said & {"day", "pair"}:
            return False
        return not said & {"cut", "edge"} or bool(said & (_SCOPES | {"within", "week"}))


_SCOPES = frozenset({"back", "years_ago", "year", "half", "quarter", "month"})
_RIVALS = (
    {"year", "years_ago"},
    {"back", "year"},
    {"back", "half", "quarter", "month", "pair"},
    {"week", "day", "pair", "cut", "nth"},
    {"edge", "day", "pair"},
    {"edge", "weekday"},
)


def _supports(point: Point, doubtful: Point) -> bool:
    """Whether `point` shows doubtful words to be a date: the week beside a weekday, the month before 5日."""
    if not doubtful.needs_cue:
        return False
    if doubtful.weekday is not None:
        return bool(point.said & {"back", "week", "day", "pair"})
    if doubtful.year is not None:
        return True
    return doubtful.weak and bool(point.said & {"back", "month", "within"})
