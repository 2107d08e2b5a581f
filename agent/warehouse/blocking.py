"""What the engines with a blocking driver share: threads, a deadline, and stopping a query that nobody waits for."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from typing import Any, ClassVar, TypeVar

from agent.warehouse.base import MAX_QUERIES, QueryTimeout, WarehouseError

T = TypeVar("T")

_threads = ThreadPoolExecutor(128, "warehouse")  # not the default pool, where slow queries would hold up charts


class Blocking(ABC):
    errors: ClassVar[tuple[type[Exception], ...]]  # what the driver raises

    def __init__(self) -> None:
        self._slots = asyncio.Semaphore(MAX_QUERIES)
        self._stopping: set[Future[None]] = set()

    @abstractmethod
    def _acquire(self, timeout: float) -> Any:
        """A connection for one caller's sole use."""

    @abstractmethod
    def _release(self, connection: Any) -> None: ...

    @abstractmethod
    def _interrupt(self, connection: Any) -> None:
        """Called from another thread than the one that runs the query."""

    async def close(self) -> None:
        await asyncio.to_thread(wait, list(self._stopping))

    async def _call(self, work: Callable[[Any], T], timeout: float) -> T:
        try:
            async with self._slots:
                connection = await asyncio.wrap_future(_threads.submit(self._acquire, timeout))
                running = _threads.submit(work, connection)
                try:
                    async with asyncio.timeout(timeout):
                        return await asyncio.wrap_future(running)
                finally:
                    self._finish(running, connection)
        except TimeoutError:
            raise QueryTimeout(timeout) from None
        except self.errors as error:
            raise WarehouseError(self._explain(error)) from error

    def _explain(self, error: Exception) -> str:
        return str(error)

    def _finish(self, running: Future[Any], connection: Any) -> None:
        if running.done():
            self._release(connection)
        else:
            stopping = _threads.submit(self._stop, running, connection)
            self._stopping.add(stopping)
            stopping.add_done_callback(self._stopping.discard)

    def _stop(self, running: Future[Any], connection: Any) -> None:
        """The connection is never used again, so that a late interrupt cannot hit someone else's query."""
        pause = 0.02
        while not running.done():  # an interrupt is lost if it comes before the query has begun
            with suppress(*self.errors):
                self._interrupt(connection)
            wait([running], pause)
            pause *= 2
        with suppress(*self.errors):
            connection.close()
