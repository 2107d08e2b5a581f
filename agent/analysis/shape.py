"""What kind of figure a measure is, which decides how its change can be split."""

from sqlglot import exp

from agent.compiler.reach import base_tables, reach
from agent.compiler.traits import aggregate_traits, is_linear
from agent.edition import View
from agent.plan import Aggregate, Arithmetic, By, Match, Measure, Named, Only, Plan, Share, walk
from agent.semantic.fragments import parse_fragment
from agent.semantic.model import Dimension, Metric, Model
from agent.suggest import groupings

MAX_SEGMENTS = 400  # a dimension with more is too fine to have a history for each


def is_total(measure: Measure, model: Model) -> bool:
    """A sum or a count, or a sum of such. Distinct counts are among them, though their groups may overlap."""
    match measure:
        case Named(metric=name):
            metric = model.metrics[name]
            if metric.formula:
                totals = all(is_total(Named(metric=each), model) for each in metric.inputs)
                return totals and is_linear(metric.formula) and not metric.conversion
            return aggregate_traits(metric.sql or "").zero
        case Aggregate():
            return measure.fn in ("sum", "count")
        case Arithmetic():
            return measure.op != "/" and is_total(measure.left, model) and is_total(measure.right, model)
    return isinstance(measure, Only) and is_total(measure.of, model)


def weight_of(measure: Measure, model: Model) -> Measure | None:
    """A ratio's denominator, or the rows behind a mean. Whatever that only approximates is left in the remainder."""
    match measure:
        case Arithmetic(op="/"):
            return measure.right
        case Share() if measure.part:
            return measure.of
        case Only() if weight := weight_of(measure.of, model):
            return measure.model_copy(update={"of": weight})
        case Aggregate(fn="avg"):
            return Aggregate(fn="count", field=base_tables(model, measure)[0])
        case Named(metric=name) if model.metrics[name].is_arithmetic and not is_total(measure, model):
            metric = model.metrics[name]
            tree = parse_fragment(metric.formula or metric.sql or "")
            if metric.table:
                return Aggregate(fn="count", field=metric.table) if tree.find(exp.Avg, exp.Div) else None
            divisors = [found.right for found in tree.find_all(exp.Div) if found.right.find(exp.Column)]
            return _as_measure(divisors[0]) if len(divisors) == 1 else None
    return None


def _as_measure(node: exp.Expr) -> Measure | None:
    if isinstance(node, exp.Paren | exp.Nullif | exp.Cast):
        return _as_measure(node.this)
    if isinstance(node, exp.Add | exp.Sub) and (left := _as_measure(node.left)) and (right := _as_measure(node.right)):
        return Arithmetic(op="+" if isinstance(node, exp.Add) else "-", left=left, right=right)
    return Named(metric=node.name) if isinstance(node, exp.Column) else None


def parts_of(measure: Measure, model: Model) -> tuple[Measure, ...]:
    if isinstance(measure, Arithmetic):
        return measure.left, measure.right
    metric = model.metrics[measure.metric] if isinstance(measure, Named) else None
    return tuple(Named(metric=name) for name in metric.inputs) if metric and metric.is_arithmetic else ()


def list_dimensions(plan: Plan, view: View) -> list[By]:
    """Those that the plan's figure reaches without overlap and that its filters leave open, most readable first."""
    model, measure = view.model, plan.measures[0]
    flags = [
        By(field=dimension.ref)
        for table in model.tables.values()
        for dimension in table.dimensions.values()
        if dimension.type == "boolean"
        and all(reach(model, base, dimension.ref) == "one" for base in base_tables(model, measure))
    ]
    fixed = fixed_dimensions(plan, model)
    return [
        group
        for group in (*groupings(measure, view), *flags)
        if (dimension := model.dimension(group.field))
        and not dimension.pii
        and dimension not in fixed
        and view.value_counts.get(dimension.ref, 2) <= MAX_SEGMENTS
    ]


def fixed_dimensions(plan: Plan, model: Model) -> list[Dimension | None]:
    return [
        model.dimension(condition.field)
        for condition in plan.where
        if isinstance(condition, Match) and condition.op in ("in", "is_null") and len(condition.values) < 2
    ]


def has_own_period(measure: Measure) -> bool:
    return any(isinstance(node, Only) and node.period for node in walk(measure))


def headline_metrics(model: Model) -> list[Metric]:
    """The model's own order says what matters most. A goal is no result, and an undated figure has no history."""
    goals = {metric.target for metric in model.metrics.values()}
    return [
        metric
        for metric in model.metrics.values()
        if metric.status == "certified" and metric.name not in goals and _is_dated(metric, model)
    ]


def _is_dated(metric: Metric, model: Model) -> bool:
    return all(_is_dated(model.metrics[name], model) for name in metric.inputs) if metric.formula else bool(metric.time)
