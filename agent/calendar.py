"""Periods as exact windows of time, on the model's calendar."""

from dataclasses import dataclass
from datetime import date, datetime


@dataclass(frozen=True)
class Window:
    """From `start` up to but not including `end`, as wall-clock times in the model's zone. None is unbounded."""

    start: datetime | None = None
    end: datetime | None = None
    running: bool = False  # it was cut short at today


@dataclass(frozen=True)
class Calendar:
    now: datetime  # wall-clock time in the model's zone
    week_starts: int = 1
    fiscal_year_starts: int = 1

    @property
    def today(self) -> date:
        return self.now.date()
