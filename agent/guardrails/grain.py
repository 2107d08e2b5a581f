"""What one row of a query stands for, worked out from keys, equalities and groups."""

from collections.abc import Iterable

from sqlglot import exp

from agent.guardrails.lineage import Derived, Lineage, Source, branches, conjuncts, equalities, grouping
from agent.semantic.model import Table


class Known:
    """What is fixed within a SELECT once some of its expressions, and a row of some of its sources, are given."""

    def __init__(
        self, select: exp.Select, lineage: Lineage, *, rows: Iterable[str] = (), values: Iterable[exp.Expr] = ()
    ) -> None:
        self._sources = lineage.sources(select)
        self._rows, self._values = set(rows), set(values)
        pairs, size = list(equalities(select)), -1
        while size < (size := len(self._rows) + len(self._values)):
            self._values.update([left for left, right in pairs if self.fixes(right)])
            for alias, source in self._sources.items():
                if alias not in self._rows and _is_unique(source, self._columns(alias), lineage):
                    self._rows.add(alias)

    @property
    def is_one_row(self) -> bool:
        return self._rows >= self._sources.keys()

    def fixes(self, node: exp.Expr) -> bool:
        if node in self._values:
            return True
        if isinstance(node, exp.Column):
            return node.table in self._rows or node.table not in self._sources  # the latter is an outer query's
        if isinstance(node, exp.Query):
            return not any(column.table in self._sources.keys() - self._rows for column in node.find_all(exp.Column))
        return not isinstance(node, exp.AggFunc | exp.Window) and all(map(self.fixes, node.iter_expressions()))

    def _columns(self, alias: str) -> set[str]:
        return {value.name for value in self._values if isinstance(value, exp.Column) and value.table == alias}


def find_roots(select: exp.Select, lineage: Lineage) -> list[Source]:
    """The sources none of whose rows the joins repeat."""
    sources = lineage.sources(select)
    return [source for alias, source in sources.items() if Known(select, lineage, rows=[alias]).is_one_row]


def _is_unique(source: Source, columns: set[str], lineage: Lineage) -> bool:
    if isinstance(source, Table):
        return bool(source.key) and all(name.lower() in columns for name in source.key)
    query = source.query
    if isinstance(query, exp.Values):
        picked = [at for at, name in enumerate(source.names) if name in columns]
        rows = [tuple(cell for at, cell in enumerate(row.expressions) if at in picked) for row in query.expressions]
        return len(set(rows)) == len(rows)
    if (limit := query.args.get("limit")) and limit.expression == exp.Literal.number(1):
        return True
    if not isinstance(query, exp.Select):
        return bool(query.args.get("distinct")) and columns >= set(source.names)
    return _picks_one_row(query, _expressions(source, columns), lineage)


def _expressions(source: Derived, columns: set[str]) -> list[exp.Expr]:
    outputs = zip(source.names, next(branches(source.query)).selects, strict=False)
    return [output.unalias() for name, output in outputs if name in columns]


def _picks_one_row(select: exp.Select, given: list[exp.Expr], lineage: Lineage) -> bool:
    known = Known(select, lineage, values=given)
    firsts = [test.this for test in conjuncts(select.args.get("qualify")) if isinstance(test, exp.EQ)]
    for window in (*given, *firsts):
        numbered = isinstance(window, exp.Window) and isinstance(window.this, exp.RowNumber) and not window.alias
        if numbered and all(map(known.fixes, window.args.get("partition_by") or ())):
            return True
    keys = grouping(select)
    return known.is_one_row if keys is None else all(map(known.fixes, keys))
