"""Whether an unedited draft passes `check` and answers: python -m benchmarks.drafting SHARED_FOLDER [--engine NAME]

For Chinook, Northwind and TPC-H, which declares no keys. Each answer is compared with SQL written apart from the model.
"""

import argparse
import asyncio
import json
import runpy
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

import duckdb
from typer.testing import CliRunner

from benchmarks.engines import SERVERS, start_server
from bot.cli.main import app
from tests.engines import copy_database

QUESTIONS = {
    "chinook": {
        "number of invoices by billing country in 2024": """
            select billing_country, count(*) from invoice where year(invoice_date) = 2024 group by 1""",
    },
    "northwind": {
        "freight by ship country in 1997": """
            select ship_country, sum(freight) from orders where year(order_date) = 1997 group by 1""",
    },
    "tpch": {
        "total price by market segment in 1995": """
            select c_mktsegment, sum(o_totalprice) from orders join customer on c_custkey = o_custkey
            where year(o_orderdate) = 1995 group by 1""",
        "quantity by ship mode": "select l_shipmode, sum(l_quantity) from lineitem group by 1",
        "number of suppliers by region": """
            select r_name, count(*) from supplier join nation on n_nationkey = s_nationkey
            join region on r_regionkey = n_regionkey group by 1""",
    },
}


def build(name: str, shared: Path, path: Path) -> None:
    if name != "tpch":
        runpy.run_path(str(shared / "score.py"))["build_warehouse"](shared / "data" / name, path)
        return
    generator, folder = Path(sys.executable).with_name("tpchgen-cli"), path.with_suffix("")
    subprocess.run([generator, "parquet", "-s", "0.002", "--output-dir", folder], check=True, capture_output=True)
    with duckdb.connect(path) as connection:
        for file in folder.glob("*.parquet"):
            connection.execute(f"create table {file.stem} as from '{file}'")


def run(*arguments: object) -> str:
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).stdout


def measure(name: str, original: Path, location: object) -> dict[str, object]:
    folder = original.with_name(f"{name}-model")
    drafted = run("init", folder, "--warehouse", location).splitlines()[0].partition(". ")[2]
    checked, missed = run("check", folder, "--warehouse", location).strip(), []
    for question, sql in QUESTIONS[name].items():
        rows = json.loads(run("ask", question, "--jsonl", "--semantic", folder, "--warehouse", location))["rows"]
        with duckdb.connect(original, read_only=True) as connection:
            expected = connection.execute(sql).fetchall()
        if len({frozenset((row[0], round(float(row[-1]), 2)) for row in it or ()) for it in (rows, expected)}) > 1:
            missed.append(question)
    return {"data": name, "draft": drafted, "check": checked, "questions": len(QUESTIONS[name]), "missed": missed}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder with score.py and data/")
    parser.add_argument("--engine", choices=SERVERS, default="duckdb")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as stack:
        server = start_server(args.engine, stack)
        for name in QUESTIONS:
            build(name, args.shared, original := Path(scratch) / f"{name}.duckdb")
            location = asyncio.run(copy_database(original, args.engine, server))
            print(json.dumps(measure(name, original, location)), flush=True)


if __name__ == "__main__":
    main()
