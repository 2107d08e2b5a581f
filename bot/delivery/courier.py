"""Takes letters from the outbox to the platforms."""

import asyncio
from collections.abc import Mapping
from typing import Any

import structlog
from sqlalchemy import Row, select

from agent.store.clock import NOW
from agent.store.database import Database
from agent.store.tables.delivery import chats, outbox
from bot.adapters.platform import Platform, PlatformError, TryAgain
from bot.delivery.outbox import Letter, Outbox
from bot.delivery.pace import Pace
from bot.delivery.queue import Queue
from bot.delivery.runner import Later, Runner
from bot.telemetry import metrics

log = structlog.get_logger()

LIVE_SLOTS = 64
BULK_SLOTS = 4  # few, so that digests never book far ahead of answers, nor crowd the chart renderer
MAX_TRIES = 50  # about 45 minutes, which is inside the hour for which Feishu remembers a key
MAX_TRIES_AFTER_A_BUG = 3
SEND_SECONDS = 120


class Courier:
    def __init__(self, database: Database, box: Outbox, platforms: Mapping[str, Platform], *, paced: bool) -> None:
        self._database = database
        self._outbox = box
        self._platforms = platforms
        self._pace = Pace(database)
        self._paced = paced
        self.live = Runner(Queue(database, outbox, "answers", only=~outbox.c.bulk), self._deliver, LIVE_SLOTS)
        self.bulk = Runner(Queue(database, outbox, "bulk", only=outbox.c.bulk), self._deliver, BULK_SLOTS)
        self._queue = self.live.queue  # finishes rows of either kind

    async def _deliver(self, row: Row[Any]) -> Later | None:
        letter = Letter.model_validate_json(row.body)
        if not (platform := self._platforms.get(letter.send.place.platform)):
            return await self._give_up(row, letter, f"{letter.send.place.platform} is not configured")
        replaces = letter.send.replaces or await self._message_of(letter.over)
        if later := await self._wait_for_turn(row, platform, is_update=bool(replaces)):
            return later
        try:
            with metrics.POST_SECONDS.labels(platform.name).time():
                posted = await asyncio.wait_for(self._post(platform, row, letter, replaces), SEND_SECONDS)
        except Exception as error:
            return await self._handle_failure(row, letter, platform, error)
        await self._record(row, letter, posted)
        metrics.POSTS.labels(platform.name, "sent").inc()
        if row.bulk:
            self.live.wake(row.chat_id)  # an answer may be waiting behind it
        return None

    async def _message_of(self, key: str | None) -> str | None:
        rows = await self._database.fetch(select(outbox.c.message_id).where(outbox.c.key == key)) if key else ()
        return rows[0].message_id if rows else None

    async def _wait_for_turn(self, row: Row[Any], platform: Platform, *, is_update: bool) -> Later | None:
        if is_update or row.paced or not self._paced:
            wait, booked = await self._pace.held_for(row.channel), False
        else:
            wait, booked = await self._pace.book(platform, row.channel, bulk=row.bulk), True
        if wait > 0.25 and not row.bulk:  # a crowded channel must not fill the slots
            return Later(wait, {"attempts": row.attempts - 1, "paced": booked})
        # Always a turn of the event loop: a worker that was frozen finds out here that its lease has lapsed.
        await asyncio.sleep(max(wait, 0))
        return None

    async def _post(self, platform: Platform, row: Row[Any], letter: Letter, replaces: str | None) -> str | None:
        """Returns the id of the new message, if there is one."""
        place, reply = letter.send.place, letter.send.reply
        if replaces:
            try:
                await platform.update(place, replaces, reply)
                return None
            except TryAgain:
                raise
            except PlatformError as error:  # deleted, or too old to change
                log.info("posting instead of updating", cause=str(error))
        return await platform.send(place, reply, key=row.key, resend=row.attempts > 1, bulk=row.bulk)

    async def _handle_failure(
        self, row: Row[Any], letter: Letter, platform: Platform, error: Exception
    ) -> Later | None:
        if isinstance(error, TryAgain) and error.after is not None:
            metrics.POSTS.labels(platform.name, "throttled").inc()
            await self._pace.hold(platform, row.channel, error.after)
            return Later(error.after, {"attempts": row.attempts - 1, "paced": False})
        if isinstance(error, PlatformError | TimeoutError):
            cause, tries = str(error) or "timed out", MAX_TRIES if isinstance(error, TryAgain | TimeoutError) else 1
            log.warning("post failed", cause=cause, attempt=row.attempts)
        else:
            cause, tries = type(error).__name__, MAX_TRIES_AFTER_A_BUG
            log.error("post failed", exc_info=error, attempt=row.attempts)
        if row.attempts >= tries:
            return await self._give_up(row, letter, cause)
        metrics.POSTS.labels(platform.name, "retried").inc()
        return Later(min(0.25 * 2**row.attempts, 60), {"paced": False})

    async def _record(self, row: Row[Any], letter: Letter, message_id: str | None) -> None:
        """Finish the row, noting which chat a click on the post, or a reply under it, belongs to."""
        place, seed = letter.send.place, letter.send.seed
        own_thread = place.model_copy(update={"thread": place.thread or message_id or letter.send.replaces})
        shown_at = place if place.direct else own_thread
        chat = letter.chat or shown_at
        post = {"message_id": message_id, "chat": chat.model_dump_json(), "shown_at": shown_at.model_dump_json()}
        if seed is None:
            return await self._queue.finish(self._database, row, **post)
        async with self._database.begin() as transaction:
            for chat_id in sorted({chat.chat_id, own_thread.chat_id}):
                await transaction.execute(
                    self._database.upsert(chats, id=chat_id, seed=seed.model_dump_json(), active_at=NOW)
                )
            return await self._queue.finish(transaction, row, **post)

    async def _give_up(self, row: Row[Any], letter: Letter, cause: str) -> Later | None:
        metrics.POSTS.labels(letter.send.place.platform, "failed").inc()
        async with self._database.begin() as transaction:
            await self._queue.finish(transaction, row, error=cause)
            if letter.apology:
                await self._outbox.add(transaction, f"{row.key}:apology", Letter(send=letter.apology, over=letter.over))
            for listener in self._outbox.on_failure:
                await listener(transaction, row.key, letter.send, cause)
        return None
