"""Vectors in Postgres, under an HNSW index. They are keyed by their text, so versions and workers share them."""

from collections.abc import Sequence
from dataclasses import dataclass

from pgvector.sqlalchemy import HALFVEC
from sqlalchemy import ARRAY, Column, ColumnElement, Index, MetaData, Table, Text, any_, func, literal, select, text

from agent.llm import fingerprint
from agent.retrieval.ngrams import Vectors
from agent.store.database import Database

_CREATION_LOCK = 0x7468726561640002
_BATCH = 100  # rows: each statement must end within the store's timeout


@dataclass(frozen=True)
class StoredVectors:
    database: Database
    table: Table
    places: dict[str, list[int]]  # by key. A search sees only these rows, which are one reader's view.

    @classmethod
    async def keep(cls, database: Database, embedder: str, texts: Sequence[str], vectors: Vectors) -> "StoredVectors":
        places: dict[str, list[int]] = {}
        for at, each in enumerate(texts):
            places.setdefault(fingerprint([embedder, each]), []).append(at)
        table = await _create_table(database, vectors.shape[1])
        known = {row.key for row in await database.fetch(select(table.c.key).where(_among(table, places)))}
        rows = [{"key": key, "embedding": vectors[at[0]]} for key, at in sorted(places.items()) if key not in known]
        for start in range(0, len(rows), _BATCH):
            await database.execute(database.insert(table).on_conflict_do_nothing(), rows[start : start + _BATCH])
        return cls(database, table, places)

    async def nearest(self, vector: Vectors, count: int) -> list[tuple[int, float]]:
        distance = self.table.c.embedding.max_inner_product(vector)
        query = (
            select(self.table.c.key, distance).where(_among(self.table, self.places)).order_by(distance).limit(count)
        )
        async with self.database.begin() as connection:
            await connection.execute(text("SET LOCAL hnsw.iterative_scan = strict_order"))  # past other views' rows
            rows = (await connection.execute(query)).all()
        return [(at, -negative) for key, negative in rows for at in self.places[key]]


def _among(table: Table, keys: dict[str, list[int]]) -> ColumnElement[bool]:
    return table.c.key == any_(literal(list(keys), ARRAY(Text)))


async def _create_table(database: Database, size: int) -> Table:
    """No migration can: the size is the embedding model's. The table may be dropped at any restart."""
    name = f"vectors_{size}"
    index = Index(f"{name}_hnsw", "embedding", postgresql_using="hnsw", postgresql_ops={"embedding": "halfvec_ip_ops"})
    table = Table(name, MetaData(), Column("key", Text, primary_key=True), Column("embedding", HALFVEC(size)), index)
    async with database.begin() as connection:
        await connection.execute(select(func.pg_advisory_xact_lock(_CREATION_LOCK)))
        await connection.execute(text("CREATE EXTENSION IF NOT EXISTS vector"))
        await connection.run_sync(table.create, checkfirst=True)
    return table
