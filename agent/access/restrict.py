"""The model as one set of rights may see it. What is not in it cannot be read, compiled or suggested."""

from collections.abc import Iterator
from dataclasses import replace

from sqlglot import exp

from agent.access.conceal import Concealed, conceal
from agent.access.limits import find_extent, list_limits
from agent.access.needs import find_needs
from agent.access.rights import Rights
from agent.plan import Match, walk
from agent.semantic.fragments import parse_fragment, quote_name
from agent.semantic.model import Access, Asset, Dimension, Example, Metric, Model, RowLimit, Table


def restrict(model: Model, rights: Rights) -> Model:
    bypasses = (name for ref, _ in rights.rows for name in find_extent(model, ref).bypasses)
    hidden = conceal(model, rights.hide.union(bypasses), rights.pii)
    rows = sorted(rights.rows, key=lambda row: row[0])
    limits = tuple(limit for ref, values in rows for limit in list_limits(model, ref, values))
    return replace(
        model,
        tables={
            name: _strip(table, hidden, limits) for name, table in model.tables.items() if name not in hidden.tables
        },
        metrics={name: _unlink(metric, hidden) for name, metric in model.metrics.items() if name not in hidden.metrics},
        segments={name: segment for name, segment in model.segments.items() if name not in hidden.segments},
        notes=tuple(note for note in model.notes if note.name not in hidden.notes),
        examples=tuple(each for each in model.examples if _may_show(each, model, hidden, bool(limits))),
        access=Access(),
        digests={},
        row_limits=limits,
        withheld=tuple(_withheld(model, hidden)),
    )


def _strip(table: Table, hidden: Concealed, limits: tuple[RowLimit, ...]) -> Table:
    kept = {name: _narrow(each, limits) for name, each in table.dimensions.items() if each.ref not in hidden.dimensions}
    return replace(
        table,
        dimensions=kept,
        title=table.title if table.title in kept else None,
        time=None if table.time in hidden.dimensions else table.time,
        joins={name: join for name, join in table.joins.items() if join.to not in hidden.tables},
    )


def _narrow(dimension: Dimension, limits: tuple[RowLimit, ...]) -> Dimension:
    """Without the names of values that lie outside a limit."""
    for limit in limits:
        if dimension.values and (limit.table, limit.sql) == (dimension.table, dimension.sql):
            allowed = set(map(str, limit.values))
            dimension = replace(dimension, values={k: names for k, names in dimension.values.items() if k in allowed})
    return dimension


def _unlink(metric: Metric, hidden: Concealed) -> Metric:
    if metric.target in hidden.metrics:
        metric = replace(metric, target=None)
    return replace(metric, time=None) if metric.time in hidden.dimensions else metric


def _withheld(model: Model, hidden: Concealed) -> Iterator[Asset]:
    yield from (metric for name, metric in model.metrics.items() if name in hidden.metrics)
    yield from (segment for name, segment in model.segments.items() if name in hidden.segments)
    for table in model.tables.values():
        if table.name in hidden.tables:
            yield replace(table, dimensions={})
        else:
            yield from (join for join in table.joins.values() if join.to in hidden.tables)
        yield from (replace(each, values={}) for each in table.dimensions.values() if each.ref in hidden.dimensions)
        # A key is shown in place of a missing title, unless it too is withheld.
        secret = (name for name in table.key if (table.name, name.lower()) in hidden.columns)
        yield from (Dimension(name=name, table=table.name, sql=quote_name(name)) for name in secret)


def _may_show(example: Example, model: Model, hidden: Concealed, limited: bool) -> bool:
    """Under a row limit, a value that an example names may be from a forbidden row."""
    if example.plan:
        names_value = any(isinstance(node, Match) for node in walk(example.plan))
        if (limited and names_value) or find_needs([example.plan], model).meets(hidden):
            return False
    if not example.sql or not (limited or hidden.columns or hidden.tables):
        return True
    tree = parse_fragment(example.sql)
    secret = {column for _, column in hidden.columns}
    for name in hidden.tables:
        secret |= {name.lower(), (model.tables[name].source or "").rpartition(".")[2].strip('"').lower()}
    names_value = any(literal.is_string for literal in tree.find_all(exp.Literal))
    return not (limited and names_value) and not any(
        each.name.lower() in secret for each in tree.find_all(exp.Identifier)
    )
