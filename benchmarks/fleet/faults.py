"""What is done to the fleet while it works. Each fault in ALL is undone before it returns."""

import asyncio
import signal
import time

import redis.asyncio

PAUSE_SECONDS = 8  # longer than a lease, so that the worker wakes up to find its work taken
PLATFORM_FAULTS = {"429": 0.02, "500": 0.02, "drop": 0.02}


class Faults:
    def __init__(self, rig, rush):
        """`rush` asks a few questions at once, so that a worker has work in hand when it is hit."""
        self._rig, self._rush = rig, rush
        self.worker_lost_at = []

    async def _hit(self, worker, signal_number):
        await self._rush()
        worker.process.send_signal(signal_number)
        self.worker_lost_at.append(time.monotonic())

    async def _replace(self, worker, signal_number):
        await self._hit(worker, signal_number)
        await asyncio.to_thread(worker.process.wait)
        worker.start()
        await worker.ready()

    async def kill_worker(self):
        await self._replace(self._rig.workers[0], signal.SIGKILL)

    async def drain_worker(self):
        await self._replace(self._rig.workers[2], signal.SIGTERM)

    async def pause_worker(self):
        worker = self._rig.workers[1]
        await self._hit(worker, signal.SIGSTOP)
        await asyncio.sleep(PAUSE_SECONDS)
        worker.process.send_signal(signal.SIGCONT)

    async def flush_redis(self):
        async with redis.asyncio.from_url(self._rig.redis.url) as client:
            await client.flushall()

    async def kill_worker_without_redis(self):
        await asyncio.to_thread(self._rig.redis.stop)
        await self.kill_worker()
        await asyncio.to_thread(self._rig.redis.start)

    async def restart_postgres(self):
        await self._rush()
        await asyncio.to_thread(self._rig.postgres.stop)
        await asyncio.sleep(1)
        await asyncio.to_thread(self._rig.postgres.start)

    async def all_at_once(self):
        """The short way through every kind of fault. The killed worker stays dead, and Redis stays away."""
        await self._hit(self._rig.workers[0], signal.SIGKILL)
        await asyncio.to_thread(self._rig.redis.stop)
        await asyncio.gather(self.pause_worker(), self.restart_postgres())


ALL = ("kill_worker", "flush_redis", "pause_worker", "restart_postgres", "kill_worker_without_redis", "drain_worker")
RUSHES = {"flush_redis": 0, "all_at_once": 3}  # every other fault begins with one
