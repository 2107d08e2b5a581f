from secrets import token_urlsafe

from sqlalchemy import select

from agent.store.database import Database
from agent.store.tables.secrets import secrets


async def keep_secret(database: Database, name: str) -> str:
    """A random value, made on first use, that is the same for every worker and after a restart."""
    await database.execute(database.insert_new(secrets, name=name, value=token_urlsafe(48)))
    [row] = await database.fetch(select(secrets.c.value).where(secrets.c.name == name))
    return row.value
