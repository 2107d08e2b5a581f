"""CSV, Parquet and Excel files as a warehouse: copied into a DuckDB file, and again whenever one of them changes."""

import csv
import glob
import hashlib
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb
from sqlglot import exp

from agent.warehouse.base import WarehouseError
from agent.warehouse.files.columns import type_columns
from agent.warehouse.files.grid import Grid, read_grids
from agent.warehouse.files.layout import find_table, plain_name
from agent.warehouse.generated import generate_once
from agent.warehouse.registry import DATA_SUFFIXES

_CSV_OPTIONS = r"""header false, auto_detect false, escape '"', new_line '\n'"""


def load_folder(location: Path, home: Path) -> Path:
    paths = [location] if location.is_file() else sorted(filter(_is_data, location.glob("*")))
    if not paths:
        raise WarehouseError(f"{location} holds no data file ({', '.join(DATA_SUFFIXES)}).")
    try:
        state = [(path.name, (stat := path.stat()).st_size, stat.st_mtime_ns) for path in paths]
        database = home / "files" / _hash(location) / f"{_hash(state)}.duckdb"
        return generate_once(database, lambda connection: _load(connection, paths))
    except OSError as error:
        raise WarehouseError(f"Cannot load the data files: {error}") from error


def _is_data(path: Path) -> bool:
    return path.suffix.lower() in DATA_SUFFIXES and not path.name.startswith((".", "~$"))  # ~$: Excel's lock files


def _hash(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:16]


def _load(connection: duckdb.DuckDBPyConnection, paths: Sequence[Path]) -> None:
    connection.execute("set TimeZone = 'UTC'")
    origins: dict[str, str] = {}

    def claim(name: str, origin: str) -> str:
        name = plain_name(name)
        if origins.setdefault(name.lower(), origin) != origin:
            raise WarehouseError(f"{origins[name.lower()]} and {origin} would both be the table {name}. Rename one.")
        return _quote(name)

    for path in paths:
        try:
            if path.suffix.lower() == ".parquet":
                connection.execute(f"create table {claim(path.stem, path.name)} as from read_parquet({_file(path)})")
            else:
                for grid in read_grids(path):
                    _load_grid(connection, claim(grid.name, grid.origin), grid)
        except duckdb.Error as error:
            raise WarehouseError(f"Cannot read {path.name}: {error}") from error


def _load_grid(connection: duckdb.DuckDBPyConnection, table: str, grid: Grid) -> None:
    columns = type_columns(find_table(grid), grid)
    connection.execute(f"create table {table} ({', '.join(f'{_quote(c.name)} {c.type}' for c in columns)})")
    with TemporaryDirectory() as folder:
        clean = Path(folder) / "clean.csv"
        with clean.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file, quoting=csv.QUOTE_ALL, lineterminator="\n").writerows(
                zip(*(column.cells for column in columns), strict=True)
            )
        connection.execute(f"copy {table} from {_file(clean)} ({_CSV_OPTIONS})")


def _quote(name: str) -> str:
    return exp.to_identifier(name, quoted=True).sql("duckdb")


def _file(path: Path) -> str:
    return exp.Literal.string(glob.escape(str(path))).sql("duckdb")  # DuckDB takes a path for a pattern
