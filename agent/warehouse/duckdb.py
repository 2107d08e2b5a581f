"""DuckDB, locked down: read-only, no other files, no extensions, one SELECT at a time."""

import json
import math
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import duckdb
from duckdb import DuckDBPyConnection as Connection

from agent.warehouse.address import read_path, require_file
from agent.warehouse.base import PLANNING_TIMEOUT, READ_ONLY, Catalogue, Relation, Rows, WarehouseError, to_rows
from agent.warehouse.blocking import Blocking
from agent.warehouse.listing import assemble_relations, translate_source

_LOCKDOWN: dict[str, Any] = {
    "enable_external_access": False,
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "python_enable_replacements": False,
}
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
    return open_file(read_path(url))


def open_file(path: Path) -> "DuckDB":
    found = require_file(path)
    return DuckDB(lambda: found)


class DuckDB(Blocking):
    dialect, errors = "duckdb", (duckdb.Error, OSError)

    def __init__(self, locate: Callable[[], Path]) -> None:
        """`locate` is asked before each query, so that a database generated afresh takes over without a restart."""
        super().__init__()
        self._locate = locate
        self._open: tuple[Path, Connection] | None = None

    async def run(self, sql: str, *, max_rows: int, timeout: float) -> Rows:
        return await self._call(lambda cursor: _fetch(cursor, sql, max_rows), timeout)

    async def estimate(self, sql: str) -> float:
        return await self._call(lambda cursor: _explain(cursor, sql), PLANNING_TIMEOUT)

    async def catalogue(self, sources: tuple[str, ...]) -> Catalogue:
        return await self._call(lambda cursor: _describe(cursor, sources), PLANNING_TIMEOUT)

    async def relations(self) -> tuple[Relation, ...]:
        return await self._call(
            lambda cursor: assemble_relations(cursor.execute(_COLUMNS).fetchall(), cursor.execute(_KEYS).fetchall()),
            PLANNING_TIMEOUT,
        )

    async def close(self) -> None:
        await super().close()
        self._open = None  # which closes it, once no query holds it

    def _acquire(self, timeout: float) -> Connection:
        path = self._locate()
        with _opening:
            if (opened := self._open) is None or opened[0] != path:
                # The old connection is dropped, not closed: queries still running on it must finish.
                connection = duckdb.connect(path, read_only=True, config=_LOCKDOWN)
                if connection.execute("select current_setting('lock_configuration')").fetchone() != (True,):
                    connection.execute("set global TimeZone = 'UTC'; set lock_configuration = true")
                opened = self._open = path, connection
            return opened[1].cursor()

    def _release(self, cursor: Connection) -> None:
        cursor.close()

    def _interrupt(self, cursor: Connection) -> None:
        cursor.interrupt()


def _one_select(cursor: Connection, sql: str) -> str:
    """A read-only database still accepts temporary views, which could stand in for its tables."""
    statements = cursor.extract_statements(sql)
    if len(statements) != 1 or statements[0].type != duckdb.StatementType.SELECT:
        raise WarehouseError(READ_ONLY)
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
