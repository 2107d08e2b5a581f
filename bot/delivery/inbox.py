"""Stores each message once, before the platform is told that it arrived."""

import asyncio
from time import time

from sqlalchemy import bindparam, func, select

from agent.store.clock import NOW
from agent.store.database import Database
from agent.store.tables.delivery import chats, inbox
from bot.delivery.courier import Courier
from bot.delivery.job import Handler
from bot.delivery.locate import locate
from bot.delivery.outbox import Outbox, channel_of
from bot.delivery.queue import close_rows
from bot.delivery.received import Received
from bot.delivery.routing import Routing
from bot.delivery.runner import Runner
from bot.message import Message
from bot.telemetry import metrics

ACCEPT_SECONDS = 2.5  # the platforms wait for three
MAX_WAITING_IN_CHAT = 50
MAX_BACKLOG = 2000  # questions and answers together


class Inbox:
    def __init__(
        self, database: Database, handler: Handler, outbox: Outbox, turns: Runner, courier: Courier, routing: Routing
    ) -> None:
        self._database = database
        self._handler = handler
        self._outbox = outbox
        self._turns = turns
        self._answers = courier.live
        self._routing = routing
        waiting = select(func.count()).where(inbox.c.chat_id == bindparam("lane"), inbox.c.done_at.is_(None))
        self._touch_chat = database.upsert(chats, id=bindparam("lane"), active_at=NOW).returning(
            waiting.scalar_subquery()
        )
        self._insert = database.insert_new(inbox, due_at=NOW)

    async def accept(self, message: Message) -> None:
        """If this raises, the event must not be acknowledged."""
        result = "refused"
        try:
            with metrics.ACCEPT_SECONDS.time():
                async with asyncio.timeout(ACCEPT_SECONDS):
                    result = await self._take(message)
        finally:
            metrics.EVENTS.labels(message.place.platform, result).inc()

    async def _take(self, message: Message) -> str:
        if message.button and (key := self._handler.cancels(message)):
            await self._cancel(key)
            return "cancel"
        if not (location := await locate(self._database, message)):
            return "ignored"
        return await self._store(Received(message.model_copy(update={"place": location.chat}), location.shown_at))

    async def _store(self, received: Received) -> str:
        message, chat_id = received.message, received.message.place.chat_id
        shown_at = None if received.shown_at == message.place else received.shown_at.model_dump_json()
        row = {"key": message.key, "chat_id": chat_id, "body": message.model_dump_json(), "shown_at": shown_at}
        async with self._database.begin() as transaction:
            # This locks the chat, so its rows become visible in the order of their ids.
            waiting = await transaction.scalar(self._touch_chat, {"lane": chat_id})
            if not (await transaction.execute(self._insert, row)).rowcount:
                return "repeat"
            busy = (waiting or 0) >= MAX_WAITING_IN_CHAT or self._turns.backlog + self._answers.backlog >= MAX_BACKLOG
            if busy:
                await transaction.execute(close_rows(inbox).where(inbox.c.key == message.key).values(error="busy"))
            if busy and received.expects_reply:
                # Once a minute at most, or the notices would become the queue.
                key = f"busy:{channel_of(message.place)}:{message.sender}:{time() // 60:.0f}"
                await self._outbox.add(transaction, key, received.notice(self._handler, "busy"))
        if busy:
            self._answers.wake(received.shown_at.chat_id)
            return "busy"
        self._turns.backlog += 1
        self._routing.wake_owner(chat_id)
        return "stored"

    async def _cancel(self, key: str) -> None:
        """Closing the row takes its lease away, so the turn cannot commit, whichever worker has it."""
        async with self._database.begin() as transaction:
            pending = select(inbox).where(inbox.c.key == key, inbox.c.done_at.is_(None)).with_for_update()
            if not (row := (await transaction.execute(pending)).first()):
                return
            received = Received.read(row)
            await transaction.execute(close_rows(inbox).where(inbox.c.key == key))
            await self._outbox.add(transaction, f"{key}:cancelled", received.notice(self._handler, "cancelled"))
        self._answers.wake(received.shown_at.chat_id)
        await self._turns.renew()
