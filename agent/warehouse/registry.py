"""A URL or a path in, a Warehouse out. An engine's module, and so its driver, is imported only when it is named."""

from contextlib import suppress
from importlib import import_module
from pathlib import Path

from platformdirs import user_cache_path

from agent.warehouse.base import Warehouse, WarehouseError

# A URL's scheme, to the module in this package whose `connect(url)` serves it.
ENGINES = {
    "duckdb": "duckdb",
    "sqlite": "sqlite",
    "postgres": "postgres",
    "postgresql": "postgres",
    "mysql": "mysql",
    "mariadb": "mysql",
    "clickhouse": "clickhouse",
    "clickhouses": "clickhouse",
    "doris": "doris",
    "starrocks": "doris",
    "redshift": "redshift",
    "snowflake": "snowflake",
    "bigquery": "bigquery",
}
DATA_SUFFIXES = (".csv", ".tsv", ".parquet", ".xlsx", ".xls")


def open_warehouse(location: str | Path, home: Path | None = None) -> Warehouse:
    """Nothing connects until the first query. Data files are loaded into a database under `home`."""
    scheme, separator, _ = str(location).partition("://")
    if not separator:
        return _open_path(Path(location).expanduser(), home or user_cache_path("threadcount"))
    engine = ENGINES.get(scheme.lower().partition("+")[0])  # SQLAlchemy's URLs name a driver after a plus
    if engine is None:
        raise WarehouseError(f"No warehouse is known as {scheme}://. Use a path, or one of: {', '.join(ENGINES)}.")
    try:
        module = import_module(f"agent.warehouse.{engine}")
    except ModuleNotFoundError as error:
        cause = f"{scheme}:// needs the `{engine}` extra, since {error.name} is not installed."
        raise WarehouseError(f"{cause} In Threadcount's folder, run: pip install '.[{engine}]'") from None
    return module.connect(str(location))


def _open_path(path: Path, home: Path) -> Warehouse:
    if _is_sqlite(path):
        from agent.warehouse.sqlite import SQLite

        return SQLite(path)
    from agent.warehouse.duckdb import DuckDB, open_file

    if path.is_dir() or (path.is_file() and path.suffix.lower() in DATA_SUFFIXES):
        from agent.warehouse.files.folder import load_folder

        return DuckDB(lambda: load_folder(path.absolute(), home))
    return open_file(path)


def _is_sqlite(path: Path) -> bool:
    """By its first bytes, since both SQLite's and DuckDB's files are often called .db."""
    with suppress(OSError), path.open("rb") as file:
        return file.read(16) == b"SQLite format 3\0"
    return False
