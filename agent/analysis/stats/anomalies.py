"""Steps of a series that lie far from what its level and season led one to expect."""

from dataclasses import dataclass

import numpy as np

from agent.analysis.stats.surprise import MAD_TO_SIGMA, Array, is_rare

ALPHA = 0.01  # the chance of any false alarm among the steps examined
MIN_STEPS = 10
LEVEL_STEPS = 7  # the level is the median of so many steps before
MIN_CYCLES = 4  # a season is estimated from the other cycles, and a median needs three
POWERS = (1, 0.5, 0.25)


@dataclass(frozen=True)
class Anomaly:
    at: int
    expected: float
    surprise: float  # in standard deviations
    recurs: bool  # a year earlier it was much the same


def find_anomalies(values: Array, examined: int, season: int, year: int) -> list[Anomaly] | None:
    """Among the last `examined` steps; None with too little history. `season` and `year` are lengths in steps."""
    if np.isfinite(values).sum() < MIN_STEPS:
        return None
    # Busy periods are noisier than quiet ones, and spikes are commoner than dips. A root evens both out.
    powers = POWERS if np.nanmin(values) >= 0 else (1,)
    fits = {power: _expect(values**power, season) for power in powers}
    if not np.isfinite(values - fits[1]).any():  # such as a monthly figure by day: no step has neighbours to judge by
        return None
    power = min(powers, key=lambda power: _lopsidedness(values**power - fits[power]))
    residuals = values**power - fits[power]
    known = residuals[np.isfinite(residuals)]
    surprises = np.nan_to_num(residuals) / max(_spread(known), 1e-3 * np.nanmean(np.abs(values**power)), 1e-12)
    rare = is_rare(surprises, _freedom(len(known)), ALPHA / examined)
    expected = fits[power] if power == 1 else np.maximum(fits[power], 0) ** (1 / power)
    return [
        Anomaly(at, float(expected[at]), float(surprises[at]), _recurs(surprises, at, year))
        for at in range(max(len(values) - examined, 0), len(values))
        if rare[at]
    ]


def _expect(values: Array, season: int) -> Array:
    """No step has a say in its own expectation, so the latest is judged just as the others were."""
    effects = np.zeros(len(values))
    if season > 1 and len(values) >= MIN_CYCLES * season:
        cycles = np.append(np.full(-len(values) % season, np.nan), values).reshape(-1, season)
        cycles = cycles - _median(cycles)[:, None]
        others = np.where(np.eye(len(cycles), dtype=bool), np.nan, cycles.T[:, None, :])
        effects = np.nan_to_num(_median(others).T.ravel()[-len(values) :])
    padded = np.append(np.full(LEVEL_STEPS, np.nan), (values - effects)[:-1])
    level = _median(np.lib.stride_tricks.sliding_window_view(padded, LEVEL_STEPS))
    level[:2] = np.nan
    return level + effects + np.nan_to_num(_median(values - effects - level))  # the last term is the trend


def _median(values: Array) -> Array:
    """Along the last axis, ignoring gaps, and without numpy's warning where there is nothing else."""
    return np.ma.filled(np.ma.median(np.ma.masked_invalid(values), axis=-1), np.nan)


def _lopsidedness(residuals: Array) -> float:
    low, middle, high = np.nanquantile(residuals, (0.03, 0.5, 0.97))
    return abs(high + low - 2 * middle) / (high - low) if high > low else 0


def _spread(residuals: Array) -> float:
    """The standard deviation without the outliers, unless most steps are alike and the rest are the only noise."""
    robust = MAD_TO_SIGMA * np.median(np.abs(residuals))
    inliers = residuals[np.abs(residuals) <= 4 * robust]
    kept = inliers if len(inliers) >= 0.85 * len(residuals) else np.sort(np.abs(residuals))[:-1]
    return float(np.sqrt(np.mean(kept**2)))


def _freedom(count: int) -> float:
    """Capped, because business figures have heavier tails than a normal curve however long their history."""
    return min(0.6 * count, 15)


def _recurs(surprises: Array, at: int, year: int) -> bool:
    """Holidays drift by a step against the calendar of days and weeks."""
    drift = year > 12
    then = surprises[max(at - year - drift, 0) : max(at - year + drift + 1, 0)]
    return bool((then / surprises[at] > 0.5).any())
