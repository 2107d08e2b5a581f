"""Whether an answer's rows hold the expected ones. Column names, column order and extra columns do not count."""

import math
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from typing import Any, Literal

Match = Literal["rows", "ordered", "first", "values"]
Table = Sequence[Sequence[Any]]

_MIDNIGHT = re.compile(r"(?<=\d{4}-\d\d-\d\d)[T ]00:00:00(\.0+)?(Z|[+-]\d\d:?\d\d)?$")


def matches(want: Table, got: Table, how: Match = "rows", tolerance: float = 0) -> bool:
    if not (want and got):
        return not (want or got)
    want, got = _plain(want), _plain(got)
    comparison = _Comparison(max(tolerance, 2e-6), ordered=how == "ordered")
    if how == "values":  # the cap keeps a long table from holding the figures by chance
        cells = [cell for row in got for cell in row]
        found = all(any(comparison.same_cell(wanted, cell) for cell in cells) for row in want for wanted in row)
        return found and len(got) <= sum(map(len, want)) + 1
    if how == "first":
        return comparison.holds(want[:1], got[:1])
    return comparison.holds(want, got) or comparison.holds(_with_figures(want), _with_figures(got))


@dataclass(frozen=True)
class _Comparison:
    tolerance: float
    ordered: bool

    def holds(self, want: Table, got: Table, columns: tuple[int, ...] = ()) -> bool:
        """Finds a column for each wanted one in turn, and backs out as soon as the rows so far differ."""
        if len(want) != len(got):
            return False
        narrowed = [[row[at] for at in columns] for row in got]
        if not self._same_rows([row[: len(columns)] for row in want], narrowed):
            return False
        spare = (at for at in range(len(got[0])) if at not in columns)
        return len(columns) == len(want[0]) or any(self.holds(want, got, (*columns, at)) for at in spare)

    def same_cell(self, want: Any, got: Any) -> bool:
        if want is None or got is None:
            return not (want or got)  # a sum of nothing is null in SQL, and 0 in an answer
        if _is_figure(want) or _is_figure(got):
            with suppress(ValueError):
                return math.isclose(float(want), float(got), rel_tol=1e-6, abs_tol=self.tolerance)
        return want == got

    def _same_rows(self, want: Table, got: Table) -> bool:
        if self.ordered:
            return all(map(self._same_row, want, got))
        # Sorted, a row's partner is nearly always the next one, even where rounding has swapped two.
        left = sorted(got, key=_sort_key)
        for row in sorted(want, key=_sort_key, reverse=True):
            partner = next((at for at in reversed(range(len(left))) if self._same_row(row, left[at])), None)
            if partner is None:
                return False
            del left[partner]
        return True

    def _same_row(self, want: Sequence[Any], got: Sequence[Any]) -> bool:
        return all(map(self.same_cell, want, got))


def _is_figure(cell: Any) -> bool:
    return type(cell) in (int, float)


def _sort_key(row: Sequence[Any]) -> list[tuple[str, float]]:
    return [("", cell) if _is_figure(cell) else (str(cell or ""), 0) for cell in row]


def _plain(rows: Table) -> Table:
    return [[_MIDNIGHT.sub("", str(cell)) if isinstance(cell, str | date) else cell for cell in row] for row in rows]


def _with_figures(rows: Table) -> Table:
    """An answer may list a group that has no figure, or leave it out."""
    return [row for row in rows if any(_is_figure(cell) and cell for cell in row)] or rows
