import shutil

import duckdb
import pytest

from agent.person import Person
from agent.turn import Turn


@pytest.fixture
async def scope(demo_app):
    return await demo_app.agent.scope(Turn("chat", Person("a@example.com", "a@example.com"), demo_app.clock()))


@pytest.fixture(scope="module")
def sql(demo_settings, tmp_path_factory):
    """Plain SQL on a copy of the demo's data, since the bot opens the file with other settings."""
    copy = tmp_path_factory.mktemp("copy") / "demo.duckdb"
    shutil.copy(demo_settings["warehouse"], copy)
    with duckdb.connect(copy, read_only=True) as connection:
        yield lambda query: connection.execute(query).fetchall()
