"""The businesses of tests/suites, each with its data, ready to read questions about."""

import asyncio
import json
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import duckdb

from agent.access.rights import rights_of_user
from agent.demo import DEMO_MODEL, demo_warehouse
from agent.edition import Edition, Limits
from agent.intent import Query, Understood
from agent.nodes.understand import READERS
from agent.semantic.load import load_model
from agent.semantic.model import User
from agent.understand import grammar
from agent.understand.context import Context
from agent.understand.text import language_of
from agent.warehouse.duckdb import open_file

SUITES = Path(__file__).parents[2] / "suites"
NAMES = sorted(path.parent.name for path in SUITES.glob("*/suite.json"))


@dataclass(frozen=True)
class Business:
    name: str
    warehouse: Path
    context: Context

    def read(self, *turns, **settled):
        """The reading of the last message, each following up the one before."""
        context = replace(self.context, settled=settled)
        for text in turns:
            context = replace(context, language=language_of(text) or "en")
            reading = next(filter(None, (reader(text, context) for reader in (*READERS, grammar.read))))
            context = replace(context, last=plan_of(reading) or context.last)
        return reading

    @property
    def cases(self):
        rounds = sorted((SUITES / self.name).glob("round*.jsonl"))
        return [json.loads(line) for path in rounds for line in path.read_text().splitlines()]


def plan_of(reading):
    return reading.intent.plan if isinstance(reading, Understood) and isinstance(reading.intent, Query) else None


def open_business(name, folder):
    suite = json.loads((SUITES / name / "suite.json").read_text())
    model = load_model(SUITES / name / suite["semantic"] if "semantic" in suite else DEMO_MODEL)
    now = datetime.fromisoformat(suite["now"])
    if "data" in suite:
        path = folder / f"{name}.duckdb"
        with duckdb.connect(path) as database:
            database.execute((SUITES / name / suite["data"]).read_text())
    else:
        path = demo_warehouse(folder, now.astimezone(ZoneInfo(model.timezone)).date())
    return Business(name, path, asyncio.run(_open_context(model, path, now)))


async def _open_context(model, path, now):
    edition = Edition(model, open_file(path), Limits())
    view = await edition.view(rights_of_user(User(role=model.access.default), model.access))
    await edition.warehouse.close()
    return Context(view.model, view.lexicon, edition.calendar(now), "en")
