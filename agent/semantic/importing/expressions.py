"""Another tool's SQL, as a fragment in PostgreSQL's dialect that means the same."""

import sqlglot
from sqlglot import exp
from sqlglot.errors import ErrorLevel, SqlglotError

from agent.semantic.fragments import Kind, find_fault, quote_name
from agent.semantic.importing.output import Unsupported

# These mean the same in every warehouse. Division does not: some drop the remainder.
_PORTABLE = (
    *(exp.Case, exp.If, exp.Coalesce, exp.Nullif, exp.Cast, exp.Abs, exp.Lower, exp.Upper, exp.Trim),
    *(exp.And, exp.Or, exp.TimestampTrunc, exp.Floor, exp.Ceil, exp.Round),
)


def parse(sql: str, dialect: str | None) -> exp.Expr:
    if "{{" in sql or "{%" in sql:
        raise Unsupported("its SQL holds Jinja. Run `dbt parse`, and import target/semantic_manifest.json")
    try:
        return sqlglot.parse_one(f"({sql}\n)", dialect="postgres" if dialect is None else dialect).unnest()
    except (SqlglotError, RecursionError):
        raise Unsupported(f"`{sql[:80]}` cannot be read as SQL") from None


def check_portable(tree: exp.Expr, dialect: str | None) -> exp.Expr:
    for node in tree.find_all(exp.Func, exp.Div) if dialect is None else ():
        if not isinstance(node, _PORTABLE):
            raise Unsupported(f"`{node.sql('postgres')[:80]}` differs between warehouses. Name yours with --dialect")
    return tree


def write(tree: exp.Expr, kind: Kind) -> str:
    try:
        sql = tree.sql("postgres", unsupported_level=ErrorLevel.RAISE, comments=False, normalize_functions="lower")
    except SqlglotError as error:
        raise Unsupported(f"its SQL has no equal in PostgreSQL's dialect ({error})") from None
    if fault := find_fault(sql, kind):
        raise Unsupported(f"`{sql[:80]}` {fault.partition('. ')[0]}")
    return sql


def keep_division(tree: exp.Expr) -> exp.Expr:
    """Between metrics `/` is always real division, so it needs no cast."""
    for division in tree.find_all(exp.Div):
        if not division.find_ancestor(exp.AggFunc):
            division.set("typed", True)
    return tree


def substitute(column: exp.Expr, value: exp.Expr) -> exp.Expr:
    """A copy of `value` that can stand where `column` does."""
    needs_brackets = isinstance(value, exp.Binary | exp.Unary | exp.Predicate) and not isinstance(value, exp.Paren)
    is_operand = isinstance(column.parent, exp.Binary | exp.Unary | exp.Predicate)
    return exp.paren(value) if needs_brackets and is_operand else value.copy()


def column_named(name: str) -> exp.Column:
    return exp.column(name, quoted=quote_name(name) != name)


def check_name(name: str) -> str:
    if not name or "." in name or "@" in name:
        raise Unsupported("a name must not be empty, or hold `.` or `@`")
    return name
