"""How soon a large model answers: python -m benchmarks.large_model [--tables 500]

Each table has five string columns and 200 rows; every fiftieth has 30,000. The values are also read with one plan for
each dimension, in series, for comparison.
"""

import argparse
import asyncio
import json
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from time import perf_counter, process_time

import duckdb

from agent.access.rights import Rights
from agent.edition import Edition, Limits
from agent.plan import By, Plan
from agent.runner import Runner
from agent.semantic.load import parse_model
from agent.understand.lexicon import Lexicon
from agent.warehouse.registry import open_warehouse

COLUMNS = {"name": 10**9, "city": 40, "kind": 12, "status": 4, "channel": 3}  # with how many values each has


@contextmanager
def timed(step: str) -> Iterator[None]:
    wall, cpu = perf_counter(), process_time()
    yield
    print(json.dumps({"step": step, "seconds": round(perf_counter() - wall, 2), "cpu": round(process_time() - cpu, 2)}))


def generate(path: Path, tables: int) -> str:
    lines = {"tables": [], "metrics": []}
    with duckdb.connect(path) as connection:
        connection.begin()
        for n in range(tables):
            columns = ", ".join(f"'{name}{n} ' || i % {count} as {name}" for name, count in COLUMNS.items())
            connection.execute(
                f"create table t{n} as select i, {columns} from range({200 if n % 50 else 30_000}) r (i)"
            )
            dimensions = ", ".join(f"{name}: {{}}" for name in COLUMNS)
            lines["tables"].append(f"  t{n}: {{key: i, title: name, dimensions: {{{dimensions}}}}}")
            lines["metrics"].append(f"  total{n}: {{table: t{n}, sql: sum(i)}}")
        connection.commit()
    return "\n".join(line for key, entries in lines.items() for line in (f"{key}:", *entries))


async def measure(path: Path, text: str) -> None:
    with timed("load the YAML"):
        model = parse_model({"model.yaml": text})
    edition = Edition(model, open_warehouse(path), Limits())
    with timed("read and index the values"):
        view = await edition.view(Rights())
    print(json.dumps({"values": sum(map(len, view.values.listed.values())), "unlisted": len(view.values.unlisted)}))
    with timed("refresh them, unchanged"):
        await edition.refresh()
    runner, calendar = (
        Runner(model, edition.warehouse, max_rows=100_000, timeout=30),
        edition.calendar(datetime.now(UTC)),
    )
    with timed("the same with a plan for each dimension"):
        results = {ref: await runner.run(Plan(groups=(By(field=ref),)), calendar) for ref in view.value_counts}
        Lexicon(model, {ref: [str(row[0]) for row in result.rows] for ref, result in results.items()})
    await edition.warehouse.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=500)
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch) / "large.duckdb"
        asyncio.run(measure(path, generate(path, parser.parse_args().tables)))


if __name__ == "__main__":
    main()
