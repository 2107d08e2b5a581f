"""The names under a chart: periods thinned to round dates, categories wrapped or slanted."""

import math
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from itertools import pairwise

from charts.draw.canvas import Canvas, Label, overlap
from charts.draw.font import measure, shorten, wrap
from charts.draw.theme import MUTED, SMALL, TINY, WIDTH
from charts.numbers import Grain, Language, format_tick
from charts.spec import Timeline

Locate = Callable[[int], float]
_MOST_TICKS = 16
_LINE = 15
_STRIDES: dict[Grain, tuple[int, ...]] = {
    "hour": (1, 2, 3, 6, 12),
    "day": (1, 2, 3, 7, 14),
    "week": (1, 2, 3),
    "month": (1, 2, 3, 6),
    "quarter": (1, 2, 4),
    "year": (1, 2, 5, 10),
    "fiscal_quarter": (1, 2, 4),
    "fiscal_year": (1, 2, 5, 10),
}
_COARSER: dict[Grain, Grain] = {"hour": "day", "day": "month", "week": "month", "month": "year"}


def write_periods(canvas: Canvas, timeline: Timeline, language: Language, locate: Locate) -> None:
    """The densest ticks that fit. The year or day is written under the first tick that falls in it."""
    y = canvas.bottom + 13
    for grain, places in _propose_ticks(timeline):
        names, eras, last_era = [], [], ""
        for at in places:
            name, era = format_tick(timeline.starts[at], grain, language, timeline.fiscal_year_starts)
            names.append(Label(name, locate(at), y, align="centre").nudge_inside(6, WIDTH - 6))
            if era != last_era:
                eras.append(Label(era, locate(at), y + _LINE, TINY, MUTED, "centre").nudge_inside(6, WIDTH - 6))
            last_era = era
        if _are_apart(names, 7):
            break
    canvas.write(*names)
    for label in reversed(eras):
        canvas.write_if_clear(label)
    canvas.bottom = y + 8 + _LINE * bool(eras)


def write_categories(canvas: Canvas, names: Sequence[str], locate: Locate, slot: float) -> None:
    y = canvas.bottom + 13
    if level := fit_level(names, slot):
        size, wrapped = level
        for at, lines in enumerate(wrapped):
            canvas.write(
                *(Label(line, locate(at), y + row * _LINE, size, align="centre") for row, line in enumerate(lines))
            )
        canvas.bottom = y + 8 + _LINE * (max(map(len, wrapped)) - 1)
    elif slot >= 20:
        rooms = (min(96, (locate(at) - 10) * math.sqrt(2)) for at in range(len(names)))
        labels = [
            Label(shorten(name, TINY, room), locate(at) + 2, y - 3, TINY, align="right", slanted=True)
            for at, (name, room) in enumerate(zip(names, rooms, strict=True))
        ]
        canvas.write(*labels)
        canvas.bottom = y + 4 + max(label.width for label in labels) / math.sqrt(2)
    else:
        short = [shorten(name, SMALL, 60) for name in names]
        stride = math.ceil((max(measure(name, SMALL) for name in short) + 8) / slot)
        for at in range(0, len(names), stride):
            canvas.write_if_clear(Label(short[at], locate(at), y, align="centre"))
        canvas.bottom = y + 8


def fit_level(names: Sequence[str], slot: float) -> tuple[float, list[list[str]]] | None:
    """The size and lines at which every name fits its slot whole, if there are any."""
    for size, lines in ((SMALL, 1), (TINY, 1), (SMALL, 2), (TINY, 2)):
        if all(measure(name, size) <= (slot - 5) * lines for name in names):
            wrapped = [wrap(name, size, slot - 5, lines) for name in names]
            if all(name[-1] and "…" not in name[-1] for name in wrapped):
                return size, wrapped
    return None


def _propose_ticks(timeline: Timeline) -> Iterator[tuple[Grain, Sequence[int]]]:
    size = len(timeline.starts)
    grain: Grain | None = timeline.grain
    while grain:
        counts = [_count(start, grain, timeline.fiscal_year_starts) for start in timeline.starts]
        firsts = [at for at in range(size) if grain == timeline.grain or (at and counts[at] != counts[at - 1])]
        if grain != timeline.grain and _opens(timeline.starts[0], grain):
            firsts.insert(0, 0)
        anchor = counts[-1] if grain in ("day", "week") else 0  # days count back from the latest
        for stride in _STRIDES[grain]:
            places = [at for at in firsts if (counts[at] - anchor) % stride == 0]
            if min(size, 3) <= len(places) <= _MOST_TICKS:
                yield grain, places
        grain = _COARSER.get(grain)
    for count in (6, 4, 3, 2, 1):
        yield timeline.grain, range(0, size, math.ceil(size / count))


def _count(start: datetime, grain: Grain, fiscal_year_starts: int) -> int:
    """The period's number, such that a year or a day opens on a round one."""
    day, month = start.toordinal(), start.year * 12 + start.month - 1
    return {
        "hour": day * 24 + start.hour,
        "day": day,
        "week": day // 7,
        "month": month,
        "quarter": month // 3,
        "fiscal_quarter": (month - fiscal_year_starts + 1) // 3,
    }.get(grain, start.year)


def _opens(start: datetime, grain: Grain) -> bool:
    return start.hour == 0 and (grain == "day" or (start.day == 1 and (grain == "month" or start.month == 1)))


def _are_apart(labels: Sequence[Label], gap: float) -> bool:
    return not any(overlap(one.box, other.box, gap) for one, other in pairwise(labels))
