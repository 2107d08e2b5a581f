"""What a chart shows, with nothing about how it is drawn."""

from datetime import datetime
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, model_validator

from charts.numbers import Format, Grain, Language, format_period

ChartKind = Literal[
    "kpi", "line", "area", "column", "bar", "grouped", "stacked", "stacked100",
    "combo", "donut", "scatter", "heatmap", "funnel", "waterfall", "forecast",
]  # fmt: skip
Better = Literal["higher", "lower"]
Values = tuple[float | None, ...]


class _Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)


class Series(_Frozen):
    """One value for each label or period. None is a gap, never a zero."""

    name: str
    values: Values
    format: Format = "decimal"
    better: Better = "higher"
    role: Literal["value", "base", "change", "other"] = "value"  # base and other recede; a change is good or bad


class Tile(_Frozen):
    """One figure on a KPI card."""

    name: str
    value: float | None
    format: Format = "decimal"
    better: Better = "higher"
    base: float | None = None  # what it is compared with
    base_name: str = ""
    history: Values = ()


class Timeline(_Frozen):
    starts: tuple[datetime, ...]
    grain: Grain
    fiscal_year_starts: int = 1


class ChartSpec(_Frozen):
    """Most kinds draw `series` over `labels` or a `timeline`. The rest read them so:

    kpi        `tiles` alone
    combo      bars, then a line on a second axis
    scatter    x, then y; the labels name the points
    heatmap    a series is a row
    waterfall  the opening total, each change, the closing total
    forecast   actual, expected, low, high
    """

    kind: ChartKind
    title: str = ""
    subtitle: str = ""
    note: str = ""  # what was left out or is unfinished
    alt: str = ""
    language: Language = "en"
    currency: str | None = None
    labels: tuple[str, ...] = ()
    timeline: Timeline | None = None
    series: tuple[Series, ...] = ()
    tiles: tuple[Tile, ...] = ()
    marked: tuple[int, ...] = ()  # the places on a line that are unusual
    unfinished: bool = False  # the last period is still running

    @property
    def size(self) -> int:
        return len(self.timeline.starts if self.timeline else self.labels)

    def name(self, place: int) -> str:
        """The label or the period at one place along the axis."""
        if not self.timeline:
            return self.labels[place]
        line = self.timeline
        return format_period(line.starts[place], line.grain, self.language, line.fiscal_year_starts)

    @model_validator(mode="after")
    def _check_lengths(self) -> Self:
        if any(len(series.values) != self.size for series in self.series):
            raise ValueError("each series needs one value for each label or period")
        if not (self.tiles if self.kind == "kpi" else self.series and self.size):
            raise ValueError(f"a {self.kind} chart has nothing to show")
        return self
