"""Every figure in the plan was asked for, and every figure asked for is in the plan."""

from agent.access.columns import columns_in
from agent.compiler.reach import base_tables
from agent.plan import Aggregate, By, Has, Measure, Named, Target
from agent.planner.check.case import Case, Faults
from agent.understand.sentence import Tag

_FUNCTION_WORDS = {
    "count": "how_many count counted distinct bound most top per per_row average share",
    "min": "low first",
    "max": "most last",
    "avg": "average mean_bound bound",
    "sum": "total how_much",
}
_BEFORE_NOUN = "classifier value segment new distinct of all"


def check_figures(case: Case) -> Faults:
    used = {node.metric for node in case.every(Named)}
    for named in case.new(Named):
        if not (_is_said(named, case) or named == assumed_metric(case)):
            yield "invented figure"
    for aggregate in case.new(Aggregate):
        kind = getattr(case.model.dimension(aggregate.field), "type", None)
        asked = case.says(_FUNCTION_WORDS[aggregate.fn]) or (kind == "number" and aggregate.fn == "avg")
        if not (asked and case.is_named(aggregate.field)) or not _is_right_count(aggregate, case):
            yield "invented figure"
    for tag in case.said("metric"):
        if _is_figure(tag, case) and used.isdisjoint(it.name for it in case.meanings(tag, "metric")):
            yield "dropped figure"
    for tag in case.said("table"):
        if is_counted(tag, case) and not any(counts(measure, tag, case) for measure in list_leaves(case)):
            yield "dropped count"
    if not case.plan.measures and case.says("how_many how_much top most"):
        yield "dropped figure"


def assumed_metric(case: Case) -> Named | None:
    """The one that a ranking or a sum of money means when it names none."""
    if any(not tag.has("table event") for tag in case.said("metric")) or case.question.last:
        return None
    if not case.says("money pay") and (not case.says("top most sort") or case.says("how_many count counted times")):
        return None
    tables = [Target.of(group.field).table for group in case.plan.groups if isinstance(group, By)]
    fitting = (
        it for it in case.schema.metrics_reaching(tables) if it.format == "currency" or not case.says("money pay")
    )
    return next((Named(metric=metric.name) for metric in fitting), None)


def list_leaves(case: Case) -> list[Measure]:
    return [*case.every(Named), *case.every(Aggregate)]


def is_counted(tag: Tag, case: Case) -> bool:
    deeds = case.tags.after(tag, "metric", skip="be we have")
    if deeds and deeds.has("verbal event") and not deeds.has("table"):
        return False  # "how many parcels were delivered" is the verb's metric
    return not tag.has("verbal") and bool(tag.has("counted") or case.tags.before(tag, "how_many", skip=_BEFORE_NOUN))


def counts(measure: Measure, tag: Tag, case: Case) -> bool:
    """Whether a figure is the number of what a word names."""
    schema = case.schema
    tables = {meaning.target.table for meaning in tag.meant("table event")}
    if isinstance(measure, Named) and any(meaning.name == measure.metric for meaning in tag.meant("metric")):
        return True
    if isinstance(measure, Aggregate):
        return measure.fn == "count" and measure.field in tables
    facts = base_tables(case.model, measure)
    return any(
        measure in (schema.counter(table), *(schema.distinct_counter(table, f) for f in facts)) for table in tables
    )


def _is_said(named: Named, case: Case) -> bool:
    groups = [group.field for group in case.plan.groups if isinstance(group, By)]
    if named in _list_implied(case):
        return True
    for tag in case.said("metric table event"):
        if not tag.has("table"):
            if any(meaning.name == named.metric for meaning in case.meanings(tag, "metric")):
                return True
        elif counts(named, tag, case) and _may_count(tag, case) and not any(case.names(tag, ref) for ref in groups):
            return True
    return False


def _list_implied(case: Case) -> list[Named]:
    """A figure that no word names, but that is the only one to fit: "how long to deliver", "how many pieces"."""
    metrics, call_of = case.model.metrics.values(), case.schema.call_of
    fitting = []
    if case.says("duration speed"):
        dates = {it.sql.lower() for tag in case.tags for m in tag.meant("event") if (it := case.model.dimension(m.ref))}
        fitting = [it for it in metrics if case.schema.is_mean(it) and not dates.isdisjoint(columns_in(it.sql))]
    elif any(case.tags.before(tag, "how_many") and not case.tags.after(tag, "table") for tag in case.said("pieces")):
        fitting = [it for it in metrics if it.format == "integer" and it.time and call_of(it)[0] == "sum"]
    return [Named(metric=it.name) for it in fitting] if len(fitting) == 1 else []


def _may_count(tag: Tag, case: Case) -> bool:
    """ "Revenue from German customers" and "how many customers ordered" each have a noun that is no figure."""
    if (
        is_counted(tag, case)
        or tag.has("per_row")
        or _is_listed(tag, case)
        or case.tags.before(tag, "by", "classifier")
    ):
        return True
    others = (other for other in case.said("metric table") if other is not tag and not other.has("verbal"))
    rival = any(not other.has("table") or is_counted(other, case) for other in others)
    return not rival or case.says("bound")


def _is_figure(tag: Tag, case: Case) -> bool:
    if tag.has("verbal") or case.tags.before(tag, "drop instead_of"):
        return False
    related = {has.table for has in case.every(Has)}
    if case.tags.before(tag, "not") and related & {case.schema.table_of(it) for it in tag.meant("metric")}:
        return False  # "customers with no refunds"
    return not tag.has("table event") or _is_listed(tag, case)


def _is_listed(tag: Tag, case: Case) -> bool:
    """One of several figures: "revenue and orders"."""
    tags = case.tags
    links = (tags.before(tag, "and versus comma"), tags.after(tag, "and versus"))
    others = (links[0] and tags.before(links[0], "metric"), links[1] and tags.after(links[1], "metric"))
    return not tags.before(tag, "by") and any(other and not other.has("table") for other in others)


def _is_right_count(aggregate: Aggregate, case: Case) -> bool:
    """Counting across another table's rows leaves out those with none, so something must be said of them."""
    return aggregate.over is None or case.says("verb verbal period value segment by")
