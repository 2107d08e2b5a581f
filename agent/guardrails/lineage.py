"""Follows the columns of a qualified query back through its subqueries and CTEs to the model's tables."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from sqlglot import exp

from agent.guardrails.errors import BadSql
from agent.semantic.model import Table

MAX_STEPS = 20_000

Origin = tuple[str, str]  # a table of the model, and one of its columns


@dataclass(frozen=True)
class Derived:
    """A subquery, CTE or list of values in a FROM."""

    query: exp.Expr
    names: list[str]


Source = Table | Derived


class Lineage:
    def __init__(self, tree: exp.Query, tables: Mapping[str, Table]) -> None:
        self._tables, self._steps = tables, 0
        self._ctes = {cte.alias: cte for cte in tree.find_all(exp.CTE)}
        self._sources = {id(select): self._list_sources(select) for select in tree.find_all(exp.Select)}

    def sources(self, select: exp.Select) -> dict[str, Source]:
        """By alias."""
        self._steps += 1
        if self._steps > MAX_STEPS:
            raise BadSql("too_deep")
        return self._sources[id(select)]

    def source(self, column: exp.Column) -> Source | None:
        """None for a reference to one of the query's own output columns."""
        select = column.parent_select
        while select and column.table not in self.sources(select):
            select = select.parent_select
        return self.sources(select)[column.table] if select else None

    def definitions(self, column: exp.Column) -> list[exp.Expr]:
        """What a derived column stands for: one expression for each branch of a union."""
        source = self.source(column)
        if not isinstance(source, Derived) or column.name not in source.names:
            return []
        at = source.names.index(column.name)
        return [select.selects[at].unalias() for select in branches(source.query) if at < len(select.selects)]

    def origin(self, node: exp.Expr) -> Origin | None:
        """The stored column that an expression passes on unchanged."""
        while isinstance(node, exp.Paren | exp.Cast):
            node = node.this
        if not isinstance(node, exp.Column):
            return None
        if isinstance(source := self.source(node), Table):
            return source.name, node.name
        origins = {self.origin(each) for each in self.definitions(node)}
        return origins.pop() if len(origins) == 1 else None

    def _list_sources(self, select: exp.Select) -> dict[str, Source]:
        clauses = filter(None, [select.args.get("from_"), *select.args.get("joins", ())])
        return {clause.this.alias_or_name: self._read_source(clause.this) for clause in clauses}

    def _read_source(self, node: exp.Expr) -> Source:
        if isinstance(node, exp.Table) and node.name in self._tables:
            return self._tables[node.name]
        holder = self._ctes[node.name] if isinstance(node, exp.Table) else node
        query = holder if isinstance(holder, exp.Values) else holder.this.unnest()
        if not isinstance(query, exp.Query | exp.Values):
            raise BadSql("construct", text="FROM (…)")
        return Derived(query, holder.alias_column_names or query.named_selects)


def branches(query: exp.Expr) -> Iterator[exp.Select]:
    query = query.unnest()
    if isinstance(query, exp.Select):
        yield query
    elif isinstance(query, exp.SetOperation):
        yield from branches(query.left)
        yield from branches(query.right)


def own(node: exp.Expr) -> Iterator[exp.Expr]:
    """A node and what is under it, outside its subqueries."""
    return node.walk(prune=lambda each: each is not node and isinstance(each, exp.Query | exp.With))


def conjuncts(condition: exp.Expr | None) -> Iterator[exp.Expr]:
    while isinstance(condition, exp.Where | exp.Qualify | exp.Paren):
        condition = condition.this
    if isinstance(condition, exp.And):
        yield from conjuncts(condition.left)
        yield from conjuncts(condition.right)
    elif condition:
        yield condition


def equalities(select: exp.Select) -> Iterator[tuple[exp.Expr, exp.Expr]]:
    """The pairs that its joins and WHERE hold equal, each both ways round."""
    for clause in (select.args.get("where"), *(join.args.get("on") for join in select.args.get("joins", ()))):
        for condition in conjuncts(clause):
            if isinstance(condition, exp.EQ | exp.NullSafeEQ):
                yield condition.left.unnest(), condition.right.unnest()
                yield condition.right.unnest(), condition.left.unnest()


def is_windowed(call: exp.Expr) -> bool:
    while isinstance(call.parent, exp.Filter | exp.IgnoreNulls | exp.RespectNulls):
        call = call.parent
    return isinstance(call.parent, exp.Window) and call.arg_key == "this"


def grouping(select: exp.Select) -> list[exp.Expr] | None:
    """What sets its rows apart, if it aggregates or is DISTINCT. An empty list means one row."""
    if group := select.args.get("group"):
        plain = [each.unalias() for each in select.selects if not _aggregates(each)]
        return plain if group.args.get("all") else list(group.iter_expressions())
    if any(map(_aggregates, select.selects)):
        return []
    if distinct := select.args.get("distinct"):
        on = distinct.args.get("on")
        named = {each.alias: each.unalias() for each in select.selects}
        keys = on.expressions if on else named.values()
        return [named.get(key.name, key) if isinstance(key, exp.Column) and not key.table else key for key in keys]
    return None


def _aggregates(node: exp.Expr) -> bool:
    return any(isinstance(each, exp.AggFunc) and not is_windowed(each) for each in own(node))
