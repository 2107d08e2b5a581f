"""Does everything that a model names exist, and is each piece of SQL of the right kind?"""

import re
from collections.abc import Collection, Iterator
from graphlib import CycleError, TopologicalSorter
from zoneinfo import ZoneInfo, available_timezones

from agent.plan import Named, Ref, Target, walk
from agent.semantic.build import fold_user
from agent.semantic.digests import is_safe_url
from agent.semantic.document import Block
from agent.semantic.fragments import Kind, find_fault
from agent.semantic.model import Metric, Model, Role, Rule, Segment, Table
from agent.semantic.problems import Problem, suggest

Path = tuple[str | int, ...]
Faults = Iterator[tuple[Path, str]]

VERSION = re.compile(r"(\d+)(?:\.(\d+))?(?:\.(\d+))?(?:[-+][\w.+-]+)?")


def find_problems(model: Model, root: Block) -> Iterator[Problem]:
    for check in (_check_header, _check_tables, _check_metrics, _check_cycles, _check_access, _check_digests):
        for path, text in check(model):
            yield Problem(root.locate(path), text)
    conditions: list[Segment | Rule] = [*model.segments.values(), *model.rules]
    for condition in conditions:
        for _, text in (*_known((), "table", condition.table, model.tables), *_sql(("where",), condition.where, "row")):
            yield Problem(condition.origin, text)
    for example in model.examples:
        if not example.plan and not example.sql:
            yield Problem(example.origin, "An example needs its `plan` or its `sql`.")
        for _, text in _sql(("sql",), example.sql, "query"):
            yield Problem(example.origin, text)
    seen: set[str] = set()
    for user in (root.get("access") or {}).get("users") or ():
        if fold_user(user) in seen:
            yield Problem(root.locate(("access", "users", user)), f"`{user}` is listed twice. Keep one entry.")
        seen.add(fold_user(user))


def _known(path: Path, kind: str, name: str | None, valid: Collection[str]) -> Faults:
    if name is not None and name not in valid:
        yield path, f"There is no {kind} `{name}`. {suggest(name, valid)}"


def _sql(path: Path, sql: str | None, kind: Kind) -> Faults:
    if sql is not None and (fault := find_fault(sql, kind)):
        yield path, f"`{path[-1]}` {fault}"


def _name(path: Path) -> Faults:
    name = str(path[-1])
    if not name or "." in name or "@" in name:
        yield path, f"The name `{name}` must not be empty, or hold `.` or `@`. Rename it, and set `source` or `sql`."


def _zone(path: Path, name: str) -> Faults:
    try:
        ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        yield from _known(path, "time zone", name, sorted(available_timezones()))


def _check_digests(model: Model) -> Faults:
    for name, digest in model.digests.items():
        if digest.schedule.timezone != model.timezone:
            yield from _zone(("digests", name, "timezone"), digest.schedule.timezone)
        if not digest.plans:
            yield ("digests", name), "A digest needs its `metrics` or `plans`."
        for node in (node for plan in digest.plans for node in walk(plan) if isinstance(node, Named)):
            yield from _known(("digests", name, "metrics"), "metric", node.metric, model.metrics)
    for name, action in model.actions.items():
        if not is_safe_url(action.url):
            yield ("actions", name, "url"), "`url` must start with https://, or with http:// for this machine alone."
        if not action.approvers:
            yield ("actions", name), "An action needs its `approvers`."
        for metric in action.metrics:
            yield from _known(("actions", name, "metrics"), "metric", metric, model.metrics)


def _check_header(model: Model) -> Faults:
    yield from _zone(("model", "timezone"), model.timezone)
    if not VERSION.fullmatch(model.version):
        yield ("model", "version"), f"`{model.version}` is not a version. Write it as 1.0.0."
    if not re.fullmatch("[A-Z]{3}", model.currency):
        yield ("model", "currency"), f"`{model.currency}` is not a currency code. Write it as USD, EUR or CNY."
    if not model.tables:
        yield ("tables",), "The model has no `tables`. Draft them with `threadcount init`."


def _check_tables(model: Model) -> Faults:
    for table in model.tables.values():
        path = ("tables", table.name)
        yield from _name(path)
        if table.source and table.sql:
            yield (*path, "sql"), "A table takes `source` or `sql`. Remove one."
        yield from _sql((*path, "sql"), table.sql, "query")
        yield from _check_time(model, (*path, "time"), table.time, table)
        for dimension in table.dimensions.values():
            yield from _name((*path, "dimensions", dimension.name))
            if dimension.sql != dimension.name:
                yield from _sql((*path, "dimensions", dimension.name, "sql"), dimension.sql, "row")
        for join in table.joins.values():
            at = (*path, "joins", join.name)
            yield from _name(at)
            yield from _known((*at, "to"), "table", join.to, model.tables)
            if (other := model.tables.get(join.to)) and not other.key:
                yield at, f"A join leads to a key, and `{other.name}` has none. Give that table a `key`."
            elif other and len(other.key) != len(join.via):
                yield (
                    (*at, "via"),
                    f"`via` needs one column for each in the key of `{other.name}`: {', '.join(other.key)}.",
                )


