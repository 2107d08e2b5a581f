"""Gives each chat an owner among the live workers, so that its turns find warm caches.

This is only a preference. Leases keep turns in order, and a worker that cannot reach Redis owns every chat.
"""

import asyncio
from collections.abc import Callable, Iterable
from hashlib import blake2b
from typing import TYPE_CHECKING
from uuid import uuid4

import structlog

from bot.telemetry import metrics

if TYPE_CHECKING:
    from redis.asyncio import Redis

log = structlog.get_logger()

HEARTBEAT_SECONDS = 1.0
SILENT_SECONDS = 3.0
WORKERS_KEY = "threadcount:workers"


def choose_owner(chat_id: str, workers: Iterable[str]) -> str:
    """Rendezvous hashing, a consistent hash with no ring to keep: a join or a leave moves only that worker's chats."""
    return max(workers, key=lambda worker: blake2b(f"{worker}:{chat_id}".encode(), digest_size=8).digest())


class Routing:
    def __init__(self, wake: Callable[[str], None]) -> None:
        self.name = uuid4().hex
        self.workers = {self.name}
        self._wake = wake
        self._outgoing: asyncio.Queue[str] = asyncio.Queue()

    def is_mine(self, chat_id: str) -> bool:
        return choose_owner(chat_id, self.workers) == self.name

    def wake_owner(self, chat_id: str) -> None:
        """Never waits for Redis, because an acknowledgement is waiting for this."""
        if self.is_mine(chat_id):
            self._wake(chat_id)
        else:
            self._outgoing.put_nowait(chat_id)

    async def stay_joined(self, url: str) -> None:
        """Runs until it is cancelled, and then leaves."""
        from redis.asyncio import Redis

        reachable = True
        while True:
            try:
                async with Redis.from_url(url, decode_responses=True, socket_timeout=2, retry=None) as redis:
                    await redis.ping()
                    reachable = True
                    await self._take_part(redis)
            except* Exception as errors:
                if reachable:
                    log.warning("carrying on without Redis", cause=repr(errors.exceptions[0]))
                reachable = False
            finally:
                self._work_alone()
            await asyncio.sleep(HEARTBEAT_SECONDS)

    async def _take_part(self, redis: "Redis") -> None:
        # Others stop routing here as soon as this subscription ends: see `_forward`.
        async with redis.pubsub(ignore_subscribe_messages=True) as wakes, asyncio.TaskGroup() as tasks:
            await wakes.subscribe(_channel(self.name))
            tasks.create_task(self._beat(redis))
            tasks.create_task(self._forward(redis))
            while True:
                if wake := await wakes.get_message(timeout=HEARTBEAT_SECONDS):
                    self._wake(wake["data"])

    async def _beat(self, redis: "Redis") -> None:
        while True:
            seconds, microseconds = await redis.time()
            now = seconds + microseconds / 1e6
            beat = redis.pipeline()
            beat.zadd(WORKERS_KEY, {self.name: now})
            beat.zremrangebyscore(WORKERS_KEY, 0, now - SILENT_SECONDS)
            beat.zrange(WORKERS_KEY, 0, -1)
            *_, workers = await beat.execute()
            self._see(set(workers))
            await asyncio.sleep(HEARTBEAT_SECONDS)

    async def _forward(self, redis: "Redis") -> None:
        while True:
            chat_id = await self._outgoing.get()
            owner = choose_owner(chat_id, self.workers)
            if not await redis.publish(_channel(owner), chat_id):  # nobody listens: the owner has gone
                await redis.zrem(WORKERS_KEY, owner)
                self._see(self.workers - {owner})
                self.wake_owner(chat_id)

    def _work_alone(self) -> None:
        self._see(set())
        while not self._outgoing.empty():
            self._wake(self._outgoing.get_nowait())

    def _see(self, workers: set[str]) -> None:
        self.workers = workers | {self.name}
        metrics.WORKERS.set(len(self.workers))


def _channel(worker: str) -> str:
    return f"threadcount:wake:{worker}"
