"""Plan to SQL and model load, beside sidemantic and MetricFlow: python -m benchmarks.peers PEERS_PYTHON

Make their environment with `uv venv peers && uv pip install --python peers sidemantic metricflow`.
Figures are CPU milliseconds. Each query has a new filter value, so none can be served from a cache of queries.
All tools' SQL is run on the same rows, and must agree.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

import duckdb

from benchmarks.peers.models import list_tables, write_models
from benchmarks.peers.worker import SHAPES, TOOLS


def run_tool(python: str, tool: str, folder: Path, tables: int) -> Any:
    command = [python, "-m", "benchmarks.peers.worker", tool, str(folder), str(tables)]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True, cwd=Path(__file__).parents[2]).stdout)


def check_agreement(results: dict[str, Any]) -> None:
    connection = duckdb.connect()
    for table, parents in list_tables(5):
        keys = "".join(f", i % {7 + index} as {parent}_id" for index, parent in enumerate(parents))
        connection.execute(
            f"create table {table} as select i as id, 'n' || i as name, 's' || i % 3 as status, 'k' || i % 4 as kind,"
            f" current_date as created_on, i * 10 as amount, 0.5 as discount {keys} from range(50) t(i)"
        )
    for shape in SHAPES:
        found = {tool: connection.execute(it["sql"][shape]).fetchall() for tool, it in results.items()}
        # sidemantic also lists the groups that have no data.
        answers = {tool: Counter(row for row in rows if row[-1] is not None) for tool, rows in found.items()}
        if others := [tool for tool, rows in answers.items() if rows != answers["threadcount"]]:
            sys.exit(f"{', '.join(others)} gave other rows for: {shape}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("python", help="the peers' interpreter")
    parser.add_argument("--tables", type=int, nargs="+", default=[10, 500])
    args = parser.parse_args()
    print(f"| Tables | Task | {' | '.join(TOOLS)} | Faster peer ÷ ours |\n|--:|---|{'--:|' * (len(TOOLS) + 1)}")
    for tables in args.tables:
        with tempfile.TemporaryDirectory() as scratch:
            write_models(tables, Path(scratch))
            write_models(5, Path(scratch) / "small")
            pythons = {tool: sys.executable if tool == "threadcount" else args.python for tool in TOOLS}
            results = {tool: run_tool(python, tool, Path(scratch), tables) for tool, python in pythons.items()}
        check_agreement(results)
        for task in results["threadcount"]["times"]:
            ours, *theirs = times = [result["times"][task] for result in results.values()]
            print(f"| {tables} | {task} | {' | '.join(f'{ms:.2f}' for ms in times)} | {min(theirs) / ours:.1f} |")


if __name__ == "__main__":
    main()
