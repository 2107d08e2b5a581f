"""Keeps the stored subscriptions in step with the digests that the model declares."""

from sqlalchemy import select

from agent.semantic.model import Digest, Model
from agent.store.tables.subscriptions import subscriptions
from bot.conversation.desk import Desk
from bot.digests import book
from bot.digests.subscription import Entry, Subscription
from bot.message import Place

PREFIX = "declared:"


class Declared:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._synced: Model | None = None

    async def sync(self) -> None:
        """A digest that has not changed keeps its next run, so a restart neither repeats nor skips one."""
        model, database, now = self._desk.agent.edition.model, self._desk.database, self._desk.clock()
        if model is self._synced:
            return
        rows = await database.fetch(select(subscriptions).where(subscriptions.c.id.startswith(PREFIX)))
        stored = {row.id: Entry.of(row) for row in rows}
        for digest in model.digests.values():
            it = self._subscription(digest)
            new = Entry(PREFIX + digest.name, it, next_run=it.schedule.next_after(now))
            if (old := stored.pop(new.id, None)) is None:
                await database.execute(book.add(database, new, now))
            elif old.subscription != it or old.state == "cancelled":
                columns = {"body": it.model_dump_json(), "owner": it.owner, "platform": it.place.platform}
                kept = old.subscription.schedule == it.schedule and old.next_run
                await database.execute(
                    book.change(new.id, now, state="active", next_run=kept or new.next_run, **columns)
                )
        for entry in stored.values():
            if entry.state != "cancelled":
                await database.execute(book.set_state(entry, "cancelled", now))
        self._synced = model

    def _subscription(self, digest: Digest) -> Subscription:
        language = digest.language or self._desk.agent.services.language
        return Subscription(
            number=0,
            owner=digest.owner or "",
            place=Place(platform=digest.platform, channel=digest.channel),
            language=language,
            plans=digest.plans,
            schedule=digest.schedule,
            title=digest.label(language),
        )
