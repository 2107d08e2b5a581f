"""A whole result as a file for Excel. No cell becomes a formula."""

import csv
import io
import math
from collections.abc import Iterator
from datetime import date, datetime
from typing import Literal

from agent.naming import name_cell
from agent.plan import ByTime
from agent.result import Column, Result
from agent.warehouse.base import Cell
from bot.replies.reply import File
from bot.replies.speaker import Speaker

FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")
NUMBER_FORMATS = {"currency": "#,##0.00", "percent": "0.0%", "integer": "#,##0", "decimal": "#,##0.00"}


def export(result: Result, speaker: Speaker, kind: Literal["csv", "xlsx"]) -> File:
    header: list[Cell] = [speaker.sentence(column) for column in result.columns]
    rows = [header, *_rows(result, speaker)]
    content = _to_csv(rows) if kind == "csv" else _to_xlsx(rows, result.columns)
    return File(name=f"threadcount-{speaker.calendar.now:%Y%m%d-%H%M}.{kind}", content=content)


def _rows(result: Result, speaker: Speaker) -> Iterator[list[Cell]]:
    def plain(column: Column, cell: Cell) -> Cell:
        if isinstance(cell, float) and not math.isfinite(cell):
            return None
        if isinstance(column.group, ByTime) or not isinstance(cell, str) or not cell.strip():
            return cell
        return speaker(name_cell(column, cell))

    for row in result.rows:
        yield [plain(column, cell) for column, cell in zip(result.columns, row, strict=True)]


def _to_csv(rows: list[list[Cell]]) -> bytes:
    def inert(cell: Cell) -> Cell:
        return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(FORMULA_STARTS) else cell

    text = io.StringIO()
    csv.writer(text).writerows(map(inert, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles Chinese


def _to_xlsx(rows: list[list[Cell]], columns: tuple[Column, ...]) -> bytes:
    from xlsxwriter import Workbook

    file = io.BytesIO()
    with Workbook(file, {"in_memory": True, "remove_timezone": True}) as book:
        sheet = book.add_worksheet()
        bold = book.add_format({"bold": True})
        days, times = (book.add_format({"num_format": pattern}) for pattern in ("yyyy-mm-dd", "yyyy-mm-dd hh:mm"))
        numbers = [
            book.add_format({"num_format": NUMBER_FORMATS.get(column.format or "", "General")}) for column in columns
        ]
        for y, row in enumerate(rows):
            for x, cell in enumerate(row):
                if isinstance(cell, str):
                    sheet.write_string(y, x, cell, None if y else bold)
                elif isinstance(cell, date):
                    sheet.write_datetime(y, x, cell, times if isinstance(cell, datetime) else days)
                else:
                    sheet.write(y, x, cell, numbers[x])
        sheet.set_column(0, len(columns) - 1, 18)
        sheet.freeze_panes(1, 0)
    return file.getvalue()
