"""The demo company: its model, and its data up to any day."""

import zlib
from collections.abc import Callable
from datetime import date
from pathlib import Path

from agent.warehouse.duckdb import DuckDB
from agent.warehouse.generated import generate_once

_PACKAGE = Path(__file__).parent
# A wheel carries the folder inside the package; a checkout has it beside the package.
DEMO_MODEL = (_PACKAGE if (_PACKAGE / "semantic-plane").is_dir() else _PACKAGE.parent) / "semantic-plane"


def demo_warehouse(home: Path, today: date) -> Path:
    """The DuckDB file that holds the company's data through `today`, generated if need be."""
    script = (DEMO_MODEL / "data.sql").read_bytes()
    path = home.absolute() / "demo" / f"{today}-{zlib.crc32(script):08x}.duckdb"
    sql = f"create temp macro as_of() as date '{today}';\n{script.decode()}"
    return generate_once(path, lambda connection: connection.execute(sql))


def open_demo(home: Path, today: Callable[[], date]) -> DuckDB:
    """A warehouse that moves on to each new day's data by itself."""
    return DuckDB(lambda: demo_warehouse(home, today()))
