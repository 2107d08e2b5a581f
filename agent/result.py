"""What running a plan gives."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import date

from agent.calendar import Window
from agent.phrase import Phrase
from agent.plan import Group, Measure, Part, Plan
from agent.semantic.model import Better, Format
from agent.warehouse.base import Row


@dataclass(frozen=True)
class Column:
    """A group, a figure, or neither when it comes from raw SQL."""

    name: str
    group: Group | None = None
    measure: Measure | None = None
    part: Part = "value"
    format: Format | None = None  # None for text and dates
    better: Better = "higher"
    additive: bool = False  # its rows add up to a meaningful total


@dataclass(frozen=True)
class Result:
    """Groups come first, in the plan's order, then figures."""

    plan: Plan | None  # None for raw SQL
    sql: str
    columns: tuple[Column, ...]
    rows: list[Row]
    truncated: bool = False  # the row cap was reached
    tied: int = 0  # the rows that a limit left out, although they tie with the last one kept
    total: Row | None = None  # the figures over all rows, before any limit; None in group and unknown cells
    window: Window | None = None
    base_window: Window | None = None
    covered: tuple[date, date] | None = None  # the first and last day with data
    notes: tuple[Phrase, ...] = ()  # what a reader must know: a partly covered period, overlapping groups
    empty: bool = False  # no row of data fitted, whatever zeros fill the table


Run = Callable[[Plan], Awaitable[Result]]  # under one reader's rights
