import pytest

from agent.llm import Bounds, Endpoint, LanguageModel, ModelFailed, Tab, read_json
from agent.state import Trace
from tests.emulators.provider import STALL

HELLO = [{"role": "user", "content": "hello"}]


def model(provider, *names, **bounds):
    return LanguageModel([Endpoint(f"openai/{name}", provider.url, "key") for name in names], Bounds(**bounds))


@pytest.mark.parametrize(
    ("script", "called"),
    [((429, "ok"), "a a"), ((503, 503, "ok"), "a a b"), ((401, "ok"), "a b"), ((STALL, "ok"), "a b")],
)
async def test_one_retry_for_a_passing_fault_and_then_the_fallback(provider, script, called):
    provider.will(*script)
    llm = model(provider, "a", "b", call_seconds=1.5 if STALL in script else 20)
    assert await llm.complete(HELLO, Tab(Trace())) == "ok"
    assert [request["model"] for request in provider.requests] == called.split()


async def test_the_turn_has_one_deadline(provider):
    provider.will(STALL, "ok")
    with pytest.raises(ModelFailed):
        await model(provider, "a", "b", turn_seconds=0.1).complete(HELLO, tab := Tab(Trace()))
    assert tab.trace.model_calls == 1


async def test_a_provider_that_refuses_a_schema_is_not_sent_one_again(provider):
    provider.will(400, "{}", "{}")
    llm = model(provider, "a")
    for _ in range(2):
        assert await llm.complete(HELLO, Tab(Trace()), {"type": "object"}) == "{}"
    assert ["response_format" in request for request in provider.requests] == [True, False, False]


async def test_each_person_has_a_rate_limit_and_the_cost_is_counted(provider):
    provider.will("ok", "ok")
    llm, tab = model(provider, "gpt-4o-mini", calls_per_minute=1), Tab(Trace(), "ann")
    await llm.complete(HELLO, tab)
    assert tab.trace.cost == pytest.approx(0.00021)
    with pytest.raises(ModelFailed, match="rate_limited"):
        await llm.complete(HELLO, tab)
    assert await llm.complete(HELLO, Tab(Trace(), "bob")) == "ok"


@pytest.mark.parametrize(
    ("text", "found"),
    [('<think>{"a": 0}</think> Here: {"a": 1} {x}', {"a": 1}), ("[1]", None), ('{"a":' * 5000, None), ("", None)],
    ids=range(4),
)
def test_reading_json(text, found):
    assert read_json(text) == found
