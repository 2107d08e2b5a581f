"""Runs the engines side by side over one reader's model, and fuses their rankings."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

import structlog

from agent.llm import Endpoint
from agent.plan import Plan
from agent.retrieval import engines
from agent.retrieval.vectors import VectorIndex
from agent.semantic.lineage import assets
from agent.semantic.model import Example, Model
from agent.store.database import Database
from agent.understand.sentence import Sentence

log = structlog.get_logger()
T = TypeVar("T")

ENGINE_SECONDS = 3
EXAMPLES = 3
RANK_OFFSET = 60  # the usual constant of reciprocal rank fusion
BOUND_BONUS = 1  # more than any sum of ranks, so that what was named outright is never crowded out
FEW_MEANINGS = 3


@dataclass(frozen=True)
class Found:
    ids: list[str]  # of assets, best first
    examples: list[Example]


class Retriever:
    """It indexes in the background from the moment it is made. An engine that is not ready is left out."""

    def __init__(self, model: Model, embedder: Endpoint | None, database: Database | None, *, whole: bool) -> None:
        """With `whole`, the model is small enough to be shown in full, and only examples are looked for."""
        self._model, self._embedder, self._database = model, embedder, database
        documents = {} if whole else engines.list_documents(model)
        self._ids = list(documents)
        self._texts = {"assets": list(documents.values()), "examples": [each.question for each in model.examples]}
        self._indexes = {name: self._start(texts) for name, texts in self._texts.items() if texts}

    async def ready(self) -> None:
        await asyncio.gather(*self._indexes.values(), return_exceptions=True)

    def close(self) -> None:
        for building in self._indexes.values():
            building.cancel()

    async def find(self, text: str, tags: Sentence, last: Plan | None) -> Found:
        model = self._model
        if not self._ids:
            return Found([], await _attempt("examples", self._find_examples(text)))
        bound = engines.by_terms(Sentence(tag for tag in tags if len(tag.meanings) <= FEW_MEANINGS), last, model)
        terms, near, joined, examples = await asyncio.gather(
            _attempt("terms", asyncio.to_thread(engines.by_terms, tags, last, model)),
            _attempt("vectors", self._find_near(tags)),
            _attempt("graph", asyncio.to_thread(engines.by_graph, bound, model)),
            _attempt("examples", self._find_examples(text)),
        )
        shown = [key for example in examples for key in engines.ids_in(example.plan, model)]
        return Found([key for key in fuse((terms, near, joined, shown), bound) if key in assets(model)], examples)

    async def _find_near(self, tags: Sentence) -> list[str]:
        return await engines.by_vectors(tags, await self._index("assets"), self._ids)

    async def _find_examples(self, text: str) -> list[Example]:
        examples = self._model.examples
        return await engines.by_examples(text, await self._index("examples"), examples, EXAMPLES) if examples else []

    async def _index(self, name: str) -> VectorIndex:
        if self._indexes[name].done() and self._indexes[name].exception():
            self._indexes[name] = self._start(self._texts[name])
        return await asyncio.shield(self._indexes[name])

    def _start(self, texts: Sequence[str]) -> asyncio.Task[VectorIndex]:
        return asyncio.create_task(VectorIndex.build(texts, self._embedder, self._database))


def fuse(rankings: Iterable[Sequence[str]], bound: Iterable[str]) -> list[str]:
    scores: dict[str, float] = defaultdict(float, dict.fromkeys(bound, BOUND_BONUS))
    for ranking in rankings:
        for rank, key in enumerate(dict.fromkeys(ranking)):
            scores[key] += 1 / (RANK_OFFSET + rank)
    return sorted(scores, key=lambda key: (-scores[key], key))


async def _attempt(engine: str, search: Awaitable[list[T]]) -> list[T]:
    try:
        return await asyncio.wait_for(search, ENGINE_SECONDS)
    except Exception as error:  # whatever stopped it, the others may be enough
        log.warning("retrieval engine failed", engine=engine, cause=type(error).__name__)
        return []
