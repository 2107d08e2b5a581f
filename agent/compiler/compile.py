"""A plan in, one query out.

validate → outline (expand measures into figures) → build (scan, merge, calculate) → finish (thresholds, order, limit)
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date, datetime
from functools import lru_cache
from itertools import islice

from agent.calendar import Calendar, Window
from agent.compiler import sql
from agent.compiler.advise import advise
from agent.compiler.build import is_additive
from agent.compiler.columns import better_of, format_of, make_unique, name_group, name_measure
from agent.compiler.compare import compared_windows
from agent.compiler.errors import AmbiguousPath, PlanError
from agent.compiler.figures import Earlier, Figure, Leaf, Smoothed, Summary, Whole, find_axis, leaves
from agent.compiler.finish import finish, select_members, write_rank
from agent.compiler.job import Coverage, Job
from agent.compiler.notes import find_covered, list_notes
from agent.compiler.outline import Outline
from agent.compiler.schema import Schema
from agent.compiler.totals import can_add_up, find_total
from agent.compiler.validate import validate
from agent.phrase import Phrase
from agent.plan import Across, Aggregate, Among, Moving, Plan, Ref, Running, walk
from agent.result import Column
from agent.semantic.model import Model

MAX_ALTERNATIVES = 8


@dataclass(frozen=True)
class Compiled:
    """The query returns `columns`, then hidden ones, which the other fields point at by position."""

    plan: Plan
    sql: str
    columns: tuple[Column, ...]
    window: Window | None
    base_window: Window | None
    covered: tuple[date, date] | None
    notes: tuple[Phrase, ...]
    dates: tuple[Ref, ...]  # whose coverage it used
    rests_on_coverage: bool  # a figure could change with that coverage, which must therefore be fresh
    totals: Mapping[int, int | None]  # a column to the hidden one that holds its total; None to add it up
    snapshots: tuple[int, ...]  # hidden columns with the dates of balances
    rank: int | None  # the hidden column that counts the rows ranking as high or higher
    count: int | None  # the hidden column that counts rows of data, where a row may have none


def compile_plan(plan: Plan, schema: Schema, calendar: Calendar, coverage: Coverage) -> Compiled:
    """Pure. `coverage` should hold every one of the result's `dates`: if it did not, fetch them and compile again."""
    try:
        return _compile(plan, schema, calendar, coverage)
    except PlanError as error:
        nearby = (other for other in dict.fromkeys(advise(error, plan, schema.model)) if other != plan)
        working = (other for other in nearby if _works(other, schema, calendar, coverage))
        error.alternatives = tuple(islice(working, MAX_ALTERNATIVES))
        raise


def check_plan(plan: Plan, model: Model, calendar: Calendar | None = None) -> None:
    """Raise the PlanError that running a plan would, with no warehouse. With no calendar, it is now."""
    calendar = calendar or Calendar(datetime.now(), model.week_starts, model.fiscal_year_starts)
    compile_plan(plan, _untyped_schema(model), calendar, {})


@lru_cache(maxsize=64)
def _untyped_schema(model: Model) -> Schema:
    return Schema(model, {}, "duckdb")


def _works(plan: Plan, schema: Schema, calendar: Calendar, coverage: Coverage) -> bool:
    try:
        _compile(plan, schema, calendar, coverage)
    except PlanError as error:
        return isinstance(error, AmbiguousPath)  # one more question is still a way forward
    return True


def _compile(plan: Plan, schema: Schema, calendar: Calendar, coverage: Coverage) -> Compiled:
    validate(plan, schema.model, calendar)
    job = Job(plan, schema, calendar, coverage, select_members)
    outline = Outline(job, plan)
    columns, first = _list_columns(outline), len(plan.groups)
    totals = {i: find_total(outline, part, figure) for i, (_, part, figure) in enumerate(outline.shown, first)}
    snapshots = _list_snapshot_dates(outline)
    hidden = list(dict.fromkeys([*filter(None, totals.values()), *snapshots]))
    frame = finish(outline, hidden)

    shown = [*(frame.keys[group][-1] for group in plan.groups), *(frame.values[f] for _, _, f in outline.shown)]
    selected = [f"{value} AS {schema.name(c.name, quoted=True)}" for value, c in zip(shown, columns, strict=True)]
    selected += [f"{frame.values[figure]} AS _extra{index}" for index, figure in enumerate(hidden, 1)]
    if rank := write_rank(outline, frame):
        selected.append(f"{rank} AS _place")
    may_be_filler = (not plan.groups or find_axis(plan.groups)) and not (plan.having or outline.rows_of_none)
    if may_be_filler:
        selected.append(f"{frame.count} AS _count")
    named = sql.clause("WITH", (f"{name} AS ({query})" for query, name in job.queries.items()))

    added = {i: None for i, (_, _, figure) in enumerate(outline.shown, first) if can_add_up(outline, figure)}
    notes, covered = list_notes(outline), find_covered(outline)
    return Compiled(
        plan=plan,
        sql=f"{named} {sql.select(selected, frame.body)}".lstrip(),
        columns=columns,
        window=outline.window_of(plan.period) if plan.period else None,
        base_window=compared_windows(job, plan, plan.period)[1] if plan.compare and plan.period else None,
        covered=covered,
        notes=notes,
        dates=tuple(job.dates),
        rests_on_coverage=job.clipped and (_depends_on_steps(plan) or _looks_back(outline)),
        totals=added | {i: len(columns) + hidden.index(total) for i, total in totals.items() if total},
        snapshots=tuple(len(columns) + hidden.index(leaf) for leaf in snapshots),
        rank=len(columns) + len(hidden) if rank else None,
        count=len(selected) - 1 if may_be_filler and not (plan.limit and plan.groups) else None,
    )


def _list_columns(outline: Outline) -> tuple[Column, ...]:
    model = outline.job.model
    columns = [Column(name_group(group), group=group) for group in outline.plan.groups]
    for measure, part, figure in outline.shown:
        name = name_measure(measure) + ("" if part == "value" else f"_{part}")
        format_ = "percent" if part == "rate" else format_of(model, measure)
        additive = is_additive(outline.job, figure, outline.groups)
        columns.append(Column(name, None, measure, part, format_, better_of(model, measure), additive))
    names = make_unique([column.name for column in columns])
    return tuple(c if c.name == name else replace(c, name=name) for c, name in zip(columns, names, strict=True))


def _list_snapshot_dates(outline: Outline) -> list[Figure]:
    """Off a time axis, the answer says on which day a balance was taken."""
    if find_axis(outline.groups):
        return []
    found = (leaf for _, _, f in outline.shown for leaf in leaves(f, stop=(Summary, Smoothed, Earlier, Whole)))
    dates = (
        Leaf(leaf.rows, Aggregate(fn="max", field=snapshot.date), leaf.where)
        for leaf in found
        if (snapshot := leaf.rows.snapshot)
    )
    return list(dict.fromkeys(dates))


def _looks_back(outline: Outline) -> bool:
    return any(leaf.rows.timing for figure in outline.figures for leaf in leaves(figure))


def _depends_on_steps(plan: Plan) -> bool:
    """Whether a step missing from the axis could change a figure or a ranking, and not merely hide a zero."""
    if plan.compare or plan.having or plan.limit:
        return True
    return any(isinstance(node, Across | Moving | Running | Among) for node in walk(plan))
