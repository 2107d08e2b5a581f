"""Value axes with round ticks."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from charts.draw.frame import is_compact
from charts.numbers import Format, format_number
from charts.spec import ChartSpec


@dataclass(frozen=True)
class Scale:
    ticks: tuple[float, ...]
    names: tuple[str, ...]

    def locate(self, value: float, start: float, end: float) -> float:
        return start + (end - start) * (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])


def fit_scale(
    spec: ChartSpec, values: Iterable[float | None], format: Format, *, zero: bool = True, steps: int | None = None
) -> Scale:
    """Bars need `zero`. A line keeps it too, unless that would flatten it. `steps` matches another axis's grid."""
    known = [value for value in values if value is not None] or [0]
    low, high = min(known), max(known)
    size = max(-low, high)
    if zero or high - low > size / 2 or high - low <= size / 1e4:
        low, high = min(low, 0), max(high, 0)
    else:
        room = (high - low) / 20
        low, high = low - room, high + room
    if high - low < 1e-7:
        high = low + 1
    step, first, last = _find_step(low, high, steps or 5, whole=format == "integer" and size >= 1)
    if steps:
        first, last = (first, first + steps) if high > 0 else (last - steps, last)
    ticks = tuple(float(f"{at * step:.12g}") for at in range(first, last + 1))
    compact = is_compact(format, size)
    names = (format_number(tick, format, spec.language, spec.currency, compact=compact, places=8) for tick in ticks)
    return Scale(ticks, tuple(names))


def _find_step(low: float, high: float, most: int, *, whole: bool) -> tuple[float, int, int]:
    power = math.floor(math.log10((high - low) / most))
    for step in (factor * 10.0**exponent for exponent in range(power, max(power, 0) + 3) for factor in (1, 2, 2.5, 5)):
        first, last = math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9)
        if last - first <= most and not (whole and step < 10 and step % 1):
            break
    return step, first, last
