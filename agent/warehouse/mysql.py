"""MySQL and MariaDB: each session is read-only, in UTC, and has its SQL mode fixed."""

import re
from contextlib import closing
from datetime import UTC, datetime
from typing import Any
from zoneinfo import ZoneInfo

import pymysql
from pymysql.cursors import SSCursor, SSDictCursor
from sqlglot import exp

from agent.warehouse.address import read_address
from agent.warehouse.base import CONNECT_TIMEOUT, Rows, WarehouseError
from agent.warehouse.pooled import Pooled
from agent.warehouse.reading import count_handled, parse_select

_ZONE = re.compile(r", '\+00:00', '([\w/+-]+)'\)")  # as the compiler calls CONVERT_TZ
_LONGEST_SILENCE = 600  # seconds; above any query's own timeout
_OPTIONS = ("ssl_ca", "ssl_cert", "ssl_key", "unix_socket", "charset")
# The server's own mode could change what quotes and backslashes mean. Division keeps only 4 digits by default.
_SESSION = """set time_zone = '+00:00', sql_mode = '', div_precision_increment = 20"""
_COLUMNS = """
    select c.table_schema, c.table_name, nullif(t.table_comment, 'VIEW'), c.column_name,
           case when c.column_type = 'tinyint(1)' then 'boolean' else c.data_type end, c.column_comment
    from information_schema.columns c
    join information_schema.tables t on t.table_schema = c.table_schema and t.table_name = c.table_name
    where c.table_schema = {schema} and t.table_schema = {schema} order by c.table_name, c.ordinal_position"""
_KEYS = """
    select table_schema, table_name, constraint_name, column_name,
           referenced_table_schema, referenced_table_name, referenced_column_name
    from information_schema.key_column_usage
    where table_schema = database() and (constraint_name = 'PRIMARY' or referenced_table_name is not null)
    order by table_name, constraint_name, ordinal_position"""


def connect(url: str) -> "MySQL":
    return MySQL(url)


class MySQL(Pooled):
    dialect, product, errors = "mysql", "MySQL", (pymysql.MySQLError, OSError)
    port = 3306
    session: tuple[str, ...] = (_SESSION, "set session transaction read only")

    def __init__(self, url: str) -> None:
        example = f"{self.dialect}://user:password@host:{self.port}/database"
        self._address = read_address(url, example, options=_OPTIONS)
        self._sound_zones: set[str] = set()
        super().__init__(self._address.path[0])

    def _connect(self) -> Any:
        address = self._address
        tls = {"ssl_verify_cert": True, "ssl_verify_identity": True} if "ssl_ca" in address.options else {}
        options: dict[str, Any] = address.options | tls | {"charset": "utf8mb4"}
        connection = pymysql.connect(
            host=address.host,
            port=address.port or self.port,
            user=address.user,
            password=address.password.encode(),
            database=self.schema,
            autocommit=True,
            cursorclass=SSCursor,
            connect_timeout=CONNECT_TIMEOUT,
            read_timeout=_LONGEST_SILENCE,
            **options,
        )
        for statement in self.session:
            self._fetch(connection, statement)
        return connection

    def _prepare(self, connection: Any, seconds: int) -> None:
        is_maria = "MariaDB" in connection.get_server_info()
        limit = f"max_statement_time = {seconds}" if is_maria else f"max_execution_time = {seconds * 1000}"
        self._fetch(connection, f"set {limit}, sql_select_limit = default")

    def _query(self, connection: Any, sql: str, max_rows: int) -> Rows:
        for zone in {it for it in _ZONE.findall(sql) if it[0].isalpha()} - self._sound_zones:
            self._check_zone(connection, zone)
        self._fetch(connection, f"set sql_select_limit = {max_rows + 1}")
        return super()._query(connection, sql, max_rows)

    def _check_zone(self, connection: Any, zone: str) -> None:
        """With no rules for a zone the server gives nulls, and with stale ones wrong hours, but never an error."""
        for month in (1, 7):
            noon = datetime(datetime.now(UTC).year, month, 15, 12)
            local = noon.replace(tzinfo=UTC).astimezone(ZoneInfo(zone)).replace(tzinfo=None)
            if self._fetch(connection, f"select convert_tz('{noon}', '+00:00', '{zone}') = '{local}'")[0][0] != 1:
                raise WarehouseError(f"The server lacks the current rules of {zone}. Load them: mysql_tzinfo_to_sql.")
        self._sound_zones.add(zone)

    def _interrupt(self, connection: Any) -> None:
        with closing(self._connect()) as other:
            self._fetch(other, f"kill query {connection.thread_id()}")

    def _explain(self, error: Exception) -> str:
        return str(error.args[-1] if error.args else error)

    def _columns_query(self, table: exp.Table | None) -> str:
        return _COLUMNS.format(schema=exp.Literal.string((table and table.db) or self.schema).sql("mysql"))

    def _keys_query(self) -> str | None:
        return _KEYS

    def _estimate(self, connection: Any, sql: str) -> float:
        """The plan tells the rows read under each alias. Its own products overrate joins with totals."""
        with connection.cursor(SSDictCursor) as cursor:
            cursor.execute(f"explain format=traditional {sql}")
            steps = [step for step in cursor.fetchall() if not str(step["table"]).startswith("<")]
        read = {step["table"]: float(step["rows"] or 1) for step in sorted(steps, key=lambda it: int(it["rows"] or 1))}
        largest = max(read.values(), default=1.0)
        return count_handled(parse_select(sql, "mysql"), lambda table: read.get(table.alias_or_name, largest))
