"""Guardrail 4: tables meet only on the keys that the model joins them by."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from sqlglot import exp

from agent.access.columns import plain_column
from agent.guardrails.errors import BadSql
from agent.guardrails.lineage import Lineage, Origin, Source, branches, equalities, grouping
from agent.semantic.model import Model, Table


def check_joins(tree: exp.Query, lineage: Lineage, model: Model) -> None:
    keys = key_families(model)
    for left, right in _compared(tree):
        one, other = lineage.origin(left), lineage.origin(right)
        if one and other and keys.get(one) != keys.get(other) and one[0] != other[0]:
            raise BadSql(
                "join", left=".".join(one), right=".".join(other), joins=_list_joins({one[0], other[0]}, model)
            )
    for select in tree.find_all(exp.Select):
        _check_connected(select, lineage, model)


@lru_cache(maxsize=64)
def key_families(model: Model) -> Mapping[Origin, Origin]:
    """Each key and foreign key, to one column that stands for all that hold the same identifiers."""
    families: dict[Origin, set[Origin]] = {}
    for table in model.tables.values():
        for join in table.joins.values():
            for via, key in zip(join.via, model.tables[join.to].key, strict=True):
                pair = (table.name, via.lower()), (join.to, key.lower())
                family = set(pair).union(*(families.get(each, ()) for each in pair))
                families.update(dict.fromkeys(family, family))
    for table in model.tables.values():
        for dimension in table.dimensions.values():
            if (shown := (table.name, plain_column(dimension.sql) or "")) in families:
                families.setdefault((table.name, dimension.name.lower()), families[shown])
    return {origin: min(family) for origin, family in families.items()}


def _compared(tree: exp.Query) -> Iterator[tuple[exp.Expr, exp.Expr]]:
    for node in tree.find_all(exp.EQ, exp.NullSafeEQ, exp.In):
        if not isinstance(node, exp.In):
            yield node.this, node.expression
        elif query := node.args.get("query"):
            yield from ((node.this, select.selects[0].unalias()) for select in branches(query) if select.selects)


def _check_connected(select: exp.Select, lineage: Lineage, model: Model) -> None:
    """Summaries may be lined up on anything they share. Rows need a key."""
    keys, sources = key_families(model), lineage.sources(select)
    links = []
    for left, right in equalities(select):
        if isinstance(left, exp.Column) and isinstance(right, exp.Column):
            one, other = lineage.origin(left), lineage.origin(right)
            summary = not all(_holds_rows(sources.get(side.table), lineage) for side in (left, right))
            if summary or (one and other and (one == other or (one in keys and keys[one] == keys.get(other)))):
                links.append((left.table, right.table))
    detailed = [alias for alias, source in sources.items() if _holds_rows(source, lineage)]
    reached = detailed[:1]
    for alias in reached:
        reached += {end for start, end in links if start == alias} - set(reached)
    if apart := [alias for alias in detailed if alias not in reached]:
        tables = {source.name for source in sources.values() if isinstance(source, Table)}
        raise BadSql("unjoined", left=reached[0], right=apart[0], joins=_list_joins(tables, model))


def _holds_rows(source: Source | None, lineage: Lineage) -> bool:
    if source is None or isinstance(source, Table):
        return source is not None
    return any(
        grouping(select) is None
        and not select.args.get("limit")
        and any(_holds_rows(inner, lineage) for inner in lineage.sources(select).values())
        for select in branches(source.query)
    )


def _list_joins(tables: set[str], model: Model) -> list[str]:
    return [
        " and ".join(
            f"{join.table}.{via} = {join.to}.{key}"
            for via, key in zip(join.via, model.tables[join.to].key, strict=True)
        )
        for table in model.tables.values()
        for join in table.joins.values()
        if tables & {join.table, join.to}
    ][:12] or ["—"]
