"""Checks against the warehouse: columns exist, SQL runs, keys are unique, joins hold, examples still answer."""

from collections.abc import AsyncIterator, Iterable, Iterator, Mapping
from dataclasses import replace

from agent.calendar import Calendar
from agent.compiler.compile import compile_plan
from agent.compiler.errors import PlanError
from agent.definitions import with_inputs
from agent.plan import Aggregate, By, InSegment, Named, Plan, Relative
from agent.runner import Runner
from agent.semantic.check.static import Wording, list_examples
from agent.semantic.fragments import list_columns
from agent.semantic.model import Asset, Example, Join, Metric, Model, Rule, Segment, Table
from agent.semantic.probe import TIMEOUT, Columns, classify_type, count_matches, count_repeats, fetch, gather_few
from agent.semantic.problems import Problem, suggest
from agent.warehouse.base import Catalogue, Warehouse, WarehouseError

Check = AsyncIterator[Problem]


async def check_with_warehouse(model: Model, warehouse: Warehouse, calendar: Calendar, word: Wording) -> list[Problem]:
    checker, tables = _Checker(model, warehouse, calendar, word), model.tables.values()
    problems = await checker.check_all_columns()
    if any(not problem.warning for problem in problems):
        return problems  # the rest would only repeat them, in the warehouse's words
    return problems + await _collect(
        [
            *(checker.check_key(table) for table in tables if table.key),
            *(checker.check_join(join) for table in tables for join in table.joins.values()),
            *(checker.check_runs(asset, plan) for asset, plan in _list_trials(model)),
            *map(checker.check_example, list_examples(model)),
        ]
    )


async def check_changes(
    old: Model, new: Model, warehouse: Warehouse, calendar: Calendar, word: Wording
) -> list[Problem]:
    """The errors that only the new model has, as far as they show with no rows read."""

    async def find_errors(model: Model, other: Model) -> list[Problem]:
        checker = _Checker(model, warehouse, calendar, word)
        unchanged = {repr(replace(asset, origin="")) for asset, _ in _list_trials(other)}
        trials = [it for it in _list_trials(model) if repr(replace(it[0], origin="")) not in unchanged]
        found = await checker.check_all_columns() + await _collect(checker.check_runs(*it) for it in trials)
        return [problem for problem in found if not problem.warning]

    errors = await find_errors(new, old)
    known = {problem.text for problem in await find_errors(old, new)} if errors else set()
    return [problem for problem in errors if problem.text not in known]


async def _collect(checks: Iterable[Check]) -> list[Problem]:
    async def drain(check: Check) -> list[Problem]:
        return [problem async for problem in check]

    return [problem for problems in await gather_few(map(drain, checks)) for problem in problems]


def _list_trials(model: Model) -> Iterator[tuple[Asset, Plan]]:
    """For each piece of SQL, the simplest plan that uses it."""
    for metric in model.metrics.values():
        period = Relative(unit="year", ago=1) if any(it.timing for it in with_inputs(metric, model)) else None
        yield metric, Plan(measures=(Named(metric=metric.name),), period=period)
    for dimension in (it for table in model.tables.values() for it in table.dimensions.values()):
        yield dimension, Plan(groups=(By(field=dimension.ref),))
    conditions: list[Segment | Rule] = [*model.segments.values(), *model.rules]
    for it in conditions:
        where = (InSegment(segment=it.name),) if isinstance(it, Segment) else ()
        yield it, Plan(measures=(Aggregate(fn="count", field=it.table),), where=where)


def _list_uses(model: Model, table: Table) -> Iterator[tuple[str, str]]:
    """Each column that the model names on a table, with the origin of what names it."""
    assets: list[Metric | Segment | Rule] = [*model.metrics.values(), *model.segments.values(), *model.rules]
    fragments: list[tuple[str, str | None]] = [(it.origin, it.sql) for it in table.dimensions.values()]
    fragments += [(it.origin, it.sql) for it in model.metrics.values() if it.table == table.name]
    fragments += [(it.origin, it.where) for it in assets if it.table == table.name]
    yield from ((origin, column) for origin, sql in fragments if sql for column in list_columns(sql))
    yield from ((table.origin, column) for column in table.key)
    yield from ((join.origin, column) for join in table.joins.values() for column in join.via)


def _source(table: Table) -> str:
    return table.source or f"({table.sql}\n)"


