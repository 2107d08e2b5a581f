"""What every warehouse offers."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, datetime
from typing import Protocol

Cell = None | bool | int | float | str | date | datetime
Row = tuple[Cell, ...]
Catalogue = Mapping[str, Mapping[str, str]]  # a table's `source` to its columns and their SQL types


@dataclass(frozen=True)
class Rows:
    columns: tuple[str, ...]
    rows: list[Row]
    truncated: bool = False


class WarehouseError(Exception):
    """The warehouse could not be reached, or refused a query."""


class QueryTimeout(WarehouseError):
    pass


class Warehouse(Protocol):
    dialect: str  # sqlglot's name for it

    async def run(self, sql: str, *, max_rows: int, timeout: float) -> Rows:
        """Run one query read-only. A timeout, or cancelling the task, stops it in the warehouse too."""

    async def estimate(self, sql: str) -> float:
        """About how many rows the query's largest step handles, without running it."""

    async def catalogue(self, sources: tuple[str, ...]) -> Catalogue:
        """The columns of those of the tables that exist."""

    async def close(self) -> None: ...
