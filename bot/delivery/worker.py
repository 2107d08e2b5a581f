"""One worker: the inbox, turns and outbox wired together, and the chores that keep them going."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import AbstractContextManager, asynccontextmanager, nullcontext, suppress
from datetime import timedelta
from functools import partial

import structlog
from filelock import FileLock, Timeout

from agent.store.database import Database, StoreError
from agent.store.schema import utc_now
from bot.adapters.platform import Platform
from bot.delivery.courier import Courier
from bot.delivery.inbox import Inbox
from bot.delivery.job import Handler
from bot.delivery.outbox import Outbox
from bot.delivery.prune import Pruner, prune_checkpoints, prune_queues
from bot.delivery.routing import Routing
from bot.delivery.turns import Turns
from bot.settings import Settings
from bot.tasks import cancel_all

log = structlog.get_logger()

TICK_SECONDS = 1.0
GIVE_WAY_SECONDS = 0.25
PRUNE_SECONDS = 3600
DRAIN_TURNS_SECONDS = 15.0
DRAIN_POSTS_SECONDS = 5.0
ONE_WORKER = "SQLite serves one worker. To run several, set THREADCOUNT_DATABASE_URL to a Postgres database."


class Worker:
    def __init__(
        self, database: Database, handler: Handler, platforms: Mapping[str, Platform], settings: Settings
    ) -> None:
        self._database = database
        self._settings = settings
        self._chores: list[asyncio.Task[None]] = []
        self.pruners: list[Pruner] = [prune_queues, prune_checkpoints]
        self.outbox = Outbox(database)
        self._courier = Courier(database, self.outbox, platforms, paced=settings.pace_posts)
        self._turns = Turns(database, handler, self.outbox, self._courier).runner
        self.routing = Routing(self._turns.wake)
        self.accept = Inbox(database, handler, self.outbox, self._turns, self._courier, self.routing).accept

    @asynccontextmanager
    async def running(self) -> AsyncIterator["Worker"]:
        """On the way out it finishes what it has begun. What it has not begun stays in the store."""
        runners = (self._turns, self._courier.live, self._courier.bulk)
        with self._sole_use_of_sqlite():
            url = self._settings.redis_url
            membership = [asyncio.create_task(self.routing.stay_joined(url))] if url else []
            upkeep = [_spawn(TICK_SECONDS, runner.renew) for runner in runners]
            upkeep += [_spawn(TICK_SECONDS, runner.sweep) for runner in runners[1:]]
            self.every(TICK_SECONDS, partial(self._turns.sweep, self.routing.is_mine))
            self.every(PRUNE_SECONDS, self.prune, first_after=60)
            try:
                yield self
            finally:
                await cancel_all(*membership, *self._chores)
                await self._drain()
                await cancel_all(*upkeep)

    def every(self, seconds: float, chore: Callable[[], Awaitable[object]], *, first_after: float = 0) -> None:
        """Repeat a chore until the worker stops. An error is logged, and the next round goes ahead."""
        self._chores.append(_spawn(seconds, chore, first_after))

    async def give_way(self) -> None:
        """For background work to call between its steps: it waits, briefly, for the questions being answered."""
        with suppress(TimeoutError):
            async with asyncio.timeout(GIVE_WAY_SECONDS):
                await self._turns.wait_until_idle()
                await self._courier.live.wait_until_idle()

    async def prune(self) -> None:
        cutoff = utc_now() - timedelta(days=self._settings.retention_days)
        for pruner in self.pruners:
            await pruner(self._database, cutoff)

    async def _drain(self) -> None:
        await asyncio.gather(self._turns.stop(DRAIN_TURNS_SECONDS), self._courier.bulk.stop(DRAIN_POSTS_SECONDS))
        with suppress(TimeoutError):
            await asyncio.wait_for(self._courier.live.wait_until_idle(), DRAIN_POSTS_SECONDS)
        await self._courier.live.stop(0)

    def _sole_use_of_sqlite(self) -> AbstractContextManager[object]:
        if not self._database.file:
            return nullcontext()
        if self._settings.redis_url:
            raise StoreError(f"THREADCOUNT_REDIS_URL is for several workers, but {ONE_WORKER}")
        try:
            return FileLock(f"{self._database.file}.worker", mode=0o600).acquire(blocking=False)
        except Timeout:
            raise StoreError(f"Another worker is using {self._database.file}. {ONE_WORKER}") from None


def _spawn(seconds: float, chore: Callable[[], Awaitable[object]], first_after: float = 0) -> asyncio.Task[None]:
    async def repeat() -> None:
        await asyncio.sleep(first_after)
        failing = False
        while True:
            try:
                await chore()
                failing = False
            except Exception:
                if not failing:  # once per outage
                    log.exception("chore failed")
                failing = True
            await asyncio.sleep(seconds)

    return asyncio.create_task(repeat())
