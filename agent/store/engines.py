"""Connection settings for each kind of store."""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

from filelock import FileLock
from sqlalchemy import URL, event
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine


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
    address = URL.create("sqlite+aiosqlite", database=str(file))
    engine = _engine(address, pool_size=connections, max_overflow=0, connect_args={"timeout": 30})

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, _: object) -> None:
        for pragma in ("synchronous = NORMAL", "foreign_keys = ON", "secure_delete = FAST"):
            connection.execute(f"PRAGMA {pragma}")

    return engine


def postgres_engine(address: URL) -> AsyncEngine:
    return _engine(
        URL.create("postgresql+asyncpg"),
        pool_size=12,
        max_overflow=0,
        pool_pre_ping=True,
        connect_args={
            # As a DSN, asyncpg reads libpq's options, such as sslmode.
            "dsn": address.set(drivername="postgresql").render_as_string(hide_password=False),
            "timeout": 5,
            "command_timeout": 60,
            # A worker that freezes inside a transaction must not keep its locks for longer than its leases.
            "server_settings": {"application_name": "threadcount", "idle_in_transaction_session_timeout": "5s"},
        },
    )


def _engine(address: URL, **options: Any) -> AsyncEngine:
    return create_async_engine(
        address, isolation_level="AUTOCOMMIT", skip_autocommit_rollback=True, hide_parameters=True, **options
    )
