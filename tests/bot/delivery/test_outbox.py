import pytest

from agent.plan import Plan
from bot.adapters.platform import PlatformError, TryAgain
from bot.delivery import courier
from bot.delivery.job import Outcome, Send
from bot.delivery.pace import CHANNEL_BURST, Pace
from tests.bot.delivery.conftest import message, place, reply, until

PLAN = Plan()


async def enqueue(worker, database, key, where, **details):
    async with database.begin() as transaction:
        await worker.outbox.enqueue(transaction, key, Send(place=where, reply=reply(key), **details))


async def test_a_key_is_posted_once_and_only_if_its_transaction_commits(worker, database, chat):
    with pytest.raises(ZeroDivisionError):
        async with database.begin() as transaction:
            await worker.outbox.enqueue(transaction, "undone", Send(place=place(), reply=reply("undone")))
            raise ZeroDivisionError
    for key in ("a", "a", "b"):
        await enqueue(worker, database, key, place())
    await chat.shows("a", "b")


@pytest.mark.parametrize(("error", "resend"), [(TryAgain("dropped"), True), (TryAgain("429", after=0.05), False)])
async def test_a_retry_keeps_its_key_and_its_place_in_line(worker, chat, error, resend):
    chat.errors.append(error)
    first = message("a")
    await worker.accept(first)
    await worker.accept(message("b"))
    await chat.shows("a", "b")
    assert chat.calls[:2] == [(f"{first.key}:0", False), (f"{first.key}:0", resend)]


async def test_a_refused_post_is_reported_and_does_not_block_its_place(worker, database, chat):
    failures = []

    async def listen(transaction, key, send, cause):
        failures.append((key, cause))

    worker.outbox.on_failure.append(listen)
    chat.errors.append(PlatformError("is_archived"))
    for key in "ab":
        await enqueue(worker, database, key, place())
    await chat.shows("b")
    assert failures == [("a", "is_archived")]


async def test_the_asker_is_told_when_an_answer_cannot_be_posted(worker, chat, monkeypatch):
    monkeypatch.setattr(courier, "MAX_TRIES_AFTER_A_BUG", 1)
    chat.errors.append(KeyError("bug"))
    await worker.accept(message("a"))
    await chat.shows("[failed]")


async def test_an_update_of_a_deleted_message_becomes_a_post(worker, database, chat):
    chat.errors.append(PlatformError("message_not_found"))
    await enqueue(worker, database, "a", place(), replaces="p9")
    await chat.shows("a")


async def test_workers_share_a_channel_limit_and_only_answers_may_burst(database, chat):
    chat.channel_interval = 100
    workers = [Pace(database), Pace(database)]
    waits = [await workers[n % 2].book(chat, "a", bulk=False) for n in range(CHANNEL_BURST + 2)]
    assert [round(max(wait, 0) / 100) for wait in waits] == [0] * CHANNEL_BURST + [1, 2]
    waits = [await workers[n].book(chat, "b", bulk=True) for n in range(2)]
    assert [round(wait / 100) for wait in waits] == [0, 1]


async def test_retry_after_holds_its_channel_and_all_bulk_posts(database, chat):
    await Pace(database).hold(chat, "a", 100)
    cases = [("a", False), ("b", False), ("c", True)]
    assert [round(await Pace(database).book(chat, channel, bulk=bulk) / 100) for channel, bulk in cases] == [1, 0, 1]


async def test_an_answer_overtakes_waiting_digests(worker, database, chat):
    chat.posts_per_second = 10
    for number in range(30):
        await enqueue(worker, database, f"digest {number}", place(None, f"c{number}"))
    await until(lambda: chat.posts)
    await worker.accept(message("answer"))
    await until(lambda: "answer" in chat.texts)
    assert len(chat.posts) < 30


async def test_a_remark_is_kept_only_in_one_of_the_bots_threads(worker, chat):
    await worker.accept(message("gossip", place("t2"), addressed=False))
    await worker.accept(message("chatter", place(None), addressed=False))
    await worker.accept(message("question"))
    await worker.accept(message("follow-up", addressed=False))
    await chat.shows("question", "follow-up")


async def test_a_click_that_names_no_thread_goes_to_the_chat_of_its_card(worker, chat, echo):
    await worker.accept(message("question"))
    await chat.shows("question")
    await worker.accept(message("click", place(None), button="b", card="p0"))
    await chat.shows("question", "click")
    assert (echo.jobs[-1].message.place, echo.jobs[-1].checkpoint) == (place(), "question")


async def test_a_reply_under_a_digest_starts_from_its_plan_once(worker, database, chat, echo):
    await enqueue(worker, database, "digest", place(None), seed=PLAN)
    await chat.shows("digest")
    for text in ("why", "more"):
        await worker.accept(message(text, place("p0"), addressed=False))
    await chat.shows("digest", "why", "more")
    assert [job.seed for job in echo.jobs] == [PLAN, None]


async def test_a_thread_under_a_direct_answer_continues_that_chat_in_the_thread(worker, chat, echo):
    direct, thread = place(None, "ann", direct=True), place("p0", "ann", direct=True)
    await worker.accept(message("question", direct))
    await chat.shows("question")
    await worker._courier.live.wait_until_idle()  # a post is recorded just after it shows
    await worker.accept(message("follow-up", thread))
    await chat.shows("question", "follow-up")
    await worker._courier.live.wait_until_idle()
    await worker.accept(message("click", place(None, "another name"), button="b", card="p1"))
    await chat.shows("question", "follow-up", "click")
    assert [job.checkpoint for job in echo.jobs] == [None, "question", "follow-up"]
    assert [post.place for post in chat.posts] == [direct, thread, thread]


async def test_a_card_is_updated_in_place(worker, chat, echo):
    async def settle(job):
        return Outcome((Send(place=job.message.place, reply=reply("settled"), replaces=job.message.card),))

    echo.script["click"] = settle
    await worker.accept(message("which?"))
    await chat.shows("which?")
    await worker.accept(message("click", button="b", card="p0"))
    await chat.shows("settled")
