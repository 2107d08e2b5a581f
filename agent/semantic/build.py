"""From the validated YAML to the model's frozen values, filling in defaults."""

import re
from collections import defaultdict
from typing import Any, get_args

from pydantic import ValidationError

from agent.plan import Plan, Ref, Value
from agent.semantic import spec as specs
from agent.semantic.digests import build_schedule, find_day_faults, plan_metrics
from agent.semantic.document import Block, type_scalars
from agent.semantic.fragments import find_fault, list_columns, quote_name
from agent.semantic.model import (
    Access,
    Action,
    Channel,
    Digest,
    Dimension,
    DimensionType,
    Example,
    Join,
    Metric,
    Model,
    Note,
    Role,
    Rule,
    Segment,
    Table,
    User,
)
from agent.semantic.problems import Problem
from agent.semantic.timing import Conversion, read_days, read_timing

_ATTRIBUTE = re.compile(r"\{\s*user\.(\w+)\s*\}")
_MOMENT = re.compile(r"(_at|_ts|time|timestamp|时间)$", re.IGNORECASE)


def build_model(spec: specs.ModelSpec, root: Block, digest: str, problems: list[Problem]) -> Model:
    header, dates = spec.model or specs.HeaderSpec(), _find_dates(spec)
    tables = {name: _build_table(name, table, root["tables"], dates[name]) for name, table in spec.tables.items()}
    metrics = {name: _build_metric(name, it, root["metrics"], tables, problems) for name, it in spec.metrics.items()}
    return Model(
        name=header.name,
        version=header.version,
        digest=digest,
        timezone=header.timezone,
        week_starts=get_args(specs.Weekday).index(header.week_starts) + 1,
        fiscal_year_starts=header.fiscal_year_starts,
        currency=header.currency.upper(),
        tables=tables,
        metrics=metrics,
        segments={
            name: Segment(**_asset(name, it, root["segments"].origins[name]), table=it.table, where=it.where)
            for name, it in spec.segments.items()
        },
        rules=tuple(_build_rule(key, rule, root) for key, rule in spec.rules.items()),
        notes=tuple(_build_note(key, note, root) for key, note in spec.notes.items()),
        examples=tuple(
            example
            for key, it in spec.examples.items()
            for example in _build_examples(it, root.locate(("examples", key)), problems)
        ),
        # An empty `access:` lets nobody in; only a model without the key is open.
        access=_build_access(spec.access or specs.AccessSpec(), tables) if "access" in root else Access(),
        digests={name: _build_digest(name, it, root, header, metrics, problems) for name, it in spec.digests.items()},
        actions={name: _build_action(name, it, root["actions"].origins[name]) for name, it in spec.actions.items()},
    )


def _asset(name: str, spec: specs.AssetSpec, origin: str) -> dict[str, Any]:
    return {
        "name": name,
        "labels": spec.label or {},
        "synonyms": spec.synonyms,
        "description": spec.description or {},
        "owner": spec.owner,
        "domain": spec.domain,
        "status": spec.status,
        "origin": origin,
    }


def _qualify(time: str | None, table: str | None) -> Ref | None:
    return f"{table}.{time}" if time and "." not in time else time


def _find_dates(spec: specs.ModelSpec) -> dict[str, list[str]]:
    """By table, the names that something uses as its `time`."""
    refs = [_qualify(table.time, name) for name, table in spec.tables.items()]
    refs += [_qualify(metric.time, metric.table) for metric in spec.metrics.values()]
    dates = defaultdict(list)
    for ref in filter(None, refs):
        table, _, name = ref.partition("@")[0].partition(".")
        dates[table].append(name)
    return dates


def _build_table(name: str, spec: specs.TableSpec, tables: Block, dates: list[str]) -> Table:
    block, origin = tables[name], tables.origins[name]
    dimensions = {
        key: _build_dimension(key, it, name, block["dimensions"].origins[key], key in dates)
        for key, it in spec.dimensions.items()
    }
    for key in (spec.title, *dates):
        if key and key not in dimensions:
            dimensions[key] = _build_dimension(key, specs.DimensionSpec(), name, origin, key in dates)
    return Table(
        **_asset(name, spec, origin),
        source=None if spec.sql and not spec.source else _quote_source(spec.source or name),
        sql=spec.sql and spec.sql.rstrip("; \n"),
        key=spec.key,
        title=spec.title,
        time=_qualify(spec.time, name),
        joins={
            key: Join(**_asset(key, it, block["joins"].origins[key]), table=name, to=it.to, via=it.via)
            for key, it in spec.joins.items()
        },
        dimensions=dimensions,
    )


def _quote_source(source: str) -> str:
    return source if '"' in source else ".".join(map(quote_name, source.split(".")))


def _build_dimension(name: str, spec: specs.DimensionSpec, table: str, origin: str, is_time: bool) -> Dimension:
    implied: DimensionType = "string" if not is_time else "timestamp" if _MOMENT.search(name) else "date"
    return Dimension(
        **_asset(name, spec, origin),
        table=table,
        sql=spec.sql or quote_name(name),
        type=spec.type or implied,
        values=spec.values or {},
        preferred=spec.preferred,
        pii=spec.sensitivity == "pii",
    )


