"""One version of the model over its warehouse, and each reader's view of it."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from time import monotonic

from cachetools import LRUCache

from agent.access.restrict import restrict
from agent.access.rights import Rights
from agent.calendar import Calendar
from agent.plan import Ref
from agent.runner import Runner
from agent.semantic.model import Model
from agent.understand.lexicon import Lexicon
from agent.values.read import Values, read_values
from agent.warehouse.base import Warehouse

IDLE_SECONDS = 24 * 3600  # after which a view is dropped, not refreshed


@dataclass(frozen=True)
class Limits:
    max_rows: int = 100_000
    query_timeout: float = 30
    confirm_above_rows: float = 1e8
    refuse_above_rows: float = 1e10


@dataclass(frozen=True, eq=False)
class View:
    model: Model
    lexicon: Lexicon
    runner: Runner
    values: Values

    @cached_property
    def value_counts(self) -> Mapping[Ref, int]:
        """By string dimension."""
        return self.values.counts


class Edition:
    def __init__(self, model: Model, warehouse: Warehouse, limits: Limits) -> None:
        self.model, self.warehouse, self.limits = model, warehouse, limits
        self._views: LRUCache[Rights, View] = LRUCache(64)
        self._building: dict[Rights, asyncio.Task[View]] = {}
        self._used: dict[Rights, float] = {}

    @property
    def readers(self) -> list[Rights]:
        return list(self._views)

    def calendar(self, now: datetime, timezone: str | None = None) -> Calendar:
        return self.model.calendar(now, timezone)

    async def view(self, rights: Rights) -> View:
        self._used[rights] = monotonic()
        return self._views.get(rights) or await self._build_once(rights)

    async def refresh(self) -> None:
        """Read the stored values again. Each view goes on serving until its successor is ready."""
        self._used = {rights: at for rights, at in self._used.items() if monotonic() - at < IDLE_SECONDS}
        for rights in self.readers:
            if rights in self._used:
                await self._build_once(rights)
            else:
                self._views.pop(rights, None)

    async def _build_once(self, rights: Rights) -> View:
        if rights not in self._building:
            self._building[rights] = asyncio.create_task(self._build(rights))
        return await asyncio.shield(self._building[rights])

    async def _build(self, rights: Rights) -> View:
        try:
            old = self._views.get(rights)
            model = old.model if old else await asyncio.to_thread(restrict, self.model, rights)
            runner = Runner(model, self.warehouse, max_rows=self.limits.max_rows, timeout=self.limits.query_timeout)
            values = await read_values(runner)
            if old and old.values == values:
                lexicon = old.lexicon
            else:
                lexicon = await asyncio.to_thread(Lexicon, model, values.listed)
            view = self._views[rights] = View(model, lexicon, runner, values)
            return view
        finally:
            del self._building[rights]
