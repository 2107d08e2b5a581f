"""Recency, frequency and money, as six segments."""

from typing import Literal, get_args

import numpy as np

from agent.analysis.stats.surprise import Array

Segment = Literal["champions", "loyal", "promising", "cooling", "at_risk", "lapsed"]
SEGMENTS: tuple[Segment, ...] = get_args(Segment)
# By thirds of recency, most recent first: the segment of the lower half by worth, then of the upper half.
_GRID: tuple[tuple[Segment, Segment], ...] = (("promising", "champions"), ("cooling", "loyal"), ("lapsed", "at_risk"))


def segment(idle_days: Array, frequency: Array, money: Array) -> list[Segment]:
    thirds = (3 * _percentile(idle_days)).astype(int)
    worthy = _percentile(_percentile(frequency) + _percentile(money)) >= 0.5
    return [_GRID[third][int(upper)] for third, upper in zip(thirds, worthy, strict=True)]


def _percentile(values: Array) -> Array:
    """Equal values share a rank, so that the order of the rows never decides a segment."""
    ordered = np.sort(values)
    return (np.searchsorted(ordered, values, "left") + np.searchsorted(ordered, values, "right")) / (2 * len(values))
