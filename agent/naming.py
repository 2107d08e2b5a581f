"""Short names for the rows and scope of a result, shared by sentences, tables and charts."""

import re

from agent.frozen import Frozen
from agent.phrase import Phrase, Step, Stored, say
from agent.plan import By, ByPart, ByTime, DatePart, Dates, Filter, Match, Relative, walk
from agent.result import Column, Result
from agent.warehouse.base import Cell, Row

ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d")


def name_part(part: DatePart, value: Cell) -> Phrase:
    return say(f"{part}.{value}") if part in ("weekday", "month") else say(f"{part}.nth", n=value)


def name_cell(column: Column, cell: Cell) -> object:
    match column.group:
        case By(field=field):
            return Stored(field, cell)
        case ByTime(grain=grain):
            return Step(cell, grain)
        case ByPart(part=part) if isinstance(cell, int | float):
            return name_part(part, int(cell))
    return cell


def name_row(result: Result, row: Row) -> Phrase:
    cells = [name_cell(column, cell) for column, cell in zip(result.columns, row, strict=True) if column.group]
    return say("row", cells=cells)


def in_brief(condition: Filter) -> object:
    """A filter on names, by the names alone."""
    names = isinstance(condition, Match) and all(isinstance(value, str) for value in condition.values)
    if isinstance(condition, Match) and names and condition.op == "in" and "@" not in condition.field:
        return [Stored(condition.field, value) for value in condition.values]
    return condition


def name_scope(result: Result) -> list[object]:
    """The filters and period, without which a forwarded figure would mislead."""
    where = [in_brief(condition) for condition in result.plan.where] if result.plan else []
    if is_all_time(result):
        return [*where, name_all_time(result)]
    return [*where, result.window] if result.window else where


def name_all_time(result: Result) -> Phrase:
    """A row with no date has no place on a time axis, so the total there may be short of the all-time one."""
    by_date = any(isinstance(node, ByTime | ByPart) for node in walk(result.plan)) if result.plan else False
    return say("window.all_dated" if by_date else "window.all")


def is_all_time(result: Result) -> bool:
    """Whether dated figures were counted with no period anywhere. A balance has its own date, and says which."""
    plan = result.plan
    if not (plan and plan.measures and result.covered) or any(note.key == "compiler.snapshot" for note in result.notes):
        return False
    return not any(isinstance(node, Dates | Relative) or _tests_date(node) for node in walk(plan))


def _tests_date(node: Frozen) -> bool:
    return isinstance(node, Match) and any(ISO_DATE.match(str(value)) for value in node.values)
