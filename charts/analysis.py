"""Charts that come from an analysis, not from a table."""

import math
from collections.abc import Sequence
from datetime import date

from charts.alt import add_alt
from charts.numbers import Format, Grain, Language, to_moment
from charts.spec import Better, ChartSpec, Series, Timeline
from charts.words import say

MAX_STEPS = 10


def waterfall(
    start: tuple[str, float],
    changes: Sequence[tuple[str, float]],
    end: tuple[str, float],
    *,
    title: str = "",
    subtitle: str = "",
    format: Format = "decimal",
    better: Better = "higher",
    language: Language = "en",
    currency: str | None = None,
) -> ChartSpec:
    """From one named total to another. The largest changes are shown, and whatever they leave unexplained is Other."""
    steps = sorted(changes, key=lambda step: -abs(step[1]))[: MAX_STEPS - (len(changes) > MAX_STEPS)]
    direction = 1 if end[1] >= start[1] else -1
    steps.sort(key=lambda step: -direction * step[1])
    rest = end[1] - start[1] - math.fsum(change for _, change in steps)
    if abs(rest) > 1e-9 * max(abs(start[1]), abs(end[1])):
        steps.append((say("other", language), rest))
    labels, values = zip(start, *steps, end, strict=True)
    series = (Series(name=title, values=values, format=format, better=better),)
    return add_alt(
        ChartSpec(
            kind="waterfall", title=title, subtitle=subtitle, language=language, currency=currency,
            labels=labels, series=series,
        )
    )  # fmt: skip


def forecast(
    history: Sequence[tuple[date, float | None]],
    future: Sequence[tuple[date, float, float, float]],
    grain: Grain,
    *,
    level: float | None = None,
    title: str = "",
    subtitle: str = "",
    format: Format = "decimal",
    language: Language = "en",
    currency: str | None = None,
    fiscal_year_starts: int = 1,
) -> ChartSpec:
    """`history` holds (period, actual) and `future` (period, expected, low, high). `level` is the band's, as 0.8."""
    starts = tuple(map(to_moment, [point[0] for point in history] + [point[0] for point in future]))
    band = say("range at" if level else "range", language, level=level)
    past, ahead = (None,) * len(history), (None,) * len(future)
    columns = (
        (say("actual", language), (*(actual for _, actual in history), *ahead)),
        (say("expected", language), (*past, *(point[1] for point in future))),
        (band, (*past, *(point[2] for point in future))),
        (band, (*past, *(point[3] for point in future))),
    )
    return add_alt(
        ChartSpec(
            kind="forecast",
            title=title,
            subtitle=subtitle,
            language=language,
            currency=currency,
            timeline=Timeline(starts=starts, grain=grain, fiscal_year_starts=fiscal_year_starts),
            series=tuple(Series(name=name, values=values, format=format) for name, values in columns),
        )
    )
