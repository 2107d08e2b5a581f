"""Put frames side by side, and fill the gaps of a time axis.

They are stacked and grouped again, not joined. That matches blank groups, and needs no FULL JOIN.
"""

from collections.abc import Sequence

from agent.compiler import sql
from agent.compiler.axis import Step, define_steps
from agent.compiler.figures import Figure, is_zero_when_empty
from agent.compiler.frame import COUNT, Frame, key_names, store
from agent.compiler.job import Job
from agent.plan import Group


def merge(
    job: Job, frames: Sequence[Frame], members: Frame | None, calendar: Sequence[Group], steps: Sequence[Step]
) -> Frame:
    """`members` are groups to show even if they have no data. `steps` are values of the `calendar` groups."""
    if len(frames) == 1 and not members and not steps:
        return frames[0]
    parts = [store(job, "part", frame) for frame in frames]
    names = key_names(job, parts[0])
    figures = {figure: part for part in parts for figure in part.values}
    stack = list(parts)
    if members:
        members = store(job, "members", members)
    if steps:
        stack.append(_fill(job, [*parts, members] if members else parts, names, calendar, steps))
    elif members and not calendar:
        stack.append(members)
    arms = [_arm(job, frame, names, figures, is_first=frame is parts[0]) for frame in stack]
    query = job.define("stack", " UNION ALL ".join(arms))
    keys = {group: [f"{query}.{name}" for name in columns] for group, columns in names.items()}
    grouping = sql.clause("GROUP BY", (column for columns in keys.values() for column in columns))
    values = {figure: _pick(figure, f"{query}.{job.column(figure)}") for figure in figures}
    return Frame(f"FROM {query}{grouping}", keys, values, f"SUM({query}.{COUNT})")


def _pick(figure: Figure, column: str) -> str:
    return f"COALESCE(MAX({column}), 0)" if is_zero_when_empty(figure) else f"MAX({column})"


def _arm(job: Job, frame: Frame, names: dict[Group, list[str]], figures: dict[Figure, Frame], *, is_first: bool) -> str:
    columns = frame.key_columns(list(names))
    needs_types = is_first and job.schema.dialect.types_nulls_as_text and len({p.stored for p in figures.values()}) > 2
    for figure, part in figures.items():
        blank = f"(SELECT {part.values[figure]} {part.body} LIMIT 0)" if needs_types else "NULL"
        columns.append(frame.values.get(figure, blank))
    columns.append(frame.count)
    if is_first:
        aliases = [*(name for group in names.values() for name in group), *map(job.column, figures), COUNT]
        columns = [f"{column} AS {alias}" for column, alias in zip(columns, aliases, strict=True)]
    return sql.select(columns, frame.body)


def _fill(
    job: Job, parts: Sequence[Frame], names: dict[Group, list[str]], calendar: Sequence[Group], steps: Sequence[Step]
) -> Frame:
    """Every step, for every series that has data at any step."""
    axis = define_steps(job, [names[group][0] for group in calendar], calendar, steps)
    keys = {group: [f"{axis}.{names[group][0]}"] for group in calendar}
    others = [group for group in names if group not in calendar]
    if not others:
        return Frame(f"FROM {axis}", keys, {}, "0")
    columns = ", ".join(name for group in others for name in names[group])
    found = " UNION ALL ".join(f"SELECT {columns} {part.body}" for part in parts)
    series = job.define("series", f"SELECT DISTINCT {columns} FROM ({found}) AS found")
    keys |= {group: [f"{series}.{name}" for name in names[group]] for group in others}
    return Frame(f"FROM {axis} CROSS JOIN {series}", keys, {}, "0")
