from datetime import date

import pytest

from agent.planner.prose import is_faithful
from agent.result import Result

RESULT = Result(None, "", (), [(date(2025, 2, 1), 12345.6, -0.123), (date(2025, 3, 1), 669, 0.5)])


@pytest.mark.parametrize(
    "prose", ["$12,346 in February 2025", "about 12.3k", "down 12.3%", "约1.2万，3月占50%", "One stands out."]
)
def test_rounded_numbers_pass(prose):
    assert is_faithful(prose, RESULT)


@pytest.mark.parametrize(
    "prose", ["$12,400", "13k", "700", "up 13%", "in 2024", "约两万", "seven hundred", "see evil.example", "@channel"]
)
def test_other_numbers_and_links_do_not(prose):
    assert not is_faithful(prose, RESULT)
