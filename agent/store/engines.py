"""Connection settings for each kind of store."""

import asyncio
import sqlite3
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any

import aiosqlite
from filelock import FileLock
from sqlalchemy import URL, event
from sqlalchemy.exc import DisconnectionError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

BUSY_SECONDS = 30


class _InlineConnection(aiosqlite.Connection):
    """Runs statements on the event loop.

    Ours take microseconds, and aiosqlite's three or four trips to its thread cost far more than that.
    Only the wait for another process's lock can be long, so that is awaited.
    """

    def __await__(self) -> Any:
        self._thread.daemon = True  # it only opens and closes the file, and must not keep the process alive
        return super().__await__()

    async def _execute(self, fn: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
        deadline = time.monotonic() + BUSY_SECONDS
        while True:
            try:
                return fn(*args, **kwargs)
            except sqlite3.OperationalError as error:
                if not error.sqlite_errorname.startswith("SQLITE_BUSY") or time.monotonic() > deadline:
                    raise
            await asyncio.sleep(0.002)


def sqlite_engines(file: Path) -> tuple[AsyncEngine, AsyncEngine]:
    """One engine for reading, and one whose single connection makes this process's writers queue."""
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    # Changing the journal mode ignores the busy timeout, so two first runs must take turns.
    with FileLock(f"{file}.lock", mode=0o600):
        if not file.exists():
            file.touch(mode=0o600)  # SQLite gives its side files the same mode
        with closing(sqlite3.connect(file)) as connection:
            connection.execute("PRAGMA journal_mode = WAL")
    return _sqlite_engine(file, connections=4), _sqlite_engine(file, connections=1)


def _sqlite_engine(file: Path, connections: int) -> AsyncEngine:
    def connect() -> sqlite3.Connection:
        connection = sqlite3.connect(file, timeout=BUSY_SECONDS, check_same_thread=False)
        for pragma in ("synchronous = NORMAL", "foreign_keys = ON", "secure_delete = FAST", "busy_timeout = 0"):
            connection.execute(f"PRAGMA {pragma}")
        return connection

    return _engine(
        URL.create("sqlite+aiosqlite", database=str(file)),
        async_creator=lambda: _InlineConnection(connect, iter_chunk_size=64),
        pool_size=connections,
        max_overflow=0,
    )


def postgres_engine(address: URL) -> AsyncEngine:
    engine = _engine(
        URL.create("postgresql+asyncpg"),
        pool_size=12,
        max_overflow=0,
        connect_args={
            # As a DSN, asyncpg reads libpq's options, such as sslmode.
            "dsn": address.set(drivername="postgresql").render_as_string(hide_password=False),
            "timeout": 5,
            "command_timeout": 60,
            # A worker that freezes inside a transaction must not keep its locks for longer than its leases.
            "server_settings": {"application_name": "threadcount", "idle_in_transaction_session_timeout": "5s"},
        },
    )
    event.listen(engine.sync_engine, "checkout", _replace_if_closed)
    return engine


def _replace_if_closed(connection: Any, *_: object) -> None:
    """asyncpg notices when the server hangs up, so this needs no ping, which would double most round trips."""
    if connection.driver_connection.is_closed():
        raise DisconnectionError


def _engine(address: URL, **options: Any) -> AsyncEngine:
    return create_async_engine(
        address, isolation_level="AUTOCOMMIT", skip_autocommit_rollback=True, hide_parameters=True, **options
    )
