"""Which of a table's columns the model's SQL reads, and to what end. Names are lower-cased."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache

from sqlglot import exp

from agent.compiler.translate import own_columns
from agent.semantic.fragments import list_columns, parse_fragment, quote_name
from agent.semantic.model import Dimension, Metric, Model, Rule, Segment, Table


def columns_in(*fragments: str | None) -> frozenset[str]:
    return frozenset(name.lower() for sql in fragments if sql for name in list_columns(sql))


def find_values(node: exp.Expr) -> Iterator[exp.Column]:
    """The columns whose values reach the result, as against those that are only tested or counted."""
    if isinstance(node, exp.Column):
        yield node
    elif isinstance(node, exp.If):
        yield from (column for branch in ("true", "false") for column in _values_under(node.args.get(branch)))
    elif not isinstance(node, exp.Count | exp.ApproxDistinct | exp.Where | exp.Predicate | exp.Query):
        for child in node.iter_expressions():
            if not (isinstance(node, exp.Case) and child is node.this):
                yield from find_values(child)


def _values_under(node: exp.Expr | None) -> Iterator[exp.Column]:
    return find_values(node) if node else iter(())


def measured(metric: Metric) -> frozenset[str]:
    return frozenset(column.name.lower() for column in find_values(parse_fragment(metric.sql or "")))


def tested(metric: Metric) -> frozenset[str]:
    return columns_in(metric.sql, metric.where) - measured(metric)


def plain_column(sql: str) -> str | None:
    """The column that a fragment shows unchanged."""
    tree = parse_fragment(sql).unnest()
    return tree.name.lower() if isinstance(tree, exp.Column) else None


def identifiers(table: Table) -> frozenset[str]:
    return frozenset(name.lower() for name in _key_columns(table))


def list_assets(model: Model, table: Table) -> list[Dimension | Metric | Segment | Rule]:
    rules = (rule for rule in model.rules if rule.table == table.name)
    return [*table.dimensions.values(), *assets_by_table(model).get(table.name, ()), *rules]


def mentioned(table: Table, assets: Iterable[Dimension | Metric | Segment | Rule]) -> dict[str, str]:
    """The columns that a table's keys and these assets name, each with its spelling as SQL."""
    spelled = {name.lower(): quote_name(name) for name in _key_columns(table)}
    for asset in assets:
        for sql in filter(None, (getattr(asset, "sql", None), getattr(asset, "where", None))):
            spelled.update(
                (column.name.lower(), column.this.sql("postgres")) for column in own_columns(parse_fragment(sql))
            )
    return spelled


def _key_columns(table: Table) -> tuple[str, ...]:
    return *table.key, *(via for join in table.joins.values() for via in join.via)


def physical_name(table: Table) -> str:
    """The same for two of the model's tables that stand on one in the warehouse."""
    return (table.source or table.sql or "").replace('"', "").lower().removeprefix("public.").removeprefix("main.")


@lru_cache(maxsize=256)
def twins(model: Model) -> Mapping[str, list[Table]]:
    """For each table, all that share its rows, itself included."""
    sharing = defaultdict(list)
    for table in model.tables.values():
        sharing[physical_name(table)].append(table)
    return {table.name: tables for tables in sharing.values() for table in tables}


@lru_cache(maxsize=256)
def assets_by_table(model: Model) -> Mapping[str, list[Metric | Segment]]:
    found: dict[str, list[Metric | Segment]] = defaultdict(list)
    for assets in (model.metrics.values(), model.segments.values()):
        for asset in assets:
            if asset.table:
                found[asset.table].append(asset)
    return dict(found)
