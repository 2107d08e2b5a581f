"""Sentences about single figures, totals and their changes."""

from collections.abc import Iterator
from math import isclose

from agent.naming import name_scope
from agent.phrase import Figure, Phrase, say
from agent.plan import Moving, Running
from agent.result import Column, Result
from agent.warehouse.base import Cell, Row


def tell_figures(result: Result, change: Result | None) -> Iterator[Phrase]:
    row, values = result.rows[0], value_columns(result)
    if result.base_window:
        yield from (_compared(result, row, at) for at in values)
        return
    figures = [
        say("insight.pair", name=result.columns[at], value=as_figure(result.columns[at], row[at])) for at in values
    ]
    if len(values) > 1:
        yield say("insight.figures", figures=figures, scope=bracket_scope(result))
        return
    value = as_figure(result.columns[0], row[0])
    yield say("insight.figure", name=result.columns[0], scope=bracket_scope(result), value=value)
    if change and change.rows and change.rows[0][1]:
        yield say("insight.sentence", it=_movement(change, change.rows[0], 0))


def tell_overall(result: Result, at: int) -> Phrase | None:
    column, total = result.columns[at], result.total
    if total is None or total[at] is None or isinstance(column.measure, Running | Moving):
        return None
    if result.base_window and total[at + 1] is not None:
        return _compared(result, total, at)
    key = "insight.total" if column.additive else "insight.overall"
    return say(key, name=column, scope=bracket_scope(result), value=as_figure(column, total[at]))


def describe_move(column: Column, value: Cell, base: Cell, then: object) -> Phrase:
    """A percentage moves by points, and a rate of change means nothing against a base that is not positive."""
    if not (isinstance(value, int | float) and isinstance(base, int | float)):
        return say("insight.no_base", then=then)
    way = "flat" if is_level(value, base) else "up" if value > base else "down"
    size: object = Figure(abs(value - base), column.format or "decimal")
    if column.format == "percent":
        size = say("insight.points", size=Figure(_round_points(abs(value - base) * 100)))
    elif base > 0:
        size = Figure(abs(value - base) / base, "percent")
    return say(f"insight.{way}", size=size, base=as_figure(column, base), then=then)


def _round_points(points: float) -> float:
    """As a table writes them."""
    return round(points, 1) if points >= 1 else points


def is_level(one: float, other: float) -> bool:
    """Sums of the same floats differ with the order that they were added in."""
    return isclose(one, other, rel_tol=1e-13)


def count_rows(result: Result) -> Phrase:
    count = Figure(len(result.rows), "integer")
    if result.plan is None:
        return say("insight.rows", count=count)
    key = "insight.listed_some" if result.truncated else "insight.listed"
    return say(key, count=count, what=result.plan.groups[0], scope=bracket_scope(result))


def bracket_scope(result: Result) -> Phrase | str:
    scope = name_scope(result)
    return say("insight.scope", scope=scope) if scope else ""


def value_columns(result: Result) -> list[int]:
    return [at for at, column in enumerate(result.columns) if column.measure and column.part == "value"]


def as_figure(column: Column, cell: Cell) -> object:
    if column.format is None or not isinstance(cell, int | float | None):
        return cell
    return Figure(cell, column.format, signed=column.part == "change")  # a rate is a percentage, not points


def numbered_rows(rows: list[Row], at: int) -> list[tuple[float, Row]]:
    return [(cell, row) for row in rows if isinstance(cell := row[at], int | float)]


def _compared(result: Result, row: Row, at: int) -> Phrase:
    column = result.columns[at]
    value, movement = as_figure(column, row[at]), _movement(result, row, at)
    return say("insight.compared", name=column, scope=bracket_scope(result), value=value, movement=movement)


def _movement(result: Result, row: Row, at: int) -> Phrase:
    value, base = row[at : at + 2]
    return describe_move(result.columns[at], value, base, result.base_window)
