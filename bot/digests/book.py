"""The stored subscriptions: listing them, and the statements that change them."""

from datetime import datetime
from typing import Any

from sqlalchemy import Executable, select

from agent.person import Person
from agent.store.database import Database
from agent.store.tables.subscriptions import proposals, subscriptions
from bot.digests.subscription import Entry, State


async def list_subscriptions(
    database: Database, owner: Person | None = None, *, cancelled: bool = False
) -> list[Entry]:
    """One person's or everyone's, by owner and number. The caller decides who may see them."""
    query = select(subscriptions)
    if owner:
        query = query.where(subscriptions.c.owner.in_([owner.id, (owner.email or owner.id).lower()]))
    if not cancelled:
        query = query.where(subscriptions.c.state != "cancelled")
    entries = map(Entry.of, await database.fetch(query))
    return sorted(entries, key=lambda entry: (entry.subscription.owner, entry.subscription.number, entry.id))


async def find_subscription(database: Database, id: str) -> Entry | None:
    rows = await database.fetch(select(subscriptions).where(subscriptions.c.id == id))
    return Entry.of(rows[0]) if rows else None


def add(database: Database, entry: Entry, now: datetime) -> Executable:
    it = entry.subscription
    return database.insert_new(
        subscriptions,
        id=entry.id,
        platform=it.place.platform,
        owner=it.owner,
        body=it.model_dump_json(),
        state=entry.state,
        changed_at=now,
        next_run=entry.next_run,
        due_at=entry.next_run,
    )


def change(id: str, now: datetime, **columns: Any) -> Executable:
    """Takes the row from any run under way, which then posts nothing, and has the scheduler look at it afresh."""
    return (
        subscriptions.update()
        .where(subscriptions.c.id == id)
        .values(lease=None, leased_until=0, due_at=now, changed_at=now, **columns)
    )


def set_state(entry: Entry, state: State, now: datetime) -> Executable:
    """What a paused subscription missed is not made up for."""
    next_run = entry.subscription.schedule.next_after(now) if state == "active" else None
    return change(entry.id, now, state=state, next_run=next_run, requested=False)


async def prune(database: Database, cutoff: datetime) -> None:
    row = subscriptions.c
    await database.execute(subscriptions.delete().where(row.state == "cancelled", row.changed_at < cutoff))
    await database.execute(proposals.delete().where(proposals.c.due_at.is_(None), proposals.c.proposed_at < cutoff))
