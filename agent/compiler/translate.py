"""Rewrites that keep a fragment's PostgreSQL meaning on any warehouse. Each changes the tree it is given."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from sqlglot import exp
from sqlglot.optimizer.annotate_types import annotate_types

from agent.semantic.fragments import parse_fragment, quote_name

_Type = exp.DataType.Type


def own_columns(tree: exp.Expr) -> Iterator[exp.Column]:
    nodes = list(tree.walk(prune=lambda node: isinstance(node, exp.Query)))
    return (node for node in nodes if isinstance(node, exp.Column))


def add_types(tree: exp.Expr, columns: Mapping[str, str], dialect: str) -> exp.Expr:
    """`columns` gives the warehouse's own type names, by lower-cased column."""
    for column in own_columns(tree):
        column.type = _parse_type(columns.get(column.name.lower(), "unknown"), dialect)
    return tree if isinstance(tree, exp.Column) else annotate_types(tree, dialect="postgres", overwrite_types=False)


@lru_cache(maxsize=1000)
def _parse_type(name: str, dialect: str) -> exp.DataType:
    return exp.DataType.build(name or "unknown", dialect=dialect, udt=True)


def count_days(node: exp.Expr) -> exp.Expr:
    """`date - date` and `date + 1`, for warehouses that would do arithmetic on the digits."""
    if not isinstance(node, exp.Add | exp.Sub) or not node.left.is_type(_Type.DATE):
        return node
    if node.right.is_type(_Type.DATE):
        return exp.DateDiff(this=node.left, expression=node.right, unit=exp.var("DAY"))
    if node.right.is_type(*exp.DataType.INTEGER_TYPES):
        days = node.right if isinstance(node, exp.Add) else exp.Neg(this=node.right)
        return exp.DateAdd(this=node.left, expression=days, unit=exp.var("DAY"))
    return node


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


def restrict(tree: exp.Expr, where: str) -> None:
    """Make each aggregate see only the rows that fit a condition."""
    for call in list(tree.find_all(exp.AggFunc)):
        operand = call.this.expressions[0] if isinstance(call.this, exp.Distinct) else call.this
        value = exp.Literal.number(1) if isinstance(operand, exp.Star) else operand.copy()
        operand.replace(exp.case().when(parse_fragment(where), value))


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
