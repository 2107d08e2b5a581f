"""Apply a plan's thresholds, order and limit to its frame."""

from collections.abc import Sequence
from dataclasses import replace

from agent.compiler import sql
from agent.compiler.build import build_frame
from agent.compiler.columns import format_of
from agent.compiler.errors import BadValue
from agent.compiler.figures import Figure
from agent.compiler.frame import Frame, store
from agent.compiler.job import Job
from agent.compiler.members import list_members
from agent.compiler.outline import GROUPS, Outline
from agent.compiler.resolve import find_dimension
from agent.phrase import say
from agent.plan import Among, By, ByTime, Group, Target, find_deciding_sort


def finish(outline: Outline, extra: Sequence[Figure] = ()) -> Frame:
    """The whole query but for its SELECT list, which may also take the `extra` figures."""
    job, plan, groups = outline.job, outline.plan, outline.groups
    members = list_members(job, outline.rows_of_none, groups) if outline.rows_of_none else None
    # A ranking of series and steps together is no time axis, and a list of records has no gaps.
    is_ranking = plan.limit and not all(isinstance(group, ByTime) for group in groups)
    fill = bool(outline.rows_of_none or (plan.measures and not is_ranking))
    frame = build_frame(job, [*outline.figures, *extra], groups, fill=fill, members=members)
    if plan.having:
        frame = store(job, "figures", frame)
        tests = [
            f"{frame.values[figure]} {op} {_write_bar(job, frame, figure, bar)}" for figure, op, bar in outline.tests
        ]
        frame = replace(frame, body=frame.body + sql.clause("WHERE", tests, " AND "), stored=None)
    if plan.limit and plan.limit_per:
        return _limit_within(outline, frame if plan.having else store(job, "figures", frame))
    ordering = sql.clause("ORDER BY", _write_order(job, frame, outline.order)) if groups else ""
    return replace(frame, body=frame.body + ordering + (f" LIMIT {plan.limit}" if plan.limit else ""), stored=None)


def write_rank(outline: Outline, frame: Frame) -> str | None:
    """For each row of a ranking, how many rank as high or higher: more than its limit if the last one is tied."""
    plan, sort = outline.plan, find_deciding_sort(outline.plan)
    if not (plan.limit and plan.groups and sort) or plan.limit_per or isinstance(sort.by, GROUPS):
        return None
    if format_of(outline.job.model, sort.by) == "currency":  # money seldom ties, and this sorts every group
        return None
    if " OVER (" in frame.values[outline.figure(sort.by, sort.part)]:  # windows do not nest
        return None
    return f"COUNT(*) OVER (ORDER BY {_write_order(outline.job, frame, outline.order[:1])[0]})"


def _write_bar(job: Job, frame: Frame, figure: Figure, bar: Figure | float | str) -> str:
    if isinstance(bar, str):
        mean = f"AVG({job.schema.dialect.to_real.format(frame.values[figure])})"
        # The blank group is not one more customer.
        known = [frame.count, *(keys[0] for group, keys in frame.keys.items() if isinstance(group, By))]
        return f"(SELECT {mean} {frame.body} WHERE {' AND '.join(f'{each} IS NOT NULL' for each in known)})"
    return job.schema.literal(bar) if isinstance(bar, float | int) else frame.values[bar]


def _write_order(job: Job, frame: Frame, order: Sequence[tuple[Figure | Group, bool]]) -> list[str]:
    template = job.schema.dialect.order
    return [
        template.format(column, "DESC" if descending else "ASC")
        for by, descending in order
        for column in ([frame.keys[by][-1], *frame.keys[by][:-1]] if isinstance(by, GROUPS) else [frame.values[by]])
    ]


def _limit_within(outline: Outline, frame: Frame) -> Frame:
    job, plan = outline.job, outline.plan
    ranking = [item for item in outline.order if item[0] not in plan.limit_per]
    window = sql.clause("PARTITION BY", frame.key_columns(plan.limit_per))
    window += sql.clause("ORDER BY", _write_order(job, frame, ranking))
    query = frame.count.partition(".")[0]
    ranked = job.define("ranked", f"SELECT {query}.*, ROW_NUMBER() OVER ({window.lstrip()}) AS _rank {frame.body}")
    outer = _write_order(job, frame, [item for item in outline.order if item[0] in plan.limit_per])
    body = f"FROM {ranked} AS {query} WHERE _rank <= {plan.limit}" + sql.clause("ORDER BY", [*outer, "_rank"])
    return replace(frame, body=body, stored=None)


def select_members(job: Job, among: Among) -> tuple[list[str], str]:
    """The columns and the FROM clause of a query for the first group of a sub-plan."""
    first = among.plan.groups[0] if among.plan.groups else None
    if not isinstance(first, By):
        raise BadValue(say("compiler.unlike_members", field=By(field=among.field)))
    ours, theirs = Target.of(among.field), Target.of(first.field)
    by_key = not ours.dimension and bool(job.model.tables[ours.table].key)
    if by_key:
        alike = ours[:2] == theirs[:2]
    else:
        alike = find_dimension(job.model, among.field).type == find_dimension(job.model, first.field).type
    if not alike:
        raise BadValue(say("compiler.unlike_members", field=By(field=among.field)))
    frame = store(job, "chosen", replace(finish(Outline(job, among.plan)), values={}))
    return list(frame.keys[first][:-1] if by_key else frame.keys[first][-1:]), frame.body
