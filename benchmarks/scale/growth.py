"""Jobs whose size can be set. Each checks that it did all of its work."""

from contextlib import asynccontextmanager
from datetime import datetime
from itertools import islice
from zoneinfo import ZoneInfo

import duckdb

from agent.demo import DEMO_MODEL, demo_warehouse
from benchmarks import large_model
from benchmarks.digests import CONTENTS, list_contents, subscribe
from benchmarks.fleet.rig import NOW
from benchmarks.fleet.talk import MONTHS
from benchmarks.latency.questions import DEMO
from bot.app import open_app
from bot.digests import book
from bot.serve import serving
from charts.render import render, warm_up
from tests.emulators import emulate
from tests.talk import Talk

SALES = """
tables:
  sales: {{key: id, time: day, dimensions: {{day: {{type: date}}, {dimensions}}}}}
metrics:
  revenue: {{table: sales, sql: sum(amount)}}
"""
SYLLABLES = "['ba','ke','li','mo','nu','pa','re','si','to','vu']"


def make_sales(folder, rows, dimensions=("shop",)):
    """One table. In each dimension, every row has a made-up name of its own."""
    word = " || ".join(f"{SYLLABLES}[i // {10**place} % 10 + 1]" for place in range(6))
    columns = ", ".join(f"{word} || ' ba{dimension}' as {dimension}" for dimension in dimensions)
    with duckdb.connect(folder / "sales.duckdb") as connection:
        connection.execute(
            f"""create table sales as select i as id, date '2025-01-01' + (i % 365)::int as day,
            1 + i % 997 as amount, {columns} from range({rows}) r (i)"""
        )
    return save_model(folder, SALES.format(dimensions=", ".join(f"{it}: {{}}" for it in dimensions)), "sales.duckdb")


def save_model(folder, text, warehouse):
    (folder / "model").mkdir()
    (folder / "model" / "model.yaml").write_text(text)
    return {"semantic": str(folder / "model"), "warehouse": str(folder / warehouse), "now": NOW}


def find_demo(shared):
    warehouse = demo_warehouse(shared, datetime.fromisoformat(NOW).date())
    return {"semantic": str(DEMO_MODEL), "warehouse": str(warehouse), "now": NOW}


async def answer(talk, text):
    exchange = await talk.say(text)
    assert exchange.answer.status == "answered", (text, exchange.reply.plain_text())
    return exchange


@asynccontextmanager
async def warmed_up(meter, shared):
    """The libraries' own first use is no part of any job."""
    async with open_app(meter.settings(**find_demo(shared))) as app:
        for question in islice(DEMO.questions(), 8):
            await answer(Talk(app), question)
        warm_up()
        yield app


async def tables(meter, shared, size):
    """Start, and answer twenty questions."""
    settings = save_model(meter.folder, large_model.generate(meter.folder / "many.duckdb", size), "many.duckdb")
    async with warmed_up(meter, shared):
        with meter.running():
            async with open_app(meter.settings(**settings)) as app:
                for number in range(1, 21):
                    await answer(Talk(app), f"total{number} by city")
    return meter


async def stored_values(meter, shared, size):
    """Start, and answer twenty questions that name a value. Half of them misspell it."""
    dimensions = ("shop", "seller", "buyer", "product", "brand", "town", "carrier", "bank", "agency", "depot")
    settings = make_sales(meter.folder, size // len(dimensions), dimensions)
    async with warmed_up(meter, shared):
        with meter.running():
            async with open_app(meter.settings(**settings)) as app:
                for dimension in dimensions:
                    exchange = await answer(Talk(app), f"revenue for kelimobababa ba{dimension}")
                    assert exchange.answer.result.rows == [(322,)]
                    await Talk(app).say(f"revenue for kelimobabbaa ba{dimension}")
    return meter


async def result_rows(meter, shared, size):
    """Answer, draw the chart and export the rows."""
    settings = make_sales(meter.folder, size)
    async with warmed_up(meter, shared), open_app(meter.settings(**settings)) as app:
        await answer(talk := Talk(app), "revenue")
        with meter.running():
            exchange = await answer(talk, "revenue by shop")
            render(exchange.reply.chart)
            export = await answer(talk, "export as csv")
        assert len(exchange.answer.result.rows) == size < export.reply.file.content.count(b"\n")
    return meter


async def thread_length(meter, shared, size):
    """Follow-ups in one thread."""
    async with warmed_up(meter, shared) as app:
        await answer(talk := Talk(app), "orders by channel in May 2024")
        with meter.running():
            for turn in range(size):
                await answer(talk, f"and {MONTHS[turn % 12]} {2024 + turn // 12 % 2}?")
    return meter


async def subscriptions(meter, shared, size):
    """Digests that are all due at once, posted to Slack with no rate limit."""
    due, contents = datetime.fromisoformat(NOW).replace(tzinfo=ZoneInfo("Asia/Shanghai")), list_contents(CONTENTS)
    async with emulate("slack-socket") as chat:
        made = [subscribe(chat, number, contents[number % CONTENTS], due) for number in range(size)]
        async with serving(meter.settings(port=0, pace_posts=False, **find_demo(shared), **chat.settings())) as server:
            async with server.app.database.begin() as transaction:
                for entry, _ in made:
                    await transaction.execute(book.add(server.app.database, entry, due))
            with meter.running():
                await chat.until(lambda: len(chat.posts) >= size, None)
        assert all(len(chat.posts_in(where)) == 1 for _, where in made)
    return meter


USUAL_SIZES = {tables: 50, stored_values: 10_000, result_rows: 10_000, thread_length: 30, subscriptions: 50}
