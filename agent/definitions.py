"""What governed terms mean, in the model's own words."""

import re
from collections.abc import Iterator

from agent.compiler.refinements import describe
from agent.phrase import Phrase, say
from agent.plan import InSegment, Named, Plan, walk
from agent.semantic.model import Metric, Model


def define_plan(plan: Plan, model: Model) -> Iterator[Phrase]:
    nodes = list(walk(plan))
    named = [model.metrics[node.metric] for node in nodes if isinstance(node, Named)]
    metrics = {each.name: each for metric in named for each in with_inputs(metric, model)}
    yield from (define_metric(metric, model) for metric in metrics.values())
    for node in nodes:
        if isinstance(node, InSegment):
            segment = model.segments[node.segment]
            yield say("define.segment", name=segment, where=segment.where)


def with_inputs(metric: Metric, model: Model) -> Iterator[Metric]:
    yield metric
    for name in metric.inputs:
        yield from with_inputs(model.metrics[name], model)


def define_metric(metric: Metric, model: Model) -> Phrase:
    """A formula names its inputs as the reader knows them."""
    how: object = say("define.where", sql=metric.sql, where=metric.where) if metric.where else metric.sql
    if metric.formula:
        parts = re.split(r"(\w+)", metric.formula.replace("/", "÷").replace("*", "×"))
        how = say("define.formula", parts=[model.metrics.get(part, part) for part in parts])
    return say("define.metric", name=metric, how=describe(metric, how), description=metric.description)