class _Checker:
    def __init__(self, model: Model, warehouse: Warehouse, calendar: Calendar, word: Wording) -> None:
        self.model, self.warehouse, self.calendar, self.word = model, warehouse, calendar, word
        self.runner = Runner(model, warehouse, max_rows=10_000, timeout=TIMEOUT)
        self.spellings: dict[str, Mapping[str, str]] = {}  # by table: a column's lower-case name to its exact one

    async def check_all_columns(self) -> list[Problem]:
        tables = self.model.tables.values()
        catalogue = await self.warehouse.catalogue(tuple({table.source for table in tables if table.source}))
        return await _collect(self.check_columns(table, catalogue) for table in tables)

    async def check_columns(self, table: Table, catalogue: Catalogue) -> Check:
        try:
            types = await self.read_types(table, catalogue)
        except WarehouseError as error:
            yield Problem(table.origin, f"Table `{table.name}` cannot be read: {self.explain(error)}")
            return
        spelling = self.spellings[table.name] = {name.lower(): name for name in types}
        for origin, column in _list_uses(self.model, table):
            if column.lower() not in spelling:
                yield Problem(origin, f"`{table.name}` has no column `{column}`. {suggest(column, types)}")
        for dimension in table.dimensions.values():
            stored = types.get(spelling.get(dimension.sql.strip('"').lower(), ""))
            actual = stored and classify_type(stored, self.warehouse.dialect)
            if actual and actual != dimension.type and {actual, dimension.type} & {"date", "timestamp"}:
                text = f"`{dimension.ref}` is a {dimension.type} here and {stored} in the warehouse."
                yield Problem(dimension.origin, f"{text} Set `type: {actual}`, or cast it in `sql`.", warning=True)

    async def read_types(self, table: Table, catalogue: Catalogue) -> Mapping[str, str]:
        if table.source is None:
            empty = await fetch(self.warehouse, f"select * from {_source(table)} as t limit 0")
            return dict.fromkeys(empty.columns, "")
        if table.source not in catalogue:
            names = [".".join(filter(None, (it.schema, it.name))) for it in await self.warehouse.relations()]
            raise WarehouseError(f"the warehouse has no `{table.source}`. {suggest(table.source, names)}")
        return catalogue[table.source]

    async def check_key(self, table: Table) -> Check:
        try:
            repeats = await count_repeats(self.warehouse, self.columns(table, table.key))
        except WarehouseError as error:
            yield Problem(table.origin, f"The key of `{table.name}` cannot be checked: {self.explain(error)}")
            return
        if repeats:
            text = f"The key of `{table.name}` is not unique (values repeated or blank: {repeats:,})."
            yield Problem(table.origin, f"{text} Add columns to `key`, or remove the repeats with `sql`.")
            for join in (it for other in self.model.tables.values() for it in other.joins.values()):
                if join.to == table.name:
                    text = f"`{join.ref}` is not many-to-one, so it would count rows twice."
                    yield Problem(join.origin, f"{text} Fix the key of `{table.name}`.")

    async def check_join(self, join: Join) -> Check:
        table, parent = self.model.tables[join.table], self.model.tables[join.to]
        via, key = self.columns(table, join.via), self.columns(parent, parent.key)
        try:
            pointing, found = await count_matches(self.warehouse, via, key)
        except WarehouseError as error:
            yield Problem(join.origin, f"The join `{join.ref}` does not run: {self.explain(error)}")
            return
        if found < pointing:
            text = f"`{join.ref}`: {pointing - found:,} of {pointing:,} rows find no row in `{join.to}`."
            yield Problem(join.origin, f"{text} {'They form a blank group.' if found else 'Check `via`.'}", found > 0)

    async def check_runs(self, asset: Asset, plan: Plan) -> Check:
        """The warehouse plans the query, which finds wrong types and unknown functions without reading any rows."""
        try:
            await self.warehouse.estimate(compile_plan(plan, await self.runner.schema(), self.calendar, {}).sql)
        except (PlanError, WarehouseError) as error:
            yield Problem(asset.origin, f"`{asset.name}` does not run: {self.explain(error)}")

    async def check_example(self, example: Example) -> Check:
        try:
            asked = (
                self.runner.run(example.plan, self.calendar)
                if example.plan
                else fetch(self.warehouse, example.sql or "")
            )
            if not (await asked).rows:
                yield Problem(example.origin, f"“{example.question}” finds no rows.", warning=True)
        except (PlanError, WarehouseError) as error:
            yield Problem(example.origin, f"“{example.question}” no longer answers: {self.explain(error)}")

    def columns(self, table: Table, names: tuple[str, ...]) -> Columns:
        return Columns(_source(table), [self.spellings[table.name][name.lower()] for name in names])

    def explain(self, error: Exception) -> str:
        return self.word(error.reason) if isinstance(error, PlanError) else str(error).partition("\n")[0]
