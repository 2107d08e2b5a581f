"""Snowflake, which has no read-only sessions: only a SELECT is sent, and the role must do the rest."""

import json
from contextlib import closing
from typing import Any

import snowflake.connector
from sqlglot import exp

from agent.warehouse.address import read_address
from agent.warehouse.base import CONNECT_TIMEOUT
from agent.warehouse.pooled import Pooled
from agent.warehouse.reading import count_handled, parse_select

_BYTES_PER_ROW = 25  # compressed, of middling width
_EXAMPLE = "snowflake://user:password@account/database/schema?warehouse=name&role=name"
_OPTIONS = ("warehouse", "role", "authenticator", "private_key_file", "private_key_file_pwd")
_SESSION = {"TIMEZONE": "UTC", "WEEK_START": 1, "QUERY_TAG": "threadcount", "ABORT_DETACHED_QUERY": True}
_COLUMNS = """
    select c.table_schema, c.table_name, t.comment, c.column_name, c.data_type, c.comment
    from {database}information_schema.columns c
    join {database}information_schema.tables t on t.table_schema = c.table_schema and t.table_name = c.table_name
    where c.table_schema <> 'INFORMATION_SCHEMA' order by c.table_schema, c.table_name, c.ordinal_position"""


def connect(url: str) -> "Snowflake":
    return Snowflake(url)


class Snowflake(Pooled):
    dialect, product, errors = "snowflake", "Snowflake", (snowflake.connector.Error, OSError)

    def __init__(self, url: str) -> None:
        self._address = read_address(url, _EXAMPLE, parts=2, options=_OPTIONS)
        super().__init__(self._address.path[1].upper())

    def _connect(self) -> Any:
        address = self._address
        return snowflake.connector.connect(
            account=address.host,
            user=address.user,
            password=address.password or None,
            database=address.path[0],
            schema=self.schema,
            login_timeout=CONNECT_TIMEOUT,
            session_parameters=dict(_SESSION),
            **address.options,
        )

    def _prepare(self, connection: Any, seconds: int) -> None:
        self._fetch(connection, f"alter session set statement_timeout_in_seconds = {seconds}")

    def _interrupt(self, connection: Any) -> None:
        with closing(self._connect()) as other:
            self._fetch(other, f"select system$cancel_all_queries({connection.session_id})")

    def _columns_query(self, table: exp.Table | None) -> str:
        database = table and table.args.get("catalog")
        return _COLUMNS.format(database=f"{database.sql('snowflake')}." if database else "")

    def _estimate(self, connection: Any, sql: str) -> float:
        """The plan tells the bytes left of each table after pruning. A view counts as the largest."""
        plan = json.loads(self._fetch(connection, f"explain using json {sql}")[0][0])
        scans = [step for steps in plan["Operations"] for step in steps if "bytesAssigned" in step]
        read = {
            name.rpartition(".")[2].strip('"').lower(): it["bytesAssigned"] for it in scans for name in it["objects"]
        }
        largest = max(read.values(), default=0)
        query = parse_select(sql, "snowflake")
        return count_handled(query, lambda table: read.get(table.name.lower(), largest) / _BYTES_PER_ROW)
