"""Fixtures for every test. TEST_POSTGRES_URL and TEST_REDIS_URL replace the servers that the tests would start."""

import asyncio
import gc
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from functools import cache
from uuid import uuid4

import pytest
import structlog
from sqlalchemy import make_url

from agent.demo import DEMO_MODEL, demo_warehouse
from agent.store.database import open_database
from bot.app import open_app
from bot.cli.main import YOUNG_OBJECTS
from bot.settings import Settings
from charts.render import render
from tests.servers import Postgres, Redis
from tests.talk import Talk

# structlog's default draws every local variable of a traceback, which takes seconds.
structlog.configure([structlog.dev.ConsoleRenderer(colors=False, exception_formatter=structlog.dev.plain_traceback)])


def pytest_configure():
    gc.set_threshold(YOUNG_OBJECTS)  # as the command does


@pytest.hookimpl(tryfirst=True)
def pytest_xdist_auto_num_workers(config):
    """Each worker imports everything again, which pays only for the whole suite."""
    return 0 if config.option.file_or_dir else min(os.cpu_count() or 1, 4)


@pytest.fixture(scope="module", autouse=True)
def _skip_old_objects():
    """The libraries hold a million objects, and each full collection would walk them all."""
    gc.collect()
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def _ignore_own_settings(tmp_path_factory):
    """Keeps the developer's variables, .env file and home away from all tests, and from fixtures of any scope."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.upper().startswith(("THREADCOUNT_", "OTEL_"))]:
            patch.delenv(name)
        patch.setitem(Settings.model_config, "env_file", None)
        patch.setenv("THREADCOUNT_HOME", str(tmp_path_factory.mktemp("home")))
        yield


@pytest.fixture(scope="session")
def open_store(tmp_path_factory):
    """`open_database`, but a new SQLite store starts as a copy of one that the migrations made."""
    migrated = tmp_path_factory.mktemp("migrated")

    async def migrate():
        async with open_database(None, migrated):
            pass

    def open_store(url, home):
        if not url and not (home / "store.sqlite").exists():
            if not (migrated / "store.sqlite").exists():
                with ThreadPoolExecutor() as thread:  # the caller is inside an event loop
                    thread.submit(asyncio.run, migrate()).result()
            home.mkdir(mode=0o700, parents=True, exist_ok=True)
            shutil.copy(migrated / "store.sqlite", home)
        return open_database(url, home)

    return open_store


@pytest.fixture(scope="session", autouse=True)
def _repeat_no_work(open_store):
    """The app's store is migrated once for all tests, and equal charts are drawn once."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("bot.app.open_database", open_store)
        patch.setattr("charts.render.render", cache(render))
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
async def database(database_url, home, open_store):
    async with open_store(database_url, home) as database:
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
