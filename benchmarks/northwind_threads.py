"""A real worker over Northwind, asked in a thread on each transport: python -m benchmarks.northwind_threads SHARED

The table that each emulator shows must hold the rows that plain SQL gives. The last line of output is JSON.
"""

import argparse
import asyncio
import json
import re
import runpy
import sys
import tempfile
from pathlib import Path

import duckdb

from agent.semantic.load import load_model
from benchmarks.fleet.rig import open_rig

QUESTIONS = ("revenue by category in 1997", "1997年各品类销售额")
SQL = """
SELECT category_name, sum(d.unit_price * quantity * (1 - discount))
FROM order_details d JOIN orders USING (order_id) JOIN products USING (product_id) JOIN categories USING (category_id)
WHERE year(order_date) = 1997 GROUP BY 1 ORDER BY 2 DESC
"""


def shows(row, names, figure):
    """Whether a table's row is this category, with this figure to as many places as it gives."""
    number = re.sub(r"[^\d.]", "", row[1])
    unit = next((size for mark, size in (("万", 1e4), ("K", 1e3)) if mark in row[1]), 1)
    return row[0] in names and abs(float(number) - float(figure) / unit) <= 0.51 / 10 ** len(number.partition(".")[2])


async def ask(chat, question, expected):
    user = chat.add_user(f"user{len(chat.users)}")
    said = await chat.mention(user, chat.add_channel("sales", [user]), question)
    post = await chat.next_post(said, timeout=60)
    await chat.until(lambda: post.image, 60)
    print(post.text, *post.table, sep="\n", end="\n\n")
    rows = [row for row in post.table[1:] if row[0] not in ("Total", "合计")]
    return len(rows) == len(expected) and all(shows(row, *want) for row, want in zip(rows, expected, strict=True))


async def measure(shared, warehouse):
    runpy.run_path(str(shared / "score.py"))["build_warehouse"](shared / "data/northwind", warehouse)
    model = shared / "models/northwind"
    words = load_model(model).tables["categories"].dimensions["category_name"].values
    with duckdb.connect(warehouse) as connection:
        expected = [((name, *words.get(name, ())), figure) for name, figure in connection.sql(SQL).fetchall()]
    right = {}
    for kind in ("socket", "http"):
        async with open_rig(1, sqlite=True, kind=kind, semantic=model, warehouse=warehouse) as rig:
            for chat in rig.chats:
                right[f"{chat.name}-{kind}"] = [await ask(chat, question, expected) for question in QUESTIONS]
    return right


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder with score.py, models/ and data/")
    with tempfile.TemporaryDirectory() as scratch:
        result = asyncio.run(measure(parser.parse_args().shared.resolve(), Path(scratch, "northwind.duckdb")))
    print(json.dumps(result))
    sys.exit(not all(map(all, result.values())))
