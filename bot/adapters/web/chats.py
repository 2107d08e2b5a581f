"""Each caller's chats and attachments. They are in the store, so any worker can take any call."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any
from uuid import uuid4

from fastapi import HTTPException
from sqlalchemy import ColumnElement, Row, select

from agent.frozen import Frozen
from agent.person import Person
from agent.store.clock import NOW
from agent.store.database import Database
from agent.store.schema import utc_now
from agent.store.tables.web import attachments, web_chats
from bot.delivery.prune import delete_in_batches
from bot.message import Place

TURN_LIMIT = 120  # seconds; also how long a chat stays busy if its worker dies
CHART_LIFE, FILE_LIFE = timedelta(days=1), timedelta(hours=1)
LISTED = 100


class Chat(Frozen):
    id: str
    created_at: datetime
    active_at: datetime


@dataclass(frozen=True)
class Attachment:
    content: bytes
    name: str | None = None  # None: the content is a chart's spec
    id: str = field(default_factory=lambda: uuid4().hex)


def place_of(chat: str) -> Place:
    return Place(platform="web", channel=chat, thread="main", direct=True, reachable=False)


class Chats:
    """Someone else's chat or attachment is reported as missing, like one that never was."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def open(self, owner: Person) -> Chat:
        now = utc_now()
        chat = Chat(id=uuid4().hex, created_at=now, active_at=now)
        await self._database.execute(web_chats.insert(), {"owner": owner.id, **dict(chat)})
        return chat

    async def recent(self, owner: Person, *conditions: ColumnElement[bool]) -> list[Chat]:
        row = web_chats.c
        own = select(row.id, row.created_at, row.active_at).where(row.owner == owner.id, *conditions)
        return [
            Chat(**found._mapping)
            for found in await self._database.fetch(own.order_by(row.active_at.desc()).limit(LISTED))
        ]

    async def find(self, chat: str, owner: Person) -> Chat:
        if found := await self.recent(owner, web_chats.c.id == chat):
            return found[0]
        raise HTTPException(404, "There is no such chat.")

    async def delete(self, chat: str, owner: Person) -> None:
        await self.find(chat, owner)
        async with self._database.begin() as connection:
            await connection.execute(attachments.delete().where(attachments.c.chat == chat))
            await connection.execute(web_chats.delete().where(web_chats.c.id == chat))

    async def claim(self, chat: str, owner: Person) -> None:
        """One turn at a time, since each starts from where the last one ended."""
        row = web_chats.c
        free = web_chats.update().where(row.id == chat, row.owner == owner.id, row.busy_until < NOW)
        if not (
            await self._database.execute(free.values(busy_until=NOW + TURN_LIMIT + 5, active_at=utc_now()))
        ).rowcount:
            await self.find(chat, owner)
            raise HTTPException(409, "This chat is still answering its last message.", {"Retry-After": "1"})

    async def release(self, chat: str) -> None:
        await self._database.execute(web_chats.update().where(web_chats.c.id == chat).values(busy_until=0))

    async def attach(self, chat: str, parts: Sequence[Attachment]) -> None:
        for part in parts:
            expires_at = utc_now() + (FILE_LIFE if part.name else CHART_LIFE)
            await self._database.execute(attachments.insert(), {**vars(part), "chat": chat, "expires_at": expires_at})

    async def attachment(self, id: str, owner: Person, *, chart: bool) -> Row[Any]:
        row = attachments.c
        own = select(row.name, row.content).join(web_chats, web_chats.c.id == row.chat)
        kind = row.name.is_(None) if chart else row.name.is_not(None)
        if found := await self._database.fetch(
            own.where(row.id == id, web_chats.c.owner == owner.id, kind, row.expires_at > utc_now())
        ):
            return found[0]
        raise HTTPException(404, f"There is no such {'chart' if chart else 'file'}, or it has expired. Ask again.")


async def prune_chats(database: Database, cutoff: datetime) -> None:
    await delete_in_batches(database, attachments, attachments.c.expires_at < utc_now())
    await delete_in_batches(database, web_chats, web_chats.c.active_at < cutoff)
