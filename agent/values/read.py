"""The stored values of a reader's string dimensions, read through their row limits so that no others are known."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import structlog

from agent.access.mask import mask_error
from agent.compiler import sql
from agent.compiler.schema import Schema
from agent.compiler.source import Source
from agent.plan import Ref
from agent.runner import Runner
from agent.semantic.model import Dimension
from agent.semantic.probe import gather_few
from agent.warehouse.base import Row, Rows, WarehouseError

log = structlog.get_logger()

MAX_VALUES = 10_000  # of one dimension
MAX_TOTAL = 100_000  # of all together
SMALL_TABLE = 1000  # rows; one query reads all the dimensions of such a table


@dataclass(frozen=True)
class Values:
    """A dimension is listed whole or not at all: among only some values, part of a name could seem to fit just one."""

    listed: Mapping[Ref, Sequence[str]]
    unlisted: tuple[Ref, ...]  # too many, or unreadable: looked up when a question needs them

    @property
    def counts(self) -> dict[Ref, int]:
        return {ref: len(values) for ref, values in self.listed.items()} | dict.fromkeys(self.unlisted, MAX_VALUES + 1)


async def read_values(runner: Runner) -> Values:
    """Raises WarehouseError only if the warehouse cannot be reached."""
    reader = _Reader(runner, await runner.schema())
    tables = [
        [it for it in table.dimensions.values() if it.type == "string" and not it.pii]
        for table in runner.model.tables.values()
    ]
    found = {ref: it for part in await gather_few(map(reader.read_table, filter(None, tables))) for ref, it in part}
    listed, room = {}, MAX_TOTAL
    for ref, values in sorted(found.items(), key=lambda item: len(item[1] or ())):
        if values is not None and len(values) <= room:
            listed[ref], room = values, room - len(values)
    return Values(
        {ref: listed[ref] for ref in found if ref in listed}, tuple(ref for ref in found if ref not in listed)
    )


@dataclass(frozen=True)
class _Reader:
    runner: Runner
    schema: Schema

    async def read_table(self, dimensions: list[Dimension]) -> list[tuple[Ref, list[str] | None]]:
        start = await self.fetch(dimensions, SMALL_TABLE)
        samples = [_distinct(start.rows, place) if start else [] for place in range(len(dimensions))]
        if start and not start.truncated:
            return [(it.ref, sample) for it, sample in zip(dimensions, samples, strict=True)]
        return [(it.ref, await self.read_one(it, sample)) for it, sample in zip(dimensions, samples, strict=True)]

    async def read_one(self, dimension: Dimension, sample: list[str]) -> list[str] | None:
        # Names that hardly repeat show that they are too many with no scan of the whole table.
        if len(sample) > 0.9 * SMALL_TABLE and (more := await self.fetch([dimension], 2 * MAX_VALUES)):
            values = _distinct(more.rows, 0)
            if len(values) > MAX_VALUES or not more.truncated:
                return values if len(values) <= MAX_VALUES else None
        found = await self.fetch([dimension], MAX_VALUES, distinct=True)
        return None if found is None or found.truncated else _distinct(found.rows, 0)

    async def fetch(
        self,
        dimensions: list[Dimension],
        limit: int,
        *,
        distinct: bool = False,
    ) -> Rows | None:
        source = Source(self.schema, dimensions[0].table)
        columns = [f"{source.read((), it.sql)} AS v{place}" for place, it in enumerate(dimensions)]
        columns[0] = "DISTINCT " * distinct + columns[0]
        query = f"{sql.select(columns, source.body())} LIMIT {limit + 1}"
        try:
            return await self.runner.warehouse.run(query, max_rows=limit, timeout=self.runner.timeout)
        except WarehouseError as error:
            if distinct:  # the last attempt
                log.warning("values not read", dimension=dimensions[0].ref, cause=mask_error(error))
            return None


def _distinct(rows: list[Row], place: int) -> list[str]:
    return sorted(map(str, {row[place] for row in rows} - {None}))
