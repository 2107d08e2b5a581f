"""Slow answers, refused parts and unhappy askers."""

import asyncio

import pytest

from bot.delivery import turns
from tests.end_to_end.conftest import SHOP, Bot, both_platforms

pytestmark = both_platforms


@pytest.fixture
async def bot(chat, shop_settings, tmp_path):
    (tmp_path / "model.yaml").write_text((SHOP / "model.yaml").read_text() + "  stewards: [sam@example.com]\n")
    bot = Bot(chat, **shop_settings | {"semantic": str(tmp_path)})
    bot.sam = chat.add_user("sam")
    try:
        await bot.start()
        yield bot
    finally:
        await bot.stop()


async def test_only_a_slow_answer_shows_progress_and_only_its_asker_can_cancel(bot, chat, monkeypatch):
    monkeypatch.setattr(turns, "SLOW_SECONDS", 60)
    fast = await bot.ask(bot.ann, bot.sales, "revenue in 2023")
    assert "186" in fast.versions[0][1].texts[0]

    warehouse, gate = bot.server.app.agent.edition.warehouse, asyncio.Event()
    run = warehouse.run

    async def stall(*arguments, **options):
        await gate.wait()
        return await run(*arguments, **options)

    monkeypatch.setattr(warehouse, "run", stall)
    monkeypatch.setattr(turns, "SLOW_SECONDS", 0.05)
    cancelled = await chat.next_post(await chat.mention(bot.ann, bot.sales, "net profit in 2024"))
    slow = await chat.next_post(await chat.mention(bot.ann, bot.sales, "revenue in 2024"))
    assert cancelled.buttons == slow.buttons == ["Cancel"]
    await chat.click(bot.bob, slow)
    await chat.click(bot.ann, cancelled)
    await chat.until(lambda: "Cancelled" in cancelled.text)

    gate.set()
    await chat.until(lambda: "733" in slow.text)
    assert "Cancel" not in slow.buttons
    assert "321" in (await bot.ask(bot.ann, cancelled, "revenue in France in 2024")).text
    assert not any("547" in post.text for post in chat.posts)


async def test_refused_parts_leave_the_answer_and_a_note(bot, chat):
    for platform in bot.server.platforms.values():
        platform.image_waits = ()
    chat.faults.refused |= {"image", "table", "file"}
    answer = await bot.ask(bot.ann, bot.sales, "revenue by country in 2024")
    await chat.until(lambda: "chart could not be shown" in answer.text)
    assert (answer.image, answer.table) == (None, None)
    assert all(words in answer.text for words in ("$412.00", "$321.00", "table could not be shown"))

    export = await bot.ask(bot.ann, answer, "export as csv")
    await chat.until(lambda: "could not be attached" in export.text)


async def hand_off(bot, answer):
    offer = await bot.answer_to(await bot.chat.say(bot.ann, answer, "that's wrong"))
    assert "asked the person" in (await bot.click(bot.ann, offer, "Ask a person")).text


async def test_a_steward_in_the_channel_is_called_to_the_thread(bot, chat):
    answer = await bot.ask(bot.ann, chat.add_channel("data", [bot.ann, bot.sam]), "revenue in 2024")
    await hand_off(bot, answer)
    assert (await chat.next_post(answer)).pings == [bot.sam.id]


@pytest.mark.parametrize("where", ["direct chat", "public channel"])
async def test_a_steward_who_is_not_there_is_told_who_needs_help_and_no_more(bot, chat, where):
    if where == "direct chat":
        answer = await bot.answer_to(await chat.direct(bot.ann, "revenue in 2024"))
    else:
        answer = await bot.ask(bot.ann, chat.add_channel("cleared", [bot.ann], public=True), "revenue in 2024")
    await hand_off(bot, answer)
    call = await chat.next_post(bot.sam)
    assert call.pings == [bot.ann.id]
    assert "733" not in call.text and "revenue" not in call.text
