from datetime import time

import pytest

from agent.schedule import LAST, Schedule
from agent.semantic.load import parse_model
from agent.semantic.problems import ModelError
from tests.bot.digests.conftest import MODEL

DIGEST = "digests: {{close: {{owner: A@x.com, platform: slack, channel: C1, {}}}}}"
ACTION = "actions: {{boost: {{metrics: revenue, approvers: a@x.com, {}}}}}"


def test_a_declared_digest_covers_the_last_whole_unit_of_its_schedule():
    text = DIGEST.format("metrics: revenue, every: month, on: [15, last], at: 8:30")
    digest = parse_model({"a.yaml": MODEL, "b.yaml": text}).digests["close"]
    assert digest.schedule == Schedule(every="month", days=(15, LAST), times=(time(8, 30),))
    assert (digest.owner, digest.plans[0].period.unit, digest.plans[0].period.ago) == ("a@x.com", "month", 1)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (DIGEST.format("metrics: revenu, every: day"), "Did you mean `revenue`"),
        (DIGEST.format("every: day"), "needs its `metrics`"),
        (DIGEST.format("metrics: revenue, every: week, on: 3"), "such as monday"),
        (DIGEST.format("metrics: revenue, every: day, at: 9am"), "`at`"),
        (DIGEST.format("metrics: revenue, every: day, timezone: Asia/Shanghi"), "Asia/Shanghai"),
        (DIGEST.format("metrics: revenue, every: day, cron: x"), "Unknown key `cron`"),
        (ACTION.format("url: 'http://example.com/hook'"), "https://"),
    ],
)
def test_a_mistake_names_its_place_and_cause(text, cause):
    with pytest.raises(ModelError, match=r"b\.yaml:1") as raised:
        parse_model({"a.yaml": MODEL, "b.yaml": text})
    assert cause in str(raised.value)
