"""Two figures against each other, with as many points named as there is room for."""

from dataclasses import replace

from charts.draw.canvas import Canvas, Label, Point, overlap
from charts.draw.font import shorten
from charts.draw.plot import Plot, draw_grid
from charts.draw.scale import fit_scale
from charts.draw.theme import GRID, LEFT, MUTED, PALETTE, RIGHT, RULE, SMALL, TINY, WIDTH
from charts.spec import ChartSpec

_MOST_NAMED = 12


def draw_scatter(canvas: Canvas, spec: ChartSpec) -> None:
    across, up = spec.series
    canvas.write(Label(shorten(up.name, SMALL, RIGHT - LEFT), LEFT, canvas.bottom + 8))
    canvas.bottom += 14
    plot = draw_grid(canvas, fit_scale(spec, up.values, up.format, zero=False), spec.size, RIGHT - 8, 230)
    scale = fit_scale(spec, across.values, across.format, zero=False)
    for tick, name in zip(scale.ticks, scale.names, strict=True):
        x = scale.locate(tick, plot.left, plot.right)
        canvas.line([(x, plot.top), (x, plot.bottom)], GRID if tick else RULE)
        canvas.write_if_clear(Label(name, x, plot.bottom + 15, SMALL, MUTED, "centre").nudge_inside(6, WIDTH - 6))
    canvas.write(Label(shorten(across.name, SMALL, RIGHT - LEFT), RIGHT, plot.bottom + 34, align="right"))
    canvas.bottom = plot.bottom + 42
    points = [
        (name, (scale.locate(x, plot.left, plot.right), plot.y(y)))
        for name, x, y in zip(spec.labels, across.values, up.values, strict=True)
        if x is not None and y is not None
    ]
    radius = 5.5 if len(points) <= 30 else 4 if len(points) <= 200 else 2.5
    for _, point in points:
        canvas.dot(point, radius, PALETTE[0], alpha=0.75)
    _name_points(canvas, plot, points, radius)


def _name_points(canvas: Canvas, plot: Plot, points: list[tuple[str, Point]], radius: float) -> None:
    """Those furthest from the crowd are named first."""
    dots = [(x - radius, y - radius, x + radius, y + radius) for _, (x, y) in points]
    mean_x, mean_y = (sum(point[axis] for _, point in points) / len(points) for axis in (0, 1))
    outermost = sorted(points, key=lambda named: -((named[1][0] - mean_x) ** 2 + (named[1][1] - mean_y) ** 2))
    for name, (x, y) in outermost[:_MOST_NAMED]:
        beside = Label(shorten(name, TINY, 120), x + radius + 3, y, TINY, halo=True)
        for label in (
            beside,
            replace(beside, x=x - radius - 3, align="right"),
            replace(beside, x=x, y=y - radius - 8, align="centre"),
            replace(beside, x=x, y=y + radius + 8, align="centre"),
        ):
            box = label.box
            inside = box[0] > plot.left and box[3] < plot.bottom + 7
            if inside and not any(overlap(box, dot) for dot in dots) and canvas.write_if_clear(label):
                break
