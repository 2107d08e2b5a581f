import asyncio
from collections import Counter
from datetime import timedelta

import pytest
from sqlalchemy import select

from agent.store.database import StoreError, open_database
from agent.store.schema import utc_now
from agent.store.tables.checkpoints import checkpoints
from agent.store.tables.delivery import chats, inbox
from bot.delivery import prune, routing, runner
from bot.delivery import worker as worker_module
from bot.delivery.routing import choose_owner
from bot.delivery.worker import Worker
from bot.settings import Settings
from tests.bot.delivery.conftest import Echo, message, place, until
from tests.servers import Postgres, Redis

on_sqlite = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
on_postgres = pytest.mark.parametrize("database_url", ["postgres"], indirect=True)


def test_a_join_moves_a_fair_share_of_chats_and_only_to_the_newcomer():
    owners = [(choose_owner(f"chat{n}", "abc"), choose_owner(f"chat{n}", "abcd")) for n in range(4000)]
    assert {after for before, after in owners if before != after} == {"d"}
    assert all(900 < share < 1100 for share in Counter(after for _, after in owners).values())


@on_postgres
async def test_chats_go_to_their_owners_and_carry_on_without_redis(database, chat, monkeypatch):
    monkeypatch.setattr(routing, "HEARTBEAT_SECONDS", 0.05)
    with Redis() as redis:
        handlers = Echo(), Echo()
        first, second = (Worker(database, echo, {"chat": chat}, Settings(redis_url=redis.url)) for echo in handlers)

        async def ask_everywhere(text):
            expected = len(chat.posts) + 16
            for number in range(16):
                await first.accept(message(text, place(f"t{number}")))
            await until(lambda: len(chat.posts) == expected)

        async with first.running(), second.running():
            await until(lambda: len(first.routing.workers) == len(second.routing.workers) == 2)
            await ask_everywhere("one")
            for worker, echo in zip((first, second), handlers, strict=True):
                assert all(worker.routing.is_mine(job.message.place.chat_id) for job in echo.jobs)
            redis.stop()
            await ask_everywhere("two")
            await asyncio.to_thread(redis.start)
            await until(lambda: len(first.routing.workers) == 2)
    assert Counter(job.checkpoint for echo in handlers for job in echo.jobs) == {None: 16, "one": 16}


async def test_nothing_is_acknowledged_while_postgres_is_down(home, chat, echo):
    with Postgres() as postgres:
        async with (
            open_database(postgres.url, home) as database,
            Worker(database, echo, {"chat": chat}, Settings()).running() as worker,
        ):
            question = message("a")
            await asyncio.to_thread(postgres.stop)
            with pytest.raises(OSError):
                await worker.accept(question)
            await asyncio.to_thread(postgres.start)
            await worker.accept(question)
            await chat.shows("a")


@on_sqlite
async def test_sqlite_refuses_a_second_worker_and_redis(worker, start_worker):
    with pytest.raises(StoreError, match=r"Another worker.*THREADCOUNT_DATABASE_URL"):
        await start_worker()
    with pytest.raises(StoreError, match="THREADCOUNT_REDIS_URL"):
        await start_worker(redis_url="redis://never.invalid")


async def test_stopping_finishes_what_it_can_and_leaves_the_rest_for_the_next_worker(database, chat, echo, monkeypatch):
    monkeypatch.setattr(worker_module, "DRAIN_TURNS_SECONDS", 0.5)
    nearly_done, endless = echo.hold("nearly done"), echo.hold("endless")
    async with Worker(database, echo, {"chat": chat}, Settings()).running() as worker:
        await worker.accept(message("nearly done"))
        await worker.accept(message("endless", place("t2")))
        await until(lambda: len(echo.jobs) == 2)
        asyncio.get_running_loop().call_soon(nearly_done.set)
    assert chat.texts == ["nearly done"]
    assert await database.fetch(select(inbox.c.lease).where(inbox.c.done_at.is_(None))) == [(None,)]
    endless.set()
    async with Worker(database, echo, {"chat": chat}, Settings()).running():
        await chat.shows("nearly done", "endless")


async def test_pruning_keeps_only_what_is_recent_or_in_use(database, chat, echo, monkeypatch):
    monkeypatch.setattr(prune, "BATCH", 1)

    def ago(days):
        return utc_now() - timedelta(days=days)

    for name, days in [("live", 1), ("idle", 100)]:
        await database.execute(chats.insert().values(id=name, checkpoint="2", active_at=ago(days).timestamp()))
    for chat_id, number, days in [
        *[("live", "1", 101), ("live", "2", 100), ("idle", "2", 100)],
        *[("terminal", "1", 3), ("terminal", "2", 2)],
    ]:
        row = {"chat_id": chat_id, "namespace": "", "id": number, "encoding": "", "state": b""}
        await database.execute(checkpoints.insert().values(created_at=ago(days), **row))
    for key, done_at in [("old", ago(8).timestamp()), ("recent", ago(2).timestamp()), ("pending", None)]:
        await database.execute(inbox.insert().values(key=key, chat_id="live", due_at=0, done_at=done_at))

    await Worker(database, echo, {"chat": chat}, Settings()).prune()

    assert await database.fetch(select(chats.c.id)) == [("live",)]
    assert set(await database.fetch(select(checkpoints.c.chat_id, checkpoints.c.id))) == {
        ("live", "2"),
        ("terminal", "2"),
    }
    assert set(await database.fetch(select(inbox.c.key))) == {("recent",), ("pending",)}


async def test_a_resend_many_hours_later_is_still_a_repeat(worker, database, chat):
    """octos-org/octos#762"""
    await worker.accept(first := message("first"))
    await chat.shows("first")
    await database.execute(inbox.update().values(done_at=inbox.c.done_at - 25 * 3600))
    await worker.prune()
    await worker.accept(first)
    await worker.accept(message("second"))
    await chat.shows("first", "second")


@on_sqlite
async def test_stopping_is_not_held_up_by_a_chore_whose_clean_up_fails(database, chat, echo):
    begun = asyncio.Event()

    async def chore():
        try:
            begun.set()
            await asyncio.sleep(60)
        finally:
            raise OSError("the store is away")

    async with asyncio.timeout(20), Worker(database, echo, {"chat": chat}, Settings()).running() as worker:
        worker.every(5, chore)
        await begun.wait()


@on_sqlite
async def test_a_strained_worker_takes_on_less_until_it_recovers(worker, chat, echo, monkeypatch):
    monkeypatch.setattr(runner, "STRAINED_SECONDS", -1)
    await worker._turns.renew()
    gate = echo.hold("slow")
    for number in range(6):
        await worker.accept(message("slow", place(f"t{number}")))
    await until(lambda: len(echo.jobs) >= runner.FEWEST_SLOTS)
    await asyncio.sleep(0.2)
    assert len(echo.jobs) == runner.FEWEST_SLOTS

    monkeypatch.setattr(runner, "STRAINED_SECONDS", 60)
    await until(lambda: len(echo.jobs) == 6)
    gate.set()
