import asyncio
from uuid import uuid4

import duckdb
import psycopg
import pytest

from agent.runner import Runner
from agent.warehouse.registry import open_warehouse
from tests.agent.compiler.examples import SCRIPT
from tests.agent.compiler.shop import MODEL


@pytest.fixture
def engine():
    return "duckdb"


@pytest.fixture
async def load(engine, request, tmp_path):
    """Gives a Runner for a model, on a database made by a script. On Postgres it replaces the one before."""
    opened = []

    def load(model, script, max_rows=10_000):
        if engine == "postgres":
            location = request.getfixturevalue("postgres_url")
            with psycopg.connect(location) as connection:
                connection.execute(script)
        else:
            location = tmp_path / f"shop_{uuid4().hex}.duckdb"
            with duckdb.connect(location) as connection:
                connection.execute(f"begin; {script}; commit")
        opened.append(open_warehouse(location))
        return Runner(model, opened[-1], max_rows=max_rows, timeout=20)

    yield load
    for warehouse in opened:
        await warehouse.close()


@pytest.fixture(scope="session")
def examples_warehouse(tmp_path_factory):
    location = tmp_path_factory.mktemp("examples") / "shop.duckdb"
    with duckdb.connect(location) as connection:
        connection.execute(f"begin; {SCRIPT}; commit")
    warehouse = open_warehouse(location)
    yield warehouse
    asyncio.run(warehouse.close())


@pytest.fixture
def shop(examples_warehouse):
    """A Runner on the data that the examples are written for."""
    return Runner(MODEL, examples_warehouse, max_rows=10_000, timeout=20)
