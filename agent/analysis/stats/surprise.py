"""How far a number lies from its like, allowing for how few of them there are."""

from dataclasses import dataclass
from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]

MIN_CHANGES = 5  # earlier changes, below which nothing is called usual or unusual
INDEPENDENT = 0.7  # neighbouring changes share a period, so each is worth less than one observation
CHANGE_ALPHA = 0.01
NOTABLE_ALPHA = 0.1
MAD_TO_SIGMA = 1.4826


@dataclass(frozen=True)
class Swing:
    """A change beside the changes before it."""

    typical: float  # the median size of those
    notable: bool
    unusual: bool


def divide(top: ArrayLike, bottom: ArrayLike, otherwise: float = 0.0) -> Array:
    top, bottom = np.broadcast_arrays(np.asarray(top, float), np.asarray(bottom, float))
    return np.divide(top, bottom, out=np.full(top.shape, otherwise), where=bottom != 0)


def is_rare(t: ArrayLike, freedom: ArrayLike, alpha: ArrayLike) -> NDArray[np.bool_]:
    """A two-sided t test, by Wallace's normal approximation: importing scipy would take longer than the answer."""
    freedom = np.maximum(freedom, 1)
    z = (8 * freedom + 1) / (8 * freedom + 3) * np.sqrt(freedom * np.log1p(np.square(t) / freedom))
    return z > -np.vectorize(NormalDist().inv_cdf)(np.divide(alpha, 2))


def judge_change(pairs: Array) -> Swing | None:
    """Each row is a figure before and after. The last is judged against the others, if there are enough."""
    pairs = pairs[~np.isnan(pairs).any(axis=1)]
    changes = pairs[:, 1] - pairs[:, 0]
    if len(changes) <= MIN_CHANGES:
        return None
    sizes = np.abs(pairs).mean(axis=1)
    relative = divide(changes, sizes if (pairs > 0).all() else sizes.mean())
    past = relative[:-1]
    # A few seasonal peaks in the past must not make every change ordinary, so the milder verdict ignores them.
    spread = past.std(ddof=1)
    spreads = min(spread, MAD_TO_SIGMA * np.median(np.abs(past - np.median(past)))), spread
    t = (relative[-1] - np.median(past)) / np.maximum(spreads, 1e-3)
    notable, unusual = is_rare(t, INDEPENDENT * len(past), (NOTABLE_ALPHA, CHANGE_ALPHA))
    return Swing(float(np.median(np.abs(changes[:-1]))), bool(notable), bool(unusual))
