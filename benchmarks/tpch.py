"""Compiled SQL beside hand-written SQL on TPC-H, in DuckDB: python -m benchmarks.tpch [--warehouse FILE] [--scale 1]

The two run in turn and must give the same rows. Each time is the best of the rounds.
"""

import argparse
import asyncio
import math
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from datetime import datetime
from pathlib import Path

import duckdb

from agent.calendar import Calendar
from agent.runner import Runner
from agent.semantic.load import load_model
from agent.warehouse.base import Row
from agent.warehouse.registry import open_warehouse
from benchmarks.tpch_questions import QUESTIONS

MODEL = Path(__file__).with_name("tpch_model")
NOW = datetime(1998, 8, 3)  # the day after the last order


def build_warehouse(location: Path, scale: float = 1) -> None:
    """Unless the file is there already."""
    if location.exists():
        return
    with tempfile.TemporaryDirectory(dir=location.parent) as scratch:
        generator, draft = Path(sys.executable).with_name("tpchgen-cli"), Path(scratch) / "tpch.duckdb"
        subprocess.run([generator, "parquet", "-s", str(scale), "--output-dir", scratch], check=True)
        with duckdb.connect(draft) as connection:
            for file in Path(scratch).glob("*.parquet"):
                connection.read_parquet(str(file)).create(file.stem)
        draft.rename(location)


def agree(ours: list[Row], theirs: list[Row]) -> bool:
    cells = [pair for a, b in zip(ours, theirs, strict=True) for pair in zip(a, b, strict=True)]
    return all(math.isclose(a, b) if isinstance(a, float) and isinstance(b, float) else a == b for a, b in cells)


async def measure(location: Path, rounds: int, clock: Callable[[], float]) -> None:
    runner = Runner(load_model(MODEL), open_warehouse(location), max_rows=1000, timeout=60)
    print("| Question | Compiled, ms | By hand, ms | Ratio |\n|---|--:|--:|--:|")
    for question, (plan, by_hand) in QUESTIONS.items():
        compiled = await runner.compile(plan, Calendar(NOW))
        best, rows = dict.fromkeys((compiled.sql, by_hand), math.inf), {}
        for sql in [*best] * rounds:
            start = clock()
            rows[sql] = (await runner.warehouse.run(sql, max_rows=1000, timeout=60)).rows
            best[sql] = min(best[sql], (clock() - start) * 1000)
        if not agree([row[: len(compiled.columns)] for row in rows[compiled.sql]], rows[by_hand]):
            sys.exit(f"The rows differ for: {question}")
        ours, theirs = best.values()
        print(f"| {question} | {ours:.0f} | {theirs:.0f} | {ours / theirs:.2f} |")
    await runner.warehouse.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--warehouse", type=Path, help="a DuckDB file to keep the data in (default: a scratch file)")
    parser.add_argument("--scale", type=float, default=1)
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--cpu", action="store_true", help="measure CPU time, for a busy machine")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        location = args.warehouse or Path(scratch) / "tpch.duckdb"
        build_warehouse(location, args.scale)
        asyncio.run(measure(location, args.rounds, time.process_time if args.cpu else time.perf_counter))


if __name__ == "__main__":
    main()
