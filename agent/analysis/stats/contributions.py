"""Splits a change among the segments of one dimension, so that the parts add up to it."""

from dataclasses import dataclass

import numpy as np

from agent.analysis.stats.surprise import Array, divide


@dataclass(frozen=True)
class Panel:
    """A figure by segment, by pair of periods, before and after. The last pair is the change to explain.

    With `weights` the figure is a ratio, and the weights are its denominators.
    """

    values: Array
    weights: Array | None = None


@dataclass(frozen=True)
class Contributions:
    own: Array  # from each segment's own figure moving
    mix: Array  # from its weight moving; zero for a sum

    @property
    def total(self) -> Array:
        return self.own + self.mix


def contribute(panel: Panel) -> Contributions:
    """A ratio is split at the midpoint, which leaves no cross term and favours neither period."""
    values = panel.values[:, -1]
    if panel.weights is None:
        return Contributions(values[:, 1] - values[:, 0], np.zeros(len(values)))
    shares, rates = _shares_and_rates(values, panel.weights[:, -1])
    own = shares.mean(axis=1) * (rates[:, 1] - rates[:, 0])
    return Contributions(own, (shares[:, 1] - shares[:, 0]) * premiums(values, panel.weights[:, -1]))


def premiums(values: Array, weights: Array) -> Array:
    """How far each segment's ratio lies above the whole's. Gaining weight helps only by this much."""
    shares, rates = _shares_and_rates(values, weights)
    return rates.mean(axis=1) - (shares * rates).sum(axis=0).mean()


def _shares_and_rates(values: Array, weights: Array) -> tuple[Array, Array]:
    """A segment that is absent from one period keeps its ratio from the other, so that all its effect is mix."""
    return divide(weights, weights.sum(axis=0)), np.where(weights != 0, values, values[:, ::-1])
