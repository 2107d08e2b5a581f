import numpy as np
import pytest

from agent.analysis.stats.anomalies import find_anomalies
from agent.analysis.stats.contributions import Panel, contribute
from agent.analysis.stats.drivers import rank_drivers
from agent.analysis.stats.forecast import forecast
from agent.analysis.stats.rfm import segment
from agent.analysis.stats.surprise import judge_change


def pairs(steps):
    return np.stack([steps[..., :-1], steps[..., 1:]], axis=-1).astype(float)


@pytest.mark.parametrize("seed", range(20))
def test_rate_and_mix_add_up_to_the_change_even_when_segments_come_and_go(seed):
    random = np.random.default_rng(seed)
    weights = random.integers(0, 4, (8, 1, 2)).astype(float)
    rates = random.normal(5, 3, (8, 1, 2)) * (weights > 0)
    before, after = ((rates * weights).sum(axis=0) / weights.sum(axis=0))[0]
    assert contribute(Panel(rates, weights)).total.sum() == pytest.approx(after - before)


def test_a_shift_towards_a_cheap_segment_is_all_mix():
    parts = contribute(Panel(np.array([[[10.0, 10]], [[2, 2]]]), np.array([[[50.0, 25]], [[50, 75]]])))
    assert (parts.own.sum(), parts.mix.sum()) == (0, pytest.approx(-2))


def test_a_small_segment_that_broke_outranks_a_large_one_that_moved_with_the_rest():
    sales = np.random.default_rng(1).poisson(np.array([[9000], [3000], [2000], [800]]), (4, 25)) * 1.0
    sales[:, -1] *= 0.9
    change = np.diff(sales.sum(axis=0))[-1]
    assert not rank_drivers([Panel(pairs(sales))], change)[0].stands_out
    sales[3, -1] *= 0.3
    first = rank_drivers([Panel(pairs(sales))], np.diff(sales.sum(axis=0))[-1])[0]
    assert (first.segment, first.stands_out) == (3, True)


def test_a_change_is_judged_by_those_before_it():
    steps = np.random.default_rng(2).normal(100, 2, 25)
    assert not judge_change(pairs(steps)).unusual
    assert judge_change(pairs(np.append(steps, 70))).unusual
    assert judge_change(pairs(steps[:4])) is None


def test_a_quiet_weekend_is_usual_but_as_quiet_a_weekday_is_not():
    days = np.random.default_rng(3).poisson(np.tile([500, 500, 500, 500, 500, 200, 200], 12)) * 1.0
    assert find_anomalies(days, 28, 7, 364) == []
    days[79] = 200
    assert [each.at for each in find_anomalies(days, 28, 7, 364)] == [79]
    assert find_anomalies(days[:6], 1, 7, 364) is None


def test_a_forecast_follows_growth_and_season_better_than_repeating_last_year():
    months = np.arange(51)
    truth = 1000 * 1.02**months * (1 + 0.2 * np.sin(months * np.pi / 6))
    found = forecast(truth[:48] * np.random.default_rng(4).normal(1, 0.02, 48), 3, 12, 12)
    assert found.error < found.naive_error / 2
    assert found.expected == pytest.approx(truth[48:], rel=0.05)
    assert (found.low < found.expected).all() and (found.expected < found.high).all()


@pytest.mark.parametrize("values", [[7] * 20, [0] * 15 + [3, 0, 0, 5, 0], list(range(-10, 10))])
def test_flat_sparse_and_negative_series_get_finite_ordered_ranges(values):
    found = forecast(np.array(values, float), 3, 12, 12)
    assert np.isfinite([found.low, found.high]).all() and (found.low <= found.high).all()


def test_rfm_corners():
    idle, worth = np.array([1.0, 2, 50, 60, 300, 400]), np.array([9.0, 1, 8, 2, 7, 3])
    assert segment(idle, worth, worth) == ["champions", "promising", "loyal", "cooling", "at_risk", "lapsed"]
