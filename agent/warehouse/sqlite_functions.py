"""PostgreSQL's functions that SQLite lacks, or has for ASCII only."""

import sqlite3
import statistics
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any
from zoneinfo import ZoneInfo

from dateutil.relativedelta import relativedelta

_STATISTICS: dict[str, tuple[Callable[[list[float]], float], int]] = {  # with the fewest values that each needs
    "median": (statistics.median, 1),
    "stddev": (statistics.stdev, 2),
    "stddev_samp": (statistics.stdev, 2),
    "stddev_pop": (statistics.pstdev, 1),
    "variance": (statistics.variance, 2),
    "variance_pop": (statistics.pvariance, 1),
}


def add_functions(connection: sqlite3.Connection) -> None:
    connection.create_function("in_zone", 2, _in_zone, deterministic=True)
    connection.create_function("lower", 1, lambda text: None if text is None else str(text).lower(), deterministic=True)
    connection.create_function("upper", 1, lambda text: None if text is None else str(text).upper(), deterministic=True)
    connection.create_function("concat_ws", -1, _concat_ws, deterministic=True)
    connection.create_function("split_part", 3, _split_part, deterministic=True)
    connection.create_function("add_interval", 3, _add_interval, deterministic=True)
    for name, (function, fewest) in _STATISTICS.items():
        connection.create_aggregate(name, 1, _aggregate(function, fewest))


def _in_zone(moment: str | None, zone: str) -> str | None:
    if moment is None:
        return None
    return datetime.fromisoformat(moment).replace(tzinfo=UTC).astimezone(ZoneInfo(zone)).isoformat(" ")[:19]


def _add_interval(moment: str | None, count: str, unit: str) -> str | None:
    """Its own modifiers would put a month after 31 January in March."""
    step: dict[str, Any] = {f"{unit.lower().removesuffix('s')}s": float(count)}
    return moment and (datetime.fromisoformat(moment) + relativedelta(**step)).isoformat(" ")


def _split_part(text: str | None, separator: str, place: int) -> str | None:
    return text and [*text.split(separator), *[""] * place][place - (place > 0)]


def _concat_ws(separator: str, *parts: object) -> str:
    return separator.join(str(part) for part in parts if part is not None)


def _aggregate(function: Callable[[list[float]], float], fewest: int) -> Any:
    class Collected(list[float]):
        def step(self, value: float | None) -> None:
            if value is not None:
                self.append(value)

        def finalize(self) -> float | None:
            return function(self) if len(self) >= fewest else None

    return Collected
