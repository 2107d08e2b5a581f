"""The bars of a chart, before it is settled whether they stand up or lie down."""

from dataclasses import dataclass
from itertools import accumulate

from charts.draw.frame import show, show_change
from charts.draw.theme import PALETTE, PAPER, RECEDING, judge, mix, pick_colours
from charts.numbers import MISSING, format_change, format_number
from charts.spec import ChartSpec, Series


@dataclass(frozen=True)
class Bar:
    place: int
    start: float
    end: float
    colour: str
    beyond: str = ""  # written past its end
    inside: str = ""  # written on it, if that fits
    lane: int = 0
    remark: tuple[str, str] | None = None  # a text and its colour, after the value of a bar that lies down


def lay_side_by_side(spec: ChartSpec, series: tuple[Series, ...], colours: list[str]) -> list[Bar]:
    bars = []
    for lane, (one, usual) in enumerate(zip(series, colours, strict=True)):
        for at, value in enumerate(one.values):
            judged = len(series) == 1 and (one.role == "change" or (value or 0) < 0)
            colour = judge(value or 0, one.better) if judged else usual
            colour = colour if one.role == "base" else _fade_unfinished(spec, at, colour)
            remark = None
            if lane and series[0].role == "base" and value is not None and (base := series[0].values[at]) is not None:
                remark = show_change(spec, one.format, value, base), judge(value - base, one.better)
            bars.append(Bar(at, 0, value or 0, colour, show(spec, one, value), lane=lane, remark=remark))
    return bars


def lay_stacks(spec: ChartSpec) -> list[Bar]:
    shares = spec.kind == "stacked100"
    colours = pick_colours(spec.series)
    bars = []
    for at in range(spec.size):
        values = [series.values[at] or 0 for series in spec.series]
        total = sum(values)
        level = 0.0
        for series, colour, value in zip(spec.series, colours, values, strict=True):
            if value:
                size = value / total if shares else value
                text = format_number(size, "percent", places=0) if shares else show(spec, series, value)
                bars.append(Bar(at, level, level + size, _fade_unfinished(spec, at, colour), inside=text))
                level += size
        if not shares:
            known = any(series.values[at] is not None for series in spec.series)
            bars.append(Bar(at, level, level, PAPER, show(spec, spec.series[0], total) if known else MISSING))
    return bars


def lay_steps(spec: ChartSpec) -> list[Bar]:
    series = spec.series[0]
    opening, *changes, closing = (value or 0 for value in series.values)
    steps = [
        Bar(
            at,
            level,
            level + change,
            judge(change, series.better),
            format_change(change, series.format, spec.language, spec.currency, compact=True),
        )
        for at, (level, change) in enumerate(zip(accumulate(changes, initial=opening), changes, strict=False), 1)
    ]
    return [
        Bar(0, 0, opening, RECEDING, show(spec, series, opening)),
        *steps,
        Bar(spec.size - 1, 0, closing, PALETTE[0], show(spec, series, closing)),
    ]


def _fade_unfinished(spec: ChartSpec, place: int, colour: str) -> str:
    return mix(colour, PAPER, 0.55) if spec.unfinished and place == spec.size - 1 else colour
