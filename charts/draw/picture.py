"""Lay out a whole chart."""

from collections.abc import Callable

from charts.draw import bars, lines, parts
from charts.draw.canvas import Canvas
from charts.draw.card import draw_card
from charts.draw.frame import write_heading, write_note
from charts.draw.heatmap import draw_heatmap
from charts.draw.scatter import draw_scatter
from charts.spec import ChartKind, ChartSpec

_DRAW: dict[ChartKind, Callable[[Canvas, ChartSpec], None]] = {
    "kpi": draw_card,
    "line": lines.draw_line,
    "area": lines.draw_area,
    "forecast": lines.draw_forecast,
    "column": bars.draw_column,
    "bar": bars.draw_bar,
    "grouped": bars.draw_grouped,
    "stacked": bars.draw_stacked,
    "stacked100": bars.draw_stacked,
    "combo": bars.draw_combo,
    "waterfall": bars.draw_waterfall,
    "donut": parts.draw_donut,
    "funnel": parts.draw_funnel,
    "scatter": draw_scatter,
    "heatmap": draw_heatmap,
}


def draw(spec: ChartSpec) -> Canvas:
    canvas = Canvas()
    write_heading(canvas, spec)
    _DRAW[spec.kind](canvas, spec)
    write_note(canvas, spec.note)
    canvas.bottom += 14
    return canvas
