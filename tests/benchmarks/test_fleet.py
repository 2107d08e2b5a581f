import pytest

from benchmarks.fleet.chaos import run_chaos
from benchmarks.fleet.talk import CARD_USED, count_faults


@pytest.mark.parametrize(
    ("answered", "extra_clicks", "faults"),
    [
        ("abc", 0, {}),
        ("ac", 0, {"lost": 1}),
        ("abbc", 1, {"duplicated": 1}),
        ("cab", 0, {"out_of_order": 2}),
        ("abcx", 0, {"duplicated": 1}),
        ("abcx", 1, {"duplicated": 1}),
        ([*"abc", CARD_USED], 1, {}),
    ],
)
def test_the_count_notices_each_kind_of_fault(answered, extra_clicks, faults):
    assert +count_faults(list("abc"), list(answered), extra_clicks) == faults


@pytest.mark.timeout(480)
async def test_a_small_fleet_loses_and_repeats_nothing():
    # The platforms resend without end here, so that a slow machine makes the run longer and no more.
    result = await run_chaos(64, ["all_at_once"], spacing=1, resend_delays=[10] * 1000)
    expected = {"questions": 64, "digests": 6, "lost": 0, "duplicated": 0, "out_of_order": 0}
    assert {name: result[name] for name in expected} == expected
