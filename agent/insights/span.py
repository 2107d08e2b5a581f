"""The stretch of time that a result really counts. A step that lies only partly inside it would read as a fall."""

from collections.abc import Iterator
from datetime import date, datetime

from agent.calendar import DAY, Calendar, Window, midnight
from agent.phrase import Phrase, say
from agent.plan import Across, ByTime, Grain, walk
from agent.result import Result
from agent.warehouse.base import Row


def find_counted(result: Result) -> tuple[datetime, datetime]:
    """Its period, as far as every figure has data. A note gives the dates of one that stops before the others."""
    partly = (note.args for note in result.notes if note.key == "compiler.period_partly_covered")
    days = [*((args["first"], args["last"]) for args in partly), *filter(None, [result.covered])]
    starts = [midnight(first) for first, _ in days if isinstance(first, date)]
    ends = [midnight(last) + DAY for _, last in days if isinstance(last, date) and last < date.max]
    window = result.window or Window()
    return (
        max(filter(None, [*starts, window.start]), default=datetime.min),
        min(filter(None, [*ends, window.end]), default=datetime.max),
    )


def keep_whole(rows: list[Row], result: Result, calendar: Calendar) -> list[Row]:
    """The rows whose step, if they have one, is counted in full."""
    first, last = find_counted(result)
    axes = [(at, column.group.grain) for at, column in enumerate(result.columns) if isinstance(column.group, ByTime)]

    def is_whole(cell: object, grain: Grain) -> bool:
        start = datetime.fromisoformat(str(cell))
        return first <= start and calendar.shift(start, grain, 1) <= min(last, calendar.now)

    return [row for row in rows if all(is_whole(row[at], grain) for at, grain in axes if row[at])]


def tell_part_steps(result: Result, calendar: Calendar) -> Iterator[Phrase]:
    """For a mean or a minimum over steps, which a short one pulls down."""
    first, last = find_counted(result)
    edges = [edge for edge in (first, min(last, calendar.now)) if edge != datetime.min]
    nodes = walk(result.plan) if result.plan and result.window else ()
    for per in dict.fromkeys(node.per for node in nodes if isinstance(node, Across) and node.fn != "max"):
        if isinstance(per, ByTime) and any(calendar.truncate(edge, per.grain) != edge for edge in edges):
            yield say("insight.part_steps", step=per)
