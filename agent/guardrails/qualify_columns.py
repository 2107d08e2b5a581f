"""Guardrail 3: every column exists and is permitted. A star stands for the permitted ones."""

from collections.abc import Collection, Mapping

from sqlglot import exp
from sqlglot.errors import OptimizeError
from sqlglot.optimizer.qualify import qualify
from sqlglot.schema import MappingSchema

from agent.guardrails.errors import BadSql

MAX_EXPANDED = 30_000  # nodes, once stars, aliases and CTEs are written out
_STAR_WIDTH = 20


def qualify_columns(tree: exp.Query, permitted: Mapping[str, Collection[str]], dialect: str) -> exp.Query:
    """Afterwards each column names its source, and there are no stars. `permitted` is by table."""
    if _weigh(tree, {}) > MAX_EXPANDED:
        raise BadSql("too_deep")
    _refuse_unknown(tree, permitted)
    columns: dict[str, object] = {name: dict.fromkeys(names, "UNKNOWN") for name, names in permitted.items() if names}
    schema = MappingSchema(columns, dialect=dialect, normalize=False)
    try:
        tree = qualify(tree, dialect=dialect, schema=schema, quote_identifiers=False)
    except OptimizeError as error:
        raise BadSql("unresolved", cause=str(error).partition(". Line")[0][:200]) from None
    for node in tree.find_all(exp.Star, exp.TableColumn):
        if not (isinstance(node, exp.Star) and isinstance(node.parent, exp.Count)):
            raise BadSql("whole_row", name=node.name)
    return tree


def _refuse_unknown(tree: exp.Query, permitted: Mapping[str, Collection[str]]) -> None:
    """A forbidden column is refused like one that does not exist."""
    readable = sorted({name for names in permitted.values() for name in names})
    aliases = list(tree.find_all(exp.TableAlias))
    known = {*readable, *(node.alias for node in tree.find_all(exp.Alias))}
    known.update(column.name for alias in aliases for column in alias.columns)
    for column in tree.find_all(exp.Column):
        if not column.is_star and column.name not in known:
            if any(column.name == alias.name for alias in aliases):
                raise BadSql("whole_row", name=column.name)
            raise BadSql("column", name=column.name[:60], columns=readable[:40])


def _weigh(node: exp.Expr, named: dict[str, int]) -> int:
    """Each use of an alias, a CTE or a star can double a query, which would soon exhaust any memory."""
    if isinstance(node, exp.Table) or (isinstance(node, exp.Column) and not node.table):
        return named.get(node.name, _STAR_WIDTH if isinstance(node, exp.Table) else 1)
    if not isinstance(node, exp.Query):
        return 1 + sum(_weigh(child, named) for child in node.iter_expressions())
    named = dict(named)
    for cte in node.ctes:
        named[cte.alias] = _weigh(cte.this, named)
    weight = max((named[cte.alias] for cte in node.ctes), default=0)
    stars = max(1, sum(each.is_star for each in node.expressions))
    for child in sorted(node.iter_expressions(), key=lambda child: child.arg_key != "expressions"):
        own = 0 if isinstance(child, exp.With) else _weigh(child, named)
        if isinstance(child, exp.Alias):
            named[child.alias] = own
        weight += own * stars
    return weight
