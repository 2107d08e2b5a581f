import json

import pytest

from bot.adapters.platform import PlatformError
from bot.replies.reply import Button
from tests.bot.adapters.chat.conftest import (
    all_transports,
    both_platforms,
    build,
    feishu_only,
    reply,
    slack_only,
    webhooks,
)

BUTTONS = (Button(label="Net", value="signed-net", kind="choice"),)


@all_transports
async def test_a_thread_is_one_chat_from_mention_to_click(rig):
    chat, bob = rig.chat, rig.chat.add_user("bob")
    said, place = await rig.ask("R&D costs > 5 in 华东")
    card = await rig.post(reply(buttons=BUTTONS), place)
    await chat.say(rig.ann, said, "and last year?")
    await chat.say(rig.ann, said, "have a look", to=bob)
    await chat.click(bob, card, "Net")

    question, follow_up, aside, click = rig.messages
    assert chat.posts_in(said) == [card]
    assert (question.text, question.sender, question.addressed) == ("R&D costs > 5 in 华东", rig.ann.id, True)
    assert (follow_up.addressed, follow_up.mentions_others, aside.mentions_others) == (False, False, True)
    assert (click.button, click.card, click.sender) == ("signed-net", card.id, bob.id)
    assert {message.place for message in rig.messages} == {place}


@all_transports
async def test_an_event_is_resent_until_it_is_stored(rig):
    rig.store_failures, rig.chat.ack_seconds = 1, 0.3
    said = await rig.chat.direct(rig.ann, "sales")
    assert not said.acked_at
    await rig.chat.until(lambda: said.acked_at)
    assert [message.text for message in rig.messages] == ["sales"]


@all_transports
async def test_talk_outside_threads_is_acknowledged_and_dropped(rig):
    assert (await rig.chat.say(rig.ann, rig.sales, "lunch?")).acked_at
    assert not rig.accepted


@both_platforms
async def test_unthreaded_direct_messages_and_clicks_share_one_place(rig):
    place = await rig.platform.direct_place(rig.ann.id)
    card = await rig.post(reply(buttons=BUTTONS), place)
    await rig.chat.direct(rig.ann, "sales")
    await rig.chat.direct(rig.ann, "sales")
    await rig.chat.click(rig.ann, card)
    assert rig.chat.posts_in(rig.ann) == [card]
    assert [message.place for message in rig.messages] == [place] * 3


@both_platforms
async def test_a_click_on_a_top_level_post_is_answered_under_it(rig):
    card = await rig.post(reply(buttons=BUTTONS))
    await rig.chat.click(rig.ann, card)
    assert rig.messages[0].place.thread == card.id


@both_platforms
async def test_being_invited_or_first_opened_asks_for_a_greeting(rig):
    await rig.chat.invite_bot(rig.ann, rig.sales)
    await rig.chat.open_direct(rig.ann)
    assert [(message.text, message.place.direct) for message in rig.accepted] == [("", False), ("", True)]
    await rig.post(reply(), rig.accepted[-1].place)
    await rig.chat.open_direct(rig.ann)
    assert len(rig.accepted) == 2


@slack_only
@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("*sales* for `north` :pray::skin-tone-2:", "sales for north"),
        ("sales at 10:30:00 of order_line_id 2*3*4", "sales at 10:30:00 of order_line_id 2*3*4"),
        ("sales of <http://shop.example|shop.example> &amp;lt;", "sales of shop.example &lt;"),
        (", sales\u00a0today cc <@U2> <@U3>", "sales today"),
        ("sales of <@U2>", "sales of @U2"),
    ],
)
async def test_slack_markup_is_resolved(rig, typed, read):
    event = {"type": "app_mention", "user": rig.ann.id, "channel": rig.sales.id, "ts": "1.0"}
    await rig.chat.emit(event | {"text": f"<@U0BOT> {typed}"})
    assert rig.messages[0].text == read


@feishu_only
async def test_feishu_rich_text_is_read(rig):
    said, _ = await rig.ask()
    nodes = [{"tag": "at", "user_id": "@_user_1"}, {"tag": "text", "text": "华东"}, {"tag": "a", "text": "销售额"}]
    content = json.dumps({"title": "", "content": [[*nodes, {"tag": "img", "image_key": "k"}]]})
    said.events[0]["event"]["message"] |= {"message_type": "post", "content": content}
    await rig.chat.redeliver(said)
    assert rig.messages[-1].text == "华东销售额"


@feishu_only
async def test_an_event_in_several_frames_is_put_together(rig):
    await rig.ask("销售额" * 1000)
    assert rig.messages[0].text == "销售额" * 1000


@feishu_only
async def test_a_click_on_a_forwarded_card_is_answered_in_private(rig):
    _, place = await rig.ask()
    card = await rig.post(reply(buttons=BUTTONS), place)
    card.channel = rig.chat.add_channel("elsewhere", [rig.ann])
    await rig.chat.click(rig.ann, card)
    assert rig.messages[-1].place == await rig.platform.direct_place(rig.ann.id)


@webhooks
async def test_forged_stale_and_oversized_requests_are_refused(rig):
    chat = rig.chat
    event = (await chat.direct(rig.ann, "sales")).events[0]
    body, headers = chat.sign(event)
    garbled = {name: "soon" if "Timestamp" in name else value for name, value in headers.items()}
    refused = [chat.sign(event, secret="guess"), chat.sign(event, age=400), chat.sign(event, age=-400)]
    refused += [(body + b" ", headers), (body, {}), (body, garbled), (b"\xff{", headers), (b"[]", headers)]
    assert {await chat.post_event(rig.url, *request) for request in refused} == {401}
    assert await chat.post_event(rig.url, b"x" * (2**20 + 1), headers) == 413
    assert len(rig.accepted) == 1


@webhooks
async def test_the_url_challenge_is_echoed(rig):
    assert await rig.chat.post_event(rig.url, *rig.chat.sign(rig.chat.challenge("echo"))) == 200
    assert json.loads(rig.chat.last_response) == {"challenge": "echo"}


@webhooks
async def test_a_webhook_does_not_start_without_its_secret(rig):
    platform = build(rig.chat, slack_signing_secret=None, feishu_encrypt_key=None)
    with pytest.raises(PlatformError, match=r"SLACK_SIGNING_SECRET|FEISHU_ENCRYPT_KEY"):
        await platform.start(rig.accept)
    await platform.close()


@all_transports
async def test_nothing_is_acknowledged_after_receiving_stops(rig):
    await rig.platform.stop_receiving()
    await rig.chat.until(lambda: not rig.chat.sockets)
    assert not (await rig.chat.direct(rig.ann, "sales")).acked_at
    assert not rig.platform.is_connected()


@both_platforms
@pytest.mark.parametrize("mishap", ["churn", "cut", "cut, then a failed handshake"])
async def test_a_lost_socket_is_replaced(quick_heartbeat, rig, mishap):
    chat, (old,) = rig.chat, rig.chat.sockets
    if "handshake" in mishap:
        chat.faults.fail("connect", "500")
        chat.faults.fail("handshake", "500")
    if mishap == "churn":
        await chat.churn()
    else:
        chat.cut_sockets()
    await chat.until(lambda: chat.sockets and old not in chat.sockets)
    assert (await chat.direct(rig.ann, "sales")).acked_at
