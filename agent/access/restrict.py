"""The model as one set of rights may see it. What is not in it cannot be read, compiled or suggested."""

from dataclasses import replace

from agent.access.rights import Rights
from agent.plan import Target
from agent.semantic.model import Access, Dimension, Metric, Model, RowLimit, Table


def restrict(model: Model, rights: Rights) -> Model:
    def hides(dimension: Dimension) -> bool:
        return dimension.ref in rights.hide or dimension.table in rights.hide or (dimension.pii and not rights.pii)

    def hides_metric(metric: Metric) -> bool:
        named = metric.name in rights.hide or metric.table in rights.hide
        return named or any(hides_metric(model.metrics[name]) for name in metric.inputs)

    def strip(table: Table) -> Table:
        kept = {name: dimension for name, dimension in table.dimensions.items() if not hides(dimension)}
        return replace(table, dimensions=kept, title=table.title if table.title in kept else None)

    metrics = [metric for metric in model.metrics.values() if hides_metric(metric)]
    segments = [segment for segment in model.segments.values() if {segment.name, segment.table} & rights.hide]
    dimensions = [each for table in model.tables.values() for each in table.dimensions.values() if hides(each)]
    return replace(
        model,
        tables={name: strip(table) for name, table in model.tables.items()},
        metrics={name: metric for name, metric in model.metrics.items() if metric not in metrics},
        segments={name: segment for name, segment in model.segments.items() if segment not in segments},
        access=Access(),
        row_limits=tuple(_limit(model, ref, values) for ref, values in sorted(rights.rows, key=lambda row: row[0])),
        withheld=(*metrics, *segments, *dimensions),
    )


def _limit(model: Model, ref: str, values: frozenset) -> RowLimit:
    table, dimension, _ = Target.of(ref)
    return RowLimit(ref, table, model.tables[table].dimensions[dimension or ""].sql, tuple(sorted(values, key=str)))
