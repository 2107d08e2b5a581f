"""Runs plans on a warehouse, for one view of a model."""

import asyncio

from cachetools import TTLCache

from agent.calendar import Calendar, Window
from agent.compiler.compile import Compiled, compile_plan
from agent.compiler.coverage import read_coverage, write_coverage
from agent.compiler.results import read_result
from agent.compiler.schema import Schema, list_sources
from agent.plan import Plan, Ref
from agent.result import Result
from agent.semantic.model import Model
from agent.warehouse.base import Warehouse

COVERAGE_SECONDS = 60


class Runner:
    """Keep one for as long as its model: it holds the translated fragments and the dates' coverage."""

    def __init__(self, model: Model, warehouse: Warehouse, *, max_rows: int, timeout: float) -> None:
        self.model = model
        self.warehouse = warehouse
        self.max_rows = max_rows
        self.timeout = timeout
        self._schema: Schema | None = None
        self._coverage: TTLCache[Ref, Window | None] = TTLCache(maxsize=10_000, ttl=COVERAGE_SECONDS)

    async def schema(self) -> Schema:
        if self._schema is None:
            catalogue = await self.warehouse.catalogue(list_sources(self.model))
            self._schema = self._schema or Schema(self.model, catalogue, self.warehouse.dialect)
        return self._schema

    async def compile(self, plan: Plan, calendar: Calendar) -> Compiled:
        """Raises a PlanError for a plan that cannot be answered."""
        schema, known = await self.schema(), dict(self._coverage)
        compiled = compile_plan(plan, schema, calendar, known)
        wanted = [date for date in compiled.dates if compiled.rests_on_coverage or date not in known]
        if not wanted:
            return compiled
        fresh = dict(zip(wanted, await asyncio.gather(*map(self._fetch_coverage, wanted)), strict=True))
        self._coverage.update(fresh)
        return compiled if fresh.items() <= known.items() else compile_plan(plan, schema, calendar, known | fresh)

    async def execute(self, compiled: Compiled) -> Result:
        rows = await self.warehouse.run(compiled.sql, max_rows=self.max_rows, timeout=self.timeout)
        return read_result(compiled, rows, self.model)

    async def run(self, plan: Plan, calendar: Calendar) -> Result:
        return await self.execute(await self.compile(plan, calendar))

    async def _fetch_coverage(self, date: Ref) -> Window | None:
        found = await self.warehouse.run(write_coverage(await self.schema(), date), max_rows=1, timeout=self.timeout)
        return read_coverage(found.rows[0])
