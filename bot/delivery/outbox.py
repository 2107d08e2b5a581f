"""Putting posts in the outbox. Each is delivered once per key, in order within its place."""

from collections.abc import Awaitable, Callable

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from agent.frozen import Frozen
from agent.store.clock import NOW
from agent.store.database import Database
from agent.store.tables.delivery import outbox
from bot.delivery.job import Send
from bot.delivery.queue import close_rows
from bot.message import Place

# Called with the key, the post and the cause, inside the transaction that gives the post up.
FailureListener = Callable[[AsyncConnection, str, Send, str], Awaitable[None]]


class Letter(Frozen):
    """The body of an outbox row."""

    send: Send
    chat: Place | None = None  # the chat it speaks for, if it is shown in a side thread of that chat
    over: str | None = None  # the key of an earlier letter, whose message this one replaces if it was posted
    apology: Send | None = None  # goes out if this one cannot


def channel_of(place: Place) -> str:
    return f"{place.platform}:{place.channel}"


class Outbox:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.on_failure: list[FailureListener] = []
        self._insert = database.insert(outbox).values(due_at=NOW).on_conflict_do_nothing()

    async def enqueue(self, transaction: AsyncConnection, key: str, send: Send, *, bulk: bool = True) -> None:
        """A worker picks it up within a second of the commit. Bulk posts give way to answers."""
        await self.add(transaction, key, Letter(send=send), bulk=bulk)

    async def add(self, transaction: AsyncConnection, key: str, letter: Letter, *, bulk: bool = False) -> None:
        place = letter.send.place
        row = {"key": key, "chat_id": place.chat_id, "channel": channel_of(place), "bulk": bulk}
        await transaction.execute(self._insert, row | {"body": letter.model_dump_json()})

    async def has(self, key: str) -> bool:
        return bool(await self._database.fetch(select(outbox.c.id).where(outbox.c.key == key)))

    async def withdraw(self, transaction: AsyncConnection, key: str) -> None:
        """Drop a letter, unless an attempt to post it has begun."""
        await transaction.execute(close_rows(outbox).where(outbox.c.key == key, outbox.c.attempts == 0))
