"""The query for the first and last value of a date, among the rows that the reader may see."""

from datetime import date, datetime, timedelta

from agent.calendar import DAY, Window, midnight
from agent.compiler import sql
from agent.compiler.fields import Field
from agent.compiler.schema import Schema
from agent.compiler.source import Source
from agent.plan import Ref, Target
from agent.warehouse.base import Cell, Row


def write_coverage(schema: Schema, date_: Ref) -> str:
    source = Source(schema, Target.of(date_).table)
    field = Field.read(source, (), date_)
    # Converted after aggregation, so that an index or a file's statistics can answer.
    return sql.select([field._replace(raw=f"{fn}({field.raw})").shown for fn in ("MIN", "MAX")], source.body())


def read_coverage(row: Row) -> Window | None:
    first, last = map(read_moment, row)
    if isinstance(first, datetime) and isinstance(last, datetime):
        return Window(first, min(last, datetime.max - DAY) + timedelta(microseconds=1))
    if isinstance(first, date) and isinstance(last, date):
        return Window(midnight(first), midnight(min(last, date.max - DAY)) + DAY)
    return None


def read_moment(cell: Cell) -> Cell:
    """SQLite has no date types, and answers with ISO text."""
    if not isinstance(cell, str):
        return cell
    return date.fromisoformat(cell) if len(cell) == len("2000-01-01") else datetime.fromisoformat(cell)
