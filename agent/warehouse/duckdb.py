"""DuckDB, locked down: read-only, no other files, no extensions, one SELECT at a time."""

import asyncio
import json
import math
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import duckdb
from duckdb import DuckDBPyConnection as Connection

from agent.warehouse.base import Catalogue, QueryTimeout, Relation, Rows, WarehouseError, to_rows
from agent.warehouse.listing import assemble_relations, translate_source

T = TypeVar("T")

_LOCKDOWN: dict[str, Any] = {
    "enable_external_access": False,
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "python_enable_replacements": False,
}
_PLANNING_TIMEOUT = 60
_EVERY_PAIR = ("CROSS_PRODUCT", "NESTED_LOOP_JOIN", "BLOCKWISE_NL_JOIN")
_COLUMNS = """
    select nullif(schema_name, 'main'), table_name, t.comment, column_name, data_type, c.comment
    from duckdb_columns() c left join duckdb_tables() t using (database_name, schema_name, table_name)
    where database_name = current_database() and not c.internal order by schema_name, table_name, column_index"""
_KEYS = """
    select nullif(schema_name, 'main'), table_name, constraint_column_names,
           nullif(schema_name, 'main'), referenced_table, referenced_column_names
    from duckdb_constraints() where constraint_type in ('PRIMARY KEY', 'FOREIGN KEY') order by constraint_index"""

_opening = threading.Lock()  # connections to one file share its settings, which can be locked only once


def connect(url: str) -> "DuckDB":
    """duckdb:///relative.duckdb or duckdb:////absolute.duckdb"""
    return open_file(Path(url.partition("://")[2].removeprefix("/")))


def open_file(path: Path) -> "DuckDB":
    if not path.is_file():
        raise WarehouseError(f"There is no file or folder at {path}. Check the warehouse's path.")
    return DuckDB(path.absolute)


class DuckDB:
    dialect = "duckdb"

    def __init__(self, locate: Callable[[], Path]) -> None:
        """`locate` is asked before each query, so that a database generated afresh takes over without a restart."""
        self._locate = locate
        self._open: tuple[Path, Connection] | None = None

    async def run(self, sql: str, *, max_rows: int, timeout: float) -> Rows:
        return await self._call(lambda cursor: _fetch(cursor, sql, max_rows), timeout)

    async def estimate(self, sql: str) -> float:
        return await self._call(lambda cursor: _explain(cursor, sql), _PLANNING_TIMEOUT)

    async def catalogue(self, sources: tuple[str, ...]) -> Catalogue:
        return await self._call(lambda cursor: _describe(cursor, sources), _PLANNING_TIMEOUT)

    async def relations(self) -> tuple[Relation, ...]:
        return await self._call(
            lambda cursor: assemble_relations(cursor.execute(_COLUMNS).fetchall(), cursor.execute(_KEYS).fetchall()),
            _PLANNING_TIMEOUT,
        )

    async def close(self) -> None:
        if self._open:
            self._open[1].close()
            self._open = None

    def _cursor(self) -> Connection:
        path = self._locate()
        with _opening:
            if self._open is None or self._open[0] != path:
                # The old connection is dropped, not closed: queries still running on it must finish.
                connection = duckdb.connect(path, read_only=True, config=_LOCKDOWN)
                if connection.execute("select current_setting('lock_configuration')").fetchone() != (True,):
                    connection.execute("set global TimeZone = 'UTC'; set lock_configuration = true")
                self._open = path, connection
            return self._open[1].cursor()

    async def _call(self, work: Callable[[Connection], T], timeout: float) -> T:
        try:
            with await asyncio.to_thread(self._cursor) as cursor:
                running = asyncio.get_running_loop().run_in_executor(None, work, cursor)
                try:
                    return await asyncio.wait_for(asyncio.shield(running), timeout)
                finally:
                    await _stop(running, cursor)
        except TimeoutError:
            raise QueryTimeout(f"The query ran for over {timeout:g} s and was stopped.") from None
        except duckdb.Error as error:
            raise WarehouseError(str(error)) from error


async def _stop(running: asyncio.Future[Any], cursor: Connection) -> None:
    while not running.done():  # an interrupt is lost if it comes before the query has begun
        cursor.interrupt()
        with suppress(asyncio.CancelledError):  # closing a busy cursor would block the event loop
            await asyncio.wait([running], timeout=0.02)
    running.exception()


def _one_select(cursor: Connection, sql: str) -> str:
    """A read-only database still accepts temporary views, which could stand in for its tables."""
    statements = cursor.extract_statements(sql)
    if len(statements) != 1 or statements[0].type != duckdb.StatementType.SELECT:
        raise WarehouseError("The warehouse is read-only: only one SELECT may run.")
    return statements[0].query


def _fetch(cursor: Connection, sql: str, max_rows: int) -> Rows:
    cursor.execute(_one_select(cursor, sql))
    return to_rows([column[0] for column in cursor.description], cursor.fetchmany(max_rows + 1), max_rows)


def _describe(cursor: Connection, sources: tuple[str, ...]) -> Catalogue:
    found = {}
    for source in sources:
        with suppress(duckdb.CatalogException, duckdb.BinderException):
            relation = cursor.sql(f"from {translate_source(source, 'duckdb')}")
            found[source] = dict(zip(relation.columns, map(str, relation.types), strict=True))
    return found


def _explain(cursor: Connection, sql: str) -> float:
    plan = cursor.execute(f"explain (format json) {_one_select(cursor, sql)}").fetchall()[0][1]
    return max(_measure(step)[1] for step in json.loads(plan))


def _measure(step: dict[str, Any]) -> tuple[float, float]:
    """The rows that a step puts out, and the most that it or any step under it handles."""
    children = [_measure(child) for child in step["children"]]
    inputs = [rows for rows, _ in children]
    handled = math.prod(inputs) if step["name"] in _EVERY_PAIR else max(inputs, default=0.0)
    rows = float(step["extra_info"].get("Estimated Cardinality", 0)) or handled
    if step["name"] == "UNGROUPED_AGGREGATE":
        rows = 1.0
    return rows, max(rows, handled, *(most for _, most in children))
