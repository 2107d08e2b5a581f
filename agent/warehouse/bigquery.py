"""BigQuery, which has no read-only sessions: only a SELECT is sent, and each has a cap on the bytes billed."""

from typing import Any

from google.api_core.exceptions import GoogleAPIError
from google.auth.exceptions import GoogleAuthError
from google.cloud import bigquery
from sqlglot import exp

from agent.warehouse.address import read_address
from agent.warehouse.base import Rows, WarehouseError, to_rows
from agent.warehouse.pooled import Pooled, Records

_BYTES_PER_ROW = 100  # uncompressed, of the few columns that a question reads
_MAX_BYTES_BILLED = 10**12
_COLUMNS = """
    select c.table_schema, c.table_name, cast(null as string), c.column_name, c.data_type, p.description
    from {dataset}.INFORMATION_SCHEMA.COLUMNS c left join {dataset}.INFORMATION_SCHEMA.COLUMN_FIELD_PATHS p
      on p.table_name = c.table_name and p.field_path = c.column_name
    where c.is_hidden = 'NO' order by c.table_name, c.ordinal_position"""


def connect(url: str) -> "BigQuery":
    return BigQuery(url)


class _Session(bigquery.Client):
    seconds = 0
    job: bigquery.QueryJob | None = None


class BigQuery(Pooled):
    dialect, product, errors = "bigquery", "BigQuery", (GoogleAPIError, GoogleAuthError, OSError)

    def __init__(self, url: str) -> None:
        self._address = read_address(url, "bigquery://project/dataset", options=("location", "maximum_bytes_billed"))
        self._most_bytes = self._address.options.get("maximum_bytes_billed", str(_MAX_BYTES_BILLED))
        if not self._most_bytes.isdecimal():
            raise WarehouseError("The URL's `maximum_bytes_billed` takes a whole number.")
        super().__init__(self._address.path[0])

    def _connect(self) -> _Session:
        return _Session(self._address.host, location=self._address.options.get("location"))

    def _prepare(self, session: _Session, seconds: int) -> None:
        session.seconds, session.job = seconds, None

    def _interrupt(self, session: _Session) -> None:
        if session.job:
            session.job.cancel()

    def _query(self, session: _Session, sql: str, max_rows: int) -> Rows:
        found = self._start(session, sql).result(max_results=max_rows + 1)
        records = [tuple(row) for row in found]
        return to_rows((column.name for column in found.schema), records, max_rows)

    def _fetch(self, session: _Session, sql: str) -> Records:
        return [tuple(row) for row in self._start(session, sql).result()]

    def _estimate(self, session: _Session, sql: str) -> float:
        return (self._start(session, sql, dry_run=True).total_bytes_processed or 0) / _BYTES_PER_ROW

    def _start(self, session: _Session, sql: str, **settings: Any) -> bigquery.QueryJob:
        config = bigquery.QueryJobConfig(
            default_dataset=f"{self._address.host}.{self.schema}",
            maximum_bytes_billed=int(self._most_bytes),
            job_timeout_ms=session.seconds * 1000,
            **settings,
        )
        session.job = session.query(sql, config, timeout=session.seconds)
        return session.job

    def _columns_query(self, table: exp.Table | None) -> str:
        parts = ((table and table.catalog) or self._address.host, (table and table.db) or self.schema)
        return _COLUMNS.format(dataset=".".join(exp.to_identifier(it, quoted=True).sql("bigquery") for it in parts))
