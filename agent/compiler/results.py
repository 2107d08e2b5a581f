"""A warehouse's rows as a Result: hidden columns become the total, the notes and the verdict that nothing fitted."""

import math
from collections.abc import Iterator
from datetime import date, datetime

from agent.compiler.compile import Compiled
from agent.compiler.coverage import read_moment
from agent.compiler.fields import TEMPORAL
from agent.phrase import Phrase, say
from agent.plan import Across, Aggregate, By, ByTime, Only
from agent.result import Column, Result
from agent.semantic.model import Model
from agent.warehouse.base import Cell, Row, Rows


def read_result(compiled: Compiled, found: Rows, model: Model) -> Result:
    width = len(compiled.columns)
    rows = [row[:width] for row in found.rows]
    dated = {i for i, column in enumerate(compiled.columns) if _holds_dates(model, column)}
    if any(isinstance(row[i], str) for i in dated for row in rows):
        rows = [tuple(read_moment(cell) if i in dated else cell for i, cell in enumerate(row)) for row in rows]
    count = compiled.count
    return Result(
        plan=compiled.plan,
        sql=compiled.sql,
        columns=compiled.columns,
        rows=rows,
        truncated=found.truncated,
        tied=_count_tied(compiled, found),
        total=_total(compiled, found) if compiled.plan.groups else next(iter(rows), None),
        window=compiled.window,
        base_window=compiled.base_window,
        covered=compiled.covered,
        notes=(*compiled.notes, *_on_snapshots(compiled, found.rows)),
        empty=not rows or (count is not None and not found.truncated and not any(row[count] for row in found.rows)),
    )


def _count_tied(compiled: Compiled, found: Rows) -> int:
    if compiled.rank is None or found.truncated or not found.rows:
        return 0
    place = found.rows[-1][compiled.rank]
    return place - len(found.rows) if isinstance(place, int) else 0


def _holds_dates(model: Model, column: Column) -> bool:
    source = column.group or column.measure
    while isinstance(source, Only | Across):
        source = source.of
    if isinstance(source, By) or (isinstance(source, Aggregate) and source.fn != "count"):
        dimension = model.dimension(source.field)
        return dimension is not None and dimension.type in TEMPORAL
    return isinstance(source, ByTime)


def _total(compiled: Compiled, found: Rows) -> Row | None:
    if not found.rows:
        return None
    total: list[Cell] = []
    for index, column in enumerate(compiled.columns):
        if column.part in ("change", "rate"):
            start = index - (2 if column.part == "change" else 3)
            total.append(_compare(total[start], total[start + 1], relative=column.part == "rate"))
        elif (hidden := compiled.totals.get(index)) is not None:
            total.append(found.rows[0][hidden])
        else:
            total.append(_add_up(found.rows, index) if index in compiled.totals and not found.truncated else None)
    return tuple(total) if any(cell is not None for cell in total) else None


def _add_up(rows: list[Row], index: int) -> Cell:
    numbers = [cell for row in rows if isinstance(cell := row[index], int | float)]
    if not numbers:
        return None
    return sum(numbers) if all(isinstance(number, int) for number in numbers) else math.fsum(numbers)


def _compare(value: Cell, base: Cell, *, relative: bool) -> Cell:
    if not isinstance(value, int | float) or not isinstance(base, int | float):
        return None
    if relative:
        return (value - base) / abs(base) if base else None
    return value - base


def _on_snapshots(compiled: Compiled, rows: list[Row]) -> Iterator[Phrase]:
    moments = {read_moment(row[index]) for index in compiled.snapshots for row in rows}
    days = sorted({m.date() if isinstance(m, datetime) else m for m in moments if isinstance(m, date)})
    # More dates than balances means that the groups are themselves about time.
    if 0 < len(days) <= len(compiled.snapshots):
        yield say("compiler.snapshot", days=days)
