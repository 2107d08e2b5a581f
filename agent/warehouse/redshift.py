"""Amazon Redshift: each query runs in a read-only transaction."""

from contextlib import closing
from typing import Any

import redshift_connector
from sqlglot import exp

from agent.warehouse.address import read_address
from agent.warehouse.base import Rows
from agent.warehouse.pooled import Pooled, largest_figure
from agent.warehouse.reading import parse_select

_LONGEST_SILENCE = 600  # seconds; above any query's own timeout
_COLUMNS = """
    select c.table_schema, c.table_name, t.remarks, c.column_name, c.data_type, c.remarks
    from svv_columns c join svv_tables t on t.table_schema = c.table_schema and t.table_name = c.table_name
    where c.table_schema !~ '^(pg_|information_schema$)' order by c.table_schema, c.table_name, c.ordinal_position"""


def connect(url: str) -> "Redshift":
    return Redshift(url)


class Redshift(Pooled):
    dialect, product, errors = "redshift", "Redshift", (redshift_connector.Error, OSError)

    def __init__(self, url: str) -> None:
        self._address = read_address(url, "redshift://user:password@host:5439/database", options=("schema",))
        super().__init__(self._address.options.get("schema", "public"))

    def _connect(self) -> Any:
        address = self._address
        connection: Any = redshift_connector.connect(
            host=address.host,
            port=address.port or 5439,
            user=address.user,
            password=address.password,
            database=address.path[0],
            sslmode="verify-full",
            timeout=_LONGEST_SILENCE,
            max_prepared_statements=0,
        )
        connection.autocommit = True
        self._fetch(connection, "set timezone to 'UTC'")
        self._fetch(connection, f"set search_path to {exp.to_identifier(self.schema, quoted=True).sql('redshift')}")
        connection.backend = int(self._fetch(connection, "select pg_backend_pid()")[0][0])
        return connection

    def _prepare(self, connection: Any, seconds: int) -> None:
        self._fetch(connection, f"set statement_timeout to {seconds * 1000}")

    def _query(self, connection: Any, sql: str, max_rows: int) -> Rows:
        query = parse_select(sql, "redshift")
        if not query.args.get("limit"):  # the driver reads every row that the server sends
            sql = f"{sql.rstrip().rstrip(';')}\nlimit {max_rows + 1}"
        self._fetch(connection, "begin read only")
        try:
            return super()._query(connection, sql, max_rows)
        finally:
            self._fetch(connection, "rollback")

    def _interrupt(self, connection: Any) -> None:
        with closing(self._connect()) as other:
            self._fetch(other, f"select pg_cancel_backend({connection.backend})")

    def _explain(self, error: Exception) -> str:
        fields = error.args[0] if error.args else None
        return str(fields.get("M", fields) if isinstance(fields, dict) else error)

    def _columns_query(self, table: exp.Table | None) -> str:
        return _COLUMNS

    def _estimate(self, connection: Any, sql: str) -> float:
        return largest_figure(r"rows=(\d+)", self._fetch(connection, f"explain {sql}"))
