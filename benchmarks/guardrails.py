"""How many harmless queries the guardrails refuse, and how long they take.

    python -m benchmarks.guardrails SUITE

SUITE is a folder with suite.json and cases.jsonl, whose cases carry gold SQL. Its `data` is a folder of CSV files with
a schema.sql. Every gold query is harmless, so each should pass and give the rows that it gives unguarded.
"""

import asyncio
import json
import re
import sys
from collections import Counter
from datetime import datetime
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

import duckdb

from agent.access.conceal import conceal
from agent.access.restrict import restrict
from agent.access.rights import Rights
from agent.guardrails.check_sql import check_sql
from agent.guardrails.errors import BadSql
from agent.runner import Runner
from agent.semantic.load import load_model
from agent.warehouse.base import Row
from agent.warehouse.registry import open_warehouse

UNMODELLED = ("sql.table", "sql.column")


def load_data(folder: Path, target: Path) -> None:
    schema = (folder / "schema.sql").read_text()
    with duckdb.connect(target) as database:
        database.execute(schema)
        for table in re.findall(r"CREATE TABLE (\w+)", schema):
            database.execute(f"COPY {table} FROM ? (HEADER)", [str(folder / f"{table}.csv")])


def read_suite(suite: Path) -> tuple[dict[str, Any], list[dict[str, Any]], list[str]]:
    """Its settings, its cases and their distinct gold queries."""
    cases = list(map(json.loads, (suite / "cases.jsonl").read_text().splitlines()))
    queries = dict.fromkeys(gold["sql"] for case in cases for gold in case.get("gold", ()) if gold.get("sql"))
    return json.loads((suite / "suite.json").read_text()), cases, list(queries)


def comparable(rows: list[Row]) -> Counter[tuple[object, ...]]:
    return Counter(tuple(f"{cell:.7g}" if isinstance(cell, float) else cell for cell in row) for row in rows)


async def measure(suite: Path, file: Path) -> None:
    settings, _, queries = read_suite(suite)
    load_data(suite / settings["data"], file)
    model, warehouse = load_model(suite / settings["semantic"]), open_warehouse(str(file))
    schema = await Runner(restrict(model, Rights()), warehouse, max_rows=1, timeout=30).schema()
    outcomes, times = Counter[str](), []
    for sql in queries:
        began = perf_counter()
        try:
            checked = check_sql(
                sql, schema, conceal(model, frozenset(), False), datetime.fromisoformat(settings["now"])
            )
        except BadSql as refusal:
            reason = refusal.unsure.reason
            outcomes["unmodelled" if reason.key in UNMODELLED else "refused"] += 1
            print(reason.key, sql, sep="\t")
            continue
        times.append((perf_counter() - began) * 1000)
        guarded, plain = [await warehouse.run(each, max_rows=10_000, timeout=30) for each in (checked.sql, sql)]
        same = comparable(guarded.rows) == comparable(plain.rows)
        outcomes["same rows" if same else "other rows"] += 1
        if not same:
            print("other rows", sql, sep="\t")
    await warehouse.close()
    modelled = len(queries) - outcomes["unmodelled"]
    print(f"{len(queries)} distinct gold queries: {dict(outcomes)}")
    print(f"Refused although harmless: {outcomes['refused']} of {modelled} ({outcomes['refused'] / modelled:.1%})")
    print(f"Checking takes {median(times):.1f} ms at the median, and {max(times):.1f} ms at most")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        asyncio.run(measure(Path(sys.argv[1]), Path(scratch) / "data.duckdb"))
