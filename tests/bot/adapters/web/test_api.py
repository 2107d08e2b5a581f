import asyncio
import io
import threading
from datetime import timedelta

import pytest
from openpyxl import load_workbook

from agent.runner import Runner
from agent.store.schema import utc_now
from agent.store.tables.web import attachments
from bot.adapters.web import turns
from bot.adapters.web.chats import prune_chats
from tests.bot.adapters.web.conftest import open_site, shared_loop

pytestmark = shared_loop

BY_COUNTRY = {
    "measures": [{"kind": "metric", "metric": "revenue"}],
    "groups": [{"kind": "by", "field": "orders.country"}],
}


@pytest.fixture
def stalled(site, monkeypatch):
    """Holds every query until `go` is set."""

    class Stall:
        go, reached, cancelled = asyncio.Event(), asyncio.Event(), asyncio.Event()

    async def execute(runner, *arguments):
        Stall.reached.set()
        try:
            await Stall.go.wait()
        except asyncio.CancelledError:
            Stall.cancelled.set()
            raise
        return await real(runner, *arguments)

    real = Runner.execute
    monkeypatch.setattr(Runner, "execute", execute)
    return Stall


async def test_a_chat_with_a_follow_up_a_choice_and_its_history(site):
    ann = site.user("ann")
    first = await ann.ask("revenue by country in 2024")
    chat = first["chat_id"]
    assert (first["rows"], first["row_count"]) == ([["Germany", 412], ["France", 321]], 2)
    assert first["reply"]["table"]["rows"][0] == ["Germany", "$412.00"]
    assert (await ann.send(chat, text="and 2023?")).json()["rows"] == [["Germany", 97], ["France", 89]]

    question = (await ann.send(chat, text="what was total profit in 2024?")).json()
    assert question["status"] == "clarify"
    assert (await ann.press(question, "Net profit"))["rows"] == [[547]]

    history = (await ann.get(f"/v1/chats/{chat}")).json()["turns"]
    assert [turn["status"] for turn in history] == ["answered", "answered", "clarify", "answered"]
    assert (history[0]["id"], history[0]["question"]) == (first["id"], "revenue by country in 2024")


async def test_a_plan_and_the_catalogue_follow_the_callers_rights(site):
    async def seen_by(client):
        answer = (await client.call("POST", "/v1/plans", json={"plan": BY_COUNTRY})).json()
        return answer["rows"], [metric["name"] for metric in (await client.get("/v1/catalogue")).json()["metrics"]]

    everything = ([["Germany", 509], ["France", 410]], ["revenue", "gross_profit", "net_profit"])
    assert await seen_by(site.user("ann")) == await seen_by(site.local) == everything
    assert await seen_by(site.user("greta")) == ([["Germany", 509]], ["revenue", "gross_profit"])


async def test_max_rows_cuts_only_the_raw_rows(site):
    answer = (await site.local.call("POST", "/v1/plans?max_rows=1", json={"plan": BY_COUNTRY})).json()
    assert (answer["rows"], answer["row_count"], len(answer["reply"]["table"]["rows"])) == ([["Germany", 509]], 2, 3)


async def test_the_greeting_is_in_the_callers_language_and_its_examples_work(site):
    chat = (await site.local.call("POST", "/v1/chats?greet=true", {"Accept-Language": "zh-CN,zh;q=0.9"})).json()
    answer = (await site.local.send(chat["id"], button=chat["greeting"]["buttons"][1]["value"])).json()
    assert (chat["greeting"]["language"], answer["reply"]["language"], answer["status"]) == ("zh", "zh", "answered")


async def test_the_text_comes_before_the_chart_is_drawn_off_the_event_loop(site, monkeypatch):
    from charts import render

    threads, real = [], render.render
    monkeypatch.setattr(render, "render", lambda spec: threads.append(threading.current_thread()) or real(spec))
    chart = (await site.local.ask("revenue by country"))["reply"]["chart"]
    assert "Germany" in chart["alt"] and not threads
    assert (await site.local.get(chart["url"])).content.startswith(b"\x89PNG")
    assert threads != [threading.current_thread()] and len(threads) == 1


async def test_nobody_else_can_use_a_chat_or_read_its_chart_or_file(site):
    ann = site.user("ann")
    answer = await ann.ask("revenue by country")
    chat, chart = answer["chat_id"], answer["chart"]
    file = (await ann.press(answer, "Export"))["reply"]["file"]["url"]
    assert ("Germany", 509) in load_workbook(io.BytesIO((await ann.get(file)).content)).active.values

    for other in (site.user("bob"), site.user("twin", email="ann@example.com"), site.local):
        tries = [await other.get(path) for path in (f"/v1/chats/{chat}", chart, file)]
        tries += [await other.send(chat, text="and 2023?"), await other.call("DELETE", f"/v1/chats/{chat}")]
        assert [response.status_code for response in tries] == [404] * 5
        assert chat not in (await other.get("/v1/chats")).text
        stolen = await other.press(answer | {"chat_id": await other.open_chat()}, "Export")
        assert (stolen["status"], stolen["rows"]) == ("declined", None)

    assert chat in (await ann.get("/v1/chats")).text
    assert (await ann.call("DELETE", f"/v1/chats/{chat}")).status_code == 204
    assert (await ann.get(chart)).status_code == 404


