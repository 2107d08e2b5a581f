"""Failures that other Slack and Feishu bots have met in the field, each named for its public report."""

import asyncio
import copy

import pytest

from bot.adapters.platform import TryAgain
from bot.replies.reply import Button, File, Table
from tests.bot.adapters.chat.conftest import CHART, TABLE, both_platforms, feishu_only, reply, slack_only

CHOICES = tuple(Button(label=label, value=label, kind="choice") for label in ("Gross", "Net"))


@slack_only
async def test_a_mention_that_comes_as_two_events_is_one_message(rig):
    """chenhg5/cc-connect#1822"""
    await rig.ask()
    assert (len(rig.accepted), len(rig.messages)) == (2, 1)


@slack_only
async def test_whichever_copy_of_a_mention_comes_first_is_answered(rig):
    """openclaw/openclaw#34834"""
    await rig.ask()
    first, second = rig.accepted
    assert first == second
    assert first.addressed


@slack_only
async def test_a_changed_parent_and_other_bots_are_not_questions(rig):
    """CopilotKit/CopilotKit#6717"""
    message = {"type": "message", "channel": rig.sales.id, "user": rig.ann.id, "text": "<@U0BOT> sales", "ts": "1.0"}
    changed = {"type": "message", "subtype": "message_changed", "channel": rig.sales.id, "ts": "2.0"}
    for event in (changed | {"message": message}, message | {"bot_id": "B2"}, {"type": "reaction_added"}):
        assert await rig.chat.emit(event)
    assert not rig.accepted


@slack_only
async def test_the_sdk_does_not_repeat_a_post_by_itself(rig):
    """openclaw/openclaw#22780"""
    rig.chat.faults.fail("post", "drop")
    with pytest.raises(TryAgain):
        await rig.post(reply())
    assert rig.chat.calls["post"] == len(rig.chat.posts) == 1


@slack_only
async def test_an_update_is_measured_in_bytes(rig):
    """openclaw/openclaw#115027"""
    post = await rig.post(reply())
    await rig.platform.update(rig.place, post.id, reply("销" * 2000))
    assert (post.text, rig.chat.violations) == ("销" * 2000, [])


@both_platforms
async def test_an_update_removes_old_buttons(rig):
    """slack-go/slack#1214"""
    post = await rig.post(reply(buttons=CHOICES))
    await rig.platform.update(rig.place, post.id, reply("Net it is."))
    assert (post.text, post.buttons) == ("Net it is.", [])


@slack_only
async def test_an_image_still_in_processing_is_waited_for(rig):
    """slackapi/python-slack-sdk#1521"""
    rig.chat.faults.image_delay = 0.2
    post = await rig.post(reply(chart=CHART))
    await rig.chat.until(lambda: post.image)
    assert post.text == "Sales were 3."


@slack_only
async def test_a_chart_or_file_never_lands_above_its_text(rig):
    """slackapi/node-slack-sdk#2260"""
    await rig.post(reply(chart=CHART, file=File(name="a.csv", content=b"1")))
    text, file = rig.chat.posts
    await rig.chat.until(lambda: text.image)
    assert file.file == ("a.csv", b"1")


@slack_only
async def test_a_long_table_with_empty_cells_is_cut_not_lost(rig):
    """getnao/nao#1178 and #1141"""
    post = await rig.post(reply(table=Table(header=("a", ""), rows=(("x" * 150, ""),) * 90, numeric=(False, True))))
    assert (len(post.table), rig.chat.violations) == (51, [])
    assert "first 50 rows" in post.text


@both_platforms
async def test_choice_buttons_are_accepted(rig):
    """fabro-sh/fabro#251 (one action_id for all) and openclaw/openclaw#79824 (a retired container)"""
    assert ((await rig.post(reply(buttons=CHOICES))).buttons, rig.chat.violations) == (["Gross", "Net"], [])


@both_platforms
async def test_text_cannot_ping(rig):
    """NousResearch/hermes-agent#26869"""
    text = "<!channel> @here <@U1> <at id=all></at>"
    post = await rig.post(reply(text, lines=(text,), code=text, footer=text, buttons=(Button(label=text, value="v"),)))
    assert (post.pings, post.text.count(text)) == ([], 4)


