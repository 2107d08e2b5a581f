"""Where the table is in a sheet that people made: under its title, above its totals and footnotes."""

import math
import re
import unicodedata
from dataclasses import dataclass
from itertools import zip_longest
from statistics import median_low

import structlog

from agent.warehouse.files.grid import Grid, Line
from agent.warehouse.files.spelling import read_moment, read_number

log = structlog.get_logger()

_SEARCHED_LINES = 30
_UNIT = re.compile(r"|-|[(（\[].{1,12}[)）\]]|[$€£¥%元件个]|[A-Z]{3}|[a-z/]{1,5}")
_TOTAL = re.compile(r"((grand |sub-? ?)?totals?|sum|[合总小總]\s*[计計]|汇总)\s*[:：]?", re.IGNORECASE)


@dataclass(frozen=True)
class Body:
    columns: dict[str, tuple[str, ...]]
    line_numbers: list[int]


def plain_name(text: str) -> str:
    """A name that needs no quotes: `Order Date` becomes order_date. camelCase keeps its humps, which part its words."""
    name = re.sub(r"\W+", "_", unicodedata.normalize("NFKC", text)).strip("_") or "unnamed"
    return name if re.search("[a-z][A-Z]", name) else name.lower()


def find_table(grid: Grid) -> Body:
    start = _find_header(grid.lines)
    header = grid.lines[start]
    lines = [line for line in grid.lines[start + 1 :] if line.cells != header.cells]  # pages may repeat the header
    if lines and all(_UNIT.fullmatch(cell) for cell in lines[0].cells) and any(map(_holds_data, lines[1:2])):
        log.warning("skipped a row of units", file=grid.origin, line=lines.pop(0).number)
    lines = _drop_totals(_drop_footnotes(lines, header, grid), grid)
    for line in lines:
        if len(line.cells) > len(header.cells):
            cause = f"“{line.cells[-1]}” has no column name above it in line {header.number}."
            raise grid.refuse(
                line.number, f"{cause} Name its column, or put quotes around text that holds a separator."
            )
    if _holds_data(header):
        raise grid.refuse(header.number, "this looks like data. Put a row of column names above it.")
    columns: dict[str, tuple[str, ...]] = {}
    for place, (title, *cells) in enumerate(zip_longest(header.cells, *(line.cells for line in lines), fillvalue="")):
        name = plain_name(title or f"column_{place + 1}")
        if name.lower() in map(str.lower, columns):
            raise grid.refuse(header.number, f"two columns are called “{title}”. Rename one.")
        if title or any(cells):
            columns[name] = tuple(cells)
    return Body(columns, [line.number for line in lines])


def _filled(line: Line) -> int:
    return len(line.cells) - line.cells.count("")


def _find_header(lines: list[Line]) -> int:
    """The first line that is as full as those under it. Titles, export details and group names are sparser."""
    for place, line in enumerate(lines[:_SEARCHED_LINES]):
        if not (below := lines[place + 1 : place + 1 + _SEARCHED_LINES]):
            return place
        unnamed_index = not line.cells[0] and _filled(line) > 1
        if _filled(line) + unnamed_index >= median_low(map(_filled, below)) and not _groups(line, below[0]):
            return place
        if _holds_data(below[0]) and len(below[0].cells) > 2 and _filled(line) > 1:
            return place  # a header with names missing
    return 0


def _groups(line: Line, following: Line) -> bool:
    """Whether a line is a title, or names groups of the columns that the next line names."""
    names = [cell for cell in following.cells if cell]
    all_names = len(set(names)) == len(names) and not any(read_number(name) or read_moment(name) for name in names)
    return all_names and len(names) > len(set(line.cells) - {""}) + (not line.cells[0])


def _holds_data(line: Line) -> bool:
    """A column may be named for a year, but not for any other number."""
    return any(
        (read_number(cell) and not re.fullmatch(r"(19|20)\d\d", cell)) or read_moment(cell) for cell in line.cells
    )


def _drop_footnotes(lines: list[Line], header: Line, grid: Grid) -> list[Line]:
    """Lone cells under a table whose rows all have more."""
    end = len(lines)
    while end and _filled(lines[end - 1]) == 1 and not read_number(lines[end - 1].cells[-1]):
        end -= 1
    if not end or _filled(header) < 3 or any(_filled(line) < 3 for line in lines[:end] if not _is_total(line)):
        return lines
    for line in lines[end:]:
        log.warning("skipped a footnote", file=grid.origin, line=line.number)
    return lines[:end]


def _drop_totals(lines: list[Line], grid: Grid) -> list[Line]:
    kept: list[Line] = []
    for line in lines:
        # Total is also a company's name, so a full row of that name has to add up.
        if _is_total(line) and (not line.cells[0].isascii() or "" in line.cells or _adds_up(line, kept)):
            log.warning("skipped a row of totals", file=grid.origin, line=line.number)
        else:
            kept.append(line)
    return kept


def _is_total(line: Line) -> bool:
    if not _TOTAL.fullmatch(line.cells[0] or next(filter(None, line.cells))):
        return False
    return all(read_number(cell) or cell == "-" for cell in list(filter(None, line.cells))[1:])


def _adds_up(total: Line, above: list[Line]) -> bool:
    if total.cells[0].lower() != "total":
        return True
    for place, cell in enumerate(total.cells):
        parts = [read_number(line.cells[place]) for line in above if place < len(line.cells)]
        for mark, stated in (number.values if (number := read_number(cell)) else {}).items():
            if math.isclose(stated, sum(part.values.get(mark, 0) for part in parts if part), rel_tol=1e-3):
                return True
    return False
