"""Donuts and funnels: a few parts, each with its value and its share."""

import math

from charts.draw.canvas import Canvas, Label, Point
from charts.draw.font import measure, shorten
from charts.draw.frame import show
from charts.draw.sideways import write_rows
from charts.draw.theme import BODY, INK, LEFT, MUTED, PALETTE, PAPER, RECEDING, RIGHT, SMALL, mix, pick_ink
from charts.numbers import format_number
from charts.spec import ChartSpec
from charts.words import say

_OUTER, _INNER = 98, 62


def draw_donut(canvas: Canvas, spec: ChartSpec) -> None:
    series = spec.series[0]
    values = [value or 0 for value in series.values]
    total = sum(values)
    colours = [PALETTE[at % len(PALETTE)] for at in range(spec.size)]
    if series.role == "other":
        colours[-1] = RECEDING
    height = max(2 * _OUTER + 16, 36 * spec.size)
    x, y = LEFT + _OUTER, canvas.bottom + height / 2
    _draw_ring(canvas, (x, y), [value / total for value in values], colours)
    figure = show(spec, series, total)
    canvas.write(
        Label(say("total", spec.language), x, y - 17, SMALL, MUTED, "centre"),
        Label(figure, x, y + 7, min(23, 100 / measure(figure, 1)), INK, "centre", bold=True),
    )
    left = x + _OUTER + 24
    for at, (name, value, colour) in enumerate(zip(spec.labels, values, colours, strict=True)):
        middle = y + (at - (spec.size - 1) / 2) * 36 - 7
        share = Label(format_number(value / total, "percent"), RIGHT, middle, BODY, INK, "right", bold=True)
        canvas.rectangle((left, middle - 5.5, left + 10, middle + 4.5), colour, 2.5)
        canvas.write(
            Label(shorten(name, BODY, RIGHT - left - 26 - share.width), left + 17, middle, BODY, INK),
            Label(show(spec, series, value), left + 17, middle + 15.5, SMALL, MUTED),
            share,
        )
    canvas.bottom += height


def draw_funnel(canvas: Canvas, spec: ChartSpec) -> None:
    series = spec.series[0]
    values = [value or 0 for value in series.values]
    canvas.bottom += 16
    rows = write_rows(canvas, spec.labels, 44, widest=110)
    right = RIGHT - 58
    middle = (rows.left + right) / 2
    halves = [max(0.5, (right - middle) * value / values[0]) for value in values]
    canvas.write(Label(say("of first", spec.language), RIGHT, rows.top - 8, SMALL, MUTED, "right"))
    for at, (value, half) in enumerate(zip(series.values, halves, strict=True)):
        y, colour = rows.y(at), mix(PALETTE[0], "#22397f", at / spec.size)
        if at:
            above, top = halves[at - 1], rows.y(at - 1) + 15
            corners = [(middle - above, top), (middle + above, top), (middle + half, y - 15), (middle - half, y - 15)]
            canvas.polygon(corners, PALETTE[0], alpha=0.15)
        canvas.rectangle((middle - half, y - 15, middle + half, y + 15), colour, 2)
        text = show(spec, series, value)
        if measure(text, BODY) + 8 <= 2 * half:
            canvas.write(Label(text, middle, y, BODY, pick_ink(colour), "centre", bold=True))
        else:
            canvas.write(Label(text, middle + half + 6, y, BODY, INK, bold=True))
        share = None if value is None else value / values[0]
        canvas.write(Label(format_number(share, "percent"), RIGHT, y, BODY, INK, "right"))


def _draw_ring(canvas: Canvas, centre: Point, shares: list[float], colours: list[str]) -> None:
    def locate(turn: float, radius: float) -> Point:
        return centre[0] + radius * math.sin(turn * math.tau), centre[1] - radius * math.cos(turn * math.tau)

    starts = [sum(shares[:at]) for at in range(len(shares))]
    for start, share, colour in zip(starts, shares, colours, strict=True):
        steps = max(1, math.ceil(share * 180))
        turns = [start + share * step / steps for step in range(steps + 1)]
        canvas.polygon(
            [locate(turn, _OUTER) for turn in turns] + [locate(turn, _INNER) for turn in turns[::-1]], colour
        )
    for start in starts if len(starts) > 1 else ():
        canvas.line([locate(start, _INNER), locate(start, _OUTER)], PAPER, 1.6)
