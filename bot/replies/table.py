"""A result as a table that fits a phone."""

from agent.insights import is_trend
from agent.naming import name_cell
from agent.phrase import Figure, say
from agent.result import Column, Result
from agent.warehouse.base import Cell, Row
from bot.replies.reply import Table
from bot.replies.speaker import SHORTEN_FROM, Speaker
from charts.numbers import format_change, format_number

GLANCE_ROWS = 12
MAX_ROWS = 50  # when a table, or so many rows, was asked for
MAX_COLUMNS = 12


def tabulate(result: Result, speaker: Speaker, *, asked_for: bool = False) -> Table:
    plan, count = result.plan, len(result.rows)
    room = (
        MAX_ROWS
        if asked_for or not plan or plan.limit or not plan.measures or count <= GLANCE_ROWS + 2
        else GLANCE_ROWS
    )
    latest = bool(plan and is_trend(plan))
    newest_first = bool(plan and plan.sort and plan.sort[0].descending)
    shown = result.rows[-room:] if latest and not newest_first else result.rows[:room]
    columns = result.columns[:MAX_COLUMNS]
    whole = [_is_large(shown, at) for at in range(len(columns))]

    def write(row: Row) -> list[str]:
        return [_write(column, row[at], whole[at], speaker) for at, column in enumerate(columns)]

    rows = [write(row) for row in shown]
    if plan and plan.groups and count > 1 and result.total and any(cell is not None for cell in result.total):
        kind = "total" if any(column.additive for column in columns) else "overall"
        label = say(f"reply.{kind}_of_all" if count > room or plan.limit else f"reply.{kind}")
        rows.append([speaker(label), *[""] * (len(plan.groups) - 1), *write(result.total)[len(plan.groups) :]])

    cuts = []
    if count > room:
        key = "reply.cut_latest" if latest else "reply.cut_rows"
        cuts.append(say(key, shown=room, count=Figure(count, "integer")))
    if len(result.columns) > MAX_COLUMNS:
        cuts.append(say("reply.cut_columns", shown=MAX_COLUMNS, count=len(result.columns)))
    return Table(
        header=tuple(speaker.sentence(_heading(column, result)) for column in columns),
        rows=tuple(map(tuple, rows)),
        numeric=tuple(column.format is not None and not column.group for column in columns),
        has_total=len(rows) > len(shown),
        caption=" ".join(map(speaker, cuts)),
    )


def _heading(column: Column, result: Result) -> object:
    """With one figure, a comparison's columns need not repeat its name."""
    if column.part == "value" or not column.measure or (result.plan and len(result.plan.measures) > 1):
        return column
    return result.base_window if column.part == "base" and result.base_window else say(f"reply.heading.{column.part}")


def _is_large(rows: list[Row], at: int) -> bool:
    sizes = [abs(cell) for row in rows if isinstance(cell := row[at], int | float)]
    return max(sizes, default=0) >= SHORTEN_FROM and min(filter(None, sizes)) >= 100


def _write(column: Column, cell: Cell, whole: bool, speaker: Speaker) -> str:
    if column.group or column.format is None or not isinstance(cell, int | float | None):
        return speaker(name_cell(column, cell))
    if column.part == "change" and column.format == "percent":
        return format_change(cell, "percent", speaker.language)
    signed = column.part in ("change", "rate")
    places = 0 if whole and column.format != "percent" else None
    return format_number(cell, column.format, speaker.language, speaker.model.currency, signed=signed, places=places)
