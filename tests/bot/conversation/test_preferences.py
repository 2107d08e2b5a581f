import pytest

from tests.talk import Talk


async def test_a_word_is_settled_for_its_owner_alone_until_forgotten(talk, demo_app):
    assert (await talk.say("margin last month")).answer.status == "clarify"
    assert "“margin” means gross margin" in await talk.text("When I say margin, I mean gross margin")
    assert (await Talk(demo_app).text("Margin last month")).startswith("Gross margin (Jul 2025)")
    assert (await Talk(demo_app, "other@example.com").say("margin last month")).answer.status == "clarify"
    assert "no preferences" in await talk.text("forget my preferences")
    assert (await talk.say("margin last month")).answer.status == "clarify"


async def test_a_word_cannot_be_given_a_meaning_that_the_model_does_not_give_it(talk):
    assert (await talk.say("when I say revenue I mean GMV")).answer.status == "declined"
    assert (await talk.text("revenue last month")).startswith("Revenue")


async def test_a_language_overrides_the_question_s_and_can_be_forgotten_alone(talk):
    await talk.say("我的时区是东京")
    await talk.say("please always answer in Chinese")
    assert (await talk.text("revenue last month")).startswith("销售额")
    await talk.say("forget my language")
    assert "Your schedules use Asia/Tokyo time" in await talk.text("show my preferences")


@pytest.mark.parametrize(("said", "zone"), [("new york", "America/New_York"), ("Europe/Berlin", "Europe/Berlin")])
async def test_a_time_zone_reaches_later_turns(talk, said, zone):
    await talk.say(f"set my timezone to {said}")
    assert (await talk.say("help")).request.asker.timezone == zone


async def test_an_unknown_time_zone_is_named(talk):
    assert "“Atlantis”" in await talk.text("my time zone is Atlantis")


@pytest.mark.parametrize("complaint", ["that's wrong", "no, this number looks way off", "这个数不对吧"])
async def test_an_unhappy_asker_is_offered_the_owner(talk, complaint):
    await talk.say("revenue last month")
    assert (await talk.say(complaint)).answer.status == "clarify"
    assert "Finance" in (await talk.say(choice=0)).reply.headline


async def test_a_correction_is_no_complaint(talk):
    await talk.say("2023年销售额")
    assert (await talk.text("不对，是2024年")).startswith("销售额（2024年）")
