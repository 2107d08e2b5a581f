"""Subscribe, receive, drill down, edit and cancel."""

import duckdb

from tests.bot.digests.conftest import on_slack
from tests.end_to_end.conftest import both_platforms


def revenue(office, first, last, where="true"):
    with duckdb.connect() as connection:
        connection.execute(f"ATTACH '{office.shop()}' AS shop (READ_ONLY)")
        sql = f"SELECT sum(amount) FROM shop.orders WHERE day BETWEEN '{first}' AND '{last}' AND {where}"
        return f"${connection.sql(sql).fetchall()[0][0]:,}"


@both_platforms
async def test_a_digest_from_its_first_sentence_to_its_end(office, chat, draws):
    card = await office.ask(office.ann, office.sales, "post revenue and orders here every Monday at 9")
    for part in ("revenue and orders (the last whole week)", "this channel", "09:00 (UTC)", "Monday, Mar 10, 2025"):
        assert part in card.text
    assert await office.at("03-10 08:59") == []

    [digest] = await office.at("03-10 09:00")
    assert (digest.channel, digest.thread) == (office.sales, None)
    for days in (("2025-03-03", "2025-03-09"), ("2025-02-24", "2025-03-02"), ("2024-03-04", "2024-03-10")):
        assert revenue(office, *days) in digest.text
    assert f"{revenue(office, '2025-03-01', '2025-03-09')}.00 is" in digest.text
    assert "$5,000.00 target, with 29" in digest.text
    assert digest.versions[0][1].images  # with no update needed
    assert await office.at("03-10 09:01") == []

    await office.ask(office.ann, card, "move it to every Wednesday at 8am")
    assert await office.at("03-11 09:00") == []
    [second] = await office.at("03-19 08:00")
    assert "Main contributor" in second.text
    assert "Germany" in second.text

    drilled = await office.answer_to(await chat.say(office.bob, digest, "by country"))
    assert revenue(office, "2025-03-03", "2025-03-09", "country = 'Germany'") in drilled.text  # still its own week

    assert "Only its owner" in (await office.click(office.bob, second, "Unsubscribe")).text
    assert "is cancelled" in (await office.ask(office.ann, second, "unsubscribe")).text
    assert await office.at("03-26 08:00") == []


@both_platforms
async def test_in_chinese_and_by_direct_message(office):
    card = await office.say(office.ann, "每个工作日早上9点发昨天的销售额")
    assert "每周一至周五 09:00" in card.text
    assert await office.at("03-09 09:00") == []
    [digest] = await office.at("03-10 09:00")
    assert revenue(office, "2025-03-09", "2025-03-09") in digest.text.replace("US$", "$")
    assert "Germany" in (await office.say(office.ann, "按国家")).text
    assert "订单量" in (await office.say(office.ann, "订阅1加上订单量")).text
    assert "销售额" not in (await office.say(office.ann, "订阅1去掉销售额")).text
    assert "已暂停" in (await office.say(office.ann, "暂停订阅1")).text
    assert await office.at("03-12 10:00") == []
    await office.say(office.ann, "恢复订阅1")
    assert len(await office.at("03-13 09:00")) == 1


@on_slack
async def test_buttons_alone_are_enough(office, chat):
    answer = await office.ask(office.ann, office.sales, "revenue by country in January 2025")
    when = await office.click(office.bob, answer, "Subscribe")
    rolling = await office.click(office.bob, when, "On day 1 of every month at 09:00")
    assert "fixed period" in rolling.text
    card = await office.click(office.bob, rolling, 0)
    assert "your direct messages" in card.text

    await office.click(office.bob, card, "Send now")
    await office.settle()
    assert revenue(office, "2025-02-01", "2025-02-28") in (await chat.next_post(office.bob)).text
    edits = await office.click(office.bob, card, "Edit")
    await office.click(office.bob, edits, "Post in this channel instead")
    gone = await office.click(office.bob, card, "Unsubscribe")
    await office.click(office.bob, gone, "Undo")
    [digest] = await office.at("04-01 09:00")
    assert digest.channel is office.sales
    assert len(digest.table) > 3


@on_slack
async def test_lists_and_asks_which_one(office):
    assert "no digests" in (await office.say(office.ann, "my digests")).text
    await office.say(office.ann, "send me revenue every day")
    assert "already have" in (await office.say(office.ann, "send me revenue every day at 9am")).text
    await office.say(office.ann, "send me orders every Friday at 5pm Tokyo time")
    assert (await office.say(office.ann, "my digests")).buttons == ["Digest 1", "Digest 2"]
    assert "no such" in (await office.say(office.ann, "cancel digest 3")).text
    assert "no digests" in (await office.say(office.bob, "cancel digest 1")).text
    assert "Which one" in (await office.say(office.ann, "pause my digest")).text
    assert "Digest 2 is paused" in (await office.say(office.ann, "2")).text
    assert "When should" in (await office.say(office.bob, "subscribe me to orders")).text
    assert "every Tuesday at 20:00" in (await office.say(office.bob, "every Tuesday at 8pm")).text
    assert "What should it hold" in (await office.say(office.bob, "every Friday at 8pm")).text
    assert "the last whole month" in (await office.say(office.ann, "change my revenue digest to monthly")).text


@on_slack
async def test_a_declared_digest_runs_with_its_owners_rights(open_office):
    digest = (
        "{label: Germany, owner: Greta@example.com, platform: slack, channel: C0SALES, metrics: revenue, every: day}"
    )
    office = await open_office(f"digests: {{morning: {digest}}}")
    await office.restart()
    [post] = await office.at("03-08 09:00")
    assert revenue(office, "2025-03-07", "2025-03-07", "country = 'Germany'") in post.text
    assert "declared in the semantic model" in (await office.say(office.greta, "cancel my digest")).text
    office.change()
    await office.tick()
    assert await office.at("03-09 09:00") == []


async def test_where_nothing_can_be_delivered_it_says_so(talk):
    for text in ("send me revenue every Monday at 9", "my digests", "alert me when revenue is below 5"):
        exchange = await talk.say(text)
        assert exchange.answer.status == "declined"
        assert "Slack or Feishu" in exchange.reply.headline
