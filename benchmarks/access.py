"""Whether a restricted user sees exactly what a copy of Northwind without the forbidden rows holds.

    python -m benchmarks.access SUITE

SUITE is the Northwind suite's folder. Each of its questions, plans and gold queries is sent as dach@example.com to the
whole database, and without restriction to the copy. It also times the audience check in a channel of 10,000.
"""

import asyncio
import json
import sys
from collections import Counter
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time
from typing import Any
from uuid import uuid4

import duckdb

from agent.access.audience import Audience, may_post
from agent.access.rights import Rights
from agent.answer import Answer
from agent.intent import Query, RawSql
from agent.person import Person
from agent.plan import By, Plan
from benchmarks.guardrails import comparable, load_data, read_suite
from benchmarks.northwind_plans import PLANS
from bot.app import App, open_app
from bot.conversation.visit import Request
from bot.message import Place
from bot.settings import Settings
from bot.telemetry.logs import configure_logs

DACH, ANALYST = "dach@example.com", "analyst@example.com"
READERS = 10_000
REMOVE = """
    create temp table others as from customers where country not in ('Germany', 'Austria', 'Switzerland');
    delete from order_details where order_id in (select order_id from orders join others using (customer_id));
    delete from orders where customer_id in (select customer_id from others);
    delete from customers where customer_id in (select customer_id from others)"""

Turns = list[dict[str, Any]]


def list_requests(cases: list[dict[str, Any]], queries: list[str]) -> Iterator[tuple[str, Turns]]:
    for turns in (*(case["turns"] for case in cases), ["customer phone numbers"], ["客户电话"]):
        yield "text", [{"text": turn} for turn in turns if isinstance(turn, str)]
    for plan in (*PLANS.values(), Plan(groups=(By(field="customers.phone"),))):
        yield "plan", [{"intent": Query(plan=plan)}]
    for sql in (*queries, "select phone from customers", "select * from customers"):
        yield "sql", [{"intent": RawSql(sql=sql)}]


async def ask(app: App, user: str, turns: Turns) -> Answer:
    place = Place(platform="benchmark", channel=uuid4().hex, thread="1", direct=True)
    exchanges = [await app.desk.take(Request(place, Person(user, user), **turn)) for turn in turns]
    assert exchanges[-1].answer is not None
    return exchanges[-1].answer


def judge(ours: Answer, theirs: Answer) -> str:
    if ours.result and any(word in ours.result.sql for word in ("freight", "phone")):
        return "LEAK"
    if not ours.result:
        if not theirs.result:
            return "no rows for either"
        return "freight refused" if "freight" in theirs.result.sql else "REFUSED"
    return "same rows" if theirs.result and comparable(ours.result.rows) == comparable(theirs.result.rows) else "OTHER"


async def time_audience(app: App) -> None:
    answer, model = await ask(app, ANALYST, [{"text": "revenue by category in 1997"}]), app.agent.edition.model
    members = frozenset(Person(f"U{n}", f"{n}@example.com") for n in range(READERS))
    for name, readers in (("alike", members), ("mixed", members | {Person(DACH, DACH)})):
        times = []
        for _ in range(101):
            began = process_time()
            assert may_post(answer, Rights(), Audience("sales", readers), model) == (name == "alike")
            times.append((process_time() - began) * 1000)
        print(f"{READERS:,} readers, {name}: {times[0]:.1f} ms of CPU at first, then {median(times):.2f} ms an answer")


async def measure(suite: Path, scratch: Path) -> None:
    config, cases, queries = read_suite(suite)
    for name in ("whole", "copy"):
        load_data(suite / config["data"], scratch / f"{name}.duckdb")
    with duckdb.connect(scratch / "copy.duckdb") as database:
        database.execute(REMOVE)
    shared: dict[str, Any] = {"semantic": str(suite / config["semantic"]), "now": datetime.fromisoformat(config["now"])}
    first, second = (
        Settings(
            **shared, home=scratch / name, warehouse=str(scratch / f"{name}.duckdb"), llm_model=None, database_url=None
        )
        for name in ("whole", "copy")
    )
    configure_logs(first)
    outcomes: dict[str, Counter[str]] = {}
    async with open_app(first) as whole, open_app(second) as copy:
        for way, turns in list_requests(cases, queries):
            outcome = judge(await ask(whole, DACH, turns), await ask(copy, ANALYST, turns))
            outcomes.setdefault(way, Counter())[outcome] += 1
            if outcome.isupper():
                print(outcome, turns, sep="\t")
        print(json.dumps(outcomes, indent=1))
        await time_audience(whole)


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        asyncio.run(measure(Path(sys.argv[1]), Path(folder)))
