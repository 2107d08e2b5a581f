"""A table as a queue: in each chat only the oldest pending row can be claimed, by one attempt at a time.

A claim gives the row a new lease token, and every later write names that token. So a worker that has lost
its lease can change nothing, however late it wakes up.
"""

from collections.abc import Collection, Sequence
from typing import Any
from uuid import uuid4

from sqlalchemy import ColumnElement, Double, Row, Table, Update, bindparam, func, select, true
from sqlalchemy.ext.asyncio import AsyncConnection

from agent.store.clock import NOW
from agent.store.database import Database

LEASE_SECONDS = 6.0


class LeaseLost(Exception):
    """The row was cancelled, or another attempt has it now."""


def close_rows(table: Table) -> Update:
    """Marks pending rows as done. Their keys stay, to catch repeats; their text does not."""
    return table.update().where(table.c.done_at.is_(None)).values(done_at=NOW, body=None, lease=None)


class Queue:
    def __init__(
        self,
        database: Database,
        table: Table,
        name: str,
        *,
        only: ColumnElement[bool] = true(),  # noqa: B008
        also_read: Sequence[ColumnElement[Any]] = (),
    ) -> None:
        """`also_read` is returned with each claimed row, and may use the bound parameter `lane`, the chat's id."""
        self.name = name
        self._database = database
        row, other = table.c, table.alias()
        pending, held = row.done_at.is_(None), (row.id == bindparam("row")) & (row.lease == bindparam("token"))
        due = pending & (row.due_at <= NOW) & only
        first = select(func.min(other.c.id)).where(other.c.done_at.is_(None))
        due_in = NOW + bindparam("seconds", type_=Double)

        self._claim = (
            table.update()
            .where(due, row.id == first.where(other.c.chat_id == bindparam("lane")).scalar_subquery())
            .values(lease=bindparam("token"), attempts=row.attempts + 1, due_at=due_in)
            .returning(table, *also_read)
        )
        self._renew = (
            table.update()
            .where(pending, row.lease.in_(bindparam("tokens", expanding=True)))
            .values(due_at=due_in)
            .returning(row.lease)
        )
        self._release = table.update().where(held).values(lease=None, due_at=due_in)
        self._finish = close_rows(table).where(held)
        self._check = table.update().where(held).values(lease=row.lease)
        self._due = (
            select(row.chat_id, (NOW - row.due_at).label("overdue"))
            .where(due, row.id.in_(first.group_by(other.c.chat_id)))
            .order_by(row.id)
            .limit(1000)
        )
        self._count = select(func.count()).where(pending, only)

    async def claim(self, chat_id: str) -> Row[Any] | None:
        parameters = {"lane": chat_id, "token": uuid4().hex, "seconds": LEASE_SECONDS}
        return (await self._database.execute(self._claim, parameters)).first()

    async def renew(self, tokens: Collection[str]) -> set[str]:
        """Returns the tokens that are still good."""
        renewed = await self._database.execute(self._renew, {"tokens": list(tokens), "seconds": LEASE_SECONDS})
        return set(renewed.scalars())

    async def release(self, row: Row[Any], seconds: float, **columns: Any) -> None:
        await self._database.execute(self._release, _held(row) | {"seconds": seconds} | columns)

    async def check(self, transaction: AsyncConnection, row: Row[Any]) -> None:
        """Make the transaction depend on the lease."""
        if not (await transaction.execute(self._check, _held(row))).rowcount:
            raise LeaseLost

    async def finish(self, through: AsyncConnection | Database, row: Row[Any], **columns: Any) -> None:
        if not (await through.execute(self._finish, _held(row) | columns)).rowcount:
            raise LeaseLost

    async def due(self) -> Sequence[Row[Any]]:
        """The chats whose first row can be claimed, and for how long that has been so."""
        return await self._database.fetch(self._due)

    async def count(self) -> int:
        [(count,)] = await self._database.fetch(self._count)
        return count


def _held(row: Row[Any]) -> dict[str, Any]:
    return {"row": row.id, "token": row.lease}
