"""Remembering what a platform said."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from typing import Generic, TypeVar

from cachetools import TTLCache

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")


class Memo(Generic[K, V]):
    """An expiring cache in which callers that miss together share one fetch, and failures are not kept."""

    def __init__(self, fetch: Callable[[K], Awaitable[V]], seconds: float, size: int = 2_000) -> None:
        self._fetch = fetch
        self._tasks: TTLCache[K, asyncio.Future[V]] = TTLCache(size, seconds)

    async def get(self, key: K) -> V:
        task = self._tasks.get(key)
        if task is None or _failed(task):
            task = self._tasks[key] = asyncio.ensure_future(self._fetch(key))
        return await asyncio.shield(task)

    def peek(self, key: K) -> V | None:
        task = self._tasks.get(key)
        return task.result() if task and task.done() and not _failed(task) else None

    def forget(self, key: K) -> None:
        self._tasks.pop(key, None)

    def clear(self) -> None:
        self._tasks.clear()


def _failed(task: asyncio.Future[V]) -> bool:
    return task.done() and (task.cancelled() or task.exception() is not None)
