"""Line, area and forecast charts."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, groupby, pairwise

from matplotlib.path import Path
from matplotlib.transforms import Bbox

from charts.draw.canvas import Canvas, Label, Point
from charts.draw.frame import draw_legend, show
from charts.draw.plot import Plot, draw_axes
from charts.draw.scale import fit_scale
from charts.draw.theme import ACCENT, INK, PALETTE, PAPER, RIGHT, RULE, SMALL, TINY, mix, pick_colours
from charts.spec import ChartSpec, Series, Values
from charts.words import say


def draw_line(canvas: Canvas, spec: ChartSpec) -> None:
    colours = pick_colours(spec.series)
    if len(spec.series) > 1:
        draw_legend(canvas, zip((series.name for series in spec.series), colours, strict=True))
    values = (value for series in spec.series for value in series.values)
    plot = draw_axes(canvas, spec, fit_scale(spec, values, spec.series[0].format, zero=False))
    for series, colour in reversed(list(zip(spec.series, colours, strict=True))):
        running = spec.unfinished and series.role != "base"
        trace(canvas, plot, series.values, colour, unfinished=running, dots=len(spec.series) <= 3)
    for at in spec.marked:
        if (value := spec.series[0].values[at]) is not None:
            canvas.dot((plot.x(at), plot.y(value)), 5, ACCENT, PAPER)
    if all(series.role == "base" for series in spec.series[1:]):
        write_values(canvas, spec, plot, spec.series[0], spec.series)


def draw_area(canvas: Canvas, spec: ChartSpec) -> None:
    if len(spec.series) > 1:
        _draw_stacked_area(canvas, spec)
        return
    series = spec.series[0]
    plot = draw_axes(canvas, spec, fit_scale(spec, series.values, series.format))
    for run in _find_runs(plot, series.values):
        canvas.polygon([(run[0][0], plot.y(0)), *run, (run[-1][0], plot.y(0))], PALETTE[0], alpha=0.18)
    trace(canvas, plot, series.values, PALETTE[0], unfinished=spec.unfinished, dots=False)
    write_values(canvas, spec, plot, series, spec.series)


def draw_forecast(canvas: Canvas, spec: ChartSpec) -> None:
    actual, expected, low, _ = spec.series
    draw_legend(canvas, [(actual.name, PALETTE[0]), (expected.name, ACCENT), (low.name, mix(PALETTE[1], PAPER, 0.7))])
    values = (value for series in spec.series for value in series.values)
    plot = draw_axes(canvas, spec, fit_scale(spec, values, actual.format, zero=False))
    past, ahead, lows, highs = (_find_points(plot, series.values) for series in spec.series)
    if ahead:
        joint = past[-1:]
        canvas.polygon([*joint, *highs, *reversed(lows)], PALETTE[1], alpha=0.28)
        for x, _ in joint:
            canvas.line([(x, plot.top), (x, plot.bottom)], RULE, dashed=True)
        canvas.line([*joint, *ahead], ACCENT, 2.2, dashed=True)
        canvas.dot(ahead[-1], 3.8, ACCENT)
        text = say("name and value", spec.language, name=spec.name(-1), value=show(spec, expected, expected.values[-1]))
        final = Label(text, RIGHT, 0, SMALL, ACCENT, "right", bold=True, halo=True)
        under = (y for x, y in (*past, *ahead, *highs) if x >= final.box[0] - plot.slot)
        canvas.write_if_clear(replace(final, y=min(under, default=plot.top) - 9))
    trace(canvas, plot, actual.values, PALETTE[0], dots=False)


def trace(
    canvas: Canvas, plot: Plot, values: Values, colour: str, *, unfinished: bool = False, dots: bool = True
) -> None:
    """A gap is bridged by a faint dotted line, and an unfinished period is dashed, with a hollow end."""
    weight = 2.2 if len(values) <= 100 else 1.3
    runs = _find_runs(plot, values)
    open_end = unfinished and values[-1] is not None
    for before, after in pairwise(runs):
        canvas.line([before[-1], after[0]], mix(colour, PAPER, 0.5), 1, dashed=True)
    for run in runs:
        solid = run[:-1] if open_end and run is runs[-1] else run
        if solid is not run:
            canvas.line(run[-2:], colour, weight, dashed=True)
        if len(solid) > 1:
            canvas.line(solid, colour, weight)
        if (dots and len(values) <= 16) or len(solid) == 1:
            for point in solid:
                canvas.dot(point, 3.6 if len(values) <= 100 else 2, colour)
    if runs:
        canvas.dot(runs[-1][-1], 3.6, *((PAPER, colour) if open_end else (colour, PAPER)))


def write_values(canvas: Canvas, spec: ChartSpec, plot: Plot, series: Series, drawn: Sequence[Series]) -> None:
    """Every value when there are few, else the marked, latest and peak: each where no line runs through it."""
    known = {at: value for at, value in enumerate(series.values) if value is not None}
    paths = [Path(points) for one in drawn if len(points := _find_points(plot, one.values)) > 1]

    def place(at: int, size: float) -> Label | None:
        text, x, y = show(spec, series, known[at]), plot.x(at), plot.y(known[at])
        for shift in (-13, 13, -19, 19):
            label = Label(text, x, y + shift, size, INK, "centre", bold=at == max(known), halo=True)
            label = label.nudge_inside(plot.left, plot.right + 4)
            box = Bbox.from_extents(*label.box)
            if box.y1 < plot.bottom and not any(path.intersects_bbox(box, filled=False) for path in paths):
                return label
        return None

    for size in (SMALL, TINY) if len(known) <= 8 and len(spec.series) == 1 else ():
        if canvas.write_if_clear(*filter(None, (place(at, size) for at in known))):
            return
    for at in dict.fromkeys((*spec.marked, max(known), max(known, key=known.__getitem__))) if known else ():
        if at in known and (label := place(at, SMALL)):
            canvas.write_if_clear(label)


def _draw_stacked_area(canvas: Canvas, spec: ChartSpec) -> None:
    colours = pick_colours(spec.series)
    draw_legend(canvas, zip((series.name for series in spec.series), colours, strict=True))
    stacks = [
        list(accumulate((series.values[at] or 0 for series in spec.series), initial=0.0)) for at in range(spec.size)
    ]
    plot = draw_axes(canvas, spec, fit_scale(spec, (stack[-1] for stack in stacks), spec.series[0].format))
    edges = [_find_points(plot, level) for level in zip(*stacks, strict=True)]
    for (lower, upper), colour in zip(pairwise(edges), colours, strict=True):
        canvas.polygon([*upper, *reversed(lower)], colour, alpha=0.9)
        canvas.line(upper, PAPER, 0.8 if spec.size <= 100 else 0)
    if spec.unfinished:
        canvas.polygon([*edges[-1][-2:], *reversed(edges[0][-2:])], PAPER, alpha=0.55)


def _find_points(plot: Plot, values: Sequence[float | None]) -> list[Point]:
    return [point for run in _find_runs(plot, values) for point in run]


def _find_runs(plot: Plot, values: Sequence[float | None]) -> list[list[Point]]:
    points = (None if value is None else (plot.x(at), plot.y(value)) for at, value in enumerate(values))
    return [list(filter(None, run)) for known, run in groupby(points, key=bool) if known]
