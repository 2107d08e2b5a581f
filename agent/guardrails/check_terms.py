"""Guardrail 4: a column that bears a metric's name is computed as the model defines that metric."""

from collections.abc import Hashable

from sqlglot import exp

from agent.definitions import define_metric, with_inputs
from agent.guardrails.errors import BadSql
from agent.guardrails.forms import Aggregate, Reader
from agent.guardrails.lineage import Lineage, equalities
from agent.semantic.model import Metric, Model


def check_terms(tree: exp.Query, lineage: Lineage, model: Model) -> None:
    """A query may narrow a metric with filters, round it, and total its parts again."""
    governed = name_metrics(model)
    for select in tree.find_all(exp.Select):
        for output in select.selects:
            metric = governed.get(fold_term(output.alias))
            if metric is None or lineage.origin(output.unalias()) or output.unalias().is_string:
                continue
            if metric.name not in model.metrics:
                raise BadSql("reserved", name=output.alias)
            if not computes(output.unalias(), metric, lineage, model):
                definitions = [define_metric(each, model) for each in with_inputs(metric, model)]
                raise BadSql("balance" if metric.over_time else "term", name=output.alias, definitions=definitions)


def name_metrics(model: Model) -> dict[str, Metric]:
    metrics = [*(each for each in model.withheld if isinstance(each, Metric)), *model.metrics.values()]
    by_label = {fold_term(label): metric for metric in metrics for label in metric.labels.values()}
    return by_label | {fold_term(metric.name): metric for metric in metrics}


def fold_term(name: str) -> str:
    return name.lower().replace(" ", "_").removeprefix("total_").removeprefix("总")


def computes(node: exp.Expr, metric: Metric, lineage: Lineage, model: Model) -> bool:
    if not all(each.is_arithmetic for each in with_inputs(metric, model)):
        return False  # a running total or a conversion, which only the compiler can vouch for
    written, defined = Reader(model, lineage).read(node), Reader(model, lineage, metric).read_metric()
    if not _holds_aggregate(written):  # one row's share of a sum, for an outer query to add up
        return isinstance(defined, Aggregate) and defined.function == "sum" and defined.of == written
    dated = all(_has_one_date(node, each, lineage, model) for each in with_inputs(metric, model) if each.over_time)
    return dated and _fits(written, defined)


def _holds_aggregate(form: Hashable) -> bool:
    return isinstance(form, Aggregate) or (isinstance(form, tuple) and any(map(_holds_aggregate, form)))


def _fits(written: Hashable, defined: Hashable) -> bool:
    if isinstance(written, Aggregate) and isinstance(defined, Aggregate):
        same = (written.function, written.of) == (defined.function, defined.of)
        return same and written.conditions >= defined.conditions
    if isinstance(written, tuple) and isinstance(defined, tuple):
        return len(written) == len(defined) and all(map(_fits, written, defined))
    return written == defined


def _has_one_date(node: exp.Expr, metric: Metric, lineage: Lineage, model: Model) -> bool:
    """A balance is not added up over time: each figure is of one date."""
    dimension, select = model.dimension(metric.time or ""), node.parent_select
    if not (dimension and select and node.find(exp.Sum, exp.Count)):
        return True
    group = select.args.get("group")
    fixed = [*(group.expressions if group else ()), *(left for left, _ in equalities(select))]
    dates = {(dimension.table, dimension.name.lower()), (dimension.table, dimension.sql.strip('"').lower())}
    return any(lineage.origin(each) in dates for each in fixed)
