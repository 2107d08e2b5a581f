from datetime import timedelta

import pytest

from bot.conversation import cards
from tests.end_to_end.conftest import both_platforms

QUESTION, FIGURE = "revenue in 2024", "733"


async def assert_answered_in_private(bot, where, text=QUESTION, figure=FIGURE):
    pointer = await bot.ask(bot.ann, where, text)
    private = await bot.answer_to(bot.ann)
    assert "direct message" in pointer.text
    assert figure in private.text
    assert not any(figure in " ".join(shown.texts) or shown.tables or shown.images for _, shown in pointer.versions)
    assert not pointer.buttons
    return private


@both_platforms
async def test_a_mixed_channel_gets_a_pointer_and_the_plan_moves_to_the_direct_chat(bot, chat):
    mixed = chat.add_channel("mixed", [bot.ann, bot.greta])
    private = await assert_answered_in_private(bot, mixed)
    assert mixed.id in private.text  # how a steward can clear it
    assert "186" in (await bot.answer_to(await chat.direct(bot.ann, "and in 2023?"))).text


@both_platforms
async def test_a_restricted_answer_is_posted_where_all_may_see_it(bot, chat):
    answer = await bot.ask(bot.greta, chat.add_channel("mixed", [bot.ann, bot.greta]), QUESTION)
    assert "412" in answer.text


@both_platforms
async def test_a_follow_up_runs_with_the_rights_of_whoever_sends_it(bot, chat):
    answer = await bot.ask(bot.ann, chat.add_channel("cleared", [bot.ann, bot.greta]), QUESTION)
    assert FIGURE in answer.text
    follow_up = await bot.ask(bot.greta, answer, "and in 2023?")
    assert "$97" in follow_up.text
    assert "186" not in follow_up.text


@pytest.mark.parametrize("transport", ["slack-socket"])
async def test_a_public_slack_channel_counts_the_whole_workspace(bot, chat):
    await assert_answered_in_private(bot, chat.add_channel("general", [bot.ann], public=True))
    assert FIGURE in (await bot.ask(bot.ann, chat.add_channel("cleared", [bot.ann], public=True), QUESTION)).text


@both_platforms
@pytest.mark.parametrize("standing", ["guest", "outsider"])
async def test_a_guest_or_outsider_gets_nothing_even_in_a_cleared_channel(bot, chat, standing):
    visitor = chat.add_user("visitor", standing=standing)
    channel = chat.add_channel("cleared", [bot.ann, visitor], shared=standing == "outsider")
    await assert_answered_in_private(bot, channel)
    assert "do not have access" in (await bot.ask(visitor, channel, QUESTION)).text
    assert not chat.posts_in(visitor)


@both_platforms
async def test_someone_who_joins_mid_thread_is_noticed(bot, chat):
    answer = await bot.ask(bot.ann, bot.sales, QUESTION)
    assert FIGURE in answer.text
    await chat.join(bot.greta, bot.sales)
    await assert_answered_in_private(bot, answer, "and in 2023?", "186")


@both_platforms
async def test_a_channel_whose_readers_cannot_be_listed_is_not_trusted(bot, chat):
    chat.faults.missing_scopes = {"groups:read", "im:chat:read"}
    await assert_answered_in_private(bot, bot.sales)


@both_platforms
async def test_forged_borrowed_used_and_expired_buttons_give_no_answer(bot, monkeypatch):
    card = await bot.ask(bot.ann, bot.sales, "profit in 2024")
    assert "not valid" in (await bot.click(bot.ann, card, 0, tamper=lambda value: value[:-8] + "A" * 8)).text
    assert "for the person who asked" in (await bot.click(bot.bob, card, 0)).text
    assert "$5" in (await bot.click(bot.ann, card, 0)).text
    assert "already been answered" in (await bot.click(bot.ann, card, 1)).text

    monkeypatch.setattr(cards, "QUESTION_LIFE", timedelta(seconds=-1))
    stale = await bot.ask(bot.ann, bot.sales, "profit in 2024")
    assert "expired" in (await bot.click(bot.ann, stale, 0)).text


@both_platforms
async def test_a_card_that_names_forbidden_values_is_asked_and_answered_in_private(bot, chat):
    pointer = await bot.ask(
        bot.ann, chat.add_channel("mixed", [bot.ann, bot.greta]), "revenue for country Finland in 2024"
    )
    assert "France" not in f"{pointer.text} {pointer.buttons}"
    card = await bot.answer_to(bot.ann)
    assert "321" in (await bot.click(bot.ann, card, next(each for each in card.buttons if "France" in each))).text


@both_platforms
async def test_a_button_under_an_answer_runs_with_the_rights_of_whoever_clicks(bot, chat):
    answer = await bot.ask(bot.ann, chat.add_channel("cleared", [bot.ann, bot.greta]), QUESTION)
    clicked = await bot.click(bot.greta, answer, "By country")
    assert "412" in clicked.text
    assert FIGURE not in clicked.text
