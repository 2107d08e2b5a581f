from datetime import timedelta

import pytest

from bot.app import open_app
from bot.settings import Settings
from tests.talk import Talk


@pytest.fixture
async def question(talk):
    exchange = await talk.say("margin last month")
    assert len(exchange.answer.options) == 2
    return exchange


def rate_button(question):
    return next(button for button in question.reply.buttons if "margin" in button.label.lower())


async def test_a_choice_works_once_and_only_for_its_asker(talk, question):
    value = rate_button(question).value
    assert "for the person who asked" in (await talk.joined_by("other@example.com").say(button=value)).reply.headline
    answered = await talk.say(button=value)
    assert answered.reply.headline.startswith("Gross margin (Jul 2025)")
    assert answered.settled.headline == question.reply.headline
    assert "already been answered" in (await talk.say(button=value)).reply.headline


@pytest.mark.parametrize("reply", ["gross profit", "the first one", "1", "第一个"])
async def test_a_typed_reply_picks(talk, question, reply):
    assert (await talk.text(reply)).startswith("Gross profit (Jul 2025)")


async def test_a_click_works_after_a_restart_and_another_s_question(talk, question, demo_settings):
    await talk.joined_by("other@example.com").say("orders in 2023")
    async with open_app(Settings(**demo_settings)) as restarted:
        answered = await Talk(restarted, place=talk.place).say(button=rate_button(question).value)
    assert answered.reply.headline.startswith("Gross margin (Jul 2025)")


async def test_a_button_that_is_forged_expired_or_from_another_chat_is_refused(talk, question, demo_app):
    value, cards = rate_button(question).value, demo_app.desk.cards
    expired = cards.sign(cards.verify(value), timedelta(seconds=-1))
    assert "expired" in (await talk.say(button=expired)).reply.headline
    assert "not valid" in (await talk.say(button=value[:-4] + "AAAA")).reply.headline
    assert "not valid" in (await Talk(demo_app).say(button=value)).reply.headline
