"""What a date phrase can turn out to mean."""

from dataclasses import dataclass, field
from typing import Literal

from agent.plan import Dates, Grain, Relative
from agent.understand.periods.point import Point

Form = Literal["during", "range", "since", "after", "before", "until", "as_of"]


@dataclass(frozen=True)
class AllTime:
    pass


@dataclass(frozen=True)
class Problem:
    """A phrase about time that gives no one period.

    impossible: Feb 30. ambiguous: 01/02/2024, with its readings. vague: recently, summer.
    unread: it has a part that no rule reads, as in "early March".
    """

    kind: Literal["impossible", "ambiguous", "vague", "unread"]
    readings: tuple[Dates | Relative, ...] = ()


UNREAD = Problem("unread")


@dataclass(frozen=True)
class Anchored:
    """A period given by another one. `anchor` resolves it.

    previous: the week before. year: the same period last year. earlier: the same period `count` units back.
    same: that month, or with `year`, the same period in 2019.
    """

    relation: Literal["previous", "year", "earlier", "same"]
    unit: Grain | None = None
    count: int = 1
    size: Grain | None = None  # the month of "the same month last year"
    year: int | None = None


Meaning = Dates | Relative | AllTime | Problem | Anchored


@dataclass(frozen=True)
class Wording:
    """A phrase's shape, before the calendar is consulted."""

    form: Form
    points: tuple[Point, ...]


@dataclass(frozen=True)
class When:
    meaning: Meaning
    weak: bool = False  # it may as well be a name or a number: May, 2000
    year_stated: bool = True
    as_of: bool = False  # a moment, at which a balance is read: "at the end of March"
    ends: tuple[Dates | Relative, ...] = ()  # the two ends of a range, each as a period
    wording: Wording | None = field(default=None, compare=False, repr=False)
