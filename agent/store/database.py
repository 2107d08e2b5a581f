"""The bot's own state: SQLite in the home folder, or Postgres by URL."""

import asyncio
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sqlalchemy import URL, CursorResult, Executable, Row, Table, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError, SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from agent.store.engines import postgres_engine, sqlite_engines
from agent.store.kept import KeptConnection
from agent.store.migrate import NewerSchema, migrate

if TYPE_CHECKING:
    from sqlalchemy.dialects.postgresql import Insert

Parameters = Mapping[str, Any] | Sequence[Mapping[str, Any]] | None


class StoreError(Exception):
    """The store cannot be opened. The message names the fix."""


@dataclass(frozen=True)
class Database:
    reader: AsyncEngine | KeptConnection
    writer: AsyncEngine | KeptConnection
    file: Path | None = None  # None on Postgres

    async def fetch(self, query: Executable, parameters: Parameters = None) -> Sequence[Row[Any]]:
        async with self.reader.connect() as connection:
            return (await connection.execute(query, parameters)).all()

    async def execute(self, statement: Executable, parameters: Parameters = None) -> CursorResult[Any]:
        """Run one statement that writes, and commit it."""
        async with self.begin() if isinstance(parameters, Sequence) else self.writer.connect() as connection:
            return await connection.execute(statement, parameters)

    @asynccontextmanager
    async def begin(self) -> AsyncIterator[AsyncConnection]:
        """A transaction. Do nothing slow in it, and write only through its connection: SQLite has one writer."""
        async with self.writer.connect() as connection:
            # The engines autocommit, which saves lone statements two round trips.
            await connection.exec_driver_sql("BEGIN IMMEDIATE" if self.file else "BEGIN")
            try:
                yield connection
                await connection.exec_driver_sql("COMMIT")
            except BaseException:
                with suppress(SQLAlchemyError):  # a broken connection has rolled back already
                    await connection.exec_driver_sql("ROLLBACK")
                raise

    def insert(self, table: Table) -> "Insert":
        """An INSERT with `on_conflict_do_nothing` and `on_conflict_do_update`, which both databases spell alike."""
        return import_module(f"sqlalchemy.dialects.{'sqlite' if self.file else 'postgresql'}").insert(table)

    def insert_new(self, table: Table, **values: Any) -> "Insert":
        """Inserts nothing, with a `rowcount` of 0, if the row is there already."""
        return self.insert(table).values(values).on_conflict_do_nothing()

    def upsert(self, table: Table, **values: Any) -> "Insert":
        """Inserts a row, or sets these columns of the row with the same primary key."""
        return self.upsert_columns(table, *values).values(values)

    def upsert_columns(self, table: Table, *columns: str) -> "Insert":
        """The same, for rows that are given when it is executed."""
        insert = self.insert(table)
        changes = {name: insert.excluded[name] for name in columns}
        return insert.on_conflict_do_update(index_elements=table.primary_key, set_=changes)


@asynccontextmanager
async def open_database(url: str | None, home: Path) -> AsyncIterator[Database]:
    """Connect, and bring the schema up to date."""
    address = _parse(url) if url else URL.create("sqlite", database=str(home / "store.sqlite"))
    database = await _connect(address)
    try:
        yield database
    finally:
        await _close(database)


def _parse(url: str) -> URL:
    with suppress(ArgumentError, ValueError):
        address = make_url(url)
        backend = address.get_backend_name()
        if backend in ("postgres", "postgresql") or (backend == "sqlite" and address.database):
            return address
    raise StoreError("THREADCOUNT_DATABASE_URL must look like postgresql://user:password@host/name or sqlite:///file.")


async def _connect(address: URL) -> Database:
    database = None
    try:
        if address.get_backend_name() == "sqlite":
            file = Path(address.database or "")
            reader, writer = await asyncio.to_thread(sqlite_engines, file)
            database = Database(KeptConnection(reader), KeptConnection(writer), file)
        else:
            engine = postgres_engine(address)
            database = Database(engine, engine)
        await migrate(database)
    except Exception as error:  # each driver has errors of its own for a failed connection
        if database:
            await _close(database)
        cause = error.orig if isinstance(error, DBAPIError) else error
        fix = "" if isinstance(error, NewerSchema) else " Check THREADCOUNT_DATABASE_URL and THREADCOUNT_HOME."
        raise StoreError(
            f"Cannot open the store at {address.set(query={})}: {str(cause) or 'no answer'}.{fix}"
        ) from error
    return database


async def _close(database: Database) -> None:
    await database.reader.dispose()
    await database.writer.dispose()
