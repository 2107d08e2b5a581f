"""Every grouping in the plan was asked for, and every grouping asked for is in the plan."""

from typing import get_args

from agent.plan import (
    Across,
    Aggregate,
    Among,
    Arithmetic,
    By,
    ByPart,
    ByTime,
    DatePart,
    Grain,
    Match,
    Only,
    Plan,
    Target,
)
from agent.planner.check.case import Case, Faults
from agent.planner.check.figures import counts, is_counted, list_leaves
from agent.understand.sentence import NOUN, UNIT, Tag

_PARTS: dict[DatePart, str] = {
    "weekday": "weekday",
    "hour": "hour_of_day hour",
    "day": "day_of_month",
    "month": "month_of_year",
    "quarter": "quarter",
}
_PICKING = "by which top most list"
_PLURAL_ANSWER = "top most sort who list respectively bound many"


def check_groups(case: Case) -> Faults:
    if not all(_is_asked(group, case) for group in case.new(By)):
        yield "invented group"
    if any(not case.says(_PARTS[group.part]) for group in case.new(ByPart)):
        yield "invented group"
    for tag in case.said(NOUN):
        if _is_picked(tag, case) and not _is_grouped(tag, case):
            yield "dropped group"
    if any(plan.having and not plan.groups for plan in case.every(Plan)):
        yield "dropped group"
    if any(across.per in case.plan.groups for across in case.every(Across)):
        yield "invented group"
    if case.says("who list") and not case.says("how_many how_much metric") and not case.plan.groups:
        yield "dropped group"


def check_axes(case: Case) -> Faults:
    unnamed = case.says("trend running moving") and not case.says(UNIT)
    if any(not (unnamed or case.says(f"{axis.grain} step_{axis.grain}")) for axis in case.new(ByTime)):
        yield "invented time axis"
    for tag in case.said(UNIT):
        if (tag.has("periodic which") or _is_picked(tag, case)) and not _has_axis(tag, case):
            yield "dropped time axis"
    if case.says("trend") and not case.every(ByTime):
        yield "dropped time axis"


def check_sides(case: Case) -> Faults:
    """ "France vs Spain" is not their sum."""
    if not case.says("versus respectively") or case.plan.compare or len(case.said("value segment")) < 2:
        return
    apart = {case.column(group.field) for group in case.every(By)}
    merged = [match for match in case.new(Match) if len(match.values) > 1 and match not in case.negated]
    if any(case.column(match.field) not in apart for match in merged) and not case.every(Only):
        yield "merged sides"


def _is_asked(group: By, case: Case) -> bool:
    for tag in case.said(NOUN):
        if not case.names(tag, group.field) or (_is_deed(tag, group, case) and not _is_picked(tag, case)):
            continue
        bare = not tag.has("qualified metric clipped") and not case.tags.before(tag, "prep value segment")
        loosely = bare or case.says(_PLURAL_ANSWER) or not case.plan.measures
        if _is_picked(tag, case) or (loosely and not is_counted(tag, case)) or _is_inner(group, case):
            return True
    listed = [tag for tag in case.said("value") if any(it.ref == case.column(group.field) for it in tag.meant("value"))]
    return len(listed) > 1 and not case.says("combined not")


def _is_deed(tag: Tag, group: By, case: Case) -> bool:
    """ "Who bought" names customers, but "bought" does not ask for each order."""
    return tag.has("verbal clipped") and (tag.has("metric event") or case.schema.is_fact(Target.of(group.field).table))


def _is_inner(group: By, case: Case) -> bool:
    return group not in case.plan.groups and any(among.field == group.field for among in case.every(Among))


def _is_picked(tag: Tag, case: Case) -> bool:
    """Whether it follows a word such as "by" or "top", alone or in a list."""
    tags = case.tags
    if tag.has("verbal") or tags.before(tag, "drop instead_of", skip="by"):
        return False
    opener = tags.before(tag, _PICKING, skip="number classifier segment all of" + ("" if tag.chinese else " value"))
    if opener:
        return not (opener.has("be") or (opener.has("rel") and tags.before(opener, NOUN)))
    link = tags.before(tag, "and")
    earlier = link and tags.before(link, f"{NOUN} {UNIT}")
    return bool(earlier and not tag.has("metric") and _is_picked(earlier, case))


def _is_grouped(tag: Tag, case: Case) -> bool:
    if any(case.names(tag, group.field) for group in case.every(By)):
        return True
    opener = case.tags.before(tag, "by most top", skip="classifier")
    if opener and opener.has("per each") and (not opener.has("per") or not case.every(Across)):
        return any(counts(ratio.right, tag, case) for ratio in case.every(Arithmetic) if ratio.op == "/")
    dates = [case.plan.time, *(axis.field for axis in case.every(ByTime))]
    figures = (it for it in list_leaves(case) if opener and case.says("top most sort"))  # ranked by it
    return (
        any(case.names(tag, ref) for ref in dates if ref)
        or (tag.has("dated") and bool(case.every(ByTime)))
        or any(counts(it, tag, case) or (isinstance(it, Aggregate) and case.names(tag, it.field)) for it in figures)
    )


def _has_axis(tag: Tag, case: Case) -> bool:
    grains = [grain for grain in get_args(Grain) if tag.has(grain)]
    return (
        any(axis.grain in grains for axis in case.every(ByTime))
        or any(tag.has(_PARTS[group.part]) for group in case.every(ByPart))
        or (case.says("first last") and any(it.fn in ("min", "max") for it in case.every(Aggregate)))
    )
