"""How a model's assets hang together. An asset's id is its kind and name, as in `dimension:orders.status`."""

from collections.abc import Mapping
from functools import lru_cache
from typing import TYPE_CHECKING

from agent.semantic.fragments import list_columns
from agent.semantic.model import Asset, Dimension, Join, Model

if TYPE_CHECKING:
    from networkx import DiGraph, Graph


def id_of(asset: Asset) -> str:
    return f"{type(asset).__name__.lower()}:{asset.ref if isinstance(asset, Dimension | Join) else asset.name}"


@lru_cache(maxsize=64)
def assets(model: Model) -> Mapping[str, Asset]:
    dimensions = (dimension for table in model.tables.values() for dimension in table.dimensions.values())
    found = (*model.metrics.values(), *model.segments.values(), *model.tables.values(), *dimensions, *model.notes)
    return {id_of(asset): asset for asset in found}


@lru_cache(maxsize=64)
def lineage(model: Model) -> "DiGraph":
    """An edge leads from a thing to what is built from it. Beside assets, it has `column:TABLE.NAME` nodes."""
    from networkx import DiGraph  # a quarter of a second, which most runs need not spend

    graph = DiGraph()
    graph.add_nodes_from(assets(model))
    for node, asset in assets(model).items():
        if table := getattr(asset, "table", None):
            fragments = filter(None, (getattr(asset, "sql", None), getattr(asset, "where", None)))
            columns = [f"column:{table}.{name.lower()}" for sql in fragments for name in list_columns(sql)]
            graph.add_edges_from((source, node) for source in (f"table:{table}", *columns))
    for metric in model.metrics.values():
        sources = [*(f"metric:{name}" for name in metric.built_on), f"dimension:{metric.time}"]
        graph.add_edges_from((source, id_of(metric)) for source in sources if source in graph)
    return graph


@lru_cache(maxsize=64)
def join_graph(model: Model) -> "Graph":
    """Tables by name. Each edge holds the `joins` between its ends."""
    from networkx import Graph

    graph = Graph()
    graph.add_nodes_from(model.tables)
    for table in model.tables.values():
        for join in table.joins.values():
            between = graph.get_edge_data(join.table, join.to, {}).get("joins", ())
            graph.add_edge(join.table, join.to, joins=(*between, join))
    return graph
