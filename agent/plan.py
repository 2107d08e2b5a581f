"""The typed plan: what a question asks for, in the model's terms. Words become a plan, and a plan becomes SQL."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import date
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from agent.frozen import Frozen

Grain = Literal["hour", "day", "week", "month", "quarter", "year", "fiscal_quarter", "fiscal_year"]
DatePart = Literal["hour", "weekday", "day", "month", "quarter"]  # weekday: 1 is Monday, 7 is Sunday
Part = Literal["value", "base", "change", "rate"]  # the four figures of a period comparison
Order = Literal["=", "!=", ">", ">=", "<", "<="]
Value = bool | int | float | str  # dates are ISO strings

# `table` (its rows, shown by title) or `table.dimension`. Each `@table.join` after it names a join that
# the path must use: a role, or the user's choice between two paths. Example: `staff.name@staff.manager`.
Ref = str


class Target(NamedTuple):
    """A Ref, taken apart."""

    table: str
    dimension: str | None
    via: tuple[str, ...]

    @classmethod
    def of(cls, ref: Ref) -> Target:
        name, *via = ref.split("@")
        table, _, dimension = name.partition(".")
        return cls(table, dimension or None, tuple(via))


# Periods


class Dates(Frozen):
    """Fixed days, both ends included. With no end it runs through today."""

    kind: Literal["dates"] = "dates"
    start: date | None = None
    end: date | None = None


class Relative(Frozen):
    """`count` whole units, the last of which lies `ago` units before the current one."""

    kind: Literal["relative"] = "relative"
    unit: Grain
    ago: int = Field(0, ge=0, le=100_000)
    count: int = Field(1, ge=1, le=100_000)
    years_ago: int = Field(0, ge=0, le=200)  # "this month last year"
    to_date: bool = False  # only as much of the last unit as has elapsed of the current one


Period = Annotated[Dates | Relative, Field(discriminator="kind")]


# Filters


class Match(Frozen):
    """A condition on a dimension. On a table, it tests the title. `not_in` keeps blanks."""

    kind: Literal["match"] = "match"
    field: Ref
    op: Literal["in", "not_in", ">", ">=", "<", "<=", "between", "contains", "starts_with", "ends_with", "is_null"] = (
        "in"
    )
    values: tuple[Value, ...] = ()


class InSegment(Frozen):
    kind: Literal["segment"] = "segment"
    segment: str
    via: tuple[str, ...] = ()


class During(Frozen):
    """A period on one named date, or on each figure's own date."""

    kind: Literal["during"] = "during"
    period: Period
    field: Ref | None = None


class OnPart(Frozen):
    """Rows on Fridays, in the 9 o'clock hour, in any December."""

    kind: Literal["on_part"] = "on_part"
    part: DatePart
    values: tuple[int, ...]
    field: Ref | None = None


class Has(Frozen):
    """Rows whose `subject` has at least one related row of `table` that fits: customers who bought tea."""

    kind: Literal["has"] = "has"
    subject: Ref
    table: str
    where: tuple[Filter, ...] = ()
    period: Period | None = None


class Among(Frozen):
    """Rows whose `field` is in the first group of another plan's result: the top 3 customers."""

    kind: Literal["among"] = "among"
    field: Ref
    plan: Plan


class Occurrence(Frozen):
    """Rows of `table` on each `per`'s first or last date ever: with it, buyers become new buyers."""

    kind: Literal["occurrence"] = "occurrence"
    which: Literal["first", "last"]
    table: str
    per: Ref


class Logic(Frozen):
    """`none` keeps every row that `any` does not, blanks included."""

    kind: Literal["any", "all", "none"]
    of: tuple[Filter, ...] = Field(min_length=1)


Filter = Annotated[Match | InSegment | During | OnPart | Has | Among | Occurrence | Logic, Field(discriminator="kind")]


# Groups


class By(Frozen):
    kind: Literal["by"] = "by"
    field: Ref


class ByTime(Frozen):
    """A time axis without gaps, on one named date or on each figure's own."""

    kind: Literal["time"] = "time"
    grain: Grain
    field: Ref | None = None


class ByPart(Frozen):
    kind: Literal["part"] = "part"
    part: DatePart
    field: Ref | None = None


