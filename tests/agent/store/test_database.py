import asyncio
import subprocess
import sys
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import select, text

from agent.store.database import StoreError, open_database
from agent.store.schema import load_tables
from agent.store.secrets import keep_secret
from agent.store.tables.checkpoints import checkpoints
from agent.store.tables.secrets import secrets
from tests.servers import free_port

OPEN = """
import asyncio, pathlib, sys
from agent.store.database import open_database
async def main():
    async with open_database(sys.argv[1] or None, pathlib.Path(sys.argv[2])):
        print("alembic" in sys.modules)
asyncio.run(main())
"""


async def test_migrations_build_the_declared_tables(database):
    async with database.begin() as connection:
        differences = await connection.run_sync(
            lambda sync: compare_metadata(MigrationContext.configure(sync), load_tables())
        )
    assert differences == []


def test_processes_can_open_a_new_store_at_once_and_later_ones_skip_alembic(database_url, home):
    command = [sys.executable, "-c", OPEN, database_url or "", home]
    first = [subprocess.Popen(command, stdout=subprocess.DEVNULL) for _ in range(2)]
    assert [process.wait() for process in first] == [0, 0]
    assert subprocess.check_output(command, text=True).strip() == "False"


async def test_a_newer_schema_is_refused(database, database_url, home):
    await database.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(StoreError, match=r"version 9999.*Upgrade Threadcount"):
        async with open_database(database_url, home):
            pass


@pytest.mark.parametrize("url", ["mysql://me:hunter2@db/x", "hunter2", "postgresql://me:hunter2@127.0.0.1:{port}/x"])
async def test_a_bad_url_names_the_setting_and_hides_the_password(url, home):
    with pytest.raises(StoreError, match="THREADCOUNT_DATABASE_URL") as caught:
        async with open_database(url.format(port=free_port()), home):
            pass
    assert "hunter2" not in str(caught.value)


async def test_files_are_private(home):
    async with open_database(None, home):
        assert {path.stat().st_mode & 0o077 for path in [home, *home.iterdir()]} == {0}


@pytest.mark.parametrize("error", [ValueError, asyncio.CancelledError])
async def test_an_interrupted_transaction_leaves_nothing(database, error):
    with pytest.raises(error):
        async with database.begin() as connection:
            await connection.execute(database.insert_new(secrets, name="a", value="1"))
            raise error
    await database.execute(database.insert_new(secrets, name="b", value="2"))
    assert await database.fetch(select(secrets)) == [("b", "2")]


async def test_a_writer_waits_for_another_without_stalling_the_event_loop(home):
    async with open_database(None, home) as first, open_database(None, home) as second:
        async with first.begin() as connection:
            await connection.execute(first.insert_new(secrets, name="a", value="first"))
            waiting = asyncio.create_task(keep_secret(second, "a"))
            await asyncio.sleep(0.05)
            assert not waiting.done()
        assert await waiting == "first"


async def test_a_writer_that_gives_up_waiting_leaves_the_store_usable(home):
    async with open_database(None, home) as first, open_database(None, home) as second:
        async with first.begin():
            with pytest.raises(TimeoutError):
                await asyncio.wait_for(second.execute(second.insert_new(secrets, name="a", value="late")), 0.05)
        assert await keep_secret(second, "a") == await keep_secret(first, "a") != "late"


async def test_insert_new_keeps_a_row_and_upsert_changes_it(database):
    await database.execute(database.upsert(secrets, name="a", value="1"))
    assert (await database.execute(database.insert_new(secrets, name="a", value="2"))).rowcount == 0
    assert await keep_secret(database, "a") == "1"
    await database.execute(database.upsert(secrets, name="a", value="3"))
    assert await keep_secret(database, "a") == "3"


async def test_times_come_back_in_utc(database):
    moment = datetime(2026, 3, 1, 7, 30, 0, 123456, ZoneInfo("Asia/Shanghai"))
    row = {"chat_id": "c", "namespace": "", "id": "1", "encoding": "", "state": b""}
    await database.execute(checkpoints.insert().values(created_at=moment, **row))
    [(stored,)] = await database.fetch(select(checkpoints.c.created_at).where(checkpoints.c.created_at == moment))
    assert (stored, stored.tzinfo) == (moment, UTC)
