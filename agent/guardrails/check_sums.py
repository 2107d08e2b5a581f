"""Guardrail 4: no sum, mean or count takes in a value that a join has repeated."""

from collections.abc import Iterator

from sqlglot import exp

from agent.access.columns import find_values
from agent.guardrails.errors import BadSql
from agent.guardrails.grain import Known, find_roots
from agent.guardrails.lineage import Lineage, grouping, is_windowed, own

_UNMOVED_BY_REPEATS = (exp.Min, exp.Max, exp.LogicalAnd, exp.LogicalOr, exp.AnyValue, exp.ApproxDistinct)
_PICKERS = (exp.ArgMax, exp.ArgMin, exp.First, exp.Last, exp.FirstValue, exp.LastValue, exp.NthValue, exp.Lag, exp.Lead)
_RANKS = (exp.RowNumber, exp.Rank, exp.DenseRank, exp.PercentRank, exp.CumeDist, exp.Ntile, exp.Grouping)
_PASSED_ON = (exp.Paren, exp.Neg, exp.Cast, exp.Round, exp.Abs, exp.Ordered)


def check_sums(tree: exp.Query, lineage: Lineage) -> None:
    for select in tree.find_all(exp.Select):
        for call in own(select):
            if isinstance(call, exp.AggFunc) and _is_moved_by_repeats(call):
                _check_call(call, select, lineage)


def _is_moved_by_repeats(call: exp.AggFunc) -> bool:
    if isinstance(call, exp.Count | exp.GroupConcat) and call.find(exp.Distinct):
        return False
    return not isinstance(call, _UNMOVED_BY_REPEATS + _PICKERS + _RANKS)


def _check_call(call: exp.AggFunc, select: exp.Select, lineage: Lineage) -> None:
    holder = call.parent.expression if isinstance(call.parent, exp.WithinGroup) else call
    keys = grouping(select) if is_windowed(call) and select.args.get("group") else None
    arguments = [argument for argument in holder.iter_expressions() if not argument.find(exp.AggFunc)]
    repeated = [term for each in arguments for term in _terms(each) if _is_repeated(term, select, keys, lineage)]
    if repeated:
        raise BadSql("fan_out", call=call.sql()[:120], value=repeated[0].sql()[:60])
    counts_rows = not any(column for each in arguments for column in find_values(each))
    if arguments and counts_rows and keys is None and lineage.sources(select) and not find_roots(select, lineage):
        raise BadSql("fan_out_rows", call=call.sql()[:120])


def _terms(node: exp.Expr) -> Iterator[exp.Expr]:
    """The parts of a value that add up separately. A parent's price times a child's quantity is one part."""
    if isinstance(node, _PASSED_ON):
        yield from _terms(node.this)
    elif isinstance(node, exp.Case | exp.If):
        results = [branch.args["true"] for branch in node.args.get("ifs", [node])]
        for result in filter(None, (*results, node.args.get("default"), node.args.get("false"))):
            yield from _terms(result)
    elif isinstance(node, exp.Add | exp.Sub | exp.Distinct) and not _is_span(node):
        yield from (term for part in node.iter_expressions() for term in _terms(part))
    else:
        yield node


def _is_span(node: exp.Expr) -> bool:
    """Outside a sum, a difference is a figure of the finer row, such as the days since its parent's date."""
    return isinstance(node, exp.Sub) and not isinstance(node.find_ancestor(exp.AggFunc), exp.Sum)


def _is_repeated(term: exp.Expr, select: exp.Select, keys: list[exp.Expr] | None, lineage: Lineage) -> bool:
    """Whether one value can stand on several of the SELECT's rows or, with `keys`, in several of its groups."""
    columns = [column for column in find_values(term) if column.table in lineage.sources(select)]
    if not columns:
        return False
    once = {column.table for column in columns if not _comes_repeated(column, lineage)}
    known = Known(select, lineage, rows=once)
    return not once or not (known.is_one_row if keys is None else all(map(known.fixes, keys)))


def _comes_repeated(column: exp.Column, lineage: Lineage) -> bool:
    for definition in lineage.definitions(column):
        select = definition.parent_select
        assert select is not None
        computed = any(isinstance(node, exp.AggFunc | exp.Window) for node in own(definition))
        if not computed and any(_is_repeated(term, select, grouping(select), lineage) for term in _terms(definition)):
            return True
    return False
