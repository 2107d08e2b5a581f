"""What a row limit bears on."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache

from sqlglot import exp

from agent.access.columns import assets_by_table, physical_name, twins
from agent.compiler.policy import list_policies
from agent.plan import Ref, Target, Value
from agent.semantic.fragments import parse_fragment
from agent.semantic.model import Dimension, Model, RowLimit


@dataclass(frozen=True)
class Extent:
    tables: frozenset[str]  # whose rows it filters
    # Assets whose own SQL reads those tables, out of the limit's reach, each with its table. They are hidden instead.
    bypasses: Mapping[str, str]


def list_limits(model: Model, ref: Ref, values: frozenset[Value]) -> Iterator[RowLimit]:
    """A limit is on the physical table, so it holds under every name that the model gives it."""
    name, dimension, _ = Target.of(ref)
    sql = model.tables[name].dimensions[dimension or ""].sql
    return (RowLimit(ref, table.name, sql, tuple(sorted(values, key=str))) for table in twins(model)[name])


@lru_cache(maxsize=256)
def find_extent(model: Model, ref: Ref) -> Extent:
    policies = list_policies(replace(model, rules=(), row_limits=tuple(list_limits(model, ref, frozenset()))))
    tables = frozenset(table for policy in policies for table in policy.onward)
    sources = set[str]()
    for table in (model.tables[name] for name in tables):
        sources |= {physical_name(table).rpartition(".")[2]} if table.source else _tables_in(table.sql)
    bypasses = {}
    for table in (each for each in model.tables.values() if each.name not in tables):
        for asset in (table, *table.dimensions.values(), *assets_by_table(model).get(table.name, ())):
            if any(sources & _tables_in(getattr(asset, part, None)) for part in ("sql", "where")):
                bypasses[asset.ref if isinstance(asset, Dimension) else asset.name] = table.name
    return Extent(tables, bypasses)


def _tables_in(sql: str | None) -> set[str]:
    return {table.name.lower() for table in parse_fragment(sql).find_all(exp.Table)} if sql else set()
