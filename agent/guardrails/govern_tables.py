"""Replaces each table by the rows and columns that the reader may see, so that nothing else is there to read."""

from collections import defaultdict
from collections.abc import Mapping

from sqlglot import exp, parse_one

from agent.access.columns import list_assets, mentioned
from agent.access.conceal import Concealed
from agent.compiler.policy import list_policies
from agent.compiler.schema import Schema
from agent.compiler.source import governed_relation
from agent.guardrails.errors import BadSql
from agent.guardrails.lineage import Derived, Lineage
from agent.semantic.model import Model, RowLimit, Table

_EVERY_ROW = 10**15


def permit_columns(table: Table, model: Model, hidden: Concealed) -> dict[str, str]:
    """Stored columns and dimensions, by lower-cased name, each with the fragment that reads it."""
    stored = mentioned(table, list_assets(model, table))
    permitted = {name: sql for name, sql in stored.items() if (table.name, name) not in hidden.columns}
    return permitted | {name.lower(): each.sql for name, each in table.dimensions.items() if name.lower() not in stored}


def list_reads(tree: exp.Query, tables: Mapping[str, Table], lineage: Lineage) -> dict[str, frozenset[str]]:
    """The columns that a query reads, by table."""
    reads = defaultdict(set, {table.name: set[str]() for table in tables.values()})
    for column in tree.find_all(exp.Column):
        source = lineage.source(column)
        if isinstance(source, Table):
            reads[source.name].add(column.name)
        elif isinstance(source, Derived) and column.name not in source.names:
            raise BadSql("unresolved", cause=column.sql())
    return {table: frozenset(columns) for table, columns in reads.items()}


def govern_tables(
    tree: exp.Query, tables: Mapping[str, Table], columns: Mapping[str, Mapping[str, str]], schema: Schema
) -> None:
    """`columns` holds, by the model's table, those to provide."""
    for node in list(tree.find_all(exp.Table)):
        if table := tables.get(node.name):
            relation = _project(table, columns[table.name], schema)
            node.replace(exp.Subquery(this=relation, alias=node.args["alias"]))


def _project(table: Table, columns: Mapping[str, str], schema: Schema) -> exp.Select:
    relation = governed_relation(schema, table.name)
    assert isinstance(relation, exp.Select)
    alias = relation.selects[0].text("table")
    values = {
        name: parse_one(schema.row(table.name, sql).on(alias), dialect=schema.dialect_name)
        for name, sql in columns.items()
    }
    outputs = [exp.alias_(value, name, quoted=True, copy=False) for name, value in values.items()]
    relation.set("expressions", outputs or [exp.alias_(exp.Literal.number(1), "present")])
    if any(isinstance(each.condition, RowLimit) and table.name in each.onward for each in list_policies(schema.model)):
        # No engine moves a condition past a LIMIT. Moved, one that fails on a forbidden row would tell of that row.
        relation.limit(_EVERY_ROW, copy=False)
    return relation
