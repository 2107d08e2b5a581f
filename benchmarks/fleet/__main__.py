"""Three workers answer on both emulators while workers, Redis, Postgres and the platforms fail.

With --load, one worker is kept busy instead, and nothing fails. The last line of output is JSON.
"""

import argparse
import asyncio
import json
from pathlib import Path

from benchmarks.fleet.chaos import run_chaos
from benchmarks.fleet.load import run_load

parser = argparse.ArgumentParser(prog="python -m benchmarks.fleet", description=__doc__)
parser.add_argument("--questions", type=int, default=1000, help="with --load, 20000 shows whether memory stays flat")
parser.add_argument("--seed", type=int, default=0)
parser.add_argument("--load", action="store_true", help="measure acknowledgements, answers a second and memory")
parser.add_argument("--rate", type=float, help="with --load: questions a second (default: all that it can answer)")
parser.add_argument("--chart-every", type=int, default=20, help="with --load: one answer in so many has a picture")
parser.add_argument("--sqlite", action="store_true", help="with --load: use SQLite, not Postgres")
parser.add_argument("--logs", type=Path, help="keep the workers' logs in this folder")
given = parser.parse_args()

if given.load:
    run = run_load(
        given.questions, rate=given.rate, chart_every=given.chart_every, sqlite=given.sqlite, logs=given.logs
    )
else:
    run = run_chaos(given.questions, seed=given.seed, logs=given.logs)
print(json.dumps(asyncio.run(run)))
