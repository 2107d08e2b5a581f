"""What the passes share while one plan is compiled."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field

from agent.calendar import Calendar, Window
from agent.compiler.errors import TooLarge
from agent.compiler.schema import Schema
from agent.phrase import say
from agent.plan import Among, Plan, Ref
from agent.semantic.model import Model

Coverage = Mapping[Ref, Window | None]  # a date dimension to the span of its values; None when it has none

MAX_SQL = 2_000_000  # characters


@dataclass
class Job:
    plan: Plan
    schema: Schema
    calendar: Calendar
    coverage: Coverage
    select_members: Callable[[Job, Among], tuple[list[str], str]]  # the last pass, which a filter needs for a sub-plan
    queries: dict[str, str] = field(default_factory=dict)  # the WITH clause: each query to its name
    dates: dict[Ref, None] = field(default_factory=dict)  # whose coverage was asked for
    clipped: bool = False  # coverage, not the period, set an end of a time axis
    _columns: dict[Hashable, str] = field(default_factory=dict)
    _size: int = 0

    @property
    def model(self) -> Model:
        return self.schema.model

    def define(self, stem: str, query: str) -> str:
        """Name a query in the WITH clause. The same query is written once."""
        self._size += len(query)
        if self._size > MAX_SQL:
            raise TooLarge(say("compiler.too_complex"))
        return self.queries.setdefault(query, f"_{stem}{len(self.queries) + 1}")

    def column(self, thing: Hashable) -> str:
        """The name that a key or a figure has in every named query."""
        return self._columns.setdefault(thing, f"_c{len(self._columns) + 1}")

    def covered(self, date: Ref) -> Window | None:
        """The span of a date's values. One that is not known yet is unbounded."""
        name = date.partition("@")[0]
        self.dates[name] = None
        return self.coverage.get(name, Window())

    def clip(self, date: Ref, window: Window) -> Window | None:
        """The part of a window that a date covers, if it has both ends."""
        covered = self.covered(date)
        starts = [span.start for span in (window, covered) if span and span.start]
        ends = [span.end for span in (window, covered) if span and span.end]
        part = Window(max(starts), min(ends)) if covered and starts and ends else None
        self.clipped |= part is None or (part.start, part.end) != (window.start, window.end)
        return None if part is None or part.empty else part
