"""Every kind of chart that is made of bars."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from charts.draw.axis import fit_level
from charts.draw.canvas import Canvas, Label
from charts.draw.font import measure, shorten
from charts.draw.frame import draw_legend, write_note
from charts.draw.lines import trace, write_values
from charts.draw.marks import Bar, lay_side_by_side, lay_stacks, lay_steps
from charts.draw.plot import draw_axes, measure_axis
from charts.draw.scale import Scale, fit_scale
from charts.draw.sideways import lay_bars, write_rows
from charts.draw.theme import ACCENT, INK, LEFT, MUTED, PALETTE, PAPER, RIGHT, RULE, SMALL, mix, pick_colours
from charts.draw.upright import stand_bars, write_bar_values
from charts.spec import ChartSpec
from charts.words import say


def draw_column(canvas: Canvas, spec: ChartSpec) -> None:
    bars = lay_side_by_side(spec, spec.series, pick_colours(spec.series))
    _stand(canvas, spec, bars, _scale_bars(spec, bars))


def draw_bar(canvas: Canvas, spec: ChartSpec) -> None:
    """Each figure has a panel and a scale of its own."""
    several = len(spec.series) > 1
    canvas.bottom += 20 * several
    rows = write_rows(canvas, spec.labels, widest=110 if several else 165)
    width = (RIGHT - rows.left + 12) / len(spec.series)
    for at, (series, colour) in enumerate(zip(spec.series, pick_colours(spec.series), strict=True)):
        panel = replace(rows, left=rows.left + at * width)
        if several:
            canvas.write(Label(shorten(series.name, SMALL, width - 12), panel.left, rows.top - 12, colour=MUTED))
        lay_bars(canvas, panel, lay_side_by_side(spec, (series,), [colour]), panel.left + width - 12)


def draw_grouped(canvas: Canvas, spec: ChartSpec) -> None:
    entries = list(zip(spec.series, pick_colours(spec.series), strict=True))
    entries.sort(key=lambda entry: entry[0].role != "base")  # the earlier period comes first
    draw_legend(canvas, ((series.name, colour) for series, colour in entries))
    bars = lay_side_by_side(spec, tuple(series for series, _ in entries), [colour for _, colour in entries])
    scale = _scale_bars(spec, bars)
    if _can_stand(spec, bars, scale):
        _stand(canvas, spec, bars, scale)
    else:
        lay_bars(canvas, write_rows(canvas, spec.labels, 14 * len(entries) + 10), bars)


def draw_stacked(canvas: Canvas, spec: ChartSpec) -> None:
    draw_legend(canvas, zip((series.name for series in spec.series), pick_colours(spec.series), strict=True))
    bars = lay_stacks(spec)
    shares = spec.kind == "stacked100"
    scale = Scale((0, 0.25, 0.5, 0.75, 1), ("0%", "25%", "50%", "75%", "100%")) if shares else _scale_bars(spec, bars)
    if spec.timeline or spec.size > 20 or (not shares and _can_stand(spec, bars, scale)):
        _stand(canvas, spec, bars, scale)
    else:
        lay_bars(canvas, write_rows(canvas, spec.labels, 28, widest=130), bars)


def draw_combo(canvas: Canvas, spec: ChartSpec) -> None:
    first, second = spec.series
    pale, strong = mix(PALETTE[0], PAPER, 0.5), ACCENT
    names = (say(side, spec.language, name=one.name) for side, one in (("left axis", first), ("right axis", second)))
    draw_legend(canvas, zip(names, (pale, strong), strict=True))
    bars = lay_side_by_side(spec, (first,), [pale])
    scale = _scale_bars(spec, bars)
    if len(scale.ticks) < 4:
        scale = fit_scale(spec, first.values, first.format, steps=4)
    other = fit_scale(spec, second.values, second.format, zero=False, steps=len(scale.ticks) - 1)
    plot = draw_axes(canvas, spec, scale, RIGHT - measure_axis(other))
    stand_bars(canvas, plot, bars)
    plot = replace(plot, scale=other)
    for tick, name in zip(other.ticks, other.names, strict=True):
        canvas.write(Label(name, plot.right + 8, plot.y(tick), colour=mix(strong, INK, 0.25)))
    trace(canvas, plot, second.values, strong, unfinished=spec.unfinished)
    write_values(canvas, spec, plot, second, [second])


def draw_waterfall(canvas: Canvas, spec: ChartSpec) -> None:
    """When the steps would be slivers beside the totals, the totals are cut short, visibly."""
    bars = lay_steps(spec)
    low, high = min(bar.end for bar in bars), max(bar.end for bar in bars)
    floor = low - (high - low) / 2 if high * 1e-4 < high - low < high / 3 else 0
    scale = fit_scale(spec, (floor, low, high), spec.series[0].format, zero=False)
    if upright := _can_stand(spec, bars, scale):
        floor = max(scale.ticks[0], 0)
    bars[0], bars[-1] = replace(bars[0], start=floor), replace(bars[-1], start=floor)
    if upright:
        plot = draw_axes(canvas, spec, scale)
        boxes = stand_bars(canvas, plot, bars)
        write_bar_values(canvas, plot, bars, boxes)
        links = [
            [(a[2], plot.y(bar.end)), (b[0], plot.y(bar.end))]
            for bar, (a, b) in zip(bars, pairwise(boxes), strict=False)
        ]
        cuts = [[(box[0] - 1, box[3] - 7), (box[2] + 1, box[3] - 13)] for box in (boxes[0], boxes[-1])]
    else:
        boxes = lay_bars(canvas, write_rows(canvas, spec.labels), bars, floor=floor)
        tips = (box[2 if bar.end > bar.start else 0] for bar, box in zip(bars, boxes, strict=True))
        links = [[(x, a[3]), (x, b[1])] for x, (a, b) in zip(tips, pairwise(boxes), strict=False)]
        cuts = [[(box[0] + 14, box[1] - 1), (box[0] + 9, box[3] + 1)] for box in (boxes[0], boxes[-1])]
    for link in links:
        canvas.line(link, RULE)
    if floor:
        for cut in cuts:
            canvas.line(cut, PAPER, 3)
        write_note(canvas, say("raised axis", spec.language))


def _scale_bars(spec: ChartSpec, bars: Sequence[Bar]) -> Scale:
    return fit_scale(spec, (bar.end for bar in bars), spec.series[0].format)


def _can_stand(spec: ChartSpec, bars: Sequence[Bar], scale: Scale) -> bool:
    """Periods and long sequences always stand. Categories lie down unless their names and values fit."""
    slot = (RIGHT - LEFT - measure_axis(scale)) / spec.size
    lanes = max(bar.lane for bar in bars) + 1
    room = slot - 4 if lanes == 1 else min(slot * 0.8 / lanes, 54) - 3
    fits = fit_level(spec.labels, slot) and all(measure(bar.beyond, 10.5) <= room for bar in bars)
    return bool(spec.timeline or spec.size > 20 or fits)


def _stand(canvas: Canvas, spec: ChartSpec, bars: Sequence[Bar], scale: Scale) -> None:
    plot = draw_axes(canvas, spec, scale)
    write_bar_values(canvas, plot, bars, stand_bars(canvas, plot, bars))
