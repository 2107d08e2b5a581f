"""Expressions reduced to what they compute, so that a query can be held against a definition."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass

from sqlglot import exp

from agent.guardrails.check_joins import key_families
from agent.guardrails.grain import find_roots
from agent.guardrails.lineage import Derived, Lineage, Origin, conjuncts
from agent.semantic.fragments import parse_fragment
from agent.semantic.model import Metric, Model, Table


@dataclass(frozen=True)
class Aggregate:
    function: str
    of: Hashable
    conditions: frozenset[Hashable] = frozenset()


@dataclass(frozen=True)
class Reader:
    """Reduces an expression of the query, or of a metric's definition, to a form that ignores how it was spelled."""

    model: Model
    lineage: Lineage
    metric: Metric | None = None

    def read_metric(self) -> Hashable:
        assert self.metric is not None
        return self.read(parse_fragment(self.metric.formula or self.metric.sql or ""))

    def read(self, node: exp.Expr) -> Hashable:
        match node := _unwrap(node):
            case exp.Column():
                return self._read_column(node)
            case exp.Subquery() if isinstance(inner := node.unnest(), exp.Select):
                return self.read(inner.selects[0].unalias())
            case exp.Filter():
                return self._read_aggregate(node.this, list(conjuncts(node.expression)))
            case exp.AggFunc():
                return self._read_aggregate(node, [])
            case exp.Literal():
                return node.name if node.is_string else node.to_py()
            case exp.Mul() | exp.Add():
                parts = [part for part in map(self.read, _operands(node)) if part != isinstance(node, exp.Mul)]
                return parts[0] if len(parts) == 1 else (node.key, *sorted(parts, key=_sort_key))
        return node.key, node.name.lower() if node.is_leaf() else "", *map(self.read, node.iter_expressions())

    def _read_column(self, column: exp.Column) -> Hashable:
        if self.metric and self.metric.formula:
            return Reader(self.model, self.lineage, self.model.metrics[column.name]).read_metric()
        if self.metric:
            return self._identify((self.metric.table or "", column.name.lower()))
        if origin := self.lineage.origin(column):
            return self._identify(origin)
        forms = {self.read(each) for each in self.lineage.definitions(column)}
        return forms.pop() if len(forms) == 1 else None

    def _identify(self, origin: Origin) -> Hashable:
        return key_families(self.model).get(origin, origin)

    def _read_aggregate(self, call: exp.Expr, conditions: list[exp.Expr]) -> Hashable:
        function, argument = call.key, call.this or exp.Star()
        if distinct := isinstance(argument, exp.Distinct):
            argument = argument.expressions[0]
        if isinstance(call, exp.CountIf):
            function, argument, conditions = "count", exp.Star(), [*conditions, *conjuncts(argument)]
        argument = _unwrap(argument)
        if isinstance(argument, exp.Case) and _is_filter(argument, function):
            branch = argument.args["ifs"][0]
            argument, conditions = branch.args["true"], [*conditions, *conjuncts(branch.this)]
        of = self.read(argument)
        applied = frozenset(map(self.read, [*conditions, *self._filters(call)]))
        if function == "sum" and isinstance(of, Aggregate) and of.function in ("sum", "rows"):
            return Aggregate(of.function, of.of, of.conditions | applied)
        if (function == "count" or (function == "sum" and of == 1)) and (
            table := self._counted(call, argument, distinct)
        ):
            return Aggregate("rows", table, applied)
        return Aggregate(f"{function} distinct" if distinct else function, of, applied)

    def _counted(self, call: exp.Expr, argument: exp.Expr, distinct: bool) -> str | None:
        """The table whose rows a count counts, be it with a star or by their key."""
        if isinstance(argument, exp.Star | exp.Literal):
            if self.metric:
                return self.metric.table
            return next(self._row_tables(call.parent_select), None)
        if self.metric:
            origin: Origin | None = (self.metric.table or "", argument.name.lower())
        else:
            origin = self.lineage.origin(argument)
        if origin is None:
            return None
        table = self.model.tables[origin[0]]
        if [name.lower() for name in table.key] == [origin[1]]:
            return table.name
        parents = (join.to for join in table.joins.values() if [via.lower() for via in join.via] == [origin[1]])
        return next(parents, None) if distinct else None

    def _row_tables(self, select: exp.Select | None) -> Iterator[str]:
        for root in find_roots(select, self.lineage) if select else ():
            if isinstance(root, Table):
                yield root.name
            elif isinstance(root.query, exp.Select) and not root.query.args.get("group"):
                yield from self._row_tables(root.query)

    def _filters(self, call: exp.Expr) -> Iterator[exp.Expr]:
        if self.metric:
            return conjuncts(parse_fragment(self.metric.where) if self.metric.where else None)
        return self._filters_of(call.parent_select)

    def _filters_of(self, select: exp.Select | None) -> Iterator[exp.Expr]:
        if select:
            yield from (test for test in conjuncts(select.args.get("where")) if not test.find(exp.Query))
            for source in self.lineage.sources(select).values():
                if isinstance(source, Derived) and isinstance(source.query, exp.Select):
                    yield from self._filters_of(source.query)


def _unwrap(node: exp.Expr) -> exp.Expr:
    """Without what only guards against nulls, changes the type, rounds or opens a window."""
    while isinstance(node, exp.Paren | exp.Cast | exp.Round | exp.Window) or (
        isinstance(node, exp.Coalesce | exp.Nullif) and list(node.iter_expressions())[1:] == [exp.Literal.number(0)]
    ):
        node = node.this
    return node


def _operands(node: exp.Expr) -> Iterator[exp.Expr]:
    for part in map(_unwrap, node.iter_expressions()):
        yield from _operands(part) if type(part) is type(node) else (part,)


def _is_filter(case: exp.Case, function: str) -> bool:
    otherwise = case.args.get("default") or exp.Null()
    adds_nothing = otherwise == exp.Null() or (function == "sum" and otherwise == exp.Literal.number(0))
    return not case.this and len(case.args["ifs"]) == 1 and adds_nothing


def _sort_key(form: Hashable) -> str:
    return repr((form.function, form.of) if isinstance(form, Aggregate) else form)
