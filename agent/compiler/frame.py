"""A frame is a query that lacks only its SELECT list: one row for each group, and an expression for each figure."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from agent.compiler import sql
from agent.compiler.figures import Figure
from agent.compiler.job import Job
from agent.plan import Group

COUNT = "_rows"


@dataclass(frozen=True)
class Frame:
    body: str  # from FROM to GROUP BY
    keys: Mapping[Group, Sequence[str]]  # of each group's columns, the last is the one shown
    values: Mapping[Figure, str]
    count: str  # how many rows of data lie behind a row: 0 for a filled gap, null for a member with no data
    stored: str | None = None  # the named query that it merely reads

    def key_columns(self, groups: Sequence[Group] | None = None) -> list[str]:
        return [column for group in (self.keys if groups is None else groups) for column in self.keys[group]]


def key_names(job: Job, frame: Frame) -> dict[Group, list[str]]:
    return {group: [job.column((group, i)) for i in range(len(columns))] for group, columns in frame.keys.items()}


def store(job: Job, stem: str, frame: Frame) -> Frame:
    """The same rows as a named query, so that they can be filtered, joined or aggregated again."""
    if frame.stored:
        return frame
    keys, values = key_names(job, frame), {figure: job.column(figure) for figure in frame.values}
    columns = [
        f"{column} AS {name}" for group in keys for column, name in zip(frame.keys[group], keys[group], strict=True)
    ]
    columns += [f"{frame.values[figure]} AS {name}" for figure, name in values.items()]
    query = job.define(stem, sql.select([*columns, f"{frame.count} AS {COUNT}"], frame.body))
    return Frame(
        f"FROM {query}",
        {group: [f"{query}.{name}" for name in names] for group, names in keys.items()},
        {figure: f"{query}.{name}" for figure, name in values.items()},
        f"{query}.{COUNT}",
        query,
    )
