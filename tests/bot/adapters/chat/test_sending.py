import asyncio

import pytest

from bot.adapters.platform import PlatformError, TryAgain, may_post
from bot.replies.reply import Button, File, Table
from tests.bot.adapters.chat.conftest import CHART, TABLE, both_platforms, feishu_only, reply, slack_only

FILE = File(name="销售.csv", content=b"a,b\n1,2\n")


@both_platforms
async def test_every_part_arrives_in_one_message(rig):
    fields = {"lines": ("North leads.",), "code": "SELECT 1", "footer": "Read as: sales", "mentions": (rig.ann.id,)}
    buttons = (Button(label="SQL", value="1", kind="tool"), Button(label="By month", value="2"))
    post = await rig.post(reply(chart=CHART, table=TABLE, buttons=buttons, **fields))
    image = await rig.chat.until(lambda: post.image)

    assert (image.png[:4], image.alt) == (b"\x89PNG", "North leads.")
    assert post.text.endswith("Sales were 3.\nNorth leads.\nSELECT 1\nRead as: sales")
    assert post.table == [["Region", "Sales"], ["North", "2"], ["South", "1"]]
    assert (post.buttons, post.pings, rig.chat.posts) == (["By month", "SQL"], [rig.ann.id], [post])


@both_platforms
async def test_text_does_not_wait_for_the_image_but_closing_does(rig):
    rig.chat.faults.upload_delay = 0.1
    post = await rig.post(reply(chart=CHART))
    assert not post.image
    await rig.platform.close()
    assert post.image


@both_platforms
async def test_a_late_chart_does_not_undo_a_newer_update(rig):
    rig.chat.faults.upload_delay = 0.05
    post = await rig.post(reply(chart=CHART))
    await rig.platform.update(rig.place, post.id, reply("Cancelled."))
    await rig.platform.close()
    assert (post.text, post.image) == ("Cancelled.", None)


@both_platforms
@pytest.mark.parametrize("fault", ["429", "500", "drop"])
@pytest.mark.parametrize("threaded", [True, False])
async def test_a_resend_after_a_fault_posts_once(rig, fault, threaded):
    place = (await rig.ask())[1] if threaded else rig.place
    earlier = await rig.post(reply(), place)
    rig.chat.faults.fail("post", fault)
    with pytest.raises(TryAgain) as caught:
        await rig.platform.send(place, reply(), key="k")
    assert caught.value.after == (1 if fault == "429" else None)
    message_id = await rig.platform.send(place, reply(), key="k", resend=True)
    assert [post.id for post in rig.chat.posts] == [earlier.id, message_id]


@both_platforms
async def test_a_chart_outlasts_passing_faults(rig):
    rig.chat.faults.retry_after = 0.01
    rig.chat.faults.fail("upload", "drop")
    rig.chat.faults.fail("update", "429", times=2)
    post = await rig.post(reply(chart=CHART))
    await rig.chat.until(lambda: post.image)


@both_platforms
async def test_a_closed_channel_is_a_lasting_error(rig):
    rig.sales.archived = True
    with pytest.raises(PlatformError, match=r"is_archived|232009") as caught:
        await rig.post(reply())
    assert not isinstance(caught.value, TryAgain)


@both_platforms
async def test_a_file_is_sent_once_however_often_the_send_is_repeated(rig):
    said, place = await rig.ask()
    rig.chat.faults.fail("upload", "500", times=4)
    with pytest.raises(TryAgain):
        await rig.platform.send(place, reply(file=FILE), key="k")
    for _ in range(2):
        await rig.platform.send(place, reply(file=FILE), key="k", resend=True)
    assert [post.file for post in rig.chat.posts_in(said)] == [None, (FILE.name, FILE.content)]


@both_platforms
@pytest.mark.parametrize(
    ("refused", "part", "note"),
    [
        ("image", {"chart": CHART}, "The chart could not be shown"),
        ("file", {"chart": CHART}, "The chart could not be shown"),
        ("file", {"file": FILE}, "The file could not be attached"),
        ("table", {"table": TABLE}, "its rows are given as text"),
    ],
)
async def test_a_refused_part_leaves_the_answer_and_a_note(rig, refused, part, note):
    rig.chat.faults.refused.add(refused)
    post = await rig.post(reply(**part))
    await rig.chat.until(lambda: note in post.text)
    assert "Sales were 3." in post.text
    assert ("North" in post.text) == (refused == "table")
    assert rig.chat.posts == [post]


@both_platforms
async def test_a_cut_table_says_so_in_the_readers_language(rig):
    table = Table(header=("名",) * 30, rows=(("甲",) * 30,) * 500, numeric=(False,) * 30)
    post = await rig.post(reply(language="zh", table=table))
    assert f"前 {len(post.table) - 1} 行、前 20 列" in post.text


@feishu_only
async def test_a_chat_without_topics_gets_a_quote_and_keeps_its_follow_ups(rig):
    rig.sales.topics = False
    _, place = await rig.ask()
    post = await rig.post(reply(), place)
    await rig.chat.quote(rig.ann, post, "and by month?")
    assert not post.in_topic
    assert rig.messages[-1].place.chat_id == place.chat_id


@feishu_only
async def test_an_answer_to_a_recalled_question_goes_to_the_chat(rig):
    post = await rig.post(reply(), rig.place.model_copy(update={"thread": "om_recalled"}))
    assert rig.chat.posts_in(rig.sales) == [post]


@feishu_only
async def test_an_unknown_mention_does_not_lose_the_card(rig):
    assert (await rig.post(reply(mentions=("ou_gone",)))).text == "Sales were 3."


@feishu_only
async def test_many_sends_share_one_token_refresh(rig):
    rig.chat.kill_token()
    await asyncio.gather(*(rig.platform.send(rig.place, reply(), key=str(number)) for number in range(20)))
    assert (len(rig.chat.posts), rig.chat.calls["auth"]) == (20, 2)


@slack_only
async def test_a_post_whose_lease_has_lapsed_never_leaves(rig):
    await rig.post(reply())  # so that a connection is open and nothing else need be awaited
    may_post.set(lambda: False)
    with pytest.raises(TryAgain):
        await rig.post(reply())
    assert len(rig.chat.posts) == 1