Group = Annotated[By | ByTime | ByPart, Field(discriminator="kind")]


# Measures


class Named(Frozen):
    """A metric of the model."""

    kind: Literal["metric"] = "metric"
    metric: str


class Aggregate(Frozen):
    """A figure that needs no metric: a count of rows or values, a first date, the mean of a number.

    `over` takes it across the rows of a table that reaches the field: distinct customers over orders.
    """

    kind: Literal["aggregate"] = "aggregate"
    fn: Literal["count", "min", "max", "avg", "sum"]  # count: distinct values, or rows of a table
    field: Ref
    over: str | None = None


class Only(Frozen):
    """A figure with filters beside the plan's, or a period in place of the plan's: one side of "A vs B"."""

    kind: Literal["only"] = "only"
    of: Measure
    where: tuple[Filter, ...] = ()
    period: Period | None = None


class Arithmetic(Frozen):
    kind: Literal["arithmetic"] = "arithmetic"
    op: Literal["+", "-", "/"]
    left: Measure
    right: Measure


class Share(Frozen):
    """A figure over its total.

    With `part`, the rows that fit it over all rows, in each group. Otherwise each group over all groups
    (before any limit or threshold), or over those that have the same `within`.
    """

    kind: Literal["share"] = "share"
    of: Measure
    part: tuple[Filter, ...] = ()
    within: tuple[Group, ...] = ()


class Running(Frozen):
    """The total from the period's start along the time axis."""

    kind: Literal["running"] = "running"
    of: Measure


class Moving(Frozen):
    """The mean of the last `periods` steps of the time axis, reaching back before the period's start."""

    kind: Literal["moving"] = "moving"
    of: Measure
    periods: int = Field(ge=2, le=1000)


class Across(Frozen):
    """A figure computed per group, then summarised: average revenue per month, or per customer."""

    kind: Literal["across"] = "across"
    fn: Literal["avg", "min", "max"] = "avg"
    of: Measure
    per: Group


Measure = Annotated[
    Named | Aggregate | Only | Arithmetic | Share | Running | Moving | Across, Field(discriminator="kind")
]


class Threshold(Frozen):
    """Keeps the groups whose figure passes a number, the mean of all groups, or another figure."""

    of: Measure
    op: Order
    value: float | Literal["average"] | Measure
    part: Part = "value"


class Sort(Frozen):
    by: Measure | Group
    descending: bool = True
    part: Part = "value"


class Plan(Frozen):
    """With no measures, a plan lists records: the rows of its first group's table, showing every group."""

    measures: tuple[Measure, ...] = ()
    groups: tuple[Group, ...] = ()
    where: tuple[Filter, ...] = ()
    period: Period | None = None
    time: Ref | None = None  # the date to use in place of each metric's own: "by ship date"
    compare: Literal["previous", "year"] | Period | None = None  # on a time axis, each step against its like
    having: tuple[Threshold, ...] = ()
    sort: tuple[Sort, ...] = ()  # default: time ascending, else the first figure descending; ties by name
    limit: int | None = Field(None, ge=1)
    limit_per: tuple[Group, ...] = ()  # the limit applies within each of these groups


def list_sorts(plan: Plan) -> tuple[Sort, ...]:
    """The order of a plan's rows: its own, or the default."""
    if plan.sort or not plan.measures:
        return plan.sort
    times = (Sort(by=group, descending=False) for group in plan.groups if not isinstance(group, By))
    return (*times, Sort(by=plan.measures[0]))


def find_deciding_sort(plan: Plan) -> Sort | None:
    """What decides which rows a limit keeps."""
    return next((sort for sort in list_sorts(plan) if sort.by not in plan.limit_per), None)


def walk(node: Frozen) -> Iterator[Frozen]:
    """A plan or part of one, then everything nested in it."""
    yield node
    for value in vars(node).values():
        for child in value if isinstance(value, tuple) else (value,):
            if isinstance(child, Frozen):
                yield from walk(child)


def list_refs(node: Frozen) -> Iterator[Ref]:
    """Every table and dimension that a plan, or part of one, names."""
    for part in walk(node):
        named = (vars(part).get(name) for name in ("field", "time", "subject", "per", "table", "over"))
        yield from (ref for ref in named if isinstance(ref, str))
