"""Deletes what is no longer needed."""

import asyncio
from collections.abc import Awaitable, Callable
from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, Table, exists, select, tuple_

from agent.store.database import Database
from agent.store.schema import utc_now
from agent.store.tables.audit import audit, votes
from agent.store.tables.checkpoints import checkpoint_writes, checkpoints
from agent.store.tables.delivery import chats, inbox, outbox, rate_limits

Pruner = Callable[[Database, datetime], Awaitable[None]]  # deletes what is older than the time it is given

KEYS_KEPT = timedelta(days=7)  # the platforms resend for up to a day
SUPERSEDED_KEPT = timedelta(hours=1)  # longer than a turn, whose checkpoint is saved before it is committed
BATCH = 2000


async def delete_in_batches(database: Database, table: Table, *conditions: ColumnElement[bool]) -> None:
    """Short transactions, so that answers are not kept waiting."""
    key = table.primary_key.columns
    batch = select(*key).where(*conditions).limit(BATCH).correlate(None)
    while (await database.execute(table.delete().where(tuple_(*key).in_(batch)))).rowcount == BATCH:  # noqa: ASYNC110
        await asyncio.sleep(0.01)


async def prune_queues(database: Database, cutoff: datetime) -> None:
    recently = (utc_now() - KEYS_KEPT).timestamp()
    await delete_in_batches(database, inbox, inbox.c.done_at < recently)
    await delete_in_batches(database, outbox, outbox.c.done_at < min(cutoff.timestamp(), recently))
    await delete_in_batches(database, rate_limits, rate_limits.c.booked_until < recently)
    waiting = exists().where(inbox.c.chat_id == chats.c.id, inbox.c.done_at.is_(None))
    await delete_in_batches(database, chats, chats.c.active_at < cutoff.timestamp(), ~waiting)


async def prune_audit(database: Database, cutoff: datetime) -> None:
    await delete_in_batches(database, votes, votes.c.turn.in_(select(audit.c.id).where(audit.c.at < cutoff)))
    await delete_in_batches(database, audit, audit.c.at < cutoff)


async def prune_checkpoints(database: Database, cutoff: datetime) -> None:
    """A chat keeps the checkpoint it stands at and, until the cutoff, its newest."""
    row, other, write = checkpoints.c, checkpoints.alias().c, checkpoint_writes.c
    a_while_ago = utc_now() - SUPERSEDED_KEPT
    in_use = exists().where(chats.c.id == row.chat_id, chats.c.checkpoint == row.id)
    superseded = exists().where(other.chat_id == row.chat_id, other.namespace == row.namespace, other.id > row.id)
    stale = (row.created_at < cutoff) | (superseded & (row.created_at < a_while_ago))
    await delete_in_batches(database, checkpoints, stale, ~in_use)
    owned = exists().where(
        row.chat_id == write.chat_id, row.namespace == write.namespace, row.id == write.checkpoint_id
    )
    await delete_in_batches(database, checkpoint_writes, write.created_at < a_while_ago, ~owned)
