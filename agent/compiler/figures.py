"""Figures: measures with every name, filter and period resolved, as trees that end in aggregates of one table."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from agent.calendar import Window
from agent.compiler.traits import Traits, aggregate_traits, is_linear
from agent.plan import Aggregate, ByTime, Filter, Grain, Group, Measure, Ref
from agent.semantic.timing import Conversion, Timing


@dataclass(frozen=True)
class Snapshot:
    which: Literal["first", "last"]
    date: Ref
    where: str | None  # the metric's own condition, which bears on the choice of date
    per: tuple[str, ...] = ()  # columns, each of whose values has its own date


@dataclass(frozen=True)
class Rows:
    """Which rows of a table are aggregated. Leaves with equal Rows share one scan."""

    table: str
    time: Ref | None
    window: Window
    filters: tuple[Filter, ...]
    dated: tuple[Ref, ...]  # dates that are grouped on, and so must not be null
    snapshot: Snapshot | None = None
    cumulative: bool = False  # each step of the time axis takes in the rows of all earlier steps
    timing: tuple[Timing, ...] = ()  # from the days asked about to the days whose rows count, step by step
    outcome: Outcome | None = None


@dataclass(frozen=True)
class Outcome:
    """The rows of another table that these rows led to, which are aggregated in their place."""

    conversion: Conversion
    rows: Rows
    where: str | None  # the result metric's own condition


@dataclass(frozen=True)
class Leaf:
    rows: Rows
    what: str | Aggregate  # a metric's SQL, or a function of a field
    where: str | None = None
    measure: Measure | None = field(default=None, compare=False)  # to name it in a refusal

    @property
    def traits(self) -> Traits:
        if isinstance(self.what, str):
            return aggregate_traits(self.what)
        return aggregate_traits("count(distinct x)" if self.what.fn == "count" else f"{self.what.fn}(x)")


@dataclass(frozen=True)
class Formula:
    text: str
    names: tuple[str, ...]
    inputs: tuple[Figure, ...]


@dataclass(frozen=True)
class Whole:
    """A figure over all the groups that have the same `within`."""

    of: Figure
    within: tuple[Group, ...] = ()


@dataclass(frozen=True)
class Accumulated:
    """An additive leaf, added up along the time axis."""

    of: Leaf


@dataclass(frozen=True)
class Smoothed:
    of: Figure  # over a window that begins earlier than `start`
    periods: int
    start: datetime | None


@dataclass(frozen=True)
class Summary:
    fn: str
    of: Figure
    per: Group


@dataclass(frozen=True)
class Earlier:
    """A figure over a base period, moved along the time axis onto the steps that it is compared with."""

    of: Figure
    window: Window
    base: Window
    lag: tuple[Grain, int] | None  # None pairs the two windows' steps in order


Figure = Leaf | Formula | Whole | Accumulated | Smoothed | Summary | Earlier

_FINEST_FIRST = ("hour", "day", "week", "month", "quarter", "fiscal_quarter", "year", "fiscal_year")


def combine(text: str, a: Figure, b: Figure) -> Formula:
    return Formula(text, ("a", "b"), (a, b))


def descend(figure: Figure, stop: tuple[type, ...] = ()) -> Iterator[Figure]:
    """A figure and all that it is made of, but for what lies below figures of the `stop` types."""
    yield figure
    if not isinstance(figure, Leaf) and not isinstance(figure, stop):
        for part in figure.inputs if isinstance(figure, Formula) else (figure.of,):
            yield from descend(part, stop)


def leaves(figure: Figure, stop: tuple[type, ...] = ()) -> list[Leaf]:
    return [part for part in descend(figure, stop) if isinstance(part, Leaf)]


def is_zero_when_empty(figure: Figure) -> bool:
    """Sums and counts are 0 over no rows. Anything else is blank, and so is a balance with no snapshot."""
    if isinstance(figure, Leaf):
        return figure.traits.zero and not figure.rows.snapshot
    if isinstance(figure, Formula):
        return is_linear(figure.text) and all(map(is_zero_when_empty, figure.inputs))
    if isinstance(figure, Summary):
        return isinstance(figure.per, ByTime) and is_zero_when_empty(figure.of)
    return isinstance(figure, Accumulated | Earlier) and is_zero_when_empty(figure.of)


def find_axis(groups: tuple[Group, ...]) -> ByTime | None:
    """The finest of the time groups."""
    axes = [group for group in groups if isinstance(group, ByTime)]
    return min(axes, key=lambda axis: _FINEST_FIRST.index(axis.grain), default=None)
