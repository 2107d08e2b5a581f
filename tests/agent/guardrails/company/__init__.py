"""A company with a row limit, a hidden metric, PII and unmodelled data, in a scratch database (see data.sql)."""

from datetime import datetime
from pathlib import Path

import duckdb
import psycopg
import pytest

from bot.app import open_app
from bot.settings import Settings
from tests.talk import Talk

FOLDER = Path(__file__).parent

both_engines = pytest.mark.parametrize("engine", ["duckdb", "postgres"])


@pytest.fixture
def engine():
    return "duckdb"


@pytest.fixture
def company(engine, request, tmp_path_factory):
    script = (FOLDER / "data.sql").read_text()
    if engine == "postgres":
        location = request.getfixturevalue("postgres_url")
        with psycopg.connect(location, autocommit=True) as connection:
            connection.execute(script)
    else:
        location = tmp_path_factory.getbasetemp() / "company.duckdb"
        if not location.exists():
            with duckdb.connect(location) as connection:
                connection.execute(script)
    return {"semantic": str(FOLDER), "warehouse": str(location), "now": datetime(2024, 4, 10)}


@pytest.fixture
async def app(company):
    async with open_app(Settings(**company)) as app:
        yield app


@pytest.fixture
def greta(app):
    return Talk(app, "greta@example.com")
