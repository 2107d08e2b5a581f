"""Alerts, and the actions that they propose. Germany sold next to nothing on 12 March."""

import asyncio
import base64
import hmac
import json
from datetime import date

import pytest
from aiohttp import web

from agent.store.tables.subscriptions import proposals
from bot.digests.proposals import list_proposals
from tests.bot.digests.conftest import on_both_if_heavy, on_slack
from tests.end_to_end.conftest import both_platforms

LOW = "alert this channel when revenue drops below 100"


@on_both_if_heavy
async def test_alerts_fire_when_their_state_changes(office):
    await office.ask(office.ann, office.sales, LOW)
    await office.say(office.bob, "alert me when revenue is unusual")
    assert await office.at("03-12 10:00") == []
    posts = {post.channel is office.sales: post.text for post in await office.at("03-13 00:00")}
    assert "Alert: revenue is below $100" in posts[True]
    assert "Germany" in posts[True]
    assert "unusually low" in posts[False]
    assert await office.at("03-13 01:00") == []
    assert ["Cleared" in post.text for post in await office.at("03-14 00:00")] == [True, True]
    assert await office.at("03-14 01:00") == []


@on_both_if_heavy
async def test_late_data_is_said_once_and_sets_nothing_off(office):
    await office.say(office.ann, "alert me if revenue drops more than 50%")
    office.change(through=date(2025, 3, 7))
    [late] = await office.at("03-09 00:00")
    assert "Data is late" in late.text
    assert await office.at("03-10 00:00") == []
    office.change()
    assert await office.at("03-10 01:00") == []


@on_slack
async def test_each_group_has_its_own_state_and_doubtful_alerts_are_questioned(office, chat):
    card = await office.say(office.ann, "alert me when revenue by country is below 20")
    await office.settle()
    assert "Spain" in (await chat.next_post(office.ann)).text
    [more] = await office.at("03-13 00:00")
    assert {row[0] for row in more.table} >= {"Germany", "Spain"}
    [fewer] = await office.at("03-14 00:00")
    assert "Cleared since the last post: 1" in fewer.text
    await office.say(office.ann, "change alert 1 to below 2")
    await office.click(office.ann, card, "Check now")
    await office.settle()
    assert "All clear" in (await chat.next_post(office.ann)).text

    assert "just begun" in (await office.say(office.ann, "alert me when revenue today is below 50")).text
    assert "not a percentage" in (await office.say(office.ann, "alert me when revenue is below 5%")).text
    assert "one test" in (await office.say(office.ann, "alert me when revenue and orders are below 5")).text
    assert (
        "on a year earlier (looking at the day before)"
        in (await office.say(office.ann, "alert me if revenue is down 90% vs last year")).text
    )


@pytest.fixture
async def hook():
    """A webhook's receiver on loopback."""

    async def receive(request):
        runner.calls.append((request.path, request.headers, await request.read()))
        return web.Response(status=runner.status, headers={"location": "/elsewhere"})

    class Receiver(web.AppRunner):
        status = 200

    app = web.Application()
    app.router.add_route("*", "/{path}", receive)
    runner = Receiver(app)
    runner.calls = []
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    yield runner
    await runner.cleanup()


@pytest.fixture
async def fired(open_office, hook):
    """The office, the alert in its channel, and the copies for approvers who are not there."""
    url, approvers = (
        f"http://127.0.0.1:{hook.addresses[0][1]}/boost",
        "[bob@example.com, sam@example.com, greta@example.com]",
    )
    actions = f"actions: {{boost: {{label: Boost ads, url: '{url}', metrics: revenue, approvers: {approvers}}}}}"
    office = await open_office(actions, action_secrets={"boost": "sesame"})
    await office.ask(office.ann, office.sales, LOW)
    posts = {post.channel.members[0].name: post for post in await office.at("03-13 00:00")}
    assert posts.keys() == {"ann", "sam", "greta"}
    return office, posts


@both_platforms
async def test_an_action_runs_once_after_approval_and_is_checked_later(fired, hook):
    office, posts = fired
    assert "$" in posts["sam"].text
    assert "$" not in posts["greta"].text
    assert "can decide" in (await office.click(office.ann, posts["ann"], "Approve: Boost ads")).text
    assert len(await list_proposals(office.server.app.database, pending=True)) == 1
    assert hook.calls == []

    clicks = (
        office.click(office.bob, posts["ann"], "Approve: Boost ads"),
        office.click(office.sam, posts["sam"], "Approve: Boost ads"),
    )
    assert sorted("already decided" in reply.text for reply in await asyncio.gather(*clicks)) == [False, True]
    await office.settle()
    [(_, headers, body)] = hook.calls
    signed = f"{headers['webhook-id']}.{headers['webhook-timestamp']}.".encode() + body
    assert headers["webhook-signature"] == "v1," + base64.b64encode(hmac.digest(b"sesame", signed, "sha256")).decode()
    receipt = office.chat.posts_in(office.sales)[-1]
    assert "Done: Boost ads (HTTP 200)" in receipt.text
    assert f"Approved by {json.loads(body)['approved_by']}" in receipt.text

    await office.restart()
    assert sorted(post.text.split()[0] for post in await office.at("03-14 00:00")) == ["Cleared.", "Recovered"]
    assert len(hook.calls) == 1


@on_slack
async def test_a_redirect_is_a_failure_and_a_cut_call_is_never_repeated(fired, hook):
    office, posts = fired
    hook.status = 307
    await office.click(office.bob, posts["ann"], "Approve: Boost ads")
    await office.settle()
    assert "Failed: Boost ads (HTTP 307)" in office.chat.posts_in(office.sales)[-1].text

    # As a worker leaves it that dies during the call.
    await office.server.app.database.execute(proposals.update().values(state="calling", due_at=office.now))
    await office.settle()
    assert (await list_proposals(office.server.app.database))[0].state == "unknown"
    assert [path for path, _, _ in hook.calls] == ["/boost"]


@on_slack
async def test_a_proposal_lapses_when_its_alert_clears(fired, hook):
    office, posts = fired
    await office.at("03-14 00:00")
    assert "lapsed" in (await office.click(office.bob, posts["ann"], "Approve: Boost ads")).text
    assert hook.calls == []


@on_slack
async def test_a_mixed_channel_is_not_told_that_rows_it_may_not_see_are_all_clear(office, chat):
    card = await office.ask(office.ann, office.sales, "alert this channel when revenue by country is below 2")
    await chat.join(office.greta, office.sales)
    await office.click(office.ann, card, "Check now")
    await office.settle()
    assert [post.channel is office.sales for post in chat.posts if "All clear" in post.text] == [False]


@on_slack
async def test_a_channel_that_was_not_shown_an_alert_gets_no_receipt(open_office, hook, chat):
    url = f"http://127.0.0.1:{hook.addresses[0][1]}/boost"
    action = f"{{url: '{url}', metrics: revenue, approvers: [ann@example.com]}}"
    office = await open_office(f"actions: {{boost: {action}}}", action_secrets={"boost": "sesame"})
    await office.ask(office.ann, office.sales, LOW)
    await chat.join(office.greta, office.sales)
    [alert] = await office.at("03-13 00:00")
    await office.click(office.ann, alert, "Approve: boost")
    await office.settle()
    assert [post.channel is office.sales for post in chat.posts if "Done: boost" in post.text] == [False]
