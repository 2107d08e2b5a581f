"""ClickHouse over HTTP, with the settings that give its SQL the standard meaning."""

import re
import ssl
from collections import Counter
from collections.abc import Callable
from datetime import date, datetime
from typing import Any
from uuid import uuid4

import httpx
from sqlglot import exp

from agent.warehouse.address import read_address
from agent.warehouse.base import CONNECT_TIMEOUT, Rows, WarehouseError, to_rows
from agent.warehouse.pooled import Pooled, Records
from agent.warehouse.reading import count_handled, parse_select

_SETTINGS: dict[str, Any] = {
    "join_use_nulls": 1,  # or a row with no match gets zeros and empty text
    "aggregate_functions_null_for_empty": 1,  # or the mean of nothing is NaN, and the least is 0
    "cast_keep_nullable": 1,
    "prefer_column_name_to_alias": 1,
    "union_default_mode": "DISTINCT",
    "joined_subquery_requires_alias": 0,
    "final": 1,  # or a ReplacingMergeTree counts the rows that it has not yet merged away
    "session_timezone": "UTC",
    "enable_extended_results_for_datetime_functions": 1,  # or dates before 1970 wrap around
    "max_query_size": 10_000_000,
    "max_ast_elements": 1_000_000,
    "date_time_output_format": "iso",
    "output_format_json_quote_64bit_integers": 0,
    "readonly": 1,
}
_COLUMNS = """
    select c.database, c.table, t.comment, c.name, c.type, c.comment
    from system.columns c join system.tables t on t.database = c.database and t.name = c.table
    where c.database = {schema} and t.database = {schema} and not startsWith(c.table, '.inner')
    order by c.table, c.position"""
_WRAPPERS = re.compile(r"^((Nullable|LowCardinality)\()*")
_READERS: dict[str, Callable[[Any], object]] = {
    "DateTime": lambda text: datetime.fromisoformat(text).replace(tzinfo=None),
    "Date": date.fromisoformat,
    "Float": float,
    "Decimal": float,
}


def connect(url: str) -> "ClickHouse":
    return ClickHouse(url)


class _Session(httpx.Client):
    query_id = ""
    seconds = CONNECT_TIMEOUT


class ClickHouse(Pooled):
    dialect, product, errors = "clickhouse", "ClickHouse", (httpx.HTTPError, OSError)

    def __init__(self, url: str) -> None:
        self._address = read_address(url, "clickhouse://user:password@host:8123/database", options=("ssl_ca",))
        super().__init__(self._address.path[0])

    def _connect(self) -> _Session:
        address = self._address
        secure = address.scheme.endswith(("clickhouses", "https")) or bool(address.options)
        port = address.port or (8443 if secure else 8123)
        return _Session(
            base_url=httpx.URL(scheme="https" if secure else "http", host=address.host, port=port),
            auth=(address.user or "default", address.password),
            verify=ssl.create_default_context(cafile=address.options.get("ssl_ca")) if secure else False,
            trust_env=False,
        )

    def _prepare(self, session: _Session, seconds: int) -> None:
        session.query_id, session.seconds = uuid4().hex, seconds

    def _interrupt(self, session: _Session) -> None:
        with self._connect() as other:
            other.post("/", content=f"kill query where query_id = '{session.query_id}'")

    def _explain(self, error: Exception) -> str:
        return f"Cannot reach ClickHouse: {str(error) or 'it does not answer'}"

    def _query(self, session: _Session, sql: str, max_rows: int) -> Rows:
        reply = self._ask(session, sql, {"limit": max_rows + 1})
        return to_rows((column["name"] for column in reply["meta"]), _read_records(reply), max_rows)

    def _fetch(self, session: _Session, sql: str) -> Records:
        return _read_records(self._ask(session, sql, {}))

    def _ask(self, session: _Session, sql: str, limits: dict[str, Any]) -> dict[str, Any]:
        request = {"database": self.schema, "query_id": session.query_id, "default_format": "JSONCompact"}
        deadline = {"max_execution_time": session.seconds, "wait_end_of_query": 1}  # an error comes before any row
        timeout = httpx.Timeout(session.seconds + CONNECT_TIMEOUT, connect=CONNECT_TIMEOUT)
        response = session.post("/", params=request | deadline | limits | _SETTINGS, content=sql, timeout=timeout)
        try:
            reply = response.json()
        except ValueError:
            raise WarehouseError(response.text.strip()[:1000] or f"ClickHouse: {response.status_code}") from None
        if response.is_error or "exception" in reply:
            raise WarehouseError(reply.get("exception", response.text[:1000]))
        return reply

    def _columns_query(self, table: exp.Table | None) -> str:
        return _COLUMNS.format(schema=exp.Literal.string((table and table.db) or self.schema).sql("clickhouse"))

    def _estimate(self, session: _Session, sql: str) -> float:
        """The server tells what it would read of each table after pruning. A view counts as the largest."""
        query = parse_select(sql, "clickhouse")
        uses = Counter(table.name for table in query.find_all(exp.Table))  # its figure is for all of them together
        read = {row[1]: row[3] / max(uses[row[1]], 1) for row in self._fetch(session, f"explain estimate {sql}")}
        largest = max(read.values(), default=1.0)
        return count_handled(query, lambda table: read.get(table.name, largest))


def _read_records(reply: dict[str, Any]) -> Records:
    records = reply["data"]
    for place, column in enumerate(reply["meta"]):
        type_ = _WRAPPERS.sub("", column["type"])
        if read := next((read for start, read in _READERS.items() if type_.startswith(start)), None):
            for record in records:
                record[place] = None if record[place] is None else read(record[place])
    return records
