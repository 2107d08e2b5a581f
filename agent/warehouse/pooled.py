"""A warehouse behind a DB-API driver. An engine says how to connect, list its columns, explain and cancel."""

import math
import re
from abc import abstractmethod
from collections import deque
from collections.abc import Sequence
from contextlib import closing, suppress
from typing import Any

from sqlglot import exp

from agent.warehouse.base import PLANNING_TIMEOUT, Catalogue, Relation, Rows, WarehouseError, to_rows
from agent.warehouse.blocking import Blocking
from agent.warehouse.listing import assemble_relations, gather_keys, match_sources, parse_source
from agent.warehouse.reading import parse_select

Records = Sequence[Sequence[Any]]


class Pooled(Blocking):
    dialect: str
    product: str

    def __init__(self, schema: str) -> None:
        super().__init__()
        self.schema = schema  # where a table with a bare name is
        self._idle: deque[Any] = deque()

    @abstractmethod
    def _connect(self) -> Any:
        """A connection in UTC, as read-only as the engine allows."""

    @abstractmethod
    def _estimate(self, connection: Any, sql: str) -> float: ...

    @abstractmethod
    def _columns_query(self, table: exp.Table | None) -> str:
        """Lists the columns in this table's part of the warehouse, or the default part, for `assemble_relations`."""

    def _keys_query(self) -> str | None:
        """Lists the columns of declared keys, for `gather_keys`. Keys that are not declared are inferred."""
        return None

    def _prepare(self, connection: Any, seconds: int) -> None:
        """Give the server its own deadline, which holds even if this process dies."""

    async def run(self, sql: str, *, max_rows: int, timeout: float) -> Rows:
        def work(connection: Any) -> Rows:
            parse_select(sql, self.dialect)
            return self._query(connection, sql, max_rows)

        return await self._call(work, timeout)

    async def estimate(self, sql: str) -> float:
        def work(connection: Any) -> float:
            parse_select(sql, self.dialect)
            return self._estimate(connection, sql)

        return await self._call(work, PLANNING_TIMEOUT)

    async def catalogue(self, sources: tuple[str, ...]) -> Catalogue:
        queries = dict.fromkeys(self._columns_query(parse_source(source)) for source in sources)
        columns = [row for query in queries for row in await self._list(query)]
        return match_sources(sources, columns, self.schema)

    async def relations(self) -> tuple[Relation, ...]:
        keys = await self._list(query) if (query := self._keys_query()) else ()
        return assemble_relations(await self._list(self._columns_query(None)), gather_keys(keys), self.schema)

    async def close(self) -> None:
        await super().close()
        while self._idle:
            with suppress(*self.errors):
                self._idle.pop().close()

    async def _list(self, sql: str) -> Records:
        return await self._call(lambda connection: self._fetch(connection, sql), PLANNING_TIMEOUT)

    def _query(self, connection: Any, sql: str, max_rows: int) -> Rows:
        with closing(connection.cursor()) as cursor:
            cursor.execute(sql)
            records = cursor.fetchmany(max_rows + 1)
            return to_rows([column[0] for column in cursor.description], records, max_rows)

    def _fetch(self, connection: Any, sql: str) -> Records:
        with closing(connection.cursor()) as cursor:
            cursor.execute(sql)
            return cursor.fetchall() if cursor.description else ()

    def _acquire(self, timeout: float) -> Any:
        seconds = math.ceil(timeout) + 1  # later than ours, which therefore names the cause
        with suppress(IndexError):
            while True:
                connection = self._idle.pop()
                with suppress(*self.errors):  # the server may have closed it since
                    self._prepare(connection, seconds)
                    return connection
        try:
            connection = self._connect()
        except self.errors as error:
            raise WarehouseError(f"Cannot connect to {self.product}: {self._explain(error)}") from error
        self._prepare(connection, seconds)
        return connection

    def _release(self, connection: Any) -> None:
        self._idle.append(connection)


def largest_figure(pattern: str, plan: Records) -> float:
    """For plans that come as lines of text."""
    text = "\n".join(str(row[0]) for row in plan)
    return max((float(figure.replace(",", "")) for figure in re.findall(pattern, text)), default=0.0)
