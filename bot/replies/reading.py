"""A plan in plain words, so that every answer can show how its question was read."""

from functools import singledispatch

from agent import plan as p
from agent.naming import in_brief, name_part
from agent.phrase import Figure, Phrase, Stored, say
from agent.result import Column
from agent.semantic.model import Model


@singledispatch
def describe(node: object, model: Model) -> object:
    """What to say for a plan or any part of one."""
    raise TypeError(f"No wording for {type(node).__name__}")


def describe_column(column: Column, model: Model) -> object:
    if column.measure:
        return _part_of(column.measure, column.part)
    return column.group or column.name


def name_field(ref: p.Ref, model: Model) -> object:
    """A role stands for the table that it leads to: "manager", or "manager's job title"."""
    table_name, dimension, via = p.Target.of(ref)
    table = model.tables.get(table_name)
    name: object = (table.dimensions.get(dimension) if table and dimension else table) or ref
    for at, join_ref in enumerate(reversed(via)):
        source, _, join_name = join_ref.partition(".")
        join = model.tables[source].joins.get(join_name) if source in model.tables else None
        if join and join.is_role:
            is_row = at == 0 and join.to == table_name and dimension in (None, table and table.title)
            name = join if is_row else say("read.role", role=join, field=name)
        else:
            name = say("read.path", field=name, table=model.tables.get(source, source), join=join or join_name)
    return name


def _part_of(measure: p.Measure, part: p.Part) -> object:
    return measure if part == "value" else say(f"read.part.{part}", of=measure)


def _when(phrase_key: str, thing: object) -> Phrase | str:
    return say(phrase_key, it=thing) if thing else ""


@describe.register
def _plan(plan: p.Plan, model: Model) -> Phrase:
    if plan.measures:
        what = [say("read.list", items=plan.measures), _when("read.by", plan.groups)]
    else:
        what = [_when("read.records", plan.groups)]
    against = say(f"read.compare.{plan.compare}") if isinstance(plan.compare, str) else _when("read.vs", plan.compare)
    parts = [
        *what,
        *plan.where,
        _when("read.period", plan.period),
        _when("read.on_date", plan.time and name_field(plan.time, model)),
        against,
        *plan.having,
        _ranking(plan),
    ]
    return say("read.plan", parts=parts)


def _ranking(plan: p.Plan) -> object:
    if not plan.limit:
        return _order(plan.sort[0]) if plan.sort else ""
    sort = p.find_deciding_sort(plan)
    if sort and not isinstance(sort.by, p.By | p.ByTime | p.ByPart):
        ranking = say("read.top" if sort.descending else "read.bottom", count=plan.limit, by=_sort_key(sort))
    else:
        ranking = say("read.first", count=plan.limit, order=_order(sort) if sort else "")
    return say("read.per", ranking=ranking, groups=plan.limit_per) if plan.limit_per else ranking


def _sort_key(sort: p.Sort) -> object:
    return sort.by if isinstance(sort.by, p.By | p.ByTime | p.ByPart) else _part_of(sort.by, sort.part)


def _order(sort: p.Sort) -> Phrase:
    return say("read.sorted", by=_sort_key(sort), way=say("read.descending" if sort.descending else "read.ascending"))


@describe.register
def _threshold(threshold: p.Threshold, model: Model) -> Phrase:
    value: object = threshold.value
    if value == "average":
        value = say("read.average")
    elif isinstance(value, float):
        metric = model.metrics.get(threshold.of.metric) if isinstance(threshold.of, p.Named) else None
        is_rate = threshold.part == "rate" or isinstance(threshold.of, p.Share)
        value = say("read.exact", it=Figure(value, "percent" if is_rate else metric.format if metric else "decimal"))
    return say(f"read.op.{threshold.op}", field=_part_of(threshold.of, threshold.part), values=value)


@describe.register
def _match(match: p.Match, model: Model) -> Phrase:
    dimension = model.dimension(match.field)
    op = (
        f"date{match.op}" if match.op[0] in "<>" and dimension and dimension.type in ("date", "timestamp") else match.op
    )
    values = [Stored(match.field, value) for value in match.values]
    is_title = dimension and dimension.type == "string" and model.tables[dimension.table].title == dimension.name
    # "Region is East", not "region name is East"
    field = (
        dimension.table if dimension and is_title and op in ("in", "not_in") and "@" not in match.field else match.field
    )
    return say(f"read.op.{op}", field=name_field(field, model), values=values)


