"""Turn a table's rows into labels and series."""

import math
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from decimal import Decimal

from charts.grid import Grid, add
from charts.numbers import Grain, format_period, to_moment
from charts.spec import Series
from charts.table import Column, Table
from charts.words import say

MAX_PERIODS = 1500
MAX_CELLS = 250_000  # two groups with more combinations are too sparse to draw, and slow to cross
_HOURS = {"hour": 1, "day": 24, "week": 168}
_MONTHS = {"month": 1, "quarter": 3, "fiscal_quarter": 3, "year": 12, "fiscal_year": 12}


def build_grid(table: Table) -> Grid | None:
    """None when there is no figure to draw, when two rows claim one place, or past `MAX_CELLS`."""
    groups = _find_groups(table)
    figures = find_figures(table)
    if not figures or not table.rows:
        return None
    first = table.columns[figures[0]]
    timed = bool(groups) and table.columns[groups[0]].role == "time" and not table.ranking
    rows = [row for row in table.rows if not timed or row[groups[0]] is not None]
    # A second group that merely describes the first, such as a store's city, joins its label.
    crossed = len(groups) == 2 and not table.ranking and _count_members(table)[groups[0]] < len(rows)
    split = len(groups) > 1 and (timed or crossed)
    along = groups[:1] if split else groups
    grain = table.columns[groups[0]].grain if groups else "day"
    keys: list[object] = [to_moment(str(row[along[0]])) if timed else name_row(table, row, along) for row in rows]
    places: list[object] = list(keys)
    if timed:
        places = list(_fill_gaps(sorted({key for key in keys if isinstance(key, datetime)}), grain))
    elif split:
        places = list(dict.fromkeys(keys))
    if split:
        series = _split(table, rows, keys, places, groups[1:], figures[0])
    elif timed:
        by_period = dict(zip(keys, rows, strict=True))
        lined_up = [by_period.get(at) for at in places]
        series = _list_figures(table, lined_up, figures) if len(by_period) == len(rows) else ()
    else:
        series = _list_figures(table, rows, figures)
    if not any(value is not None for one in series for value in one.values):
        return None
    grid = Grid(
        table=table,
        labels=() if timed else tuple(map(str, places)),
        periods=tuple(at for at in places if isinstance(at, datetime)),
        grain=grain,
        series=series,
        split=split,
        additive=first.additive,
        ordered=timed or table.ranking or any(table.columns[at].ordered for at in along),
    )
    if split and (count := sum(table.columns[at].part == "value" for at in figures)) > 1:
        grid = grid.noting("figures", shown=1, count=count)
    if len(rows) < len(table.rows):
        grid = grid.noting("undated")
    return grid if grid.ordered else grid.pick(grid.rank_labels())


def find_figures(table: Table) -> list[int]:
    """The columns to draw: the values, a lone value's base with it, or failing those the changes."""

    def having(*parts: str) -> list[int]:
        return [at for at, column in enumerate(table.columns) if column.role == "figure" and column.part in parts]

    values = having("value")
    return values + having("base")[:1] if len(values) == 1 else values or having("change", "rate")


def name_row(table: Table, row: Sequence[object], groups: Iterable[int]) -> str:
    def name(column: Column, cell: object) -> str:
        if cell is None or not str(cell).strip():
            return say("blank", table.language)
        if column.role == "time":
            return format_period(str(cell), column.grain, table.language, table.fiscal_year_starts)
        return str(cell)

    return " · ".join(name(table.columns[at], row[at]) for at in groups)


def write_subtitle(table: Table) -> str:
    """The table's own, after any group that all the rows share and that it does not already name."""
    shared = (name_row(table, table.rows[0], [at]) for at, count in _count_members(table).items() if count == 1)
    return " · ".join(filter(None, (*(name for name in shared if name not in table.subtitle), table.subtitle)))


def to_float(cell: object) -> float | None:
    return float(cell) if isinstance(cell, int | float | Decimal) and math.isfinite(cell) else None


def _find_groups(table: Table) -> list[int]:
    """The groups that vary, the one to lay along the axis first: time, or else the one with most members."""
    members = _count_members(table)
    groups = [at for at, count in members.items() if count > 1] or list(members)
    if table.ranking:
        return groups
    return sorted(groups, key=lambda at: (table.columns[at].role != "time", -members[at]))


def _count_members(table: Table) -> dict[int, int]:
    groups = (at for at, column in enumerate(table.columns) if column.role != "figure")
    return {at: len({str(row[at]) for row in table.rows}) for at in groups}


def _list_figures(table: Table, rows: Sequence[Sequence[object] | None], figures: list[int]) -> tuple[Series, ...]:
    return tuple(
        _make_series(table.columns[at], table.columns[at].label, (to_float(row[at]) if row else None for row in rows))
        for at in figures
    )


def _split(
    table: Table,
    rows: Sequence[Sequence[object]],
    keys: Sequence[object],
    places: Sequence[object],
    by: list[int],
    figure: int,
) -> tuple[Series, ...]:
    members: dict[str, dict[object, float | None]] = {}
    for key, row in zip(keys, rows, strict=True):
        members.setdefault(name_row(table, row, by), {})[key] = to_float(row[figure])
    if sum(map(len, members.values())) < len(rows) or len(members) * len(places) > MAX_CELLS:
        return ()
    names = list(members)
    if not table.columns[by[0]].ordered:
        names.sort(key=lambda name: -(add(members[name].values()) or 0))
    return tuple(_make_series(table.columns[figure], name, map(members[name].get, places)) for name in names)


def _make_series(column: Column, name: str, values: Iterable[float | None]) -> Series:
    role = "change" if column.part == "rate" else column.part
    return Series(name=name, values=tuple(values), format=column.format, better=column.better, role=role)


def _fill_gaps(periods: list[datetime], grain: Grain) -> list[datetime]:
    """A period with no row keeps its place on the axis, unless the periods are too sparse or not evenly stepped."""
    if not periods or (grain in _MONTHS and periods[0].day > 28):
        return periods
    filled = periods[:1]
    while filled[-1] < periods[-1] and len(filled) < min(MAX_PERIODS, 3 * len(periods)):
        last = filled[-1]
        years, month = divmod(last.month - 1 + _MONTHS.get(grain, 0), 12)
        filled.append(last.replace(year=last.year + years, month=month + 1) + timedelta(hours=_HOURS.get(grain, 0)))
    return filled if set(periods) <= set(filled) else periods
