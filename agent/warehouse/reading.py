"""What a query's text tells, for engines that cannot be asked: that it only reads, and how many rows it handles."""

from collections.abc import Callable
from functools import lru_cache

import sqlglot
from sqlglot import exp
from sqlglot.errors import SqlglotError
from sqlglot.optimizer.scope import Scope, traverse_scope

from agent.warehouse.base import READ_ONLY, WarehouseError

_TYPICAL_GROUPS = 1000


@lru_cache(maxsize=64)  # a query is estimated, then run
def parse_select(sql: str, dialect: str) -> exp.Query:
    """Refuses anything but one query that writes nothing. The tree is shared, so leave it unchanged."""
    try:
        statements = [tree for tree in sqlglot.parse(sql, dialect=dialect) if tree]
    except SqlglotError as error:
        raise WarehouseError(f"Cannot read this SQL: {str(error).splitlines()[0]}") from None
    if len(statements) != 1 or not isinstance(query := statements[0], exp.Query):
        raise WarehouseError(READ_ONLY)
    for node in query.walk():
        runs_comment = any(text.startswith(("!", "M!")) for text in node.comments or ())  # as MySQL would
        if runs_comment or isinstance(node, exp.Insert | exp.Update | exp.Delete | exp.Merge | exp.Into | exp.Lock):
            raise WarehouseError(READ_ONLY)
    return query


def count_handled(query: exp.Query, size: Callable[[exp.Table], float]) -> float:
    """The rows of the largest step: a join on equal columns keeps the larger side's, and any other multiplies."""
    output: dict[int, float] = {}
    most = 0.0

    def rows_of(source: exp.Table | Scope) -> float:
        return size(source) if isinstance(source, exp.Table) else output.get(id(source), 1.0)

    for scope in traverse_scope(query):
        select = scope.expression
        if not isinstance(select, exp.Select):
            output[id(scope)] = sum(output.get(id(part), 1.0) for part in scope.set_operation_scopes)
            continue
        paired = {join.alias_or_name for join in select.args.get("joins", ()) if not _is_matched(join, select)}
        rows = 1.0
        for name, (_, source) in scope.selected_sources.items():
            rows = rows * rows_of(source) if name in paired else max(rows, rows_of(source))
        most, output[id(scope)] = max(most, rows), _count_output(select, rows)
    return most


def _is_matched(join: exp.Join, select: exp.Select) -> bool:
    if join.args.get("using") or join.method:
        return True
    conditions = filter(None, (join.args.get("on"), select.args.get("where")))
    for equality in (node for condition in conditions for node in condition.find_all(exp.EQ)):
        tables = [column.table for column in equality.find_all(exp.Column)]
        if len(tables) > 1 and ("" in tables or (join.alias_or_name in tables and len(set(tables)) > 1)):
            return True
    return False


def _count_output(select: exp.Select, rows: float) -> float:
    if select.args.get("group") or select.args.get("distinct"):
        return min(rows, _TYPICAL_GROUPS)
    totals = (call for column in select.selects for call in column.find_all(exp.AggFunc))
    return 1.0 if any(not call.find_ancestor(exp.Window) for call in totals) else rows