@describe.register
def _segment(condition: p.InSegment, model: Model) -> object:
    segment = model.segments.get(condition.segment)
    if segment and condition.via:
        return say("read.role", role=name_field("@".join((segment.table, *condition.via)), model), field=segment)
    return segment or condition.segment


@describe.register
def _during(during: p.During, model: Model) -> object:
    return _on_field(say("read.period", it=during.period), during.field, model)


@describe.register
def _on_part(condition: p.OnPart, model: Model) -> object:
    values = [name_part(condition.part, value) for value in condition.values]
    return _on_field(say("read.on_part", values=values), condition.field, model)


def _on_field(what: object, field: p.Ref | None, model: Model) -> object:
    return say("read.on_field", what=what, field=name_field(field, model)) if field else what


@describe.register
def _has(has: p.Has, model: Model, key: str = "read.has") -> Phrase:
    conditions = [*has.where, *([say("read.period", it=has.period)] if has.period else [])]
    related = say("read.only", of=name_field(has.table, model), where=conditions)
    return say(key, subject=name_field(has.subject, model), related=related if conditions else related.args["of"])


@describe.register
def _among(among: p.Among, model: Model) -> Phrase:
    return say("read.among", field=name_field(among.field, model), plan=among.plan)


@describe.register
def _occurrence(occurrence: p.Occurrence, model: Model) -> Phrase:
    table, per = name_field(occurrence.table, model), name_field(occurrence.per, model)
    return say(f"read.occurrence.{occurrence.which}", table=table, per=per)


@describe.register
def _logic(logic: p.Logic, model: Model) -> Phrase:
    if logic.kind == "none" and len(logic.of) == 1 and isinstance(logic.of[0], p.Has):
        return _has(logic.of[0], model, "read.has_none")
    return say(f"read.logic.{logic.kind}", of=logic.of)


@describe.register
def _by(group: p.By, model: Model) -> object:
    return name_field(group.field, model)


@describe.register
def _by_time(group: p.ByTime, model: Model) -> object:
    return _on_field(say(f"grain.{group.grain}"), group.field, model)


@describe.register
def _by_part(group: p.ByPart, model: Model) -> object:
    return _on_field(say(f"part.{group.part}"), group.field, model)


@describe.register
def _named(named: p.Named, model: Model) -> object:
    return model.metrics.get(named.metric, named.metric)


@describe.register
def _aggregate(aggregate: p.Aggregate, model: Model) -> Phrase:
    dimension = model.dimension(aggregate.field)
    is_date = aggregate.fn in ("min", "max") and dimension and dimension.type in ("date", "timestamp")
    figure = say(f"read.{'date_' if is_date else ''}{aggregate.fn}", field=name_field(aggregate.field, model))
    return say("read.over", of=figure, table=name_field(aggregate.over, model)) if aggregate.over else figure


@describe.register
def _only(only: p.Only, model: Model) -> Phrase:
    return say("read.only", of=only.of, where=[*map(in_brief, only.where), only.period or ""])


@describe.register
def _arithmetic(arithmetic: p.Arithmetic, model: Model) -> Phrase:
    left, right = (
        say("read.brackets", it=x) if isinstance(x, p.Arithmetic) else x for x in (arithmetic.left, arithmetic.right)
    )
    return say("read.arithmetic", left=left, op={"+": "+", "-": "−", "/": "÷"}[arithmetic.op], right=right)


@describe.register
def _share(share: p.Share, model: Model) -> Phrase:
    if share.part:
        return say("read.share_of_part", of=share.of, part=[in_brief(each) for each in share.part])
    return say("read.share_within" if share.within else "read.share", of=share.of, within=share.within)


@describe.register
def _running(running: p.Running, model: Model) -> Phrase:
    return say("read.running", of=running.of)


@describe.register
def _moving(moving: p.Moving, model: Model) -> Phrase:
    return say("read.moving", of=moving.of, count=moving.periods)


@describe.register
def _across(across: p.Across, model: Model) -> Phrase:
    return say(f"read.across.{across.fn}", of=across.of, per=across.per)
