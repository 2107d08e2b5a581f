"""From what a role is told not to see, to everything that would give it away."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from sqlglot import exp

from agent.access.columns import (
    assets_by_table,
    columns_in,
    identifiers,
    list_assets,
    measured,
    mentioned,
    plain_column,
    tested,
    twins,
)
from agent.semantic.fragments import parse_fragment
from agent.semantic.model import Asset, Dimension, Metric, Model, Segment, Table


@dataclass(frozen=True)
class Concealed:
    tables: set[str] = field(default_factory=set)
    dimensions: set[str] = field(default_factory=set)  # as `table.dimension`
    metrics: set[str] = field(default_factory=set)
    segments: set[str] = field(default_factory=set)
    notes: set[str] = field(default_factory=set)
    columns: set[tuple[str, str]] = field(default_factory=set)  # table and column

    def __or__(self, other: "Concealed") -> "Concealed":
        return Concealed(*(mine | getattr(other, kind) for kind, mine in vars(self).items()))

    def __le__(self, other: "Concealed") -> bool:
        return all(mine <= getattr(other, kind) for kind, mine in vars(self).items())

    def holds(self, asset: Asset) -> bool:
        if isinstance(asset, Dimension):
            return asset.ref in self.dimensions
        return asset.name in {Metric: self.metrics, Segment: self.segments, Table: self.tables}.get(type(asset), ())


@lru_cache(maxsize=256)
def conceal(model: Model, hide: frozenset[str], pii: bool) -> Concealed:
    """The result is shared, and must not be changed."""
    hidden = Concealed(
        tables={name for name in model.tables if name in hide},
        metrics={name for name in model.metrics if name in hide},
        segments={name for name in model.segments if name in hide},
    )
    for table in model.tables.values():
        for dimension in table.dimensions.values():
            if dimension.ref in hide or (dimension.pii and not pii):
                _conceal_dimension(dimension, model, hidden)
    for name in sorted(hide & model.metrics.keys()):
        if model.metrics[name].table:
            _conceal_metric(model.metrics[name], model, hidden)
    for name in hidden.tables:
        hidden.dimensions.update(dimension.ref for dimension in model.tables[name].dimensions.values())
        for asset in assets_by_table(model).get(name, ()):
            (hidden.metrics if isinstance(asset, Metric) else hidden.segments).add(asset.name)
    hidden.metrics.update([name for name, metric in model.metrics.items() if _is_lost(metric, model, hidden)])
    for table in model.tables.values():
        hidden.columns.update((table.name, column) for column in _left_unmentioned(table, model, hidden))
    # PII hides no note: that a phone number exists is no secret.
    hidden.notes.update(_notes_about(hidden, model) if pii else conceal(model, hide, True).notes)
    return hidden


def _notes_about(hidden: Concealed, model: Model) -> Iterator[str]:
    dimensions = (each for table in model.tables.values() for each in table.dimensions.values())
    assets = filter(
        hidden.holds, (*model.metrics.values(), *model.segments.values(), *model.tables.values(), *dimensions)
    )
    if names := {name for each in assets for name in (each.label("en"), *each.labels.values())}:
        named = re.compile(rf"(?<![a-z0-9])(?:{'|'.join(map(re.escape, names))})s?(?![a-z0-9])", re.IGNORECASE)
        for note in model.notes:
            if any(map(named.search, (*note.labels.values(), *note.text.values()))):
                yield note.name


def _left_unmentioned(table: Table, model: Model, hidden: Concealed) -> set[str]:
    """The columns that only hidden assets name."""
    assets = list_assets(model, table)
    if not (gone := list(filter(hidden.holds, assets))):
        return set()
    fragments = (getattr(each, part, None) for each in assets if not hidden.holds(each) for part in ("sql", "where"))
    return mentioned(table, gone).keys() - identifiers(table) - columns_in(*fragments)


def _is_lost(metric: Metric, model: Model, hidden: Concealed) -> bool:
    """A metric goes with what it is built on or filtered by, and a balance with its date."""
    if metric.name in hidden.metrics or (metric.over_time and metric.time in hidden.dimensions):
        return True
    if hidden.segments.intersection(metric.tested_segments):
        return True
    if any(ref in hidden.dimensions or ref in hidden.tables for ref in metric.tested_fields):
        return True
    return any(_is_lost(model.metrics[name], model, hidden) for name in metric.built_on)


def _conceal_dimension(dimension: Dimension, model: Model, hidden: Concealed) -> None:
    """What a steward derived from it and left visible, such as an email's domain or an age band, stays."""
    hidden.dimensions.add(dimension.ref)
    if column := plain_column(dimension.sql):
        _conceal_column(model.tables[dimension.table], column, model, hidden)
        return
    for table in twins(model)[dimension.table]:
        others = table.dimensions.values()
        hidden.dimensions.update(other.ref for other in others if other.sql == dimension.sql)
        shown = identifiers(table) | {plain_column(other.sql) for other in others}
        hidden.columns.update((table.name, name) for name in columns_in(dimension.sql) - shown)


