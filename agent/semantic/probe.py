"""Questions put to the data itself, all answered inside the warehouse: is this a key, and does this join hold?"""

import asyncio
from collections.abc import Awaitable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from sqlglot import exp, parse_one
from sqlglot.errors import SqlglotError

from agent.semantic.fragments import quote_name
from agent.semantic.model import DimensionType
from agent.warehouse.base import Rows, Warehouse

T = TypeVar("T")

TIMEOUT = 300  # these scan whole tables


@dataclass(frozen=True)
class Columns:
    source: str  # a table's name or a query in brackets, in PostgreSQL's dialect
    names: Sequence[str]

    @property
    def query(self) -> str:
        """Its rows, with the columns called c0, c1 and so on."""
        listed = ", ".join(f"{quote_column(name)} as c{n}" for n, name in enumerate(self.names))
        return f"select {listed} from {self.source} as t"

    def join(self, template: str, separator: str) -> str:
        return separator.join(template.format(f"c{n}") for n in range(len(self.names)))


def quote_column(name: str) -> str:
    """For a name exactly as the warehouse spells it: PostgreSQL would fold its capitals."""
    return quote_name(name) if name == name.lower() else exp.to_identifier(name, quoted=True).sql("postgres")


async def fetch(warehouse: Warehouse, sql: str, max_rows: int = 1) -> Rows:
    translated = parse_one(sql, dialect="postgres").sql(warehouse.dialect)
    return await warehouse.run(translated, max_rows=max_rows, timeout=TIMEOUT)


async def count_repeats(warehouse: Warehouse, key: Columns) -> int:
    """How many values of the key are in more than one row, or blank."""
    groups = f"select 1 as n from ({key.query}) as k group by {key.join('{}', ', ')}"
    sql = f"select count(*) from ({groups} having count(*) > 1 or {key.join('{} is null', ' or ')}) as repeats"
    return int(str((await fetch(warehouse, sql)).rows[0][0]))


async def count_matches(warehouse: Warehouse, via: Columns, key: Columns) -> tuple[int, int]:
    """How many rows point somewhere, and how many of those find a row."""
    parents = f"select distinct *, 1 as found from ({key.query}) as k"
    equal, filled = via.join("c.{0} = p.{0}", " and "), via.join("c.{} is not null", " and ")
    # Some engines fill an unmatched row with zeros, not nulls.
    sql = f"""select count(*), count(nullif(p.found, 0))
        from ({via.query}) as c left join ({parents}) as p on {equal} where {filled}"""
    pointing, found = (await fetch(warehouse, sql)).rows[0]
    return int(str(pointing)), int(str(found))


def classify_type(sql_type: str, dialect: str) -> DimensionType | None:
    """None for what cannot be grouped by or added up, such as bytes, JSON and lists."""
    try:
        parsed = exp.DataType.build(sql_type, dialect=dialect, udt=True)
    except SqlglotError:
        return None
    kind = exp.DataType.Type
    while parsed.this == kind.LOWCARDINALITY:
        parsed = parsed.expressions[0]
    families: dict[DimensionType, set[Any]] = {
        "boolean": {kind.BOOLEAN, kind.BIT},
        "number": exp.DataType.NUMERIC_TYPES,
        "date": {kind.DATE, kind.DATE32},
        "timestamp": exp.DataType.TEMPORAL_TYPES - {kind.TIME, kind.TIMETZ},
        "string": {*exp.DataType.TEXT_TYPES, kind.BPCHAR, kind.UUID, kind.ENUM, kind.ENUM8, kind.USERDEFINED},
    }
    return next((name for name, members in families.items() if parsed.this in members), None)


async def gather_few(jobs: Iterable[Awaitable[T]]) -> list[T]:
    """Results in order, with only a few queries in the warehouse at a time."""
    slots = asyncio.Semaphore(4)

    async def run(job: Awaitable[T]) -> T:
        async with slots:
            return await job

    return await asyncio.gather(*map(run, jobs))
