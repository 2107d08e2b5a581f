from agent.audit import read_records
from tests.end_to_end.conftest import all_transports, both_platforms


def choice(card, word):
    return next(label for label in card.buttons if word in label.lower())


@all_transports
async def test_mention_chart_follow_up_question_click_answer(bot, chat):
    answer = await bot.ask(bot.ann, bot.sales, "revenue by country in 2024")
    image = await chat.until(lambda: answer.image)
    assert image.png.startswith(b"\x89PNG")
    assert "Germany" in image.alt
    assert [row[:2] for row in answer.table[1:3]] == [["Germany", "$412.00"], ["France", "$321.00"]]

    earlier = await bot.answer_to(await chat.say(bot.ann, answer, "and in 2023?"))
    assert earlier.table[1][:2] == ["Germany", "$97.00"]

    card = await bot.ask(bot.ann, answer, "what was profit in 2024?")
    assert "547" in (await bot.click(bot.ann, card, choice(card, "net"))).text
    assert not card.buttons
    assert len(chat.posts) == 4


@all_transports
async def test_a_redelivered_event_gives_one_answer(bot, chat):
    said = await chat.mention(bot.ann, bot.sales, "revenue in 2024")
    await chat.redeliver(said)
    assert "733" in (await bot.answer_to(said)).text
    await bot.restart()
    await chat.redeliver(said)
    assert "186" in (await bot.ask(bot.ann, said, "and in 2023?")).text
    assert len(chat.posts) == 2


@all_transports
async def test_follow_ups_work_in_unthreaded_direct_messages(bot, chat):
    assert "412" in (await bot.answer_to(await chat.direct(bot.ann, "2024年德国销售额"))).text
    follow_up = await bot.answer_to(await chat.direct(bot.ann, "那法国呢"))
    assert "321" in follow_up.text
    assert "销售额" in follow_up.text
    assert follow_up.thread is None


@both_platforms
async def test_a_typed_reply_answers_a_card(bot, chat):
    card = await bot.ask(bot.ann, bot.sales, "profit in 2024")
    assert "583" in (await bot.answer_to(await chat.say(bot.ann, card, "gross profit"))).text


@both_platforms
async def test_it_stays_quiet_while_people_talk(bot, chat):
    answer = await bot.ask(bot.ann, bot.sales, "revenue in 2024")
    await chat.say(bot.ann, answer, "revenue in Germany?", to=bot.bob)
    await chat.say(bot.bob, answer, "nice, let us discuss it over lunch")
    elsewhere = await chat.say(bot.bob, bot.sales, "revenue in 2023")
    await chat.say(bot.ann, elsewhere, "revenue in 2023")

    # Turns in a thread run in order, so an answer to any remark would come before these.
    assert "321" in (await bot.ask(bot.ann, answer, "revenue in France in 2024")).text
    assert "321" in (await bot.ask(bot.ann, elsewhere, "revenue in France in 2024")).text
    assert len(chat.posts) == 3


@both_platforms
async def test_a_click_works_after_a_restart(bot):
    card = await bot.ask(bot.ann, bot.sales, "profit in 2024")
    await bot.restart()
    assert "547" in (await bot.click(bot.ann, card, choice(card, "net"))).text


@both_platforms
async def test_a_click_works_after_someone_else_has_asked(bot):
    card = await bot.ask(bot.ann, bot.sales, "profit in 2024")
    assert "186" in (await bot.ask(bot.bob, card, "revenue in 2023")).text
    assert "583" in (await bot.click(bot.ann, card, choice(card, "gross"))).text


@both_platforms
async def test_an_answer_survives_faults_and_is_posted_once(bot, chat):
    chat.faults.retry_after = 0.01
    chat.faults.fail("post", "drop")
    chat.faults.fail("post", "429")
    answer = await bot.ask(bot.ann, bot.sales, "revenue in 2024")
    assert "186" in (await bot.ask(bot.ann, answer, "and in 2023?")).text
    assert "733" in answer.text
    assert len(chat.posts) == 2


@both_platforms
async def test_an_export_arrives_as_a_file(bot, chat):
    answer = await bot.ask(bot.ann, bot.sales, "revenue by country in 2024")
    await bot.ask(bot.ann, answer, "export as csv")
    name, content = (await chat.next_post(answer)).file
    assert name.endswith(".csv")
    assert b"Germany,412" in content


@both_platforms
async def test_the_first_greeting_has_examples_that_work(bot, chat):
    greeting = await bot.answer_to(await chat.invite_bot(bot.ann, bot.sales))
    assert "$" in (await bot.click(bot.bob, greeting, 0)).text

    await chat.open_direct(bot.bob)
    greeting = await bot.answer_to(bot.bob)
    await chat.open_direct(bot.bob)
    assert "$" in (await bot.click(bot.bob, greeting, 0)).text
    assert len(chat.posts) == 4


@both_platforms
async def test_a_vote_lands_on_the_turns_record(bot):
    answer = await bot.ask(bot.ann, bot.sales, "revenue in 2024")
    assert "noted" in (await bot.click(bot.bob, answer, "Helpful")).text
    _, record = await read_records(bot.server.app.database)
    assert (record.question, record.channel, record.votes) == ("revenue in 2024", bot.sales.id, {bot.bob.id: True})
