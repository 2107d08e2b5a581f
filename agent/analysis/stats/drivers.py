"""Which segments moved apart from the rest, by more than their own history makes likely."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from agent.analysis.stats.contributions import Panel, contribute, premiums
from agent.analysis.stats.surprise import INDEPENDENT, MIN_CHANGES, Array, divide, is_rare

ALPHA = 0.008  # the chance of naming a driver where there is none, shared among all the segments searched
MIN_POWER = 0.2  # of the whole change
MAX_PER_DIMENSION = 3
PEERS = 5  # segments of like size, whose noise steadies the estimate of each one's own
PEER_WEIGHT = 8  # in observations


@dataclass(frozen=True)
class Driver:
    dimension: int
    segment: int
    excess: float  # its contribution, beyond what moving with the rest would have given
    surprise: float  # in standard deviations of its own history
    stands_out: bool

    @property
    def score(self) -> float:
        return abs(self.excess * self.surprise)


@dataclass(frozen=True)
class _Test:
    """Each segment against the rest."""

    excess: Array  # in the last pair
    residuals: Array  # in every pair, scaled so that busy and quiet periods compare; NaN where there is no data
    sizes: Array


def rank_drivers(panels: Sequence[Panel], change: float) -> list[Driver]:
    """Those that stand out, strongest first. After them comes the likeliest segment of each other dimension."""
    drivers = [driver for at, panel in enumerate(panels) for driver in _peel(at, panel, change, ALPHA / len(panels))]
    return sorted(drivers, key=lambda driver: (not driver.stands_out, -driver.score))


def _peel(dimension: int, panel: Panel, change: float, alpha: float) -> Iterator[Driver]:
    """One segment's fall makes all the others look strong, so each driver is set aside before the next is sought."""
    left, moves = list(range(len(panel.values))), contribute(panel).total
    for found in range(min(MAX_PER_DIMENSION, len(left) - 1)):
        tests = _test(panel, left)
        candidates = [
            replace(driver, segment=left[driver.segment])
            for test in tests
            for driver in _judge(dimension, test, change, alpha / len(tests))
        ]
        # A segment that held still while the rest moved is no driver.
        moved = [
            driver for driver in candidates if moves[driver.segment] * np.sign(driver.excess) > abs(driver.excess) / 4
        ]
        if clear := [driver for driver in moved if driver.stands_out]:
            best = max(clear, key=lambda driver: abs(driver.surprise * moves[driver.segment]))
            left.remove(best.segment)
            yield best
            continue
        if not found:
            best = max(moved or candidates, key=lambda driver: (driver.excess * change > 0, driver.score))
            yield replace(best, stands_out=False)
        return


def _judge(dimension: int, test: _Test, change: float, alpha: float) -> Iterator[Driver]:
    surprise, freedom = _moderate(test.residuals, test.sizes)
    # Large segments get more of the allowance, since a long tail of small ones would otherwise use it up.
    allowance = alpha * (divide(test.sizes, test.sizes.sum()) + 1 / len(test.sizes)) / 2
    rare = is_rare(surprise, freedom, allowance) & (freedom > 0) & (surprise * test.excess > 0)
    clear = rare & (np.abs(test.excess) >= MIN_POWER * abs(change))
    for at, excess in enumerate(test.excess):
        yield Driver(dimension, at, float(excess), float(surprise[at]), bool(clear[at]))


def _moderate(residuals: Array, sizes: Array) -> tuple[Array, Array]:
    """A t statistic whose variance is drawn towards that of the peers, and its degrees of freedom."""
    past, latest = residuals[:, :-1], np.nan_to_num(residuals[:, -1])
    if past.shape[1] < MIN_CHANGES:
        return divide(latest, np.sqrt(np.mean(latest**2))), np.zeros(len(latest))
    counts = np.isfinite(past).sum(axis=1)
    drift = np.nansum(past, axis=1) / past.shape[1]
    squares = np.nansum((past - drift[:, None]) ** 2, axis=1)
    ranks = np.argsort(np.argsort(sizes))
    peers = np.abs(ranks[:, None] - ranks) <= PEERS // 2
    borrowed = np.minimum(PEER_WEIGHT, peers @ counts - counts) * (len(sizes) > 2)  # two segments mirror each other
    variance = divide(squares + borrowed * divide(peers @ squares, peers @ counts), counts + borrowed - 1)
    floor = 1e-6 * np.abs(latest).max()  # a history without any noise
    return divide(latest - drift, np.maximum(np.sqrt(np.abs(variance)), floor)), INDEPENDENT * (counts + borrowed)


def _test(panel: Panel, segments: list[int]) -> list[_Test]:
    values = panel.values[segments]
    if panel.weights is None:
        return [_test_sums(values)]
    weights, whole = panel.weights[segments], panel.weights[:, -1].sum(axis=0).mean()
    rate, mix = _test_rates(values, weights), _test_sums(weights)
    premium = premiums(panel.values[:, -1], panel.weights[:, -1])[segments]
    return [
        replace(rate, excess=divide(rate.excess, whole)),
        _Test(divide(mix.excess * premium, whole), mix.residuals * np.sign(premium)[:, None], mix.sizes),
    ]


def _test_sums(values: Array) -> _Test:
    before, after = values[..., 0], values[..., 1]
    expected = before + _of_rest(after - before) * divide(np.abs(before), _of_rest(np.abs(before)))
    residuals = divide(after - expected, np.sqrt(np.abs(after) + np.abs(expected)), np.nan)
    return _Test((after - expected)[:, -1], residuals, np.abs(values).mean(axis=(1, 2)))


def _test_rates(rates: Array, weights: Array) -> _Test:
    weights = np.abs(weights)
    support = 2 * divide(weights.prod(axis=2), weights.sum(axis=2))  # the thinner period sets the noise
    moves = rates[..., 1] - rates[..., 0]
    apart = moves - divide(_of_rest(support * moves), _of_rest(support))
    contrast = divide(support * _of_rest(support), support.sum(axis=0))  # nothing stands out from an empty rest
    residuals = np.where(contrast > 0, apart * np.sqrt(np.abs(contrast)), np.nan)
    return _Test((apart * contrast)[:, -1], residuals, weights.mean(axis=(1, 2)))


def _of_rest(values: Array) -> Array:
    return values.sum(axis=0) - values
