"""SQLite: opened read-only, and allowed nothing but reading."""

import sqlite3
from pathlib import Path

from sqlglot import exp

from agent.warehouse.address import read_path, require_file
from agent.warehouse.base import WarehouseError
from agent.warehouse.pooled import Pooled
from agent.warehouse.reading import count_handled, parse_select
from agent.warehouse.sqlite_functions import add_functions

# Its own type names are free text: any that holds INT is an integer, and a column may have none.
_COLUMNS = """
    select 'main', t.name, null, c.name,
           iif(upper(c.type) like '%INT%', 'BIGINT', iif(c.type = '', 'UNKNOWN', c.type)), null
    from sqlite_schema t, pragma_table_xinfo(t.name) c
    where t.type in ('table', 'view') and t.name not like 'sqlite!_%' escape '!' and c.hidden <> 1
    order by t.name, c.cid"""
# A foreign key may spell names in any case, and leave out the columns that it points at.
_KEYS = """
    select 'main', t.name, -1, c.name, null, null, null, c.pk
    from sqlite_schema t, pragma_table_info(t.name) c where t.type = 'table' and c.pk
    union all
    select 'main', t.name, k.id, k."from", 'main', p.name, c.name, k.seq
    from sqlite_schema t, pragma_foreign_key_list(t.name) k, sqlite_schema p, pragma_table_info(p.name) c
    where t.type = 'table' and p.type = 'table' and p.name = k."table" collate nocase
      and iif(k."to" is null, c.pk = k.seq + 1, c.name = k."to" collate nocase)
    order by 2, 3, 8"""


def connect(url: str) -> "SQLite":
    return SQLite(read_path(url))


class SQLite(Pooled):
    dialect, product, errors = "sqlite", "SQLite", (sqlite3.Error,)

    def __init__(self, path: Path) -> None:
        if sqlite3.sqlite_version_info < (3, 38):
            raise WarehouseError(f"This Python has SQLite {sqlite3.sqlite_version}. A warehouse needs 3.38 or later.")
        super().__init__("main")
        self._path = require_file(path)

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(f"{self._path.as_uri()}?mode=ro", uri=True, check_same_thread=False)
        connection.execute("pragma query_only = on")
        connection.execute("pragma case_sensitive_like = on")
        connection.setlimit(sqlite3.SQLITE_LIMIT_ATTACHED, 0)
        connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, 100_000_000)
        add_functions(connection)
        return connection

    def _release(self, connection: sqlite3.Connection) -> None:
        connection.close()  # one kept open would go on reading a file that has been replaced

    def _interrupt(self, connection: sqlite3.Connection) -> None:
        connection.interrupt()

    def _columns_query(self, table: exp.Table | None) -> str:
        return _COLUMNS

    def _keys_query(self) -> str:
        return _KEYS

    def _estimate(self, connection: sqlite3.Connection, sql: str) -> float:
        """Its plans hold no sizes, so they serve only to find a query's faults."""
        connection.execute(f"explain query plan {sql}").fetchall()

        def size(table: exp.Table) -> float:
            name = exp.to_identifier(table.name, quoted=True).sql("sqlite")
            try:
                return float(connection.execute(f"select max(rowid) - min(rowid) + 1 from {name}").fetchone()[0] or 0)
            except sqlite3.OperationalError:  # a view, or a table without row ids
                return 1.0

        pages, page_size = (connection.execute(f"pragma {it}").fetchone()[0] for it in ("page_count", "page_size"))
        most = pages * page_size / 8  # row ids may be sparse
        return count_handled(parse_select(sql, "sqlite"), lambda table: min(size(table), most))
