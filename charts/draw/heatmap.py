"""A figure over two groups, as shaded cells."""

from collections.abc import Callable

from charts.draw.axis import write_categories, write_periods
from charts.draw.canvas import Canvas, Label
from charts.draw.frame import show
from charts.draw.sideways import write_rows
from charts.draw.theme import BAD, MUTED, PALETTE, PAPER, RIGHT, SMALL, TINY, judge, mix, pick_ink
from charts.spec import ChartSpec, Series


def draw_heatmap(canvas: Canvas, spec: ChartSpec) -> None:
    series = spec.series[0]
    down, across = tuple(one.name for one in spec.series), spec.labels
    table = [one.values for one in spec.series]
    if 0 < len(across) <= 20 and len("".join(across)) > len("".join(down)):  # the wordier names get the rows
        down, across, table = across, down, list(zip(*table, strict=True))
    rows = write_rows(canvas, down, 26, widest=110)
    width = (RIGHT - rows.left) / len(table[0])
    known = [value for row in table for value in row if value is not None] or [0]
    shade = _make_shader(series, min(known), max(known))

    def locate(place: int) -> float:
        return rows.left + (place + 0.5) * width

    cells = [(locate(at), rows.y(row), value) for row, values in enumerate(table) for at, value in enumerate(values)]
    half_width, half_height = width / 2 - min(0.8, width / 20), rows.height / 2 - 0.8
    for x, y, value in cells:
        if value is not None:
            canvas.rectangle((x - half_width, y - half_height, x + half_width, y + half_height), shade(value))
    for size in (SMALL, TINY, 10.5) if width > 20 else ():
        labels = [
            Label(show(spec, series, value), x, y, size, MUTED if value is None else pick_ink(shade(value)), "centre")
            for x, y, value in cells
        ]
        if all(label.width <= width - 5 for label in labels):
            canvas.write(*labels)
            break
    canvas.bottom -= 3
    if spec.timeline:
        write_periods(canvas, spec.timeline, spec.language, locate)
    else:
        write_categories(canvas, across, locate, width)
    _draw_key(canvas, spec, shade, min(known), max(known))


def _make_shader(series: Series, low: float, high: float) -> Callable[[float], str]:
    """One hue, warm when less is better; or good and bad on either side of zero."""

    def shade(value: float) -> str:
        if low < 0:
            return mix("#f4f5f7", judge(value, series.better), abs(value) / max(-low, high))
        hue = mix(BAD if series.better == "lower" else PALETTE[0], "#000000", 0.12)
        return mix(PAPER, hue, 0.08 + 0.92 * (value - low) / (high - low or 1))

    return shade


def _draw_key(canvas: Canvas, spec: ChartSpec, shade: Callable[[float], str], low: float, high: float) -> None:
    y, steps = canvas.bottom + 14, 12
    most = Label(show(spec, spec.series[0], high), RIGHT, y, TINY, MUTED, "right")
    left = RIGHT - most.width - 6 - 10 * steps
    for step in range(steps):
        x = left + 10 * step
        canvas.rectangle((x, y - 4.5, x + 10.3, y + 4.5), shade(low + (high - low) * step / (steps - 1)))
    canvas.write(most, Label(show(spec, spec.series[0], low), left - 6, y, TINY, MUTED, "right"))
    canvas.bottom = y + 8
