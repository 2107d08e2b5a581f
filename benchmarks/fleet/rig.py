"""Real worker processes on the demo company, with Postgres, Redis and both emulators."""

import asyncio
import os
import subprocess
import sys
import tempfile
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import httpx
import psutil
from sqlalchemy import select, union_all

from agent.store.database import Database, open_database
from agent.store.tables.delivery import inbox, outbox
from tests.emulators import emulate
from tests.servers import Postgres, Redis, free_port

NOW = "2026-06-15T10:00"
RESEND_SCALE = 0.05  # the platforms' delays between resends, shortened: Slack's five minutes become 15 s


class WorkerProcess:
    def __init__(self, environ, log):
        self._environ, self.log = environ, log
        self.start()

    def start(self):
        self.port = free_port()
        command = [Path(sys.executable).with_name("threadcount"), "serve", "--port", str(self.port)]
        with self.log.open("a") as log:  # in a folder with no .env
            self.process = subprocess.Popen(command, env=self._environ, stdout=log, stderr=log, cwd=self.log.parent)

    async def ready(self):
        async with asyncio.timeout(300), httpx.AsyncClient() as http:
            while self.process.poll() is None:
                with suppress(httpx.TransportError):
                    if (await http.get(f"http://127.0.0.1:{self.port}/readyz")).is_success:
                        return
                await asyncio.sleep(0.2)
        raise RuntimeError(f"a worker ended:\n{self.log.read_text()[-4000:]}")

    def megabytes(self):
        return round(psutil.Process(self.process.pid).memory_info().rss / 1e6)

    def cpu_seconds(self):
        return sum(psutil.Process(self.process.pid).cpu_times()[:2])

    def kill(self):
        self.process.kill()
        self.process.wait()


@dataclass
class Rig:
    chats: list
    workers: list[WorkerProcess]
    postgres: Postgres | None
    redis: Redis | None
    database: Database

    async def is_idle(self):
        """Whether nothing more can be posted. It decides when to count, and has no part in the count."""
        pending = [select(table.c.id).where(table.c.done_at.is_(None)) for table in (inbox, outbox)]
        return not await self.database.fetch(union_all(*pending))


@asynccontextmanager
async def open_rig(workers, *, sqlite=False, kind="socket", logs=None, **settings):
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        postgres = None if sqlite else stack.enter_context(Postgres(fsync=True))
        redis = None if sqlite else stack.enter_context(Redis())
        chats = [
            await stack.enter_async_context(emulate(f"{platform}-{kind}", time_scale=RESEND_SCALE))
            for platform in ("slack", "feishu")
        ]
        settings.setdefault("now", NOW)
        settings |= {"home": folder} | ({} if sqlite else {"database_url": postgres.url, "redis_url": redis.url})
        environ = {name: value for name, value in os.environ.items() if not name.startswith("THREADCOUNT_")}
        environ |= {f"THREADCOUNT_{name.upper()}": str(value) for name, value in settings.items()}
        environ |= chats[0].environ() | chats[1].environ()
        (logs := logs or folder).mkdir(parents=True, exist_ok=True)
        processes = [WorkerProcess(environ, logs / f"worker{number}.log") for number in range(workers)]
        for process in processes:
            stack.callback(process.kill)
        for process in processes:
            await process.ready()
        for chat in chats:
            await chat.attach(*(f"http://127.0.0.1:{process.port}" for process in processes))
        database = await stack.enter_async_context(open_database(settings.get("database_url"), folder))
        yield Rig(chats, processes, postgres, redis, database)
