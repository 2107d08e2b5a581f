"""One version of the model over its warehouse, and each reader's view of it."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from time import monotonic
from zoneinfo import ZoneInfo

from cachetools import LRUCache

from agent.access.restrict import restrict
from agent.access.rights import Rights
from agent.calendar import Calendar
from agent.plan import By, Plan, Ref
from agent.runner import Runner
from agent.semantic.model import Model
from agent.understand.lexicon import Lexicon
from agent.warehouse.base import Warehouse

VALUES_MAX_AGE = 900  # seconds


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
    value_counts: Mapping[Ref, int]  # by string dimension
    built_at: float


class Edition:
    def __init__(self, model: Model, warehouse: Warehouse, limits: Limits) -> None:
        self.model, self.warehouse, self.limits = model, warehouse, limits
        self._views: LRUCache[Rights, View] = LRUCache(64)
        self._building: dict[Rights, asyncio.Task[View]] = {}

    def calendar(self, now: datetime, timezone: str | None = None) -> Calendar:
        local = now.astimezone(ZoneInfo(timezone or self.model.timezone)).replace(tzinfo=None)
        return Calendar(local, self.model.week_starts, self.model.fiscal_year_starts)

    async def view(self, rights: Rights, calendar: Calendar) -> View:
        """An ageing view goes on serving while its successor is built."""
        view = self._views.get(rights)
        if (view is None or monotonic() - view.built_at > VALUES_MAX_AGE) and rights not in self._building:
            self._building[rights] = asyncio.create_task(self._build(rights, calendar))
        return view or await asyncio.shield(self._building[rights])

    async def _build(self, rights: Rights, calendar: Calendar) -> View:
        try:
            model = restrict(self.model, rights)
            runner = Runner(model, self.warehouse, max_rows=self.limits.max_rows, timeout=self.limits.query_timeout)
            values = await _read_values(model, runner, calendar)
            lexicon = await asyncio.to_thread(Lexicon, model, values)
            counts = {ref: len(stored) for ref, stored in values.items()}
            view = self._views[rights] = View(model, lexicon, runner, counts, monotonic())
            return view
        finally:
            del self._building[rights]


async def _read_values(model: Model, runner: Runner, calendar: Calendar) -> dict[Ref, list[str]]:
    """Read through the reader's own row limits, so that no forbidden value is ever matched or suggested."""
    values = {}
    for table in model.tables.values():
        for dimension in table.dimensions.values():
            if dimension.type == "string" and not dimension.pii:
                result = await runner.run(Plan(groups=(By(field=dimension.ref),)), calendar)
                values[dimension.ref] = [str(row[0]) for row in result.rows if row[0] is not None]
    return values
