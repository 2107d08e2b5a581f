"""How a metric looks back in time, and how a model spells that."""

import re
from dataclasses import dataclass
from typing import Literal, get_args

from agent.plan import Grain

_GRAIN = "|".join(grain.replace("_", "[ _]") for grain in get_args(Grain))
_LENGTH = rf"([1-9][0-9]{{0,3}}) ({_GRAIN})s?"

CUMULATIVE = rf"^(all time|{_LENGTH}|({_GRAIN}) to date)$"
OFFSET = rf"^({_LENGTH}|start of ({_GRAIN}))$"
DAYS = r"^[1-9][0-9]{0,3} (day|week)s?$"


@dataclass(frozen=True)
class Timing:
    """Which days' rows count towards a day's figure."""

    kind: Literal["all_time", "trailing", "to_date", "ago", "start_of"]
    grain: Grain = "day"
    count: int = 1

    @property
    def is_cumulative(self) -> bool:
        return self.kind in ("all_time", "trailing", "to_date")


@dataclass(frozen=True)
class Conversion:
    """Each row of the `result` metric counts under the latest matching row of the metric's one input."""

    result: str
    match: tuple[tuple[str, str], ...]  # a column of the input's table, and the result's that must equal it
    days: int | None  # the two lie fewer than this many days apart


def read_timing(text: str, *, cumulative: bool) -> Timing:
    """`text` fits CUMULATIVE or OFFSET."""
    if text == "all time":
        return Timing("all_time")
    grain = next(each for each in reversed(get_args(Grain)) if each in text.replace(" ", "_"))
    if length := re.fullmatch(_LENGTH, text):
        return Timing("trailing" if cumulative else "ago", grain, int(length[1]))
    return Timing("to_date" if cumulative else "start_of", grain)


def read_days(text: str) -> int:
    length = read_timing(text, cumulative=True)
    return length.count * (7 if length.grain == "week" else 1)
