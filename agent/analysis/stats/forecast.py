"""Exponential smoothing, used only where it beats the seasonal naive forecast on the series' own past."""

import threading
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from statistics import NormalDist
from typing import Literal

import numpy as np

from agent.analysis.stats.surprise import Array, divide

LEVEL = 0.8
MIN_STEPS = 12
MIN_TRAINING = 8
FOLDS = 4
CORRELATION = 0.5  # between the errors of two steps ahead

Method = Literal["naive", "seasonal_naive", "smoothing", "seasonal_smoothing", "yearly_smoothing"]
Forecaster = Callable[[Array, int], tuple[Array, Array]]  # the means and standard deviations of the next steps

_fitting = threading.Lock()  # the filter that silences statsmodels' warnings is shared by all threads


@dataclass(frozen=True)
class Forecast:
    method: Method
    expected: Array
    low: Array
    high: Array
    error: float  # the backtest's absolute error, as a share of the actual figures
    naive_error: float

    def total(self, first: int = 0) -> Array:
        """Expected, low and high of the sum of the steps from `first` on. Their errors cancel only in part."""
        expected = self.expected[first:]
        reaches = np.stack([expected - self.low[first:], self.high[first:] - expected])
        below, above = np.sqrt(CORRELATION * reaches.sum(axis=1) ** 2 + (1 - CORRELATION) * (reaches**2).sum(axis=1))
        return expected.sum() + np.array([0, -below, above])


def longest_horizon(steps: int) -> int:
    return steps // 2 if steps >= MIN_STEPS else 0


def forecast(values: Array, horizon: int, season: int, year: int) -> Forecast:
    """`season` and `year` are lengths in steps. The horizon is at most `longest_horizon`."""
    in_logs = values.min() > 0.05 * np.median(values) > 0  # growth and seasons multiply
    series, restore = (np.log(values), np.exp) if in_logs else (values, np.asarray)
    held_out = min(max(horizon + FOLDS - 1, 2 * FOLDS), len(values) // 3)
    origins = np.unique(
        np.linspace(len(values) - held_out, len(values) - min(horizon, held_out // 2), FOLDS).astype(int)
    )
    candidates = _candidates(origins[0], horizon, season, year)

    tested = np.concatenate([np.arange(origin, min(origin + horizon, len(values))) for origin in origins])
    trials = {
        method: np.hstack([predict(series[:origin], min(horizon, len(values) - origin)) for origin in origins])
        for method, predict in candidates.items()
    }
    errors = {
        method: float(divide(np.abs(restore(means) - values[tested]).sum(), np.abs(values[tested]).sum()))
        for method, (means, _) in trials.items()
    }
    method = min(errors, key=errors.__getitem__)

    # A model's own intervals trust it to be the right model. Widen them by as much as the backtest calls for.
    means, deviations = trials[method]
    stretch = max(1.0, float(np.sqrt(np.mean(divide(series[tested] - means, deviations) ** 2))))
    mean, deviation = candidates[method](series, horizon)
    reach = NormalDist().inv_cdf(0.5 + LEVEL / 2) * stretch * deviation
    floor = 0 if values.min() >= 0 else -np.inf
    expected, low, high = (np.maximum(restore(mean + side * reach), floor) for side in (0, -1, 1))
    return Forecast(method, expected, low, high, errors[method], next(iter(errors.values())))


def _candidates(training: int, horizon: int, season: int, year: int) -> dict[Method, Forecaster]:
    """The one to beat comes first, and so wins a tie."""
    candidates: dict[Method, Forecaster] = (
        {"seasonal_naive": partial(_repeat, season)} if 1 < season <= training - 3 else {"naive": partial(_repeat, 1)}
    )
    candidates["smoothing"] = partial(_smooth, trend=training >= 10)
    if 1 < season <= 24 and training >= max(2 * season, 10 + season):
        candidates["seasonal_smoothing"] = partial(_smooth, trend=True, season=season)
    if year > 1 and horizon <= year and training >= year + MIN_TRAINING // 2:
        candidates["yearly_smoothing"] = partial(_smooth_growth, year)
    return candidates


def _repeat(season: int, series: Array, horizon: int) -> tuple[Array, Array]:
    deviation = np.sqrt(np.mean((series[season:] - series[:-season]) ** 2))
    return np.resize(series[-season:], horizon), deviation * np.sqrt(np.arange(horizon) // season + 1)


def _smooth_growth(year: int, series: Array, horizon: int) -> tuple[Array, Array]:
    """Last year's steps, plus the smoothed gain on a year earlier."""
    gain, deviation = _smooth(series[year:] - series[:-year], horizon, trend=False)
    return series[-year:][:horizon] + gain, deviation


def _smooth(series: Array, horizon: int, *, trend: bool, season: int | None = None) -> tuple[Array, Array]:
    import pandas as pd
    from statsmodels.tsa.exponential_smoothing.ets import ETSModel
    from threadpoolctl import threadpool_limits

    centre, scale = series.mean(), series.std()
    if scale <= 1e-9 * abs(centre):
        return np.full(horizon, centre), np.zeros(horizon)
    # On matrices this small, BLAS threads only spin: they cost several times the fit itself.
    with _fitting, warnings.catch_warnings(action="ignore"), threadpool_limits(1, "blas"):
        fit = ETSModel(
            pd.Series((series - centre) / scale),
            trend="add" if trend else None,
            damped_trend=trend,
            seasonal="add" if season else None,
            seasonal_periods=season,
            initialization_method="heuristic" if season else "estimated",
        ).fit(disp=False)
        ahead = fit.get_prediction(len(series), len(series) + horizon - 1)
    # Starting values are fitted too, so the errors in the sample flatter the model.
    unbias = len(series) / max(len(series) - (season or 0) - 2 - 2 * trend, 2)
    return centre + scale * np.asarray(ahead.predicted_mean), scale * np.sqrt(
        unbias * np.asarray(ahead.forecast_variance)
    )
