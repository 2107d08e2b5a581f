"""A follow-up keeps whatever it does not speak of."""

from agent.plan import By, ByTime, Filter, Group, InSegment, Match, Plan, Target, walk
from agent.planner.check.case import Case, Faults
from agent.understand.sentence import NOUN, Tag

_RANKING = "top most sort all number drop"


def check_inheritance(case: Case) -> Faults:
    last, plan = case.question.last, case.plan
    if last is None:
        return
    if any(not (_is_kept(old, case) or _is_replaced(old, case)) for old in last.where):
        yield "dropped filter"
    if last.period and not plan.period and not (case.says("period") or (case.says("drop") and case.says("time_word"))):
        yield "dropped period"
    if any(not case.keeps(old) for old in last.measures) and not case.says("metric table dimension list"):
        yield "dropped figure"
    yield from _check_groups(last, case)
    same = not case.new(By) and not case.new(ByTime)
    if same and not case.says(_RANKING) and _ranking(last) != _ranking(plan):
        yield "wrong order"
    if case.says("sort") and not case.says("low top ascending descending") and _ranking(last) != _ranking(plan):
        yield "wrong order"
    if same and last.having and not plan.having and not case.says("drop all"):
        yield "dropped threshold"
    if same and last.compare and not plan.compare and not case.says("drop only period"):
        yield "dropped comparison"


def _check_groups(last: Plan, case: Case) -> Faults:
    kept = [group for group in last.groups if group in case.plan.groups]
    added = [group for group in case.plan.groups if group not in last.groups]
    gone = [group for group in last.groups if group not in kept]
    if not (added or case.says("total how_many")) and not all(_is_lifted(group, case) for group in gone):
        yield "dropped group"
    if added and last.groups and not gone and case.says("instead"):
        yield "invented group"
    if sum(isinstance(group, ByTime) for group in case.plan.groups) > 1:
        yield "invented time axis"


def _ranking(plan: Plan) -> tuple[int | None, bool]:
    return plan.limit, all(sort.descending for sort in plan.sort)


def _is_kept(old: Filter, case: Case) -> bool:
    return any(case.is_same(old, new) for new in case.plan.where)


def _is_replaced(old: Filter, case: Case) -> bool:
    """By another value of its kind, or by nothing: "for all countries", "drop the filter"."""
    if case.says("drop") and case.says("filter") and not case.says(f"{NOUN} value segment"):
        return True
    tags = [tag for tag in case.tags if any(_concerns(tag, node, case) for node in walk(old))]
    return any(tag.has("value segment") or case.tags.beside(tag, "drop all by") for tag in tags)


def _concerns(tag: Tag, node: object, case: Case) -> bool:
    tables = {case.schema.table_of(meaning) for meaning in tag.meant("value segment")}
    if isinstance(node, InSegment):
        return node.segment in case.model.segments and case.model.segments[node.segment].table in tables
    if not isinstance(node, Match):
        return False
    if tag.has("segment"):
        return Target.of(node.field).table in tables
    return case.names(tag, node.field) or any(it.ref == case.column(node.field) for it in tag.meant("value"))


def _is_lifted(group: Group, case: Case) -> bool:
    """ "Not by outlet", or one value in its place."""
    if not isinstance(group, By):
        return case.says("drop not")
    values = (meaning.ref for tag in case.tags for meaning in tag.meant("value") if not case.says("not"))
    return (case.says("drop not") and case.is_named(group.field)) or case.column(group.field) in values
