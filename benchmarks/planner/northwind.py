"""The product, opened on Northwind as its question suite sets it up."""

import json
import runpy
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from agent.person import Person
from agent.turn import Scope, Turn
from bot.app import open_app
from bot.settings import Settings


@asynccontextmanager
async def open_northwind(shared: Path) -> AsyncIterator[Scope]:
    suite = shared / "questions" / "northwind"
    config = json.loads((suite / "suite.json").read_text())
    with tempfile.TemporaryDirectory() as scratch:
        warehouse = f"{scratch}/northwind.duckdb"
        runpy.run_path(str(shared / "score.py"))["build_warehouse"](suite / config["data"], warehouse)
        settings = Settings(
            home=Path(scratch), semantic=str(suite / config["semantic"]), warehouse=warehouse, now=config["now"]
        )
        async with open_app(settings) as app:
            yield await app.agent.scope(Turn("", Person("member", "member@example.com"), app.clock()))


def read_cases(shared: Path) -> list[dict]:
    return [json.loads(line) for line in (shared / "questions/northwind/cases.jsonl").read_text().splitlines()]
