"""The relations route: what joins to what, what a metric is built from, and what a change would affect."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from agent.compiler.reach import base_tables
from agent.definitions import define_metric, with_inputs
from agent.help import some
from agent.phrase import Phrase, say
from agent.plan import Named
from agent.semantic.lineage import assets, id_of, join_graph, lineage
from agent.semantic.model import Asset, Dimension, Join, Metric, Model, Segment, Table


def tell_joins(about: Sequence[Asset], model: Model) -> Iterator[Phrase]:
    from networkx import has_path, shortest_path

    graph = join_graph(model)
    start, end = (_tables_of(asset, model)[0] for asset in (about[0], about[-1]))
    if len(about) == 1 or start is end:
        edges = [(start.name, other) for other in graph[start.name]]
        others = [model.tables[other] for _, other in edges]
        yield say("relations.neighbours" if others else "relations.alone", table=start, others=others)
    elif has_path(graph, start.name, end.name):
        path = shortest_path(graph, start.name, end.name)
        edges, between = list(pairwise(path)), [model.tables[name] for name in path[1:-1]]
        yield say("relations.through" if between else "relations.direct", start=start, end=end, between=between)
    else:
        edges = []
        yield say("relations.apart", start=start, end=end)
    yield from (_tell_join(join, model) for edge in edges for join in graph.edges[edge]["joins"])


def tell_lineage(about: Sequence[Asset], model: Model) -> Iterator[Phrase]:
    for asset in about:
        metrics = (
            list({each.name: each for each in with_inputs(asset, model)}.values()) if isinstance(asset, Metric) else []
        )
        key = "relations.built_from" if metrics[1:] else "relations.read_from"
        yield say(key, name=asset, metrics=metrics[1:], tables=_tables_of(asset, model))
        yield from (define_metric(metric, model) for metric in metrics)


def tell_impact(about: Sequence[Asset], model: Model) -> Iterator[Phrase]:
    from networkx import descendants

    graph = lineage(model)
    for asset in about:
        node = id_of(asset)
        # What changes in a dimension is its column, which metrics read for themselves.
        columns = [each for each in graph.predecessors(node) if each.startswith("column:")]
        changed = [node, *(columns if isinstance(asset, Dimension) else ())]
        reached = {each for start in changed for each in descendants(graph, start)} - {node}
        hit = [each for name, each in assets(model).items() if name in reached]
        joined = [model.tables[name] for name in join_graph(model)[asset.name]] if isinstance(asset, Table) else []
        lists: dict[str, Sequence[Asset]] = {
            "metrics": [each for each in hit if isinstance(each, Metric)],
            "segments": [each for each in hit if isinstance(each, Segment)],
            "dimensions": [each for each in hit if isinstance(each, Dimension)],
            "tables": joined,
        }
        yield say("relations.affects" if hit or joined else "relations.affects_nothing", name=asset)
        yield from (say(f"relations.{kind}", names=some(names)) for kind, names in lists.items() if names)


def _tables_of(asset: Asset, model: Model) -> list[Table]:
    if isinstance(asset, Metric):
        return [model.tables[name] for name in base_tables(model, Named(metric=asset.name))]
    return [model.tables[getattr(asset, "table", asset.name)]]


def _tell_join(join: Join, model: Model) -> Phrase:
    many, one = model.tables[join.table], model.tables[join.to]
    return say("relations.role" if join.is_role else "relations.join", many=many, one=one, role=join, via=join.via)
