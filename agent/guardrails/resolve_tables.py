"""Guardrail 2, second half: every name in a FROM is one of the query's own CTEs, or one of the model's tables."""

from sqlglot import exp

from agent.access.columns import physical_name
from agent.guardrails.errors import BadSql
from agent.semantic.model import Model, Table

_DEFAULT_SCHEMAS = ("main", "public", "dbo")
_TABLE_PARTS = {"this", "db", "catalog", "alias"}


def resolve_tables(tree: exp.Query, model: Model) -> dict[str, Table]:
    """Renames every table and CTE, so that the engine cannot read a name otherwise than it was read here.

    Returns the model's tables by their new names.
    """
    references = [(node, _find_cte(node)) for node in tree.find_all(exp.Table)]
    for at, cte in enumerate(tree.find_all(exp.CTE)):
        cte.args["alias"].set("this", exp.to_identifier(f"_with_{at}"))
    tables: dict[str, Table] = {}
    for node, found in references:
        if found:
            name = found.alias
        else:
            name = f"_table_{len(tables)}"
            tables[name] = _find_table(node, model)
        alias = node.args.get("alias") or exp.TableAlias(this=node.this)
        node.replace(exp.Table(this=exp.to_identifier(name), alias=alias))
    for column in tree.find_all(exp.Column):
        column.set("db", None)
        column.set("catalog", None)
    return tables


def _find_cte(table: exp.Table) -> exp.CTE | None:
    """The nearest of that name among those declared before the reference."""
    extras = {key for key, value in table.args.items() if value} - _TABLE_PARTS
    if extras or not isinstance(table.this, exp.Identifier) or table.alias_column_names:
        raise BadSql("construct", text=table.sql()[:60])
    node: exp.Expr = table
    while node.parent and not table.db:
        clause = node.parent.args.get("with_")
        if isinstance(node.parent, exp.With):
            in_sight = node.parent.expressions[: node.index]
        else:
            in_sight = clause.expressions if clause and clause is not node else []
        if found := next((cte for cte in reversed(in_sight) if cte.alias == table.name), None):
            return found
        node = node.parent
    return None


def _find_table(node: exp.Table, model: Model) -> Table:
    """By its name in the model, or else by its source. A hidden table is refused like one that does not exist."""
    parts = [part.name for part in node.parts]
    name = ".".join(parts[1:] if parts[0] in _DEFAULT_SCHEMAS and len(parts) == 2 else parts)
    sources = [(table, physical_name(table)) for table in model.tables.values() if table.source]
    found = (
        [table for table in model.tables.values() if table.name.lower() == ".".join(parts)]
        or [table for table, source in sources if source in (name, ".".join(parts))]
        or [table for table, source in sources if source.endswith("." + ".".join(parts))]
    )
    if len(found) > 1:
        raise BadSql("which_table", name=name, tables=[table.name for table in found])
    if not found:
        raise BadSql("table", name=".".join(parts)[:60], tables=list(model.tables)[:20])
    return found[0]
