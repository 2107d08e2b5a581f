"""Fixtures for every test. TEST_POSTGRES_URL and TEST_REDIS_URL replace the servers that the tests would start."""

import os
from datetime import datetime
from uuid import uuid4

import pytest
import structlog
from sqlalchemy import make_url

from agent.demo import DEMO_MODEL, demo_warehouse
from agent.store.database import open_database
from bot.app import open_app
from bot.settings import Settings
from tests.servers import Postgres, Redis
from tests.talk import Talk

# structlog's default draws every local variable of a traceback, which takes seconds.
structlog.configure([structlog.dev.ConsoleRenderer(colors=False, exception_formatter=structlog.dev.plain_traceback)])


@pytest.fixture(scope="session", autouse=True)
def _ignore_own_settings(tmp_path_factory):
    """Keeps the developer's variables, .env file and home away from all tests, and from fixtures of any scope."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.upper().startswith(("THREADCOUNT_", "OTEL_"))]:
            patch.delenv(name)
        patch.setitem(Settings.model_config, "env_file", None)
        patch.setenv("THREADCOUNT_HOME", str(tmp_path_factory.mktemp("home")))
        yield


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("THREADCOUNT_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def postgres_server_url():
    if url := os.environ.get("TEST_POSTGRES_URL"):
        yield url
    else:
        with Postgres() as server:
            yield server.url


@pytest.fixture
def postgres_url(postgres_server_url):
    """An empty database, in which `CREATE EXTENSION vector` works."""
    import psycopg

    name = f"test_{uuid4().hex}"
    with psycopg.connect(postgres_server_url, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}")
        yield make_url(postgres_server_url).set(database=name).render_as_string(hide_password=False)
        server.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def redis_url():
    if url := os.environ.get("TEST_REDIS_URL"):
        yield url
    else:
        with Redis() as server:
            yield server.url


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request):
    return request.getfixturevalue("postgres_url") if request.param == "postgres" else None


@pytest.fixture
async def database(database_url, home):
    async with open_database(database_url, home) as database:
        yield database


@pytest.fixture(scope="session")
def demo_settings(tmp_path_factory):
    """The demo company at noon on Wednesday, 20 August 2025, generated once."""
    now = datetime(2025, 8, 20, 12)
    warehouse = demo_warehouse(tmp_path_factory.mktemp("demo"), now.date())
    return {"semantic": str(DEMO_MODEL), "warehouse": str(warehouse), "now": now}


@pytest.fixture
async def demo_app(demo_settings):
    async with open_app(Settings(**demo_settings)) as app:
        yield app


@pytest.fixture
def talk(demo_app):
    return Talk(demo_app)
