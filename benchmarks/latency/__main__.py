"""From a question sent to its reply received, through every interface: python -m benchmarks.latency

The product runs as its own process, on SQLite. No question is asked twice, and the product caches no result.
Every one of these questions is answered with a chart, so each is timed twice:

- text: until the figures, table and buttons can be read. The chart has been chosen by then, but not drawn.
- with chart: until the PNG is in the same post, or in the caller's hands.

MCP and `ask --jsonl` send a reply whole, so their text is timed with the chart turned off. The rate is that of text
answers: eight people each ask for a table as soon as the last one comes. The emulators share the machine.
"""

import argparse
import asyncio
import json
import statistics
import tempfile
from datetime import datetime
from itertools import islice
from pathlib import Path
from time import monotonic

from agent.demo import DEMO_MODEL, demo_warehouse
from benchmarks import tpch
from benchmarks.fleet.rig import NOW, open_rig
from benchmarks.latency.floor import measure_floor, read_seconds, split_time
from benchmarks.latency.interfaces import join_chat, one_call_each, open_http, open_lines, open_mcp
from benchmarks.latency.questions import DEMO, SHAPES, TPCH
from benchmarks.latency.startup import clean_environ, measure_startup

TOKEN = "benchmark" * 4
PEOPLE = 8
WARM_UP = len(SHAPES)  # questions that are not timed
IMAGE_DELAY = 0.7  # seconds from an upload until Slack lets a message show it


async def time_each(ask, questions, count, warm_up=WARM_UP):
    return [await ask(question) for question in islice(questions, warm_up + count)][warm_up:]


def summarise(name, timings):
    texts, charts = [it.text_ms for it in timings], [it.chart_ms for it in timings]
    figures = {
        f"{kind}_p{percent}_ms": round(statistics.quantiles(times, n=100, method="inclusive")[percent - 1], 1)
        for kind, times in (("text", texts), ("chart", charts))
        for percent in (50, 95)
    }
    print(f"| {name} | {len(timings)} | {' | '.join(map(str, figures.values()))} |", flush=True)
    return figures


def print_steps(title, steps):
    print(f"\n{title}", *(f"{ms:8.1f}  {name}" for name, ms in steps.items()), sep="\n", flush=True)


async def measure_rate(chat, questions, count, *, chart):
    people = [join_chat(chat) for _ in range(PEOPLE)]
    await asyncio.gather(*(ask(next(questions), chart=chart) for ask in people))
    batch = islice(questions, count)

    async def keep_asking(ask):
        return len([await ask(question, chart=chart) for question in batch])

    began = monotonic()
    answered = sum(await asyncio.gather(*map(keep_asking, people)))
    return round(answered / (monotonic() - began), 1)


async def measure(title, business, settings, folder, count):
    """Returns Slack's figures."""
    print(f"\n{title}\n\n| ms | Questions | Text p50 | p95 | With chart p50 | p95 |\n|---|--:|--:|--:|--:|--:|")
    questions, environ = business.questions(), clean_environ(home=folder / "home", **settings)
    serving = {"pace_posts": False, "api_token": TOKEN, "api_calls_per_minute": 100_000}
    async with open_rig(1, sqlite=True, **settings, **serving) as rig:
        (slack, feishu), url = rig.chats, f"http://127.0.0.1:{rig.workers[0].port}"
        ask = join_chat(slack)
        await time_each(ask, questions, 0)
        before = await read_seconds(url, TOKEN)
        timings = await time_each(ask, questions, 2 * count, warm_up=0)
        steps = split_time(await read_seconds(url, TOKEN) - before, timings)
        figures = summarise("Slack", timings)
        slack.faults.image_delay = IMAGE_DELAY
        summarise(f"Slack, images ready after {IMAGE_DELAY} s", await time_each(ask, questions, 4, warm_up=0))
        slack.faults.image_delay = 0
        summarise("Feishu", await time_each(join_chat(feishu), questions, count))
        async with open_http(url, TOKEN) as ask:
            summarise("HTTP", called := await time_each(ask, questions, count))
        for name, connect in (("MCP", open_mcp), ("ask --jsonl", open_lines)):
            async with connect(environ, folder) as call:
                pairs = business.questions()  # a process of its own, which has seen none of them
                summarise(name, await time_each(one_call_each(call, _staggered(business)), pairs, count))
        figures["answers_per_s"] = await measure_rate(slack, questions, 6 * count, chart=False)
        figures["charted_answers_per_s"] = await measure_rate(slack, questions, 2 * count, chart=True)
        floor = await measure_floor(settings["warehouse"], [it.sql for it in called], slack.url)
    print(
        f"\nOn Slack: {figures['answers_per_s']} text answers a second, or {figures['charted_answers_per_s']} charted."
    )
    print_steps("Where the time to Slack's text goes, mean ms", steps)
    print_steps("The floor that the libraries set, median ms", floor)
    return figures


def _staggered(business):
    """Other questions than the first ones, in the same order of shapes."""
    return islice(business.questions(), 60 * len(SHAPES), None)


async def main(args):
    figures = {}
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        if "demo" in args.parts:
            warehouse = demo_warehouse(folder, datetime.fromisoformat(NOW).date())
            settings = {"semantic": DEMO_MODEL, "warehouse": warehouse, "now": NOW}
            figures |= await measure("The demo company", DEMO, settings, folder, 48)
        if "tpch" in args.parts:
            tpch.build_warehouse(warehouse := (args.tpch or folder / "tpch.duckdb").absolute())
            settings = {"semantic": tpch.MODEL, "warehouse": warehouse, "now": tpch.NOW}
            figures["tpch"] = await measure("TPC-H at scale 1", TPCH, settings, folder, 8)
        if "start" in args.parts:
            seconds = await measure_startup(folder)
            figures |= {name: round(value, 2) for name, value in seconds.items()}
            print_steps("From a cold process, seconds", seconds)
    print(json.dumps(figures))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--parts", nargs="+", choices=(parts := ("demo", "tpch", "start")), default=parts)
    parser.add_argument("--tpch", type=Path, help="a DuckDB file to keep TPC-H in (default: a scratch file)")
    asyncio.run(main(parser.parse_args()))
