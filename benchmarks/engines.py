"""Whether every engine gives Northwind's rows: python -m benchmarks.engines SHARED_FOLDER [--engine NAME]...

The data is copied into each engine, the plan of each case is run there, and its rows are judged against the gold ones
by the suite's own scorer. It needs `uv sync --group heavy`. TEST_MYSQL_URL and the like replace a server.
"""

import argparse
import asyncio
import json
import os
import runpy
import tempfile
from contextlib import ExitStack
from pathlib import Path
from time import perf_counter

from benchmarks.plans import measure
from tests.engines import copy_database
from tests.servers import ClickHouse, MySQL, Postgres

SERVERS = {"duckdb": None, "sqlite": None, "postgres": Postgres, "mysql": MySQL, "clickhouse": ClickHouse}


def start_server(engine: str, stack: ExitStack) -> str | None:
    start = SERVERS[engine]
    return start and (os.environ.get(f"TEST_{engine.upper()}_URL") or stack.enter_context(start()).url)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder with score.py, questions/, models/ and data/")
    parser.add_argument("--engine", action="append", choices=SERVERS)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        original = Path(scratch) / "northwind.duckdb"
        runpy.run_path(str(args.shared / "score.py"))["build_warehouse"](args.shared / "data" / "northwind", original)
        for engine in args.engine or SERVERS:
            with ExitStack() as stack:
                server = start_server(engine, stack)
                location, began = asyncio.run(copy_database(original, engine, server)), perf_counter()
                result = asyncio.run(measure(args.shared, str(location), Path(scratch)))
                print(json.dumps({"engine": engine, **result, "seconds": round(perf_counter() - began, 1)}), flush=True)


if __name__ == "__main__":
    main()
