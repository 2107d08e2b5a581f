"""Works through a queue: one row at a time in a chat, many chats at once, each taking its turn."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from contextvars import Context
from dataclasses import dataclass, field
from typing import Any

import structlog
from sqlalchemy import Row

from bot.adapters.platform import may_post
from bot.delivery.queue import LEASE_SECONDS, LeaseLost, Queue
from bot.telemetry import metrics

log = structlog.get_logger()

HOLD_SECONDS = LEASE_SECONDS - 0.5  # work stops a little before anyone else may start it
GRACE_SECONDS = 2  # after this long, any worker takes a chat that its owner has left waiting
STRAINED_SECONDS = 0.5  # a renewal that takes this long shows a worker with more in hand than it can do
FEWEST_SLOTS = 2


@dataclass(frozen=True)
class Later:
    """Work's way of handing a row back."""

    seconds: float
    columns: dict[str, Any] = field(default_factory=dict)


class Runner:
    def __init__(self, queue: Queue, work: Callable[[Row[Any]], Awaitable[Later | None]], slots: int) -> None:
        self.queue = queue
        self.backlog = 0  # over all workers, as of the last sweep
        self._work = work
        self._slots = self._most_slots = slots
        self._waiting: dict[str, None] = {}  # chats, in order of arrival
        self._running: dict[str, asyncio.Task[None]] = {}
        self._leases: dict[str, asyncio.Timeout] = {}

    def wake(self, chat_id: str) -> None:
        self._waiting[chat_id] = None
        self._fill_slots()

    async def sweep(self, is_mine: Callable[[str], bool] = lambda _: True) -> None:
        """Find what no wake-up announced: lapsed leases, and work from before a restart."""
        self.backlog = await self.queue.count()
        metrics.BACKLOG.labels(self.queue.name).set(self.backlog)
        for row in await self.queue.due() if self.backlog else ():
            if row.overdue > GRACE_SECONDS or is_mine(row.chat_id):
                self.wake(row.chat_id)

    async def renew(self) -> None:
        """Extend the leases of running work, and stop the work whose lease is gone."""
        loop = asyncio.get_running_loop()
        tokens, asked_at = list(self._leases), loop.time()
        kept = await self.queue.renew(tokens) if tokens else set()
        self._adapt(strained=loop.time() - asked_at > STRAINED_SECONDS)
        for token in tokens:
            if (lease := self._leases.get(token)) and not lease.expired():
                # Work that has just finished its row gets a moment to return by itself.
                soon = min(lease.when() or 0, loop.time() + 0.1)
                lease.reschedule(asked_at + HOLD_SECONDS if token in kept else soon)

    async def wait_until_idle(self) -> None:
        while self._running:
            await asyncio.wait(self._running.values())

    async def stop(self, grace: float) -> None:
        """Start nothing more. Work that outlasts `grace` is handed back."""
        self._slots = self._most_slots = 0
        with suppress(TimeoutError):
            await asyncio.wait_for(self.wait_until_idle(), grace)
        for task in self._running.values():
            task.cancel()
        await self.wait_until_idle()

    def _adapt(self, *, strained: bool) -> None:
        """Left to take on more, a strained worker renews too late, loses every lease, and finishes nothing."""
        wanted = min(self._slots, len(self._running)) // 2 if strained else self._slots + 2
        self._slots = min(max(wanted, FEWEST_SLOTS), self._most_slots)
        self._fill_slots()

    def _fill_slots(self) -> None:
        while len(self._running) < self._slots:
            chat_id = next((chat_id for chat_id in self._waiting if chat_id not in self._running), None)
            if chat_id is None:
                return
            del self._waiting[chat_id]
            task = self._running[chat_id] = asyncio.create_task(self._serve(chat_id), context=Context())
            task.add_done_callback(lambda _, chat_id=chat_id: self._free_slot(chat_id))  # type: ignore[misc]

    def _free_slot(self, chat_id: str) -> None:
        del self._running[chat_id]
        self._fill_slots()

    async def _serve(self, chat_id: str) -> None:
        loop = asyncio.get_running_loop()
        deadline = loop.time() + HOLD_SECONDS
        try:
            if not (row := await self.queue.claim(chat_id)):
                return
            structlog.contextvars.bind_contextvars(chat=chat_id, key=row.key)
            if later := await self._work_under_lease(row, deadline):
                await self.queue.release(row, later.seconds, **later.columns)
                loop.call_later(later.seconds + 0.002, self.wake, chat_id)
            else:
                self.wake(chat_id)  # at the back of the line
        except Exception:  # the store is away; a sweep finds the row again
            log.exception("interrupted", queue=self.queue.name)

    async def _work_under_lease(self, row: Row[Any], deadline: float) -> Later | None:
        try:
            async with asyncio.timeout_at(deadline) as lease:
                self._leases[row.lease] = lease
                # The timeout needs a turn of the event loop, which a worker that was frozen has not had yet.
                may_post.set(lambda: asyncio.get_running_loop().time() < (lease.when() or 0))
                return await self._work(row)
        except (LeaseLost, TimeoutError):
            metrics.LOST_LEASES.labels(self.queue.name).inc()
            log.info("lease lost", queue=self.queue.name)
            self._adapt(strained=True)
            return None
        except asyncio.CancelledError:  # by `stop`
            return Later(0)
        finally:
            del self._leases[row.lease]
