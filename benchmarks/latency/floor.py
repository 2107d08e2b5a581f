"""What the libraries take by themselves for one answer, and where a worker's time went."""

import io
import statistics
from collections import Counter
from itertools import pairwise
from time import perf_counter
from typing import TypedDict

import aiohttp
import duckdb
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, StateGraph
from PIL import Image
from prometheus_client.parser import text_string_to_metric_families

from charts.render import render
from charts.spec import ChartSpec, Series

NODES = ("supervise", "understand", "compile", "guard", "execute", "chart", "explain", "disclose")
ROUNDS = 30


class Empty(TypedDict):
    step: int


async def measure_floor(warehouse, queries, loopback_url):
    """In ms. A post to Slack is one call, and its chart four more."""
    graph = StateGraph(Empty)
    for before, name in pairwise((START, *NODES)):
        graph.add_node(name, _do_nothing).add_edge(before, name)
    graph = graph.compile(checkpointer=InMemorySaver())
    series = Series(name="Revenue", values=tuple(range(7, 0, -1)))
    picture = Image.open(io.BytesIO(render(ChartSpec(kind="bar", labels=tuple("ABCDEFG"), series=(series,)))))

    async def run_graph(number):
        await graph.ainvoke({"step": 0}, {"configurable": {"thread_id": number}}, durability="exit")

    async def query(sql):
        connection.execute(sql).fetchall()

    async def call(_):
        await (await http.get(loopback_url)).read()

    async def encode(_):
        picture.save(io.BytesIO(), "png", compress_level=1)

    async with aiohttp.ClientSession() as http:
        with duckdb.connect(warehouse, read_only=True) as connection:
            return {
                f"LangGraph, {len(NODES)} empty nodes": await _median_ms(run_graph, range(ROUNDS)),
                "DuckDB, the answer's own query": await _median_ms(query, queries),
                "one HTTP call on loopback": await _median_ms(call, range(ROUNDS)),
                "Pillow, encoding a chart": await _median_ms(encode, range(ROUNDS)),
            }


async def read_seconds(http_url, token):
    """A worker's own count of the seconds that it has spent on each step."""
    async with aiohttp.ClientSession(headers={"Authorization": f"Bearer {token}"}, raise_for_status=True) as http:
        families = text_string_to_metric_families(await (await http.get(f"{http_url}/metrics")).text())
    spent = Counter()
    for sample in (sample for family in families for sample in family.samples):
        if sample.name.startswith("threadcount_") and sample.name.endswith("_seconds_sum"):
            spent[sample.labels.get("node") or sample.name.split("_")[1]] += sample.value
    return spent


def split_time(seconds, timings):
    """Mean ms from an event to its text, by step."""
    ms = {name: spent * 1000 / len(timings) for name, spent in seconds.items()}
    nodes = {f"node: {name}": ms[name] for name in NODES}
    steps = {"store the event": ms["accept"], **nodes}
    steps |= {"LangGraph, checkpoint and wording": ms["turn"] - sum(nodes.values()), "post": ms["post"]}
    whole = statistics.mean(timing.text_ms for timing in timings)
    return steps | {"the rest: socket, SDK, queues and commit": whole - sum(steps.values()), "in all": whole}


async def _do_nothing(state):
    return {"step": 1}


async def _median_ms(work, inputs):
    times = []
    for given in inputs:
        began = perf_counter()
        await work(given)
        times.append((perf_counter() - began) * 1000)
    return statistics.median(times)
