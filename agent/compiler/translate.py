"""Rewrites that keep a fragment's PostgreSQL meaning on any warehouse. Each changes the tree it is given."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any

from sqlglot import Dialect, exp
from sqlglot.optimizer.annotate_types import TypeAnnotator, annotate_types

from agent.semantic.fragments import parse_fragment, quote_name

_Type = exp.DataType.Type


def own_columns(tree: exp.Expr) -> Iterator[exp.Column]:
    nodes = list(tree.walk(prune=lambda node: isinstance(node, exp.Query)))
    return (node for node in nodes if isinstance(node, exp.Column))


def annotate(tree: exp.Expr, dialect: str, **options: Any) -> exp.Expr:
    """As sqlglot does, except that it takes `date - date` for a date."""
    rules = Dialect.get_or_raise(dialect).EXPRESSION_METADATA

    def type_difference(annotator: TypeAnnotator, node: exp.Sub) -> None:
        if all(side.is_type(_Type.DATE, _Type.DATE32) for side in (node.left, node.right)):
            node.type = exp.DataType.build("int")
        else:
            rules[exp.Sub]["annotator"](annotator, node)

    mended = {**rules, exp.Sub: {"annotator": type_difference}}
    return annotate_types(tree, dialect=dialect, expression_metadata=mended, **options)


def add_types(tree: exp.Expr, columns: Mapping[str, str], dialect: str) -> exp.Expr:
    """`columns` gives the warehouse's own type names, by lower-cased column."""
    for column in own_columns(tree):
        column.type = _parse_type(columns.get(column.name.lower(), "unknown"), dialect)
    return tree if isinstance(tree, exp.Column) else annotate(tree, "postgres", overwrite_types=False)


def add_query_types(query: exp.Expr, tables: Iterable[Mapping[str, str]], dialect: str) -> exp.Expr:
    """For a whole query over these tables: a column gets a type if all of that name share it."""
    types = defaultdict(set)
    for name, type_ in (column for table in tables for column in table.items()):
        types[name.lower()].add(type_)
    for column in query.find_all(exp.Column):
        found = types[column.name.lower()]
        column.type = _parse_type(min(found) if len(found) == 1 else "unknown", dialect)
    return annotate(query, "postgres", overwrite_types=False)


@lru_cache(maxsize=1000)
def _parse_type(name: str, dialect: str) -> exp.DataType:
    return exp.DataType.build(name or "unknown", dialect=dialect, udt=True)


def keep_precision(tree: exp.Expr) -> None:
    """A bare `numeric` keeps every digit in PostgreSQL, but three or none elsewhere."""
    for cast in tree.find_all(exp.Cast):
        if cast.to.is_type(_Type.DECIMAL) and not cast.to.expressions:
            cast.set("to", exp.DataType.build("double"))


def divide_really(tree: exp.Expr) -> exp.Expr:
    """Between figures, `/` is real division, and null on zero. Inside an aggregate it stays as written."""
    for division in reversed(list(tree.find_all(exp.Div))):
        if not division.find_ancestor(exp.AggFunc):
            division.set("this", exp.Cast(this=division.left, to=exp.DataType.build("double")))
            division.set("expression", exp.Nullif(this=division.right, expression=exp.Literal.number(0)))
    return tree


def restrict(tree: exp.Expr, where: exp.Expr) -> None:
    """Make each aggregate see only the rows that fit a condition."""
    for call in list(tree.find_all(exp.AggFunc)):
        operand = call.this.expressions[0] if isinstance(call.this, exp.Distinct) else call.this
        value = exp.Literal.number(1) if isinstance(operand, exp.Star) else operand.copy()
        operand.replace(exp.case().when(where, value))


def count_once(tree: exp.Expr, key: tuple[str, ...]) -> None:
    """Make each count see a row once, however often a join repeats it."""
    for call in list(tree.find_all(exp.Count)):
        if not isinstance(call.this, exp.Distinct):
            row = parse_fragment(identity(key)).copy()
            if not isinstance(call.this, exp.Star):
                row = exp.case().when(call.this.is_(exp.null()).not_(), row)
            call.set("this", exp.Distinct(expressions=[row]))


def identity(key: tuple[str, ...]) -> str:
    """A key as one value."""
    names = [quote_name(column) for column in key]
    return names[0] if len(names) == 1 else " || ' · ' || ".join(f"cast({name} as text)" for name in names)
