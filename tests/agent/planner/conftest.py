"""A five-order shop on 10 March 2025, with a scripted provider behind real litellm."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack
from datetime import datetime
from pathlib import Path

import duckdb
import pytest

from agent import llm
from agent.person import Person
from agent.turn import Turn
from bot.app import open_app
from bot.settings import Settings
from tests.emulators.provider import provide
from tests.talk import Talk

SHOP = Path(__file__).with_name("shop")


def planned(terms=None, **plan):
    return {"kind": "plan", "terms": [{"words": k, "means": v} for k, v in (terms or {}).items()], "plan": plan}


TAKINGS = planned({"takings": "revenue"}, measures=["revenue"], period="last month")


@pytest.fixture(scope="session")
def shop(tmp_path_factory):
    path = tmp_path_factory.mktemp("planner") / "shop.duckdb"
    with duckdb.connect(path) as connection:
        connection.execute((SHOP / "data.sql").read_text())
    return {"semantic": str(SHOP), "warehouse": str(path), "now": datetime(2025, 3, 10)}


@pytest.fixture
async def provider(monkeypatch):
    monkeypatch.setattr(llm, "RETRY_PAUSE", 0)
    async with provide() as provider:
        yield provider


@pytest.fixture
async def start(shop, provider):
    """Opens the product with further settings, and gives a chat with it."""
    async with AsyncExitStack() as stack:

        async def start(**settings):
            return Talk(await stack.enter_async_context(open_app(Settings(**shop | provider.settings() | settings))))

        yield start


@pytest.fixture(scope="session")
def scope(shop, tmp_path_factory):
    async def open_scope():
        async with open_app(Settings(**shop, home=tmp_path_factory.mktemp("home"))) as app:
            return await app.agent.scope(Turn("", Person("m", "m@example.com"), app.clock()))

    with ThreadPoolExecutor() as thread:
        return thread.submit(asyncio.run, open_scope()).result()
