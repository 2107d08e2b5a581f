"""What the shape of a fragment says about its figure: does it add up, and what is it over no rows?"""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from sqlglot import exp

from agent.semantic.fragments import parse_fragment

_PLAIN = (exp.Sum, exp.Count, exp.Avg, exp.Min, exp.Max)
_STRICT = (
    *(exp.Column, exp.Identifier, exp.Literal, exp.Paren, exp.Cast, exp.DataType, exp.DataTypeParam, exp.Var),
    *(exp.Add, exp.Sub, exp.Mul, exp.Div, exp.Neg, exp.DPipe, exp.Lower, exp.Upper, exp.TimestampTrunc, exp.Interval),
    *(exp.EQ, exp.NEQ, exp.GT, exp.GTE, exp.LT, exp.LTE, exp.In, exp.Like),
)


class Traits(NamedTuple):
    additive: bool  # the figures of separate rows add up to the figure of all of them
    zero: bool  # it is 0, not blank, over no rows
    repeatable: bool  # it can be made to ignore rows that a join repeats
    plain: bool  # a condition can be moved inside each of its aggregates


@lru_cache(maxsize=20_000)
def aggregate_traits(sql: str) -> Traits:
    tree = parse_fragment(sql)
    calls = list(tree.find_all(exp.AggFunc))
    known = not tree.find(exp.Anonymous, exp.Query, exp.Window)
    rounded = tree.this if isinstance(tree, exp.Round) else tree
    return Traits(
        additive=_is_linear(tree, lambda node: _is_total(node) and not node.find(exp.Distinct)),
        zero=_is_linear(rounded, _is_total),
        repeatable=known and all(isinstance(call, exp.Count | exp.Min | exp.Max) for call in calls),
        plain=known and all(isinstance(call, _PLAIN) and not call.find(exp.Tuple) for call in calls),
    )


@lru_cache(maxsize=20_000)
def is_linear(formula: str) -> bool:
    """Whether a formula only adds, subtracts and scales its inputs."""
    return _is_linear(parse_fragment(formula), lambda node: isinstance(node, exp.Column))


@lru_cache(maxsize=20_000)
def is_strict(sql: str) -> bool:
    """Whether a row fragment is sure to be null where a join found no row."""
    tree = parse_fragment(sql)
    return tree.find(exp.Column) is not None and all(isinstance(node, _STRICT) for node in tree.walk())


def _is_total(node: exp.Expr) -> bool:
    return isinstance(node.this if isinstance(node, exp.Filter) else node, exp.Sum | exp.Count)


def _is_linear(node: exp.Expr, is_term: Callable[[exp.Expr], bool]) -> bool:
    match node:
        case exp.Paren() | exp.Neg():
            return _is_linear(node.this, is_term)
        case exp.Cast():
            return not node.to.is_type(*exp.DataType.INTEGER_TYPES) and _is_linear(node.this, is_term)
        case exp.Coalesce():
            return [other.sql() for other in node.expressions] == ["0"] and _is_linear(node.this, is_term)
        case exp.Add() | exp.Sub():
            return _is_linear(node.left, is_term) and _is_linear(node.right, is_term)
        case exp.Mul() | exp.Div() if node.right.is_number:
            return _is_linear(node.left, is_term)
        case exp.Mul() if node.left.is_number:
            return _is_linear(node.right, is_term)
    return is_term(node)
