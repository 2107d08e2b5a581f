"""What a chart shows, with nothing about how it is drawn."""

from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, model_validator

from charts.numbers import Format, Language

ChartKind = Literal[
    "kpi", "line", "area", "column", "bar", "grouped", "stacked", "stacked100",
    "combo", "donut", "scatter", "heatmap", "funnel", "waterfall", "forecast",
]  # fmt: skip
Better = Literal["higher", "lower"]
Values = tuple[float | None, ...]


class _Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)


class Series(_Frozen):
    """One value for each of the chart's labels. None is a gap, never a zero."""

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


class ChartSpec(_Frozen):
    """Most kinds draw `series` over `labels`. The rest read them so:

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
    eras: tuple[str, ...] = ()  # only on a time axis: the year or day that each label falls in
    series: tuple[Series, ...] = ()
    tiles: tuple[Tile, ...] = ()
    unfinished: bool = False  # the last period is still running

    @model_validator(mode="after")
    def _check_lengths(self) -> Self:
        if any(len(series.values) != len(self.labels) for series in self.series):
            raise ValueError("each series needs one value for each label")
        if self.eras and len(self.eras) != len(self.labels):
            raise ValueError("a time axis needs one era for each label")
        if not (self.tiles if self.kind == "kpi" else self.series and self.labels):
            raise ValueError(f"a {self.kind} chart has nothing to show")
        return self
