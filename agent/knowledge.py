"""The knowledge route: definitions, value lists and notes, each with its source, and how fresh the data is."""

from collections.abc import Iterator, Sequence

from agent.answer import Answer
from agent.definitions import define_metric
from agent.help import sample_figure, some
from agent.intent import Describe, Option
from agent.phrase import Phrase, Step, Stored, say
from agent.plan import Aggregate, By, Named, Plan
from agent.semantic.lineage import id_of
from agent.semantic.model import Asset, Dimension, Metric, Model, Note, Segment, Table
from agent.suggest import MAX_SUGGESTIONS, workable
from agent.turn import Scope

MAX_DATES = 8


async def define(about: Sequence[Asset], scope: Scope) -> Answer:
    says: list[Phrase] = []
    options: list[Option] = []
    for asset in about:
        says += _describe(asset, scope.view.model)
        named = scope.view.model.dimension(asset.name) if isinstance(asset, Table) else asset
        if isinstance(named, Dimension) and named.ref in scope.view.value_counts:
            says.append(await _list_values(named, scope))
        says += _provenance(asset)
        options += await _follow_ups(asset, scope) if isinstance(asset, Metric) else []
    return Answer("answered", "knowledge", tuple(says), options=tuple(workable(options, scope))[:MAX_SUGGESTIONS])


async def tell_freshness(scope: Scope) -> Answer:
    model = scope.view.model
    dates = list(dict.fromkeys(metric.time for metric in model.metrics.values() if metric.time))[:MAX_DATES]
    if not dates:
        return Answer("declined", says=(say("knowledge.undated"),))
    plan = Plan(measures=tuple(Aggregate(fn="max", field=date) for date in dates))
    (latest,) = (await scope.run(plan)).rows
    lines = [
        say("knowledge.latest", date=By(field=date), last=Step(last, "day"))
        for date, last in zip(dates, latest, strict=True)
    ]
    return Answer("answered", "knowledge", (say("knowledge.freshness"), *lines), sources=(plan,))


def _describe(asset: Asset, model: Model) -> Iterator[Phrase]:
    match asset:
        case Note():
            yield from (say("knowledge.text", text=asset), say("knowledge.text", text=asset.text))
        case Metric():
            yield define_metric(asset, model)
            if asset.time and (date := model.dimension(asset.time)):
                yield say(f"knowledge.dated.{asset.over_time or 'sum'}", date=date)
        case Segment():
            yield say("knowledge.segment", name=asset, table=model.tables[asset.table], where=asset.where)
        case Table():
            yield say("knowledge.table", name=asset, dimensions=some(list(asset.dimensions.values())))
        case Dimension():
            yield say("knowledge.dimension", name=asset, table=model.tables[asset.table], sql=asset.sql)
    if asset.description and not isinstance(asset, Metric):
        yield say("knowledge.text", text=asset.description)
    table = asset.name if isinstance(asset, Table) else getattr(asset, "table", None)
    yield from (say("knowledge.rule", reason=rule.reason) for rule in model.rules if rule.table == table)


async def _list_values(dimension: Dimension, scope: Scope) -> Phrase:
    result = await scope.run(Plan(groups=(By(field=dimension.ref),)))
    values = [Stored(dimension.ref, row[0]) for row in result.rows if row[0] is not None]
    return say("knowledge.values", values=some(values))


def _provenance(asset: Asset) -> Iterator[Phrase]:
    parts = [
        say("knowledge.source", origin=asset.origin),
        say("knowledge.owner", owner=asset.owner) if asset.owner else "",
        say(f"knowledge.status.{asset.status}") if asset.status != "certified" else "",
    ]
    yield say("row", cells=parts)


async def _follow_ups(metric: Metric, scope: Scope) -> list[Option]:
    named, lineage = Named(metric=metric.name), Describe(topic="lineage", about=(id_of(metric),))
    deeper = [Option(say("knowledge.lineage", metric=named), lineage)] if metric.inputs else []
    return [await sample_figure(named, scope), *deeper]
