"""From SQL that anyone wrote to SQL that may run. The fifth guardrail, cost, needs the warehouse: see `cost`."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from sqlglot import ErrorLevel, exp
from sqlglot.errors import SqlglotError

from agent.access.conceal import Concealed
from agent.compiler.schema import Schema
from agent.guardrails.allow_syntax import allow_syntax
from agent.guardrails.check_joins import check_joins
from agent.guardrails.check_sums import check_sums
from agent.guardrails.check_terms import check_terms
from agent.guardrails.errors import BadSql
from agent.guardrails.govern_tables import govern_tables, list_reads, permit_columns
from agent.guardrails.lineage import Lineage
from agent.guardrails.name_outputs import label_outputs, name_outputs
from agent.guardrails.parse_query import parse_query
from agent.guardrails.qualify_columns import qualify_columns
from agent.guardrails.resolve_tables import resolve_tables
from agent.result import Column

CHECKS = ("syntax", "policy", "columns", "meaning")


@dataclass(frozen=True)
class Checked:
    sql: str  # written afresh from the checked tree
    columns: tuple[Column, ...]
    reads: Mapping[str, frozenset[str]]  # columns by table


def check_sql(sql: str, schema: Schema, hidden: Concealed, now: datetime) -> Checked:
    """`sql` is in the warehouse's dialect, and `schema` is of the reader's view. Raises BadSql."""
    try:
        return _check(sql, schema, hidden, now)
    except RecursionError:
        raise BadSql("too_deep") from None
    except SqlglotError as error:
        raise BadSql("unresolved", cause=str(error)[:200]) from None


def _check(sql: str, schema: Schema, hidden: Concealed, now: datetime) -> Checked:
    model, dialect = schema.model, schema.dialect_name
    tree = parse_query(sql, dialect)
    allow_syntax(tree, dialect)
    labels = label_outputs(tree, dialect)
    for name in tree.find_all(exp.Identifier):
        name.set("this", name.name.lower())
    tables = resolve_tables(tree, model)
    permitted = {table.name: permit_columns(table, model, hidden) for table in tables.values()}
    _quote_names(tree)
    tree = qualify_columns(tree, {name: permitted[table.name] for name, table in tables.items()}, dialect)

    lineage = Lineage(tree, tables)
    reads = list_reads(tree, tables, lineage)
    check_joins(tree, lineage, model)
    check_sums(tree, lineage)
    check_terms(tree, lineage, model)
    columns = name_outputs(tree, labels, lineage, model)

    _quote_names(tree)
    _fix_clock(tree, now)
    provided = {table: {name: sql for name, sql in permitted[table].items() if name in reads[table]} for table in reads}
    govern_tables(tree, tables, provided, schema)
    return Checked(tree.sql(dialect, copy=False, comments=False, unsupported_level=ErrorLevel.RAISE), columns, reads)


def _quote_names(tree: exp.Query) -> None:
    """So that none is folded to upper case, or taken for a keyword such as current_user."""
    for name in tree.find_all(exp.Identifier):
        name.set("quoted", True)


def _fix_clock(tree: exp.Query, now: datetime) -> None:
    """Today is the model's today, whatever zone the warehouse is in."""
    for node in list(tree.find_all(exp.CurrentDate, exp.CurrentTimestamp)):
        is_date = isinstance(node, exp.CurrentDate)
        text = f"{now:%Y-%m-%d}" if is_date else f"{now:%Y-%m-%d %H:%M:%S}"
        node.replace(exp.cast(exp.Literal.string(text), "date" if is_date else "timestamp"))
