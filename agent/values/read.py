"""The stored values of a reader's string dimensions, read through their row limits so that no others are known."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

import structlog

from agent.access.mask import mask_error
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
SMALL_TABLE = 1000  # rows, all of which are read
BATCH = 20  # tables in one query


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
    tables = list(filter(None, tables))
    batches = await gather_few(reader.sample(tables[at : at + BATCH]) for at in range(0, len(tables), BATCH))
    samples = [
        (it, _distinct(rows or [], place), rows is not None and len(rows) <= SMALL_TABLE)
        for dimensions, rows in zip(tables, chain.from_iterable(batches), strict=True)
        for place, it in enumerate(dimensions)
    ]
    read = await gather_few(reader.complete(*sample) for sample in samples)
    found = {it.ref: values for (it, _, _), values in zip(samples, read, strict=True)}
    listed, room = {}, MAX_TOTAL
    for ref, values in sorted(found.items(), key=lambda item: len(item[1] or ())):
        if values is not None and len(values) <= room:
            listed[ref], room = values, room - len(values)
    return Values(
        {ref: listed[ref] for ref in found if ref in listed}, tuple(ref for ref in found if ref not in listed)
    )


def read_as_text(source: Source, dimension: Dimension) -> str:
    schema, raw = source.schema, source.read((), dimension.sql)
    return raw if schema.row(dimension.table, dimension.sql).stored == "text" else schema.dialect.to_text.format(raw)


@dataclass(frozen=True)
class _Reader:
    runner: Runner
    schema: Schema

    async def sample(self, tables: list[list[Dimension]]) -> list[list[Row] | None]:
        """The first rows of several tables, in one query. None for a table with a column that cannot be read."""
        width = max(map(len, tables))
        arms = []
        for n, dimensions in enumerate(tables):
            padding = "".join(f", '' AS v{place}" for place in range(len(dimensions), width))
            arms.append(f"SELECT t.*{padding}, {n} AS part FROM ({self.select(dimensions, SMALL_TABLE)}) AS t")
        try:
            found = await self.run(" UNION ALL ".join(arms), len(tables) * (SMALL_TABLE + 1))
        except WarehouseError:
            return [(await self.sample([table]))[0] for table in tables] if len(tables) > 1 else [None]
        parts: list[list[Row]] = [[] for _ in tables]
        for row in found.rows:
            parts[int(str(row[-1]))].append(row)
        return [*parts]

    async def complete(self, dimension: Dimension, sample: list[str], is_whole: bool) -> list[str] | None:
        if is_whole:
            return sample
        try:
            # Names that hardly repeat show that they are too many with no scan of the whole table.
            if len(sample) > 0.9 * SMALL_TABLE:
                more = await self.run(self.select([dimension], 2 * MAX_VALUES), 2 * MAX_VALUES)
                if len(values := _distinct(more.rows, 0)) > MAX_VALUES or not more.truncated:
                    return values if len(values) <= MAX_VALUES else None
            found = await self.run(self.select([dimension], MAX_VALUES, "DISTINCT "), MAX_VALUES)
        except WarehouseError as error:
            log.warning("values not read", dimension=dimension.ref, cause=mask_error(error))
            return None
        return None if found.truncated else _distinct(found.rows, 0)

    def select(self, dimensions: list[Dimension], limit: int, modifier: str = "") -> str:
        source = Source(self.schema, dimensions[0].table)
        columns = ", ".join(f"{read_as_text(source, it)} AS v{place}" for place, it in enumerate(dimensions))
        return f"SELECT {modifier}{columns} {source.body()} LIMIT {limit + 1}"

    async def run(self, query: str, max_rows: int) -> Rows:
        return await self.runner.warehouse.run(query, max_rows=max_rows, timeout=self.runner.timeout)


def _distinct(rows: list[Row], place: int) -> list[str]:
    return sorted(map(str, {row[place] for row in rows} - {None}))
