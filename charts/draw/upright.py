"""Bars that stand on an axis."""

from collections.abc import Sequence

from charts.draw.canvas import Box, Canvas, Label, overlap
from charts.draw.marks import Bar
from charts.draw.plot import Plot
from charts.draw.theme import INK, SMALL, TINY, pick_ink


def stand_bars(canvas: Canvas, plot: Plot, bars: Sequence[Bar]) -> list[Box]:
    lanes = max(bar.lane for bar in bars) + 1
    pitch = min(plot.slot * (0.68 if lanes == 1 else 0.8) / lanes, 54)
    half = pitch / 2 * (1 if lanes == 1 else 0.92)
    boxes = []
    for bar in bars:
        x = plot.x(bar.place) + (bar.lane - (lanes - 1) / 2) * pitch
        top, bottom = sorted((plot.y(bar.start), plot.y(bar.end)))
        boxes.append((x - half, top, x + half, bottom))
        if bar.start != bar.end:
            seam = 0.7 if bar.inside and bottom - top > 2 else 0
            canvas.rectangle(
                (x - half, min(top + seam, bottom - 0.7), x + half, bottom), bar.colour, 0 if bar.inside else 2
            )
    return boxes


def write_bar_values(canvas: Canvas, plot: Plot, bars: Sequence[Bar], boxes: Sequence[Box]) -> None:
    """All the values if they fit. Else a lone series names its extremes and its latest, and the axis tells the rest."""
    if plot.slot > 30:
        _write_inside(canvas, bars, boxes)
    named = [(bar, box) for bar, box in zip(bars, boxes, strict=True) if bar.beyond]

    def label(bar: Bar, box: Box, size: float) -> Label:
        hangs = bar.end < bar.start and (plot.scale.ticks[0] < 0 or box[3] < plot.bottom - 14)
        return Label(
            bar.beyond, (box[0] + box[2]) / 2, box[3] + 9.5 if hangs else box[1] - 9, size, INK, "centre", halo=True
        )

    def write(labels: list[Label]) -> bool:
        covered = any(overlap(one.box, box) for one in labels for box in boxes if box[1] != box[3])
        return not covered and canvas.write_if_clear(*labels)

    if len(named) <= 24 and any(write([label(*pair, size) for pair in named]) for size in (SMALL, TINY, 10.5)):
        return
    if named and not any(bar.lane for bar in bars):
        for pair in (max(named, key=lambda pair: pair[0].end), min(named, key=lambda pair: pair[0].end), named[-1]):
            write([label(*pair, SMALL).nudge_inside(plot.left, plot.right + 10)])


def _write_inside(canvas: Canvas, bars: Sequence[Bar], boxes: Sequence[Box]) -> None:
    tall = [(bar, box) for bar, box in zip(bars, boxes, strict=True) if bar.inside and box[3] - box[1] >= 15]
    labels = [
        Label(bar.inside, (box[0] + box[2]) / 2, (box[1] + box[3]) / 2, TINY, pick_ink(bar.colour), "centre")
        for bar, box in tall
    ]
    if all(label.width <= box[2] - box[0] - 2 for label, (_, box) in zip(labels, tall, strict=True)):
        canvas.write(*labels)