async def test_steps_stream_while_the_query_runs_and_the_chat_takes_one_turn_at_a_time(site, stalled):
    chat, steps = await site.local.open_chat(), []
    async with site.local.stream(chat, text="revenue in 2024") as events:
        async for name, data in events:
            steps.append(data.get("step", name))
            if steps[-1] == "execute":
                assert (await site.local.send(chat, text="and 2023?")).status_code == 409
                stalled.go.set()
    assert [step for step in steps if step in ("understand", "execute", "answer")] == [
        "understand",
        "execute",
        "answer",
    ]
    assert data["rows"] == [[733]]


async def test_hanging_up_stops_the_query_and_frees_the_chat(site, stalled):
    chat = await site.local.open_chat()
    async with site.local.stream(chat, text="revenue in 2024"):
        await stalled.reached.wait()
    await asyncio.wait_for(stalled.cancelled.wait(), 10)
    stalled.go.set()
    async with asyncio.timeout(10):
        while (response := await site.local.send(chat, text="revenue in 2023")).status_code == 409:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    assert response.json()["rows"] == [[186]]


async def test_a_turn_that_overruns_or_fails_says_so_and_frees_the_chat(site, stalled, monkeypatch):
    chat = await site.local.open_chat()
    with monkeypatch.context() as patch:
        patch.setattr(turns, "TURN_LIMIT", 0.05)
        assert (await site.local.send(chat, text="revenue in 2024")).status_code == 504

    async def fail(_):
        raise RuntimeError("a secret row")

    monkeypatch.setattr(site.server.app.desk, "converse", fail)
    async with site.local.stream(chat, text="revenue") as events:
        assert [event async for event in events] == [
            ("error", {"detail": "Something went wrong. The cause is in the log."})
        ]


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ("{}", 422, "exactly one of"),
        ('{"text": "a", "sql": "b"}', 422, "exactly one of"),
        ('{"text": "revenue", "user": "stella@example.com"}', 422, "user"),
        ('{"choice": NaN}', 422, "choice"),
        ('{"text": ', 422, "JSON"),
        ('{"plan": {"limit": 0}}', 422, "plan.limit"),
        ('{"text": "revenue \\ud800"}', 422, "surrogate"),
        ('{"button": "forged"}', 200, "not valid"),
        ('{"sql": "DROP TABLE orders"}', 200, '"declined"'),
        pytest.param('{"text": "%s"}' % ("a" * 300_000), 413, "", id="long"),
        pytest.param("[" * 100_000, 400, "pars", id="deep"),
    ],
)
async def test_bad_input_is_named(site, body, status, cause):
    path = f"/v1/chats/{await site.local.open_chat()}/messages"
    response = await site.local.call("POST", path, {"Content-Type": "application/json"}, content=body)
    assert response.status_code == status and cause in response.text


async def test_what_has_expired_is_gone(site):
    database, answer = site.server.app.database, await site.local.ask("revenue by country")
    await database.execute(attachments.update().values(expires_at=utc_now() - timedelta(seconds=1)))
    assert (await site.local.get(answer["chart"])).status_code == 404
    await prune_chats(database, utc_now() - timedelta(days=1))
    assert not await database.fetch(attachments.select())
    assert (await site.local.get(f"/v1/chats/{answer['chat_id']}")).status_code == 200
    await prune_chats(database, utc_now())
    assert (await site.local.get("/v1/chats")).json() == []


async def test_the_schema_lists_the_api_and_every_route_in_it_is_guarded(site):
    paths = (await site.nobody.get("/openapi.json")).json()["paths"]
    assert {"/v1/chats/{id}/messages", "/v1/plans", "/v1/catalogue", "/v1/steward"} <= set(paths)
    for path, methods in paths.items():
        for method in methods:
            assert (await site.nobody.call(method, path.format(id="0" * 32), json={})).status_code == 401


async def test_two_workers_share_chats_charts_and_the_rate_limit(shop, provider, postgres_url):
    settings = shop | {"database_url": postgres_url, "api_calls_per_minute": 8}
    async with open_site(provider, **settings) as one, open_site(provider, **settings) as other:
        here, there = one.user("ann"), other.user("ann")
        question = await here.ask("profit by country in 2024")
        answer = await there.press(question, "Gross profit")
        assert (await here.get(answer["chart"])).content.startswith(b"\x89PNG")
        assert (await here.send(answer["chat_id"], text="and 2023?")).json()["rows"] == [
            ["Germany", 77],
            ["France", 69],
        ]
        assert (await one.user("bob").ask("zorbs \0 revenue"))["status"] != "error"
        assert (await other.user("stella").get("/v1/steward")).json()["usage"]["turns"] == 4

        rush = await asyncio.gather(*(client.get("/v1/chats") for client in (here, there) * 6))
        refused = [response for response in rush if response.status_code == 429]
        assert 6 <= len(refused) <= 9 and refused[0].headers["Retry-After"] == "8"  # 3 were left, and time adds some
        assert (await other.user("bob").get("/v1/chats")).status_code == 200
