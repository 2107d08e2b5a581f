"""Gives each column of text its type. What could be read two ways is refused, with the line and the fix."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from typing import Any

import structlog

from agent.warehouse.files.grid import Grid
from agent.warehouse.files.layout import Body
from agent.warehouse.files.spelling import read_moment, read_number

log = structlog.get_logger()

_NULLS = frozenset({"", "NULL", "\\N"})
_BLANKS = frozenset({"", "null", "\\n", "n/a", "na", "#n/a", "nan", "none", "-", "--", "—", "/", "无"})  # not in text
_CODE_NAME = re.compile(r"zip|post_?(al|code)|phone|mobile|fax|version|电话|手机|邮编|身份证|版本", re.IGNORECASE)
_DATE_NAME = re.compile(r"(^|_)date$|[a-z]Date$|日期$")
_EXCEL_EPOCH = date(1899, 12, 30)
_FIXES = {
    "date": "could have the day or the month first. Write dates as 2024-01-31.",
    "number": "could have a decimal or a thousands mark. Write numbers as 1234.5, and separate fields with commas.",
}


@dataclass(frozen=True)
class Typed:
    name: str
    type: str
    cells: Sequence[object]


@dataclass(frozen=True)
class _Reading:
    """A column's distinct cells, each with its value under every convention that fits it."""

    kind: str
    values: Mapping[str, Mapping[str, Any]]

    @property
    def conventions(self) -> set[str]:
        return set.intersection(*map(set, {tuple(options) for options in self.values.values()}))


def type_columns(body: Body, grid: Grid) -> list[Typed]:
    def refuse(name: str, cell: str, text: str) -> Exception:
        return grid.refuse(body.line_numbers[body.columns[name].index(cell)], f"“{cell}” in column {name} {text}")

    readings = {name: _read_column(name, cells, grid, refuse) for name, cells in body.columns.items()}
    # A column that fits only one convention settles it for the file's other columns.
    settled = {only for it in readings.values() if it and len(fits := it.conventions) == 1 for only in fits}
    if grid.decimal_point:
        settled.add(".")
    typed = []
    for name, cells in body.columns.items():
        if reading := readings[name]:
            values = _settle(name, reading, settled, refuse)
            typed.append(Typed(name, _choose_type(values.values()), [values.get(cell) for cell in cells]))
        else:
            typed.append(Typed(name, "varchar", [None if cell in _NULLS else cell for cell in cells]))
    return typed


Refuse = Callable[[str, str, str], Exception]


def _read_column(name: str, cells: Sequence[str], grid: Grid, refuse: Refuse) -> _Reading | None:
    """None for text."""
    distinct = [cell for cell in dict.fromkeys(cells) if cell.lower() not in _BLANKS]
    if not distinct or (_CODE_NAME.search(name) and not any(map(read_moment, distinct[:1]))):
        return None
    if all(cell.lower() in ("true", "false") for cell in distinct):
        return _Reading("boolean", {cell: {"any": cell.lower() == "true"} for cell in distinct})
    if _DATE_NAME.search(name) and all(map(_read_day_number, distinct)):
        return _Reading("date", {cell: {"any": _read_day_number(cell)} for cell in distinct})
    if _mostly(read_moment, distinct):
        moments = {cell: read_moment(cell) for cell in distinct}
        if odd := next((cell for cell, moment in moments.items() if not moment), None):
            raise refuse(name, odd, "is not a date, as the others are. Correct it, or empty it.")
        zoned = {bool(next(iter(moment.values())).tzinfo): cell for cell, moment in moments.items()}
        if len(zoned) > 1:
            raise refuse(name, zoned[False], "has no time zone, as others have. Give all of them one, or none.")
        return _Reading("date", moments)
    return _read_numbers(name, distinct, grid, refuse) if _mostly(read_number, distinct) else None


def _mostly(read: Callable[[str], object], distinct: Sequence[str]) -> bool:
    sample = distinct[:200]
    return sum(bool(read(cell)) for cell in sample) > len(sample) / 2


def _read_numbers(name: str, distinct: Sequence[str], grid: Grid, refuse: Refuse) -> _Reading | None:
    numbers = {cell: number for cell in distinct if (number := read_number(cell))}
    unit = next((number.unit for number in numbers.values() if number.unit), "")
    units = {unit} if unit == "%" else {unit, ""}
    odd = next((cell for cell in distinct if cell not in numbers or numbers[cell].unit not in units), None)
    if odd is None:
        return _Reading("number", {cell: number.values for cell, number in numbers.items()})
    if any(isinstance(value, float) for number in numbers.values() for value in number.values.values()):
        raise refuse(name, odd, "is not a number like the others. Correct it, or empty it.")
    if not odd.isdigit():  # whole numbers among words may be sizes or codes
        log.warning("kept a column as text, since it is not all numbers", file=grid.origin, column=name, value=odd)
    return None


def _read_day_number(cell: str) -> datetime | None:
    """20240131, or a spreadsheet's 45322."""
    if re.fullmatch(r"[2-6]\d{4}(\.\d+)?", cell):
        return datetime.combine(_EXCEL_EPOCH, time()) + timedelta(seconds=round(float(cell) * 86_400))
    with suppress(ValueError):
        return datetime.strptime(cell, "%Y%m%d") if len(cell) == 8 else None
    return None


def _settle(name: str, reading: _Reading, settled: set[str], refuse: Refuse) -> dict[str, Any]:
    fits = reading.conventions
    if not fits:
        first = next(set(options) for options in reading.values.values() if len(options) == 1)
        odd = next(cell for cell, options in reading.values.items() if not first & set(options))
        raise refuse(name, odd, f"is not written like the other {reading.kind}s. Write them all one way.")
    fits = fits & settled or fits
    if len(fits) > 1:
        for cell, options in reading.values.items():
            if len(set(options.values())) > 1:
                raise refuse(name, cell, _FIXES[reading.kind])
    convention = min(fits)
    return {cell: options[convention] for cell, options in reading.values.items()}


def _choose_type(values: Collection[Any]) -> str:
    kinds = set(map(type, values))
    if kinds != {datetime}:
        return "boolean" if kinds == {bool} else "bigint" if kinds == {int} else "double"
    if any(value.tzinfo for value in values):
        return "timestamptz"
    return "date" if all(value.time() == time() for value in values) else "timestamp"
