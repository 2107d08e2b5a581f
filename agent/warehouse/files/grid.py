"""A CSV file or a workbook's sheets as rows of text."""

import csv
import io
import unicodedata
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from agent.warehouse.base import WarehouseError

MAX_CSV_BYTES = 100_000_000
MAX_WORKBOOK_BYTES = 500_000_000  # unpacked


class Line(NamedTuple):
    number: int
    cells: list[str]  # without the empty ones at its end


@dataclass(frozen=True)
class Grid:
    name: str
    origin: str
    lines: list[Line]  # without the empty ones
    decimal_point: bool  # whether 1.234 is surely a fraction: where the comma is decimal, it does not part fields

    def refuse(self, line: int, text: str) -> WarehouseError:
        return WarehouseError(f"{self.origin}, line {line}: {text}")


def read_grids(path: Path) -> list[Grid]:
    return [_read_csv(path)] if path.suffix.lower() in (".csv", ".tsv") else _read_workbook(path)


def _read_csv(path: Path) -> Grid:
    if path.stat().st_size > MAX_CSV_BYTES:
        raise WarehouseError(f"{path.name} is over {MAX_CSV_BYTES // 10**6} MB. Convert it to Parquet.")
    try:
        text = unicodedata.normalize("NFC", path.read_text(encoding="utf-8-sig")).replace("\0", "")
    except UnicodeDecodeError:
        raise WarehouseError(f"{path.name} is not UTF-8 text. Save it as “CSV UTF-8”, or as .xlsx.") from None
    separator = max(",;\t|", key=lambda candidate: _rate_separator(text[:50_000], candidate))
    grid = Grid(path.stem, path.name, [], decimal_point=separator == ",")
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    try:
        grid.lines.extend(_keep_filled((reader.line_num, row) for row in reader))
    except csv.Error as error:
        line = grid.lines[-1].number + 1 if grid.lines else 1
        raise grid.refuse(line, f"a field's quotes do not pair up, or it is too long ({error}).") from None
    if not grid.lines:
        raise WarehouseError(f"{path.name} is empty. Export it again, or remove it.")
    return grid


def _rate_separator(text: str, separator: str) -> tuple[int, int]:
    """How many lines it parts into the same number of fields, and that number."""
    rows = islice(csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True), 100)
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return max(((lines, width) for width, lines in widths.items()), default=(0, 0))


def _read_workbook(path: Path) -> list[Grid]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_WORKBOOK_BYTES:
                raise WarehouseError(f"{path.name} unpacks to over {MAX_WORKBOOK_BYTES // 10**6} MB. Use Parquet.")
    sheets = {}
    try:
        with CalamineWorkbook.from_path(path) as book:
            for sheet in book.sheets_metadata:
                if sheet.visible == SheetVisibleEnum.Visible:
                    rows = _read_sheet(book.get_sheet_by_name(sheet.name, load_merged_cells=True))
                    sheets[sheet.name] = list(_keep_filled(enumerate((map(_show, row) for row in rows), 1)))
    except CalamineError as error:
        raise WarehouseError(f"Cannot read {path.name}: {error}. Save it again, without a password.") from error
    filled = {name: lines for name, lines in sheets.items() if lines}
    # Beside real tables, a sheet of one column is a cover or a page of notes.
    filled = {name: lines for name, lines in filled.items() if any(line.cells[1:] for line in lines)} or filled
    if not filled:
        raise WarehouseError(f"{path.name} is empty. Export it again, or remove it.")
    return [
        Grid(_name_sheet(path, name, len(filled)), f"{path.name}, sheet {name}", lines, decimal_point=True)
        for name, lines in filled.items()
    ]


def _read_sheet(sheet: Any) -> list[list[object]]:
    """A name or date merged down a column holds for each of its rows. A merged number counts once."""
    rows = sheet.to_python(skip_empty_area=False)
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or ():
        if top < len(rows) and left < len(rows[top]) and isinstance(rows[top][left], str | date):
            for row in rows[top + 1 : bottom + 1]:
                row[left] = rows[top][left]
    return rows


def _name_sheet(path: Path, sheet: str, sheets: int) -> str:
    if sheets == 1:
        return path.stem
    return f"{path.stem}_{sheet}" if sheet.lower().rstrip("0123456789 ") in ("sheet", "工作表", "") else sheet


def _show(cell: object) -> str:
    return f"{cell:.15g}" if isinstance(cell, float) else unicodedata.normalize("NFC", str(cell))


def _keep_filled(rows: Iterable[tuple[int, Iterable[str]]]) -> Iterator[Line]:
    for number, row in rows:
        cells = [cell.replace("\xa0", " ").strip() for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield Line(number, cells)
