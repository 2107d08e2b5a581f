"""Brings a store's schema up to date. Alembic is slow to import, so it loads only when there is work for it."""

from pathlib import Path
from typing import TYPE_CHECKING

from sqlalchemy import Connection, func, inspect, select, text

if TYPE_CHECKING:
    from agent.store.database import Database

MIGRATIONS = Path(__file__).parent / "migrations"
REVISIONS = sorted(file.name[:4] for file in (MIGRATIONS / "versions").glob("[0-9]*.py"))
MIGRATION_LOCK = 0x7468726561640001


class NewerSchema(Exception):
    pass


async def migrate(database: "Database") -> None:
    async with database.reader.connect() as connection:
        revision = await connection.run_sync(_read_revision)
    if revision == REVISIONS[-1]:
        return
    if revision and revision not in REVISIONS:
        raise NewerSchema(
            f"its schema is version {revision}, and this Threadcount knows only up to {REVISIONS[-1]}. "
            "Upgrade Threadcount, or restore a backup"
        )

    from alembic.command import upgrade
    from alembic.config import Config

    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    async with database.begin() as connection:  # on SQLite, the transaction is the lock
        if not database.file:
            await connection.execute(text("SET LOCAL idle_in_transaction_session_timeout = '60s'"))
            await connection.execute(select(func.pg_advisory_xact_lock(MIGRATION_LOCK)))
        config.attributes["connection"] = connection.sync_connection
        await connection.run_sync(lambda _: upgrade(config, "head"))


def _read_revision(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    return connection.scalar(text("SELECT version_num FROM alembic_version"))
