"""The groups that have no data, for questions about having little or none."""

from agent.compiler import sql
from agent.compiler.fields import read_group
from agent.compiler.figures import Rows, find_axis
from agent.compiler.filters import rebase, routes_of, write_all
from agent.compiler.frame import Frame
from agent.compiler.job import Job
from agent.compiler.scan import bind_rows, group_route
from agent.compiler.source import Source
from agent.plan import By, ByTime, Group


def list_members(job: Job, rows: Rows, groups: tuple[Group, ...]) -> Frame | None:
    """Every value of the groups that passes those filters which are about the groups themselves."""
    routes = {group: group_route(job, rows, group)[0] for group in groups if isinstance(group, By)}
    home = min(routes.values(), key=len, default=())
    depth = len(home)
    if not home or any(route[:depth] != home for route in routes.values()):
        return None  # the groups are the rows' own, or no one table lists their combinations
    axis = find_axis(groups)
    if any(not isinstance(group, By | ByTime) or (isinstance(group, ByTime) and group != axis) for group in groups):
        return None
    if axis and group_route(job, rows, axis)[0][:depth] == home:
        return None  # each member has a date of its own
    source = Source(job.schema, home[-1].end)
    keys: dict[Group, list[str]] = {
        group: read_group(source, route[depth:], group.field, group) for group, route in routes.items()
    }
    tests = [test for test in bind_rows(job, rows) if all(route[:depth] == home for route in routes_of(test))]
    conditions = write_all(source, [rebase(test, depth) for test in tests])
    conditions += [f"{keys[group][0]} IS NOT NULL" for group, route in routes.items() if route == home]
    if home[-1].role and not home[-1].back:  # only those who manage someone are managers
        holders = Source(job.schema, home[-1].start)
        pointers = job.schema.columns(holders.alias(()), home[-1].start_columns)
        conditions.append(sql.in_query(source.key(()), pointers, holders.body()))
    grouping = sql.clause("GROUP BY", (column for columns in keys.values() for column in columns))
    return Frame(source.body(conditions) + grouping, keys, {}, "NULLIF(0, 0)")
