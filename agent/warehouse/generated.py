"""DuckDB files that are made on first use, such as the demo company's."""

import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import duckdb

_GRACE_SECONDS = 600  # a file this young may be about to be opened by the process that made it


def generate_once(path: Path, fill: Callable[[duckdb.DuckDBPyConnection], object]) -> Path:
    """Make the file unless it exists, and clear its folder of earlier ones. Nobody ever sees it half made."""
    if path.exists():
        return path
    from filelock import FileLock

    path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    with FileLock(path.parent / "lock"):
        if not path.exists():
            for leftover in path.parent.glob("draft*"):
                leftover.unlink()
            draft = path.with_name("draft")
            with duckdb.connect(draft) as connection:
                fill(connection)
            draft.replace(path)
            for old in path.parent.glob("*.duckdb"):
                if time.time() - old.stat().st_mtime > _GRACE_SECONDS:
                    with suppress(PermissionError):  # Windows keeps a file that is open
                        old.unlink()
    return path
