"""Finds the texts nearest to a query: in Postgres with pgvector if the store has it, and otherwise in memory."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import structlog
from sqlalchemy.exc import DBAPIError

from agent.llm import Endpoint, embed
from agent.retrieval.ngrams import Vectors, embed_ngrams, unit, weigh_rarity
from agent.retrieval.pgvector import StoredVectors
from agent.store.database import Database

log = structlog.get_logger()

EMBEDDING_SECONDS = 30
Hit = tuple[int, float]  # a text's place, and its cosine


@dataclass(frozen=True)
class VectorIndex:
    vectors: Vectors | StoredVectors
    endpoint: Endpoint | None
    weights: Vectors | None

    @classmethod
    async def build(cls, texts: Sequence[str], endpoint: Endpoint | None, database: Database | None) -> "VectorIndex":
        vectors = await _embed(texts, endpoint)
        weights = None if endpoint else weigh_rarity(vectors)
        if database and not database.file:
            try:
                embedder = endpoint.model if endpoint else ""
                return cls(await StoredVectors.keep(database, embedder, texts, unit(vectors)), endpoint, weights)
            except DBAPIError as error:
                log.warning("pgvector is not usable, so vectors stay in memory", cause=str(error.orig))
        return cls(unit(vectors), endpoint, weights)

    async def search(self, queries: Sequence[str], count: int) -> list[list[Hit]]:
        """For each query, the nearest first."""
        asked = await _embed(queries, self.endpoint)
        asked = unit(asked if self.weights is None else asked * self.weights)
        if isinstance(self.vectors, StoredVectors):
            return [await self.vectors.nearest(vector, count) for vector in asked]
        scores = asked @ self.vectors.T
        return [[(int(at), float(row[at])) for at in np.argsort(-row, kind="stable")[:count]] for row in scores]


async def _embed(texts: Sequence[str], endpoint: Endpoint | None) -> Vectors:
    if endpoint:
        return np.array(await embed(endpoint, texts, EMBEDDING_SECONDS), np.float32)
    return await asyncio.to_thread(embed_ngrams, texts)
