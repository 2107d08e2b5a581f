"""One of MetricFlow's test queries, as a plan over the imported model."""

import re
from datetime import datetime
from typing import Any

from agent import plan as p
from agent.calendar import DAY, Calendar
from agent.semantic.importing.dbt import Metrics
from agent.semantic.importing.dbt_filters import agree
from agent.semantic.importing.output import Unsupported

Case = dict[str, Any]
Sources = list[tuple[str, str | None]]

CALENDAR = Calendar(datetime(2040, 12, 31))  # the last day of MetricFlow's time spine
GRAINS: list[Any] = ["hour", "day", "week", "month", "quarter", "year"]
_SUFFIX = re.compile(rf"(.+?)(?:__({'|'.join(GRAINS)}|alien_day|minute|[a-z]*second))?")
_PARTS = {"dow": "weekday", "day": "day", "month": "month", "quarter": "quarter"}


def write_plan(case: Case, project: Metrics) -> tuple[p.Plan, list[str]]:
    """The plan, and MetricFlow's name for each of its columns. Raises Unsupported for what no plan can say."""
    names = case.get("metrics", [])
    asked = [{"name": name} for name in case.get("group_bys", [])] + case.get("group_by_objs", [])
    for name in names:
        if name not in project.imported.metrics:
            raise Unsupported(project.imported.left_out[f"metric `{name}`"])
    sources = [source for name in names for source in project.sources(project.need(name))]
    sources = list(dict.fromkeys(sources)) or _find_home(case, asked, project)
    defaults = [project.written[name].time_granularity for name in names]
    groups = {_name(each): _read_group(each, sources, defaults, project) for each in asked}
    measures: dict[str, p.Measure] = {name: p.Named(metric=name) for name in names}
    plan = p.Plan(
        measures=tuple(measures.values()),
        groups=tuple(groups.values()),
        where=_read_where(case, sources, project),
        period=_read_period(case, list(groups.values()), sources, project),
        sort=tuple(
            p.Sort(by=(groups | measures)[name.lstrip("-")], descending=name.startswith("-"))
            for name in case.get("order_bys", [])
        ),
        limit=case.get("limit"),
    )
    if not case.get("min_max_only"):
        return plan, [*groups, *measures]
    if not isinstance(group := plan.groups[0], p.By):
        raise Unsupported("the first and last step of a time axis")
    ends = (p.Aggregate(fn="min", field=group.field), p.Aggregate(fn="max", field=group.field))
    return p.Plan(measures=ends), [f"{name}_{end.fn}" for name in groups for end in ends]


def _name(asked: dict[str, str]) -> str:
    part = asked.get("date_part")
    return "__".join(filter(None, (asked["name"], asked.get("grain"), part and f"extract_{part}")))


def _split(name: str) -> tuple[str, Any]:
    found = _SUFFIX.fullmatch(name)
    return (found[1], found[2]) if found else (name, None)


def _find_home(case: Case, asked: list[dict[str, str]], project: Metrics) -> Sources:
    """With no metric, the one table that holds everything named."""
    names = [_split(each["name"])[0] for each in asked] + re.findall(
        r"Dimension\('(\w+)'", case.get("where_filter", "")
    )
    if "metric_time" in names or not asked:
        raise Unsupported("the rows of the time spine itself")
    for table in project.tables.models if "Metric(" not in case.get("where_filter", "") else ():
        try:
            if all(p.Target.of(project.tables.resolve(table, name)).table == table for name in names):
                return [(table, None)]
        except Unsupported:
            continue
    raise Unsupported("dimensions of several tables, fully outer joined, with no metric")


def _read_group(asked: dict[str, str], sources: Sources, defaults: list[Any], project: Metrics) -> p.Group:
    name, grain = _split(asked["name"])
    grain, own = asked.get("grain") or grain, [f"{table}.{time}" for table, time in sources]
    refs = own if name == "metric_time" else [project.tables.resolve(table, name) for table, _ in sources]
    field = None if refs == own else agree(name, refs)
    table, dimension, _ = p.Target.of(refs[0])
    if project.imported.tables[table]["dimensions"][dimension].get("type") not in ("date", "timestamp"):
        return p.By(field=refs[0])
    if (part := asked.get("date_part")) and part != "year":
        if part not in _PARTS:
            raise Unsupported(f"the date part `{part}`")
        return p.ByPart.model_validate({"part": _PARTS[part], "field": field})
    stored = [_stored_grain(ref, project) for ref in refs]
    if name == "metric_time":
        stored += [each or "day" for each in defaults]
    grain = part or grain or max(stored, key=lambda each: GRAINS.index(each) if each in GRAINS else -1)
    if grain not in GRAINS:
        raise Unsupported(f"the granularity `{grain}` has no equal here")
    # Another table's date may be missing, and only a plain group has a blank.
    return p.By(field=field) if field and grain == "day" and stored[0] == "day" else p.ByTime(grain=grain, field=field)


def _stored_grain(ref: p.Ref, project: Metrics) -> str:
    table, dimension, _ = p.Target.of(ref)
    return project.tables.dimension(table, dimension or "").type_params.time_granularity


def _read_where(case: Case, sources: Sources, project: Metrics) -> tuple[p.Filter, ...]:
    text = re.sub(r"CAST\((\w+)__day AS", r"CAST({{ TimeDimension('\1', 'day') }} AS", case.get("where_filter", ""))
    return (project.read_filter(text, sources).to_filter(),) if text else ()


def _read_period(case: Case, groups: list[p.Group], sources: Sources, project: Metrics) -> p.Dates | None:
    """MetricFlow widens a time constraint to whole steps."""
    if "time_constraint" not in case:
        return None
    start, end = map(datetime.fromisoformat, case["time_constraint"])
    if start.hour or end.hour:
        raise Unsupported("a period that starts or ends within a day")
    grains = [group.grain for group in groups if isinstance(group, p.ByTime) and not group.field]
    grains += [_stored_grain(f"{table}.{time}", project) for table, time in sources]  # type: ignore[misc]
    grain = max(grains, key=GRAINS.index)
    last = CALENDAR.shift(CALENDAR.truncate(end, grain), grain, 1) - DAY
    return p.Dates(start=CALENDAR.truncate(start, grain).date(), end=last.date())