def _check_time(model: Model, path: Path, time: Ref | None, table: Table) -> Faults:
    if not time:
        return
    owner = Target.of(time).table
    if not (dimension := model.dimension(time)):
        yield from _known(path, "table", owner, model.tables)
    elif dimension.type not in ("date", "timestamp"):
        yield path, f"`{time}` is a {dimension.type}. Give it `type: date` or `type: timestamp`."
    elif not _reaches(model, table, owner):
        yield path, f"No join leads from `{table.name}` to `{owner}`. Add one, or use a date of its own."


def _reaches(model: Model, start: Table, goal: str) -> bool:
    reached = [start.name]
    for name in reached:
        if name == goal:
            return True
        reached += {join.to for join in model.tables[name].joins.values() if join.to in model.tables} - set(reached)
    return False


def _check_metrics(model: Model) -> Faults:
    for metric in model.metrics.values():
        path = ("metrics", metric.name)
        yield from _name(path)
        yield from _known((*path, "target"), "metric", metric.target, model.metrics)
        yield from _check_formula(model, metric, path) if metric.formula else _check_aggregate(model, metric, path)
        if not metric.is_arithmetic:
            yield from _check_refinements(model, metric, path)


def _check_refinements(model: Model, metric: Metric, path: Path) -> Faults:
    if metric.timing and (metric.conversion or not metric.formula):
        yield path, "`cumulative` and `offset` go with a `formula`, which may be just another metric's name."
    if metric.over_time_per and not metric.over_time:
        yield (*path, "over_time_per"), "`over_time_per` needs `over_time: first` or `over_time: last`."
    for name in metric.built_on[len(metric.inputs) :]:
        yield from _known(path, "metric", name, model.metrics)
    for name in metric.tested_segments:
        yield from _known((*path, "filters"), "segment", name, model.segments)
    for table, dimension, _ in map(Target.of, metric.tested_fields):
        yield from _known((*path, "filters"), "table", table, model.tables)
        if table in model.tables:
            yield from _known((*path, "filters"), "dimension", dimension, model.tables[table].dimensions)
    for side in map(model.metrics.get, (*metric.inputs, metric.conversion.result) if metric.conversion else ()):
        if side and (not side.time or side.over_time):
            yield (*path, "conversion"), f"`{side.name}` must have a `table` and a date, and no `over_time`."


def _check_formula(model: Model, metric: Metric, path: Path) -> Faults:
    if metric.table or metric.sql or metric.where or metric.time or metric.over_time:
        yield path, "A `formula` takes no `table`, `sql`, `where`, `time` or `over_time`. Set those on its inputs."
    yield from _sql((*path, "formula"), metric.formula, "formula")
    for name in metric.inputs:
        yield from _known((*path, "formula"), "metric", name, model.metrics)


def _check_aggregate(model: Model, metric: Metric, path: Path) -> Faults:
    if not metric.table or not metric.sql:
        yield path, f"`{metric.name}` needs `table` and `sql`, or a `formula`."
    yield from _known((*path, "table"), "table", metric.table, model.tables)
    yield from _sql((*path, "sql"), metric.sql, "aggregate")
    yield from _sql((*path, "where"), metric.where, "row")
    if table := model.tables.get(metric.table or ""):
        if metric.time != table.time:
            yield from _check_time(model, (*path, "time"), metric.time, table)
        if metric.over_time and not metric.time:
            yield (*path, "over_time"), "`over_time` needs a date. Set `time` here or on the table."


def _check_cycles(model: Model) -> Faults:
    inputs = {name: needed for name, metric in model.metrics.items() if (needed := metric.built_on)}
    while True:
        try:
            return TopologicalSorter(inputs).prepare()
        except CycleError as error:
            cycle = error.args[1][::-1]
            yield ("metrics", cycle[0], "formula"), f"Formulas go in a circle: {' → '.join(cycle)}. Rewrite one."
            del inputs[cycle[0]]


def _check_access(model: Model) -> Faults:
    access = model.access
    yield from _known(("access", "default"), "role", access.default, access.roles)
    for key, user in access.users.items():
        yield from _known(("access", "users", key, "role"), "role", user.role, access.roles)
    for key, channel in access.channels.items():
        yield from _known(("access", "channels", key, "role"), "role", channel.role, access.roles)
    dimensions = dict.fromkeys(it.ref for table in model.tables.values() for it in table.dimensions.values())
    for role in access.roles.values():
        yield from _check_role(model, role, dimensions)


def _check_role(model: Model, role: Role, dimensions: Collection[str]) -> Faults:
    path = ("access", "roles", role.name)
    for ref, values in role.rows.items():
        yield from _known((*path, "rows", ref), "dimension", ref, dimensions)
        if not isinstance(values, str) and any(str(value).startswith("{") for value in values):
            yield (*path, "rows", ref), 'List stored values, or name one attribute as "{user.attribute}".'
    hideable = dict.fromkeys((*model.metrics, *model.segments, *model.tables, *dimensions)) if role.hide else {}
    for name in role.hide:
        yield from _known((*path, "hide"), "metric, segment, table or dimension", name, hideable)