def _build_metric(
    name: str, spec: specs.MetricSpec, metrics: Block, tables: dict[str, Table], problems: list[Problem]
) -> Metric:
    table, origin = tables.get(spec.table or ""), metrics.origins[name]
    formula = spec.formula or (quote_name(spec.conversion.base) if spec.conversion else None)
    if spec.conversion and spec.formula:
        problems.append(Problem(origin, "A metric takes `conversion` or `formula`. Remove one."))
    filtered = _read_plan({"where": spec.filters}, origin, problems) if spec.filters else None
    timings = ((spec.offset, False), (spec.cumulative, True))
    return Metric(
        **_asset(name, spec, origin),
        table=spec.table,
        sql=spec.sql,
        where=spec.where,
        time=_qualify(spec.time, spec.table) or (table.time if table else None),
        over_time=spec.over_time,
        formula=formula,
        inputs=list_columns(formula) if formula and not find_fault(formula, "formula") else (),
        format=spec.format,
        better=spec.better,
        target=spec.target,
        over_time_per=spec.over_time_per,
        filters=filtered.where if filtered else (),
        timing=tuple(read_timing(text, cumulative=cumulative) for text, cumulative in timings if text),
        conversion=_build_conversion(spec.conversion) if spec.conversion else None,
        grains=spec.grains,
    )


def _build_conversion(spec: specs.ConversionSpec) -> Conversion:
    return Conversion(spec.result, tuple(spec.match.items()), read_days(spec.within) if spec.within else None)


def _build_rule(key: str | int, spec: specs.RuleSpec, root: Block) -> Rule:
    name = spec.name or (key if isinstance(key, str) else f"rule_{key + 1}")
    asset = _asset(name, spec, root.locate(("rules", key)))
    return Rule(**asset, table=spec.table, where=spec.where, reason=spec.reason)


def _build_note(key: str | int, spec: specs.NoteSpec, root: Block) -> Note:
    asset = _asset(key if isinstance(key, str) else f"note_{key + 1}", spec, root.locate(("notes", key)))
    asset["labels"] = spec.title or asset["labels"]
    return Note(**asset, text=spec.text)


def _build_examples(spec: specs.ExampleSpec, origin: str, problems: list[Problem]) -> list[Example]:
    """One for each language that the question is given in."""
    plan = None if spec.plan is None else _read_plan(spec.plan, origin, problems)
    if plan is None and spec.plan is not None:
        return []
    return [Example(question=text, plan=plan, sql=spec.sql, origin=origin) for text in spec.question.values()]


def _read_plan(data: dict[str, Any], origin: str, problems: list[Problem]) -> Plan | None:
    try:
        return Plan.model_validate(data)
    except ValidationError as error:
        for fault in error.errors():
            problems.append(Problem(origin, f"In this plan, `{'.'.join(map(str, fault['loc']))}`: {fault['msg']}."))
        return None


def _build_digest(
    name: str,
    spec: specs.DigestSpec,
    root: Block,
    header: specs.HeaderSpec,
    metrics: dict[str, Metric],
    problems: list[Problem],
) -> Digest:
    origin, schedule = root["digests"].origins[name], build_schedule(spec, header.timezone)
    problems += [Problem(root.locate(("digests", name, "on")), fault) for fault in find_day_faults(spec)]
    written = [_read_plan(plan, origin, problems) for plan in spec.plans]
    asset = _asset(name, spec, origin)
    asset["owner"] = fold_user(spec.owner)
    return Digest(
        **asset,
        platform=spec.platform,
        channel=spec.channel,
        plans=(*plan_metrics(spec.metrics, schedule, metrics), *filter(None, written)),
        schedule=schedule,
        language=spec.language,
    )


def _build_action(name: str, spec: specs.ActionSpec, origin: str) -> Action:
    return Action(
        **_asset(name, spec, origin),
        url=spec.url,
        metrics=spec.metrics,
        approvers=tuple(map(fold_user, spec.approvers)),
        check_after_hours=spec.check_after_hours,
    )


def _build_access(spec: specs.AccessSpec, tables: dict[str, Table]) -> Access:
    roles = {
        name: Role(
            name=name,
            rows={ref: _build_limit(ref, values, tables) for ref, values in role.rows.items()},
            hide=role.hide,
            see=role.see,
        )
        for name, role in spec.roles.items()
    }
    return Access(
        default=spec.default,
        roles=roles,
        users={fold_user(key): User(role=it.role, attributes=it.model_extra or {}) for key, it in spec.users.items()},
        channels={key: Channel(role=it.role, domain=it.domain) for key, it in spec.channels.items()},
        stewards=tuple(map(fold_user, spec.stewards)),
        steward_channel=spec.steward_channel,
    )


def _build_limit(ref: Ref, values: tuple[str, ...], tables: dict[str, Table]) -> tuple[Value, ...] | str:
    if len(values) == 1 and (attribute := _ATTRIBUTE.fullmatch(values[0])):
        return attribute[1]
    table, _, name = ref.partition(".")
    dimension = tables[table].dimensions.get(name) if table in tables else None
    return tuple(map(type_scalars, values)) if dimension and dimension.type in ("number", "boolean") else values


def fold_user(key: str) -> str:
    """Emails ignore case; platform ids do not."""
    return key.lower() if "@" in key else key
