"""A group that a snapshot lacks had a balance of 0 then. Only where there is no snapshot is it blank."""

from dataclasses import replace

from agent.compiler import sql
from agent.compiler.figures import Earlier, Figure, Leaf
from agent.compiler.frame import Frame, store
from agent.compiler.job import Job
from agent.compiler.spans import follows_date


def fill_balances(job: Job, frame: Frame) -> Frame:
    """`frame` is merged, so it may hold groups that some of its figures lack."""
    values = {figure: _fill(job, frame, figure) for figure in frame.values}
    return frame if values == frame.values else store(job, "balances", replace(frame, values=values, stored=None))


def _fill(job: Job, frame: Frame, figure: Figure) -> str:
    value, leaf = frame.values[figure], figure.of if isinstance(figure, Earlier) else figure
    if not (isinstance(leaf, Leaf) and leaf.traits.zero and (snapshot := leaf.rows.snapshot)):
        return value
    steps = [group for group in frame.keys if follows_date(job, leaf.rows, group.field, snapshot.date)]
    if len(steps) == len(frame.keys):
        return value
    same_step = sql.clause("PARTITION BY", frame.key_columns(steps)).lstrip()
    return f"COALESCE({value}, CASE WHEN COUNT({value}) OVER ({same_step}) > 0 THEN 0 END)"
