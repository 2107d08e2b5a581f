"""Bars that lie in named rows. Each carries its value, so there is no axis."""

from collections.abc import Sequence
from dataclasses import dataclass

from charts.draw.canvas import Box, Canvas, Label
from charts.draw.font import measure, wrap
from charts.draw.marks import Bar
from charts.draw.theme import BODY, INK, LEFT, RIGHT, RULE, SMALL, TINY, pick_ink


@dataclass(frozen=True)
class Rows:
    left: float  # where the names end and the marks may start
    top: float
    height: float
    count: int

    @property
    def bottom(self) -> float:
        return self.top + self.height * self.count

    def y(self, place: float) -> float:
        return self.top + (place + 0.5) * self.height


def write_rows(canvas: Canvas, names: Sequence[str], height: float = 0, widest: float = 165) -> Rows:
    """Write the names down the left, on two lines where they need them."""
    size = BODY if all(measure(name, BODY) <= widest for name in names) else SMALL
    wrapped = [wrap(name, size, widest) for name in names]
    edge = LEFT + max(measure(line, size) for lines in wrapped for line in lines)
    height = max(height, 36 if max(map(len, wrapped)) > 1 else min(36, max(22, 230 / len(names))))
    rows = Rows(edge + 10, canvas.bottom + 2, height, len(names))
    for at, lines in enumerate(wrapped):
        for row, line in enumerate(lines):
            canvas.write(Label(line, edge, rows.y(at) + (row - (len(lines) - 1) / 2) * 14.5, size, align="right"))
    canvas.bottom = rows.bottom + 2
    return rows


def lay_bars(canvas: Canvas, rows: Rows, bars: Sequence[Bar], right: float = RIGHT, floor: float = 0) -> list[Box]:
    """`floor` is the value at the left edge, if no bar reaches below it."""
    lanes = max(bar.lane for bar in bars) + 1
    size = SMALL if lanes == 1 else TINY
    ends = [floor, *(value for bar in bars for value in (bar.start, bar.end))]
    low, span = min(ends), max(ends) - min(ends) or 1
    room = max(1, right - rows.left - max(_measure_texts(bar, size) for bar in bars))
    pitch = min(rows.height * 0.66, 22) if lanes == 1 else 14
    half = pitch / 2 - 0.7 * (lanes > 1)

    def locate(value: float) -> float:
        return rows.left + room * (value - low) / span

    boxes = []
    for bar in bars:
        y = rows.y(bar.place) + (bar.lane - (lanes - 1) / 2) * pitch
        start, end = sorted((locate(bar.start), locate(bar.end)))
        boxes.append((start, y - half, end, y + half))
        if bar.start != bar.end:
            seam = 0.7 if bar.inside and end - start > 2 else 0
            canvas.rectangle(
                (start, y - half, max(end - seam, start + 0.8), y + half), bar.colour, 0 if bar.inside else 2
            )
        canvas.write(Label(bar.beyond, end + 6, y, size, INK))
        if bar.remark:
            text, colour = bar.remark
            canvas.write(Label(text, end + _measure_texts(bar, size), y, size, colour, "right", bold=True))
        if bar.inside and measure(bar.inside, TINY) + 6 <= end - start:
            canvas.write(Label(bar.inside, (start + end) / 2, y, TINY, pick_ink(bar.colour), "centre"))
    if not floor:
        canvas.line([(locate(0), rows.top), (locate(0), rows.bottom)], RULE)
    return boxes


def _measure_texts(bar: Bar, size: float) -> float:
    return sum(6 + measure(text, size) for text in (bar.beyond, bar.remark and bar.remark[0]) if text)
