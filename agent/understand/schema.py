"""What the reader needs to know about a model's shape: which tables lead where, and what each metric does."""

import re
from collections import deque
from collections.abc import Iterable
from functools import cache, cached_property

from agent.plan import Aggregate, Measure, Named, Ref, Target
from agent.semantic.model import Asset, Dimension, Format, Metric, Model
from agent.understand.inflection import singular
from agent.understand.kinship import has_any
from agent.understand.meaning import Meaning
from agent.understand.names import given_names
from agent.understand.vocabulary import listed

_CALL = re.compile(r"\s*(?:round\s*\(\s*)?(\w+)\s*\(\s*(distinct\b)?\s*(.*?)\s*\)\s*", re.IGNORECASE | re.DOTALL)


class Schema:
    def __init__(self, model: Model) -> None:
        self.model = model
        self._steps: dict[tuple[str, bool], dict[str, int]] = {}
        self.counter, self.is_fact = cache(self._counter), cache(self._is_fact)
        self.below, self.is_person = cache(self._below), cache(self._is_person)

    def steps(self, start: str, roles: bool = False) -> dict[str, int]:
        """How many many-to-one joins lead from `start` to each table that it reaches."""
        if (start, roles) not in self._steps:
            found, queue = {start: 0}, deque([start])
            while queue:
                table = queue.popleft()
                for join in self.model.tables[table].joins.values():
                    if join.to not in found and join.to in self.model.tables and (roles or not join.is_role):
                        found[join.to] = found[table] + 1
                        queue.append(join.to)
            self._steps[start, roles] = found
        return self._steps[start, roles]

    def reaches(self, start: str, table: str) -> bool:
        return table in self.steps(start, roles=True)

    def _below(self, table: str) -> list[str]:
        """The tables with many rows to each row of `table`, nearest first."""
        found = [name for name in self.model.tables if name != table and self.reaches(name, table)]
        return sorted(found, key=lambda name: self.steps(name, roles=True)[table])

    def _is_fact(self, table: str) -> bool:
        """Whether its rows are things that happen, not people or things that they happen to."""
        found = self.model.tables[table]
        return (
            table not in self._referred if found.time is None else table not in self._referred or self._is_header(table)
        )

    def _is_header(self, table: str) -> bool:
        found = self.model.tables[table]
        title = self.model.dimension(table)
        named = title is not None and title.type == "string" and title.name not in found.key
        return (bool(found.joins) and not named) or any(
            self.model.tables[child].time == found.time for child in self.below(table)
        )

    @cached_property
    def _referred(self) -> set[str]:
        return {join.to for table in self.model.tables.values() for join in table.joins.values()}

    def table_of(self, meaning: Meaning) -> str:
        match meaning.kind:
            case "metric":
                return self.metric_tables(meaning.name)[0]
            case "segment":
                return self.model.segments[meaning.name].table
            case "role":
                table, _, join = meaning.name.partition(".")
                return self.model.tables[table].joins[join].to
            case _:
                return meaning.target.table

    def asset_of(self, meaning: Meaning) -> Asset:
        match meaning.kind:
            case "metric":
                return self.model.metrics[meaning.name]
            case "segment":
                return self.model.segments[meaning.name]
            case "role":
                table, _, join = meaning.name.partition(".")
                return self.model.tables[table].joins[join]
            case "withheld":
                return next(asset for asset in self.model.withheld if asset.name == meaning.name)
            case _:
                table, dimension, _ = meaning.target
                return self.model.tables[table].dimensions[dimension] if dimension else self.model.tables[table]

    def leaves(self, metric: str) -> list[Metric]:
        found = self.model.metrics[metric]
        return [leaf for name in found.inputs for leaf in self.leaves(name)] if found.formula else [found]

    def metric_tables(self, metric: str) -> list[str]:
        return list(dict.fromkeys(leaf.table for leaf in self.leaves(metric) if leaf.table))

    def call_of(self, metric: Metric) -> tuple[str, str]:
        """Its outer function and argument: ("sum", "amount"), ("distinct", "user_id"), or ("ratio", "")."""
        if metric.formula:
            averaged = "/" in metric.formula or any(self.is_mean(self.model.metrics[name]) for name in metric.inputs)
            return "ratio" if averaged else "sum", ""
        found = _CALL.match(metric.sql or "")
        if not found or re.search(r"\)\s*/\s*(nullif|count|sum)", metric.sql or "", re.IGNORECASE):
            return "ratio", ""
        return "distinct" if found[2] else found[1].lower(), found[3].strip('"').lower()

    def is_mean(self, metric: Metric) -> bool:
        return self.call_of(metric)[0] not in ("sum", "count", "distinct", "coalesce", "min", "max")

    def is_title(self, ref: Ref) -> bool:
        """Whether it names a table's rows."""
        table, dimension, _ = Target.of(ref)
        return dimension in (None, self.model.tables[table].title)

    def _is_person(self, table: str) -> bool:
        """Whether "who" can ask for its rows, going by how it is named."""
        heads = [singular(words[-1]) for words in given_names(self.model.tables[table])]
        endings = tuple(listed("person_endings"))
        named = any(head.endswith(endings) and head not in listed("not_persons") for head in heads)
        return named and not self.is_fact(table)

    def is_party(self, person: str, table: str) -> bool:
        """Whether the rows of a table, or the header that dates them, point straight at these persons."""
        return any(self.steps(own).get(person) == 1 for own in (table, self.header_of(table)))

    def header_of(self, table: str) -> str:
        """The table from which it takes its date: an order, for its lines."""
        return (self.model.tables[table].time or table).partition(".")[0]

    def format_of(self, metric: Metric) -> Format:
        """A drafted model gives no formats. There, a sum that is no count or length of time is taken for money."""
        summed = metric.format == "decimal" and self.call_of(metric)[0] == "sum" and not self.is_duration(metric)
        return "currency" if summed and not self._has_money else metric.format

    @cached_property
    def _has_money(self) -> bool:
        return any(metric.format == "currency" for metric in self.model.metrics.values())

    def means_mean(self, meaning: Meaning) -> bool:
        return meaning.kind == "metric" and self.is_mean(self.model.metrics[meaning.name])

    def counts_people(self, meaning: Meaning) -> bool:
        return meaning.kind == "metric" and self.call_of(self.model.metrics[meaning.name])[0] == "distinct"

    def is_duration(self, asset: Asset) -> bool:
        if isinstance(asset, Metric):
            fits = asset.format in ("decimal", "integer") and self.call_of(asset)[0] not in ("count", "distinct")
        else:
            fits = isinstance(asset, Dimension) and asset.type == "number"
        return fits and has_any(asset, listed("lengths_of_time"))

    def is_level(self, metric: Metric) -> bool:
        """Whether it is an amount held at a moment, not one that builds up over a period."""
        summed = metric.table is not None and self.call_of(metric)[0] == "sum"
        return summed and (metric.over_time is not None or metric.time is None)

    def rate_of(self, metric: str) -> Named | None:
        """The model's own percentage that has this metric on top, if it has just one."""
        rates = [
            rate.name
            for rate in self.model.metrics.values()
            if rate.format == "percent" and (rate.formula or "").partition("/")[0].strip() == metric
        ]
        return Named(metric=rates[0]) if len(rates) == 1 else None

    def _counter(self, table: str) -> Measure:
        """The model's own count of a table's rows, if it has one."""
        found = self.model.tables[table]
        whole = {"*", "1", *(key.lower() for key in found.key)}
        for metric in self.model.metrics.values():
            function, argument = self.call_of(metric)
            plain = metric.table == table and not metric.where and metric.time == found.time and not metric.over_time
            if plain and function in ("count", "distinct") and argument in whole and len(found.key) < 2:
                return Named(metric=metric.name)
        return Aggregate(fn="count", field=table)

    def distinct_counter(self, table: str, fact: str) -> Named | Aggregate:
        """How many rows of `table` the rows of `fact` point at."""
        source = self.model.tables[fact]
        columns = {join.via[0].lower() for join in source.joins.values() if join.to == table and not join.is_role}
        for metric in self.model.metrics.values():
            function, argument = self.call_of(metric)
            plain = metric.table == fact and not metric.where and metric.time == source.time and not metric.over_time
            if plain and function == "distinct" and argument in columns:
                return Named(metric=metric.name)
        return Aggregate(fn="count", field=table, over=fact)

    def metrics_reaching(self, tables: Iterable[str]) -> list[Metric]:
        """The metrics that can be grouped by all of these tables, in the model's order."""
        wanted = list(tables)
        return [
            metric
            for metric in self.model.metrics.values()
            if metric.status != "deprecated"
            and all(self.reaches(own, table) for own in self.metric_tables(metric.name) for table in wanted)
        ]
