"""The table that a chart is chosen from."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from charts.numbers import Format, Grain, Language, Number
from charts.spec import Better


@dataclass(frozen=True)
class Column:
    """A category's cells are text for the reader, a time's are first days, and a figure's are raw numbers.

    The base, change and rate of a comparison follow the value they belong to.
    """

    label: str
    role: Literal["category", "time", "figure"]
    grain: Grain = "day"
    format: Format = "decimal"
    better: Better = "higher"
    additive: bool = False  # its rows add up to a meaningful total
    part: Literal["value", "base", "change", "rate"] = "value"
    ordered: bool = False  # categories with an order of their own, such as weekdays or stages


@dataclass(frozen=True)
class Table:
    columns: Sequence[Column]
    rows: Sequence[Sequence[object]]
    title: str = ""
    subtitle: str = ""  # the period and filters, so that a forwarded picture stands alone
    language: Language = "en"
    currency: str | None = None
    fiscal_year_starts: int = 1
    unfinished: bool = False  # the last period is still running
    ranking: bool = False  # the order of the rows is the answer
    share: bool = False  # the question is about parts of a whole
    partial: bool = False  # a limit or the row cap left rows out
    total: Number | None = None  # the first figure over all rows, including those left out
    history: Sequence[Number | None] = ()  # recent values of a single figure, oldest first
