"""A SQLite connection that stays open. Taking one from the pool and giving it back costs as much as a statement."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine


class KeptConnection:
    def __init__(self, engine: AsyncEngine) -> None:
        self._engine = engine
        self._turn = asyncio.Lock()
        self._connection: AsyncConnection | None = None

    @asynccontextmanager
    async def connect(self) -> AsyncIterator[AsyncConnection]:
        """One caller at a time, in order of arrival."""
        async with self._turn:
            if self._connection and self._connection.invalidated:  # a statement was cancelled while it waited
                await self._drop()
            self._connection = self._connection or await self._engine.connect()
            yield self._connection

    async def dispose(self) -> None:
        async with self._turn:
            await self._drop()
        await self._engine.dispose()

    async def _drop(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            await connection.close()