def _conceal_column(owner: Table, column: str, model: Model, hidden: Concealed) -> None:
    """With every dimension, metric and foreign key that repeats its values."""
    for table in twins(model)[owner.name]:
        if (table.name, column) in hidden.columns:
            continue
        hidden.columns.add((table.name, column))
        hidden.dimensions.update(each.ref for each in table.dimensions.values() if plain_column(each.sql) == column)
        hidden.metrics.update(metric.name for metric in _metrics(table, model) if measured(metric) == {column})
        for child, via in _references(table, column, model):
            _conceal_column(child, via, model, hidden)


def _references(table: Table, column: str, model: Model) -> Iterator[tuple[Table, str]]:
    key = [name.lower() for name in table.key]
    for child in model.tables.values() if column in key else ():
        yield from (
            (child, join.via[key.index(column)].lower()) for join in child.joins.values() if join.to == table.name
        )


def _conceal_metric(metric: Metric, model: Model, hidden: Concealed) -> None:
    tables = twins(model)[metric.table or ""]
    others = [other for table in tables for other in _metrics(table, model)]
    hidden.metrics.update(other.name for other in others if _repeats(other, metric))
    others = [other for other in others if other.name not in hidden.metrics]
    secret = _choose_secret(metric, others, frozenset().union(*map(_shared_columns, tables)))
    hidden.metrics.update(
        other.name for other in others if measured(other) < measured(metric) and measured(other) & secret
    )
    for table in tables:
        hidden.columns.update((table.name, column) for column in secret)
        hidden.dimensions.update(each.ref for each in table.dimensions.values() if columns_in(each.sql) & secret)
        for asset in assets_by_table(model).get(table.name, ()):
            if isinstance(asset, Segment) and (columns_in(asset.where) & secret or asset.where == metric.where):
                hidden.segments.add(asset.name)


def _repeats(other: Metric, metric: Metric) -> bool:
    """Whether it is the same figure, or another summary of the same values, or of some of them."""
    if not measured(metric):
        return (other.sql, other.where, other.time) == (metric.sql, metric.where, metric.time)
    return measured(other) == measured(metric) and (not tested(metric) or _condition(other) == _condition(metric))


def _condition(metric: Metric) -> tuple[str | None, list[exp.Predicate]]:
    return metric.where, list(parse_fragment(metric.sql or "").find_all(exp.Predicate))


def _choose_secret(metric: Metric, others: list[Metric], shared: frozenset[str]) -> frozenset[str]:
    """The fewest columns without which a metric cannot be worked out, sparing what visible metrics need."""
    values = measured(metric) - shared
    if its_own := values.difference(*map(measured, others)):
        return its_own
    if not values or any(measured(other) == measured(metric) for other in others):
        return tested(metric) - shared or values  # only its condition sets it apart from what is visible
    return values - {_totalled(other) for other in others}


def _totalled(metric: Metric) -> str | None:
    """The column that a metric adds up as it stands."""
    tree = parse_fragment(metric.sql or "")
    return tree.this.name.lower() if isinstance(tree, exp.Sum) and isinstance(tree.this, exp.Column) else None


def _shared_columns(table: Table) -> frozenset[str]:
    """Keys and dates, which every other figure needs too."""
    dates = (each.sql for each in table.dimensions.values() if each.type in ("date", "timestamp"))
    return identifiers(table) | columns_in(*dates)


def _metrics(table: Table, model: Model) -> list[Metric]:
    return [asset for asset in assets_by_table(model).get(table.name, ()) if isinstance(asset, Metric)]
