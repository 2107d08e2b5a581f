"""Runs one turn for each message in the inbox, and commits all that came of it together."""

import asyncio
import time
from typing import Any

import structlog
from sqlalchemy import Row, bindparam, func, select

from agent.plan import Plan
from agent.store.database import Database
from agent.store.tables.delivery import chats, inbox
from bot.adapters.platform import TryAgain
from bot.delivery.courier import Courier
from bot.delivery.job import Handler, Job, Outcome
from bot.delivery.outbox import Letter, Outbox
from bot.delivery.queue import LeaseLost, Queue
from bot.delivery.received import Received
from bot.delivery.runner import Later, Runner
from bot.telemetry import metrics
from bot.telemetry.traces import trace_turn

log = structlog.get_logger()

SLOTS = 32
MAX_TRIES = 5
SLOW_SECONDS = 2.0
TURN_SECONDS = 600

_CHAT = chats.c.id == bindparam("lane")
_ADVANCE_CHAT = (
    chats.update()
    .where(_CHAT)
    # A seed that was posted while the turn ran is kept for the next one.
    .values(checkpoint=bindparam("reached"), seed=func.nullif(chats.c.seed, bindparam("used", type_=chats.c.seed.type)))
)


class Turns:
    def __init__(self, database: Database, handler: Handler, outbox: Outbox, courier: Courier) -> None:
        self._database = database
        self._handler = handler
        self._outbox = outbox
        self._answers = courier.live
        state = [select(column).where(_CHAT).label(column.name) for column in (chats.c.checkpoint, chats.c.seed)]
        self._queue = Queue(database, inbox, "questions", also_read=state)
        self.runner = Runner(self._queue, self._attempt, SLOTS)

    async def _attempt(self, row: Row[Any]) -> Later | None:
        received = Received.read(row)
        if row.attempts > MAX_TRIES:  # no error was caught, so it may be what brings workers down
            return await self._set_aside(row, received, "never finished")
        try:
            await self._run(row, received)
        except LeaseLost:
            raise
        except Exception as error:
            if isinstance(error, TryAgain) and error.after is not None:  # a look-up was throttled
                return Later(error.after, {"attempts": row.attempts - 1})
            log.exception("turn failed", attempt=row.attempts)
            if row.attempts == MAX_TRIES:
                return await self._set_aside(row, received, type(error).__name__)
            metrics.TURNS.labels("retried").inc()
            return Later(0.125 * 2**row.attempts)
        metrics.TURNS.labels("done").inc()
        return None

    async def _run(self, row: Row[Any], received: Received) -> None:
        started = time.perf_counter()
        job = Job(received.message, row.checkpoint, Plan.model_validate_json(row.seed) if row.seed else None)
        turn = asyncio.create_task(self._handler.handle(job))
        try:
            # A remark may turn out not to be for the bot, so it waits longer before the bot shows itself.
            await asyncio.wait([turn], timeout=SLOW_SECONDS * (1 if received.message.addressed else 3))
            if slow := not turn.done() and received.expects_reply:
                await self._show_progress(row, received)
            outcome = await asyncio.wait_for(turn, TURN_SECONDS)
        finally:
            turn.cancel()
        seconds = time.perf_counter() - started
        await self._commit(row, received, outcome, showed_progress=slow or await self._showed_progress(row, received))
        _report(row.chat_id, outcome, seconds)

    async def _show_progress(self, row: Row[Any], received: Received) -> None:
        async with self._database.begin() as transaction:
            await self._queue.check(transaction, row)
            await self._outbox.add(transaction, received.progress_key, received.notice(self._handler, "working"))
        self._answers.wake(received.shown_at.chat_id)

    async def _showed_progress(self, row: Row[Any], received: Received) -> bool:
        """Whether an earlier attempt did."""
        return row.attempts > 1 and await self._outbox.has(received.progress_key)

    async def _commit(self, row: Row[Any], received: Received, outcome: Outcome, *, showed_progress: bool) -> None:
        letters = [received.address(send) for send in outcome.sends]
        if letters:
            apology = received.notice(self._handler, "failed").send
            letters = [letter.model_copy(update={"apology": apology}) for letter in letters]
        if showed_progress:
            letters = self._cover_progress(received, letters)
        async with self._database.begin() as transaction:
            if outcome.checkpoint:  # the chat's lock before the row's, as in `Inbox`
                chat = {"lane": row.chat_id, "reached": outcome.checkpoint, "used": row.seed}
                await transaction.execute(_ADVANCE_CHAT, chat)
            await self._queue.finish(transaction, row)
            if showed_progress:
                await self._outbox.withdraw(transaction, received.progress_key)
            for number, letter in enumerate(letters):
                await self._outbox.add(transaction, f"{row.key}:{number}", letter)
            for statement in outcome.writes:
                await transaction.execute(statement)
        self.runner.backlog -= 1
        for letter in letters:
            self._answers.wake(letter.send.place.chat_id)

    def _cover_progress(self, received: Received, letters: list[Letter]) -> list[Letter]:
        for number, letter in enumerate(letters):
            if letter.send.place.chat_id == received.shown_at.chat_id and not letter.send.replaces:
                cover = letter.model_copy(update={"over": received.progress_key})
                return [*letters[:number], cover, *letters[number + 1 :]]
        return [*letters, received.notice(self._handler, "done")]

    async def _set_aside(self, row: Row[Any], received: Received, cause: str) -> Later | None:
        async with self._database.begin() as transaction:
            await self._queue.finish(transaction, row, error=cause)
            if received.expects_reply:
                await self._outbox.add(transaction, f"{row.key}:failed", received.notice(self._handler, "failed"))
        self._answers.wake(received.shown_at.chat_id)
        metrics.TURNS.labels("set_aside").inc()
        log.error("message set aside", cause=cause)
        return None


def _report(chat_id: str, outcome: Outcome, seconds: float) -> None:
    route = outcome.route or "none"
    metrics.TURN_SECONDS.labels(route).observe(seconds)
    for node, spent in outcome.timings:
        metrics.NODE_SECONDS.labels(node, route).observe(spent)
    trace_turn(chat_id, route, seconds, outcome.timings)
    log.info("turn", route=route, ms=round(seconds * 1000), posts=len(outcome.sends))
