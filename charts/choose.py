"""Rules that pick a chart from a table's shape and what was asked."""

from charts.build import build_spec
from charts.grid import Grid
from charts.pivot import build_grid
from charts.spec import ChartKind, ChartSpec, Series
from charts.table import Table

# "As a bar chart" means bars of whatever sort the table allows.
_KIN: dict[ChartKind, tuple[ChartKind, ...]] = {
    "bar": ("column", "grouped", "stacked", "combo"),
    "column": ("grouped", "stacked", "combo", "bar"),
    "grouped": ("column", "bar"),
    "area": ("line",),
    "line": ("combo",),
    "donut": ("stacked100",),
    "stacked100": ("donut",),
}


def choose(table: Table, wanted: ChartKind | None = None) -> ChartSpec | None:
    """The wanted kind or its nearest kin, else the best one. Compare `kind` with `wanted` to tell the reader."""
    return offer(table, wanted)[0]


def offer(table: Table, wanted: ChartKind | None = None) -> tuple[ChartSpec | None, tuple[ChartKind, ...]]:
    """The chosen chart, and the other kinds that show this table truthfully, best first."""
    grid = build_grid(table)
    kinds = _rank_kinds(grid) if grid else ()
    if not grid or not kinds:
        return None, ()
    allowed = (*kinds, *_allow_on_request(grid))
    wishes = (wanted, *_KIN.get(wanted, ())) if wanted else ()
    spec = build_spec(grid, next((kind for kind in wishes if kind in allowed), kinds[0]))
    return spec, tuple(kind for kind in kinds if kind != spec.kind)


def _rank_kinds(grid: Grid) -> tuple[ChartKind, ...]:
    if len(grid.table.rows) == 1:
        return ("kpi",)
    if all(column.role == "figure" for column in grid.table.columns):
        return _those(("scatter", _can_scatter(grid)))
    if grid.split:
        return _rank_split(grid)
    if len(grid.series) == 1:
        return _rank_trend(grid) if grid.periods else _rank_breakdown(grid)
    return _rank_comparison(grid) if grid.series[1].role == "base" else _rank_figures(grid)


def _rank_trend(grid: Grid) -> tuple[ChartKind, ...]:
    return _those(
        ("column", grid.size <= 4 or grid.series[0].role == "change"),
        ("line", True),
        ("column", grid.size <= 60),
        ("area", grid.stackable and grid.size > 2),
    )


def _rank_breakdown(grid: Grid) -> tuple[ChartKind, ...]:
    upright = _fits_upright(grid)
    return _those(
        ("donut", grid.table.share and _is_whole(grid)),
        ("column", grid.is_sequence or (upright and not grid.table.ranking)),
        ("bar", True),
        ("donut", _is_whole(grid)),
        ("column", grid.size <= 12),
        ("funnel", grid.ordered and not grid.table.ranking and _narrows(grid)),
    )


def _rank_comparison(grid: Grid) -> tuple[ChartKind, ...]:
    if grid.periods:
        return _those(("line", grid.size > 4), ("grouped", grid.size <= 24), ("line", True))
    return _those(("grouped", True), ("waterfall", grid.additive and not grid.table.partial), ("bar", True))


def _rank_figures(grid: Grid) -> tuple[ChartKind, ...]:
    alike = _share_scale(grid.series)
    if grid.periods:
        return _those(
            ("line", alike),
            ("grouped", alike and grid.size <= 12),
            ("combo", grid.size <= 60 or not alike),
        )
    return _those(
        ("scatter", grid.size > 20 and not grid.ordered and _can_scatter(grid)),
        ("grouped", alike),
        ("combo", grid.ordered and not grid.table.ranking and _fits_upright(grid)),
        ("bar", True),
        ("combo", grid.size <= 12),
        ("scatter", _can_scatter(grid)),
    )


def _rank_split(grid: Grid) -> tuple[ChartKind, ...]:
    count = len(grid.series)
    stacks = grid.stackable and (not grid.periods or grid.size <= 60)
    shares = stacks and not grid.table.partial
    few = count <= 4 and count * grid.size <= 24
    return _those(
        ("stacked100", shares and grid.table.share),
        ("line", bool(grid.periods) and grid.size > 4 and (count <= 6 or not stacks)),
        ("grouped", few),
        ("heatmap", grid.is_sequence and not grid.periods and count > 4),
        ("stacked", stacks),
        ("heatmap", True),
        ("line", bool(grid.periods)),
        ("stacked100", shares),
        ("area", bool(grid.periods) and grid.stackable and grid.size > 2),
        ("grouped", grid.size <= 12 or not grid.periods),
    )


def _allow_on_request(grid: Grid) -> tuple[ChartKind, ...]:
    """Truthful, but not worth offering."""
    if all(column.role == "figure" for column in grid.table.columns):
        return ()
    single = len(grid.series) == 1
    lone = single or grid.series[1].role == "base"
    return _those(
        ("line", (grid.split or _share_scale(grid.series)) and (grid.is_sequence or grid.size <= 16)),
        ("area", single and bool(grid.periods)),
        ("column", single),
        ("bar", single and not grid.periods),
        ("grouped", not single and (grid.split or _share_scale(grid.series))),
        ("donut", lone and _is_whole(grid)),
        ("funnel", single and _narrows(grid)),
    )


def _those(*rules: tuple[ChartKind, bool]) -> tuple[ChartKind, ...]:
    return tuple(dict.fromkeys(kind for kind, holds in rules if holds))


def _is_whole(grid: Grid) -> bool:
    table = grid.table
    return grid.stackable and any(grid.series[0].values) and (not table.partial or table.total is not None)


def _narrows(grid: Grid) -> bool:
    values = [value or 0 for value in grid.series[0].values]
    falling = values == sorted(values, reverse=True) and values[0] > 0 and values[-1] >= 0
    return falling and 2 <= grid.size <= 8 and not grid.periods and grid.series[0].format != "percent"


def _fits_upright(grid: Grid) -> bool:
    """Whether the labels fit side by side. A Chinese character takes the room of two letters."""
    longest = max(sum(1 if char.isascii() else 2 for char in label) for label in grid.labels)
    return (longest + 1) * grid.size <= 64 and (grid.ordered or grid.size <= 8)


def _can_scatter(grid: Grid) -> bool:
    if len(grid.series) < 2:
        return False
    return sum(None not in point for point in zip(grid.series[0].values, grid.series[1].values, strict=True)) >= 3


def _share_scale(series: tuple[Series, ...]) -> bool:
    """On one axis, a figure twenty times smaller than another lies flat."""
    peaks = [max((abs(value) for value in one.values if value), default=0) for one in series]
    return len({one.format for one in series}) == 1 and max(peaks) <= 20 * min(peaks)
