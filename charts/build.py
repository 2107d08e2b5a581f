"""Fit a grid to one kind of chart."""

from dataclasses import replace

from charts.alt import add_alt
from charts.analysis import waterfall
from charts.grid import Grid, add, refill
from charts.pivot import MAX_PERIODS, find_figures, to_float, write_subtitle
from charts.spec import ChartKind, ChartSpec, Tile, Timeline
from charts.words import say

MAX_TILES = 6
MAX_SLICES = 7
# The most periods, categories and series that stay legible on a phone.
_LIMITS: dict[ChartKind, tuple[int, int, int]] = {
    "line": (MAX_PERIODS, 16, 6),
    "area": (MAX_PERIODS, 16, 7),
    "column": (120, 16, 1),
    "bar": (20, 20, 3),
    "grouped": (24, 12, 4),
    "stacked": (60, 15, 7),
    "stacked100": (60, 15, 7),
    "combo": (400, 12, 2),
    "scatter": (2000, 2000, 2),
    "heatmap": (60, 20, 12),
    "funnel": (8, 8, 1),
}


def build_spec(grid: Grid, kind: ChartKind) -> ChartSpec:
    table = grid.table
    if kind == "waterfall":
        return _build_waterfall(grid)
    if grid.periods and table.unfinished:
        grid = grid.noting("unfinished", period=grid.pick([-1]).name_periods()[0])
    if kind == "kpi":
        return _build_card(grid)
    unfinished = bool(grid.periods) and table.unfinished and kind != "donut"
    if table.partial and kind != "donut":
        grid = grid.noting("ranked" if table.ranking and grid.size <= _LIMITS[kind][1] else "partial", count=grid.size)
    grid = _slice(grid) if kind == "donut" else _cut(grid, kind)
    timeline = Timeline(starts=grid.periods, grain=grid.grain, fiscal_year_starts=table.fiscal_year_starts)
    return add_alt(
        ChartSpec(
            kind=kind,
            title=table.title or table.columns[find_figures(table)[0]].label,
            subtitle=write_subtitle(table),
            note=" · ".join(grid.notes),
            language=table.language,
            currency=table.currency,
            labels=grid.labels,
            timeline=timeline if grid.periods else None,
            series=grid.series,
            unfinished=unfinished,
        )
    )


def _cut(grid: Grid, kind: ChartKind) -> Grid:
    periods, categories, series = _LIMITS[kind]
    if kind == "bar":
        grid = _drop_base(grid)
    grid = grid.keep_series(series, fold=kind in ("stacked", "stacked100", "area"))
    if kind == "scatter":
        xs, ys = (one.values for one in grid.series)
        whole = [at for at in range(grid.size) if xs[at] is not None and ys[at] is not None]
        if len(whole) < grid.size:
            grid = grid.pick(whole).noting("unplotted", count=grid.size - len(whole))
    if kind == "grouped":
        categories = min(categories, 32 // len(grid.series))
    return grid.keep_labels(periods if grid.is_sequence else categories)


def _slice(grid: Grid) -> Grid:
    """The largest parts, with the rest, and any rows that a limit left out, as Other."""
    table = grid.table
    grid = replace(_drop_base(grid), labels=grid.labels or grid.name_periods(), periods=())
    grid = grid.pick([at for at in grid.rank_labels() if grid.series[0].values[at]])
    values = grid.series[0].values
    unlisted = (to_float(table.total) or 0) - (add(values) or 0) if table.partial else 0
    cut = unlisted > 1e-9 * (add(values) or 0)
    if grid.size <= MAX_SLICES and not cut:
        return grid
    kept = min(grid.size, MAX_SLICES - 1)
    other = say("other" if cut else "others", table.language, count=grid.size - kept)
    rest = (add(values[kept:]) or 0) + max(unlisted, 0)
    series = refill(grid.series[0], (*values[:kept], rest)).model_copy(update={"role": "other"})
    return replace(grid, labels=(*grid.labels[:kept], other), series=(series,))


def _drop_base(grid: Grid) -> Grid:
    return replace(grid, series=tuple(series for series in grid.series if series.role != "base"))


def _build_waterfall(grid: Grid) -> ChartSpec:
    now, before = grid.series
    table = grid.table
    return waterfall(
        (before.name, add(before.values) or 0),
        [
            (label, (new or 0) - (old or 0))
            for label, new, old in zip(grid.labels, now.values, before.values, strict=True)
        ],
        (now.name, add(now.values) or 0),
        title=table.title or now.name,
        subtitle=write_subtitle(table),
        format=now.format,
        better=now.better,
        language=table.language,
        currency=table.currency,
    )


def _build_card(grid: Grid) -> ChartSpec:
    table = grid.table
    row = table.rows[0]
    figures = [at for at in find_figures(table) if table.columns[at].part != "base"]
    bases = [at for at, column in enumerate(table.columns) if column.part == "base"]
    if len(bases) != len(figures):
        bases = []
    tiles = [
        Tile(
            name=table.columns[at].label,
            value=to_float(row[at]),
            format=table.columns[at].format,
            better=table.columns[at].better,
            base=to_float(row[bases[place]]) if bases else None,
            base_name=table.columns[bases[place]].label if bases else "",
            history=tuple(map(to_float, table.history)) if len(figures) == 1 else (),
        )
        for place, at in enumerate(figures[:MAX_TILES])
    ]
    if figures[MAX_TILES:]:
        grid = grid.noting("figures", shown=MAX_TILES, count=len(figures))
    return add_alt(
        ChartSpec(
            kind="kpi",
            title=table.title or (tiles[0].name if len(tiles) == 1 else ""),
            subtitle=write_subtitle(table),
            note=" · ".join(grid.notes),
            language=table.language,
            currency=table.currency,
            tiles=tuple(tiles),
        )
    )
