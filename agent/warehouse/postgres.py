"""PostgreSQL: pooled, with each query in a read-only transaction that is always rolled back."""

import asyncio
import json
import re
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import asyncpg

from agent.warehouse.base import (
    CONNECT_TIMEOUT,
    MAX_QUERIES,
    PLANNING_TIMEOUT,
    Catalogue,
    QueryTimeout,
    Relation,
    Rows,
    WarehouseError,
    to_rows,
)
from agent.warehouse.listing import assemble_relations, translate_source

_SCAN_COST_PER_ROW = 0.025  # with the planner's default costs and rows of middling width

# Settings are local to the transaction, so they also hold behind a pooler such as PgBouncer.
_BEGIN = """
    begin read only; set local timezone = 'UTC'; set local standard_conforming_strings = on;
    set local statement_timeout = {milliseconds}"""
_TYPES = """
    select source, attname, format_type(atttypid, atttypmod)
    from unnest($1::text[], $2::text[]) s (source, name) join pg_attribute on attrelid = to_regclass(name)
    where attnum > 0 and not attisdropped order by attnum"""
_COLUMNS = """
    select nullif(nspname, current_schema()), relname, obj_description(c.oid, 'pg_class'),
           attname, format_type(atttypid, atttypmod), col_description(c.oid, attnum)
    from pg_class c join pg_namespace n on n.oid = relnamespace join pg_attribute on attrelid = c.oid
    where relkind in ('r', 'p', 'v', 'm', 'f') and not relispartition and attnum > 0 and not attisdropped
      and nspname !~ '^(pg_|information_schema$)' and has_schema_privilege(n.oid, 'usage')
      and has_column_privilege(c.oid, attnum, 'select')
    order by nspname, relname, attnum"""
_KEYS = """
    select nullif(n.nspname, current_schema()), c.relname,
           array(select attname::text from unnest(conkey) with ordinality k (num, place)
                 join pg_attribute on attrelid = conrelid and attnum = num order by place),
           nullif(fn.nspname, current_schema()), f.relname,
           array(select attname::text from unnest(confkey) with ordinality k (num, place)
                 join pg_attribute on attrelid = confrelid and attnum = num order by place)
    from pg_constraint join pg_class c on c.oid = conrelid join pg_namespace n on n.oid = c.relnamespace
    left join pg_class f on f.oid = confrelid left join pg_namespace fn on fn.oid = f.relnamespace
    where contype in ('p', 'f') order by pg_constraint.oid"""


def connect(url: str) -> "Postgres":
    return Postgres(re.sub(r"^[^:]+", "postgresql", url))


class Postgres:
    dialect = "postgres"

    def __init__(self, url: str) -> None:
        self._url = url
        self._pool: asyncpg.Pool | None = None
        self._opening = asyncio.Lock()

    async def run(self, sql: str, *, max_rows: int, timeout: float) -> Rows:
        async with self._read(timeout) as connection:
            # A limit, because fetching part of a cursor would rule out a parallel plan.
            statement = await connection.prepare(f"{_as_subquery(sql)} limit {max_rows + 1}", name="")
            records = await statement.fetch()
            return to_rows((column.name for column in statement.get_attributes()), records, max_rows)

    async def estimate(self, sql: str) -> float:
        async with self._read(PLANNING_TIMEOUT) as connection:
            await connection.execute("set local max_parallel_workers_per_gather = 0")  # or rows are per worker
            plan = await connection.fetchval(f"explain (format json) {_as_subquery(sql)}")
        return _measure(json.loads(plan)[0]["Plan"])

    async def catalogue(self, sources: tuple[str, ...]) -> Catalogue:
        found: dict[str, dict[str, str]] = defaultdict(dict)
        names = [translate_source(source, "postgres") for source in sources]
        async with self._read(PLANNING_TIMEOUT) as connection:
            for source, column, type_ in await connection.fetch(_TYPES, sources, names):
                found[source][column] = type_
        return dict(found)

    async def relations(self) -> tuple[Relation, ...]:
        async with self._read(PLANNING_TIMEOUT) as connection:
            return assemble_relations(await connection.fetch(_COLUMNS), await connection.fetch(_KEYS))

    async def close(self) -> None:
        if self._pool:
            await self._pool.close()
            self._pool = None

    async def _connect(self) -> asyncpg.Pool:
        async with self._opening:
            try:
                self._pool = self._pool or await asyncpg.create_pool(
                    self._url, min_size=1, max_size=MAX_QUERIES, timeout=CONNECT_TIMEOUT, statement_cache_size=0
                )
            except ValueError:  # its text may quote the password
                raise WarehouseError("Write the URL as postgresql://user:password@host:5432/database.") from None
            except (OSError, asyncpg.PostgresError) as error:
                raise WarehouseError(f"Cannot connect to PostgreSQL: {str(error) or 'it does not answer'}") from error
            return self._pool

    @asynccontextmanager
    async def _read(self, timeout: float) -> AsyncIterator[Any]:
        """When its task is cancelled, asyncpg cancels the query on the server."""
        pool = await self._connect()
        try:
            async with asyncio.timeout(timeout), pool.acquire() as connection:
                try:
                    await connection.execute(_BEGIN.format(milliseconds=int(timeout * 1000) + 1))
                    yield connection
                finally:
                    await asyncio.wait_for(connection.execute("rollback"), CONNECT_TIMEOUT)
        except (TimeoutError, asyncpg.QueryCanceledError):
            raise QueryTimeout(timeout) from None
        except (OSError, asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError) as error:
            raise WarehouseError(str(error)) from error


def _as_subquery(sql: str) -> str:
    """Only a SELECT parses in this position."""
    return "select * from (\n" + sql.rstrip("; \n") + "\n) as q"


def _measure(step: dict[str, Any]) -> float:
    children, rows = step.get("Plans", []), float(step["Plan Rows"])
    if step["Node Type"] == "Nested Loop":
        outer, inner = (child["Plan Rows"] for child in children if child["Parent Relationship"] in ("Outer", "Inner"))
        rows = max(rows, float(outer) * inner)
    elif step["Node Type"] == "Seq Scan" and "Filter" in step:  # it counts the rows kept, not those read
        rows = max(rows, (step["Total Cost"] - step["Startup Cost"]) / _SCAN_COST_PER_ROW)
    return max([rows, *map(_measure, children)])
