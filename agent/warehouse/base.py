"""What every warehouse offers."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from decimal import Decimal
from itertools import chain
from typing import Any, Protocol

MAX_QUERIES = 10  # at a time, from one process
CONNECT_TIMEOUT = 10
PLANNING_TIMEOUT = 60  # for a query's plan, or the catalogue
READ_ONLY = "The warehouse is read-only: only one SELECT may run."

Cell = None | bool | int | float | str | date | datetime
_PLAIN = {type(None), bool, int, str, date, datetime}
Row = tuple[Cell, ...]
Catalogue = Mapping[str, Mapping[str, str]]  # a table's `source` to its columns and their SQL types


@dataclass(frozen=True)
class Rows:
    columns: tuple[str, ...]
    rows: list[Row]
    truncated: bool = False


@dataclass(frozen=True)
class Column:
    name: str
    type: str  # in the warehouse's own words
    comment: str | None = None


@dataclass(frozen=True)
class ForeignKey:
    columns: tuple[str, ...]
    schema: str | None
    table: str
    references: tuple[str, ...]


@dataclass(frozen=True)
class Relation:
    """A table or view as the warehouse declares it. Names are exact and unquoted."""

    schema: str | None  # None in the connection's default schema
    name: str
    columns: tuple[Column, ...]
    comment: str | None = None
    key: tuple[str, ...] = ()
    foreign_keys: tuple[ForeignKey, ...] = ()


class WarehouseError(Exception):
    """The warehouse could not be reached, or refused a query."""


class QueryTimeout(WarehouseError):
    def __init__(self, seconds: float) -> None:
        super().__init__(f"The query ran for over {seconds:g} s and was stopped.")


class Warehouse(Protocol):
    dialect: str  # sqlglot's name for it

    async def run(self, sql: str, *, max_rows: int, timeout: float) -> Rows:
        """Run one query read-only. A timeout, or cancelling the task, stops it in the warehouse too."""

    async def estimate(self, sql: str) -> float:
        """About how many rows the query's largest step handles, without running it."""

    async def catalogue(self, sources: tuple[str, ...]) -> Catalogue:
        """The columns of those of the tables that exist."""

    async def relations(self) -> tuple[Relation, ...]:
        """Every readable table and view, with its declared keys and comments."""

    async def close(self) -> None: ...


def to_rows(columns: Iterable[str], records: Sequence[Iterable[Any]], max_rows: int) -> Rows:
    """A driver's records as plain cells. Fetch one more than `max_rows`, so that a cut can be told."""
    kept = records[:max_rows]
    is_plain = _PLAIN.issuperset(map(type, chain.from_iterable(kept)))  # several times quicker than converting
    rows: list[Row] = list(map(tuple, kept)) if is_plain else [tuple(map(_to_cell, record)) for record in kept]
    return Rows(tuple(columns), rows, truncated=len(records) > max_rows)


def _to_cell(value: Any) -> Cell:
    if value is None or isinstance(value, str | int | date):
        return value
    if isinstance(value, float | Decimal):
        return float(value) if math.isfinite(value) else None
    if isinstance(value, timedelta):
        return value / timedelta(days=1)
    return str(value)
