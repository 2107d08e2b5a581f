import asyncio

import pytest
from sqlalchemy import select

from agent.store.tables.delivery import chats, inbox, outbox
from agent.store.tables.secrets import secrets
from bot.delivery import inbox as inbox_module
from bot.delivery import turns
from bot.delivery.job import Outcome, Send
from tests.bot.delivery.conftest import message, place, reply, until


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(turns, "SLOW_SECONDS", 0.02)


async def test_a_message_delivered_many_times_is_answered_once_and_then_erased(worker, chat, database):
    first = message("private words")
    await asyncio.gather(*(worker.accept(first) for _ in range(5)))
    await chat.shows("private words")
    await worker.accept(first)
    await worker.accept(message("next"))
    await chat.shows("private words", "next")
    for table in (inbox, outbox):
        assert "private" not in str(await database.fetch(select(table)))


async def test_a_chat_runs_in_order_from_its_last_checkpoint_while_others_go_ahead(worker, chat, echo):
    gate = echo.hold("a")
    for text in "abc":
        await worker.accept(message(text))
    await worker.accept(message("elsewhere", place("t2")))
    await chat.shows("elsewhere")
    gate.set()
    await chat.shows("elsewhere", "a", "b", "c")
    assert [job.checkpoint for job in echo.jobs if job.message.place == place()] == [None, "a", "b"]


async def test_a_long_queue_in_one_chat_does_not_starve_another(start_worker, chat, echo, monkeypatch):
    monkeypatch.setattr(turns, "SLOTS", 1)
    worker, gate = await start_worker(), echo.hold("a")
    for text in "abcd":
        await worker.accept(message(text))
    await worker.accept(message("other", place("t2")))
    gate.set()
    await until(lambda: len(chat.posts) == 5)
    assert [job.message.text for job in echo.jobs].index("other") <= 2


async def test_a_turn_that_cannot_commit_leaves_nothing_and_its_asker_is_told(
    worker, chat, echo, database, monkeypatch
):
    monkeypatch.setattr(turns, "MAX_TRIES", 2)

    async def write_twice(job):
        write = secrets.insert().values(name="a", value="1")
        return Outcome((Send(place=place(), reply=reply("unseen")),), "unreached", (write, write))

    echo.script["poison"] = write_twice
    await worker.accept(message("poison"))
    await worker.accept(message("next"))
    await chat.shows("[failed]", "next")
    assert [job.checkpoint for job in echo.jobs] == [None, None, None]
    assert await database.fetch(select(secrets)) == []


async def test_a_message_whose_workers_keep_dying_is_set_aside(worker, chat, echo, database):
    body = message("fatal").model_dump_json()
    row = {"key": "k", "chat_id": place().chat_id, "body": body, "due_at": 0, "attempts": turns.MAX_TRIES}
    await database.execute(inbox.insert(), row)
    await chat.shows("[failed]")
    assert echo.jobs == []


async def test_a_turn_whose_lease_was_taken_over_cannot_commit(worker, chat, echo, database):
    async def lose_lease(job):
        del echo.script["slow"]
        await database.execute(inbox.update().values(lease="another worker's", due_at=0))
        return Outcome((Send(place=place(), reply=reply("late")),), "late")

    echo.script["slow"] = lose_lease
    await worker.accept(message("slow"))
    await chat.shows("slow")
    assert await database.fetch(select(chats.c.checkpoint)) == [("slow",)]


async def test_progress_is_replaced_by_the_answer(impatient, worker, chat, echo):
    gate = echo.hold("slow")
    await worker.accept(message("slow"))
    await chat.shows("[working]")
    gate.set()
    await chat.shows("slow")
    assert chat.posts[0].versions == ["[working]", "slow"]


async def test_progress_does_not_linger_when_the_answer_goes_elsewhere(impatient, worker, chat, echo):
    async def whisper(job):
        await chat.shows("[working]")
        return Outcome((Send(place=place(None, "ann", direct=True), reply=reply("psst")),))

    echo.script["slow"] = whisper
    await worker.accept(message("slow"))
    await chat.shows("[done]", "psst")


async def test_cancel_overtakes_the_queue_and_stops_the_turn(impatient, worker, chat, echo):
    echo.hold("endless")
    endless = message("endless")
    await worker.accept(endless)
    await worker.accept(message("next"))
    await chat.shows("[working]")
    await worker.accept(message("", button=f"cancel {endless.key}", card="p0"))
    await chat.shows("[cancelled]", "next")
    assert echo.jobs[-1].checkpoint is None


@pytest.mark.parametrize("limit", ["MAX_WAITING_IN_CHAT", "MAX_BACKLOG"])
async def test_overload_gets_one_busy_notice(limit, worker, chat, echo, monkeypatch):
    monkeypatch.setattr(inbox_module, limit, 2)
    monkeypatch.setattr(inbox_module, "time", lambda: 0)
    gate = echo.hold("a")
    for text in "ab":
        await worker.accept(message(text))
    await asyncio.sleep(0.2)  # the backlog is counted by a sweep
    for text in "cde":
        await worker.accept(message(text))
    await chat.shows("[busy]")
    gate.set()
    await chat.shows("[busy]", "a", "b")
