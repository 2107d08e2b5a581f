"""Labels and series, and how they are cut down to what a picture can hold."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from charts.numbers import Grain, format_period
from charts.spec import Series, Values
from charts.table import Table
from charts.words import say


@dataclass(frozen=True)
class Grid:
    table: Table
    labels: tuple[str, ...]  # empty on a time axis
    periods: tuple[datetime, ...]
    grain: Grain
    series: tuple[Series, ...]
    split: bool  # the series are the members of a category, not different figures
    additive: bool
    ordered: bool  # the labels must stay in their order
    notes: tuple[str, ...] = ()

    @property
    def size(self) -> int:
        return len(self.periods or self.labels)

    @property
    def is_sequence(self) -> bool:
        """Periods, or short steps such as hours of the day: an axis may skip some of their names."""
        steps = self.ordered and not self.table.ranking and all(len(label) <= 5 for label in self.labels)
        return bool(self.periods) or steps

    @property
    def stackable(self) -> bool:
        """Parts of a whole add up, and none is negative."""
        values = [value for series in self.series for value in series.values if value]
        return self.additive and bool(values) and min(values) > 0

    def name_periods(self) -> tuple[str, ...]:
        table = self.table
        return tuple(format_period(at, self.grain, table.language, table.fiscal_year_starts) for at in self.periods)

    def noting(self, key: str, **args: object) -> "Grid":
        return replace(self, notes=(*self.notes, say(key, self.table.language, **args)))

    def pick(self, places: Sequence[int]) -> "Grid":
        return replace(
            self,
            labels=self.labels and tuple(self.labels[at] for at in places),
            periods=self.periods and tuple(self.periods[at] for at in places),
            series=tuple(refill(series, (series.values[at] for at in places)) for series in self.series),
        )

    def rank_labels(self) -> list[int]:
        """The places of the labels, largest figure first and blanks last."""
        weights = self._weigh_labels()
        return sorted(range(self.size), key=lambda at: (weights[at] is None, -(weights[at] or 0)))

    def keep_labels(self, limit: int) -> "Grid":
        """The latest periods, the head of a ranking, or else the largest, gain or loss; and a note that says which."""
        if self.size <= limit:
            return self
        if self.periods:
            key, places = "latest", list(range(self.size - limit, self.size))
        elif self.ordered:
            key, places = "first", list(range(limit))
        else:
            weights = self._weigh_labels()
            key, places = "largest", sorted(sorted(range(self.size), key=lambda at: -abs(weights[at] or 0))[:limit])
        return self.pick(places).noting(key, shown=limit, count=self.size)

    def keep_series(self, limit: int, *, fold: bool = False) -> "Grid":
        """With `fold`, the smallest members of a category are summed as Other. Else they are left out, with a note."""
        count = len(self.series)
        if count <= limit:
            return self
        if not self.split:
            return replace(self, series=self.series[:limit]).noting("figures", shown=limit, count=count)
        ranked = sorted(self.series, key=self._weigh_series, reverse=True)
        if not fold:
            return replace(self, series=tuple(ranked[:limit])).noting("largest", shown=limit, count=count)
        rest = ranked[limit - 1 :]
        name = say("others", self.table.language, count=len(rest))
        values = tuple(add(cells) for cells in zip(*(series.values for series in rest), strict=True))
        return replace(
            self, series=(*ranked[: limit - 1], Series(name=name, values=values, format=rest[0].format, role="other"))
        )

    def _weigh_labels(self) -> Values:
        if not self.split:
            return self.series[0].values
        combine = add if self.additive else _average
        return tuple(combine(cells) for cells in zip(*(series.values for series in self.series), strict=True))

    def _weigh_series(self, series: Series) -> float:
        return abs((add if self.additive else _average)(series.values) or 0)


def add(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return math.fsum(known) if known else None


def refill(series: Series, values: Iterable[float | None]) -> Series:
    return series.model_copy(update={"values": tuple(values)})


def _average(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return math.fsum(known) / len(known) if known else None