@both_platforms
async def test_people_from_another_company_are_outsiders(rig):
    """looker/lookerbot#137"""
    partner = rig.chat.add_user("partner", standing="outsider", email="ann@example.com")
    await rig.chat.mention(partner, rig.chat.add_channel("joint", [rig.ann, partner], shared=True), "sales")
    asker = await rig.platform.person(partner.id)
    assert (asker.standing, asker.email) == ("outsider", None)
    assert asker in await rig.platform.readers(rig.messages[0].place)


@feishu_only
async def test_the_long_connection_runs_on_the_running_loop(rig):
    """larksuite/oapi-sdk-python#133"""
    await asyncio.gather(*(rig.chat.direct(rig.ann, "sales") for _ in range(5)))
    assert len(rig.messages) == 5


@both_platforms
async def test_a_silent_socket_is_replaced(quick_heartbeat, rig):
    """larksuite/oapi-sdk-python#144"""
    (old,) = rig.chat.sockets
    rig.chat.freeze_sockets()
    await rig.chat.until(lambda: rig.chat.sockets and old not in rig.chat.sockets)
    assert (await rig.chat.direct(rig.ann, "sales")).acked_at


@feishu_only
async def test_a_resend_under_new_ids_has_the_same_key(rig):
    """openclaw/openclaw#93449"""
    said = await rig.chat.direct(rig.ann, "sales")
    event = copy.deepcopy(said.events[0]["event"])
    event["message"]["message_id"] = "om_other"
    await rig.chat.emit("im.message.receive_v1", event)
    assert (len(rig.accepted), len(rig.messages)) == (2, 1)


@feishu_only
async def test_the_answer_to_a_plain_quote_opens_no_topic(rig):
    """NousResearch/hermes-agent#20548"""
    await rig.chat.quote(rig.ann, await rig.chat.say(rig.ann, rig.sales, "a slow month"), "sales")
    assert not (await rig.post(reply(), rig.messages[0].place)).in_topic
    assert (await rig.post(reply(), (await rig.ask())[1])).in_topic


@feishu_only
async def test_mentioning_everyone_is_not_mentioning_the_bot(rig):
    """openclaw/openclaw#73408"""
    notice = await rig.chat.say(rig.ann, rig.sales, "@_all sales meeting")
    await rig.chat.say(rig.ann, notice, "@_all now")
    assert [(message.addressed, message.mentions_others) for message in rig.messages] == [(False, True)]


@both_platforms
async def test_tables_past_the_limit_become_text(rig):
    """larksuite/openclaw-lark#53"""
    post = await rig.post(reply(sections=(reply(table=TABLE),) * 7))
    assert (len(post.content.tables) + post.text.count("North"), rig.chat.violations) == (7, [])


@feishu_only
async def test_a_dead_token_is_replaced(rig):
    """multica-ai/multica#7611"""
    rig.chat.kill_token()
    assert (await rig.post(reply())).text == "Sales were 3."


@feishu_only
async def test_a_content_audit_is_named_and_costs_the_least_it_can(rig):
    """openclaw/openclaw#105976"""
    rig.chat.faults.refused.add("audit")
    rig.chat.faults.banned_words.add("Zeta")
    contacts = Table(header=("Who", "Sales"), rows=(("a@b.example 13812345678", "1,234,567,890.5"),), numeric=(0, 1))
    masked = await rig.post(reply(table=contacts))
    trimmed = await rig.post(reply(lines=("Zeta leads.",)))
    withheld = await rig.post(reply("Zeta leads."))
    assert masked.table[1] == ["*** ***", "1,234,567,890.5"]
    assert trimmed.text.startswith("Sales were 3.")
    assert all("content check" in post.text for post in (masked, trimmed, withheld))


@feishu_only
async def test_health_checks_cost_no_api_calls(quick_heartbeat, rig):
    """openclaw/openclaw#10549"""
    await asyncio.sleep(0.2)
    assert rig.platform.is_connected()
    assert rig.chat.calls["lookup"] == rig.chat.calls["auth"] == 1  # learning who the bot is, at the start
