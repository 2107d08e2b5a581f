"""How many Northwind cases a plan can express: python -m benchmarks.plans SHARED_FOLDER [--warehouse URL]

Each plan is run, and judged against the gold rows by the suite's own scorer. No question is read.
"""

import argparse
import asyncio
import json
import runpy
import tempfile
from datetime import datetime
from pathlib import Path

from agent.calendar import Calendar
from agent.runner import Runner
from agent.semantic.load import load_model
from agent.warehouse.registry import open_warehouse
from benchmarks.northwind_plans import PLANS


async def measure(shared: Path, location: str | None, scratch: Path) -> dict[str, object]:
    scorer, suite = runpy.run_path(str(shared / "score.py")), shared / "questions" / "northwind"
    config = json.loads((suite / "suite.json").read_text())
    if location is None:
        location = str(scratch / "northwind.duckdb")
        scorer["build_warehouse"](suite / config["data"], location)
    runner = Runner(load_model(suite / config["semantic"]), open_warehouse(location), max_rows=10_000, timeout=30)
    calendar = Calendar(datetime.fromisoformat(config["now"]).replace(tzinfo=None))
    cases = [json.loads(line) for line in (suite / "cases.jsonl").read_text().splitlines()]
    answerable, missed = [case for case in cases if case["expect"] == "answer"], []
    for case in answerable:
        result = await runner.run(PLANS[int(case["id"].removeprefix("nw-"))], calendar)
        reply = {"status": "answered", "rows": json.loads(json.dumps(result.rows, default=str))}
        if scorer["judge"](case, reply) != "right":
            missed.append(case["id"])
    await runner.warehouse.close()
    return {"cases": len(answerable), "right": len(answerable) - len(missed), "missed": missed}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder with score.py, questions/, models/ and data/")
    parser.add_argument("--warehouse", help="a warehouse that already holds Northwind (default: a scratch DuckDB)")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        print(json.dumps(asyncio.run(measure(args.shared, args.warehouse, Path(scratch)))))


if __name__ == "__main__":
    main()
