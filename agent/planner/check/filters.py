"""Every filter in the plan has ground in the words, and every value or term that was named is used."""

from collections import Counter

from agent.frozen import Frozen
from agent.plan import Among, Has, InSegment, Logic, Match, Occurrence, OnPart, Target, Value
from agent.planner.check.case import Case, Faults
from agent.understand.sentence import NOUN, Tag
from agent.understand.text import normalise

_TEXT_WORDS = {
    "contains": "contains in_name partial",
    "starts_with": "starts_with starts_after",
    "ends_with": "ends_with ends_after",
}
_WEEKDAYS = range(1, 8)
_NEAR = f"value segment and or prep verb verbal be of all {NOUN}"


def check_matches(case: Case) -> Faults:
    for match in case.new(Match):
        if not _is_grounded(match, case):
            yield "invented filter"
    for segment in case.new(InSegment):
        if not any(_uses(segment, tag, case) for tag in case.said("segment")):
            yield "invented filter"
    for tag in case.said("value segment"):
        users = [node for node in (*case.every(Match), *case.every(InSegment)) if _uses(node, tag, case)]
        if not users and not (case.question.last and case.tags.beside(tag, "drop instead_of", skip="value and")):
            yield "dropped value"
        elif users and not any(_may_be(node in case.negated, tag, case) for node in users):
            yield "wrong sign"
    wanted = Counter(
        (case.column(it.field), Target.of(it.field).via)
        for it in case.plan.where
        if isinstance(it, Match) and it.op == "in"
    )
    if max(wanted.values(), default=0) > 1 and not case.says("both contain"):
        yield "contradictory filters"


def check_other_filters(case: Case) -> Faults:
    days = {day for day in _WEEKDAYS if case.says(f"on_{day}")}
    parts = case.every(OnPart)
    if days and days != {day for part in parts if part.part == "weekday" for day in part.values}:
        yield "dropped weekday"
    if any(part.part != "weekday" or not days for part in case.new(OnPart)):
        yield "invented filter"
    for has in case.new(Has):
        if not (case.is_named(has.subject) and (has.where or case.says("verb verbal rel not"))):
            yield "invented filter"
    if any(not case.says("first new" if it.which == "first" else "last") for it in case.new(Occurrence)):
        yield "invented filter"
    if any(not (among.plan.limit or among.plan.having) for among in case.new(Among)):
        yield "invented filter"
    if any(logic.kind == "any" and not case.says("or and") for logic in case.new(Logic)):
        yield "invented filter"


def check_negation(case: Case) -> Faults:
    before = Case(case.question, case.question.last).negated if case.question.last else frozenset()
    if case.negated and not before and not case.says("not except_after"):
        yield "invented negation"
    denials = [
        tag for tag in case.said("not except_after") if not (case.question.last and tag.has("drop instead instead_of"))
    ]
    nothing = any(it.value == 0 for it in case.plan.having) or any(it.op == "is_null" for it in case.every(Match))
    if denials and not (case.negated or nothing):
        yield "dropped negation"


def _is_grounded(match: Match, case: Case) -> bool:
    if match.op in _TEXT_WORDS:
        typed = all(normalise(str(value)) in normalise(case.question.text) for value in match.values)
        return typed and bool(match.values) and case.says(_TEXT_WORDS[match.op]) and _is_about(match, case)
    if match.op == "is_null":
        return case.says("blank not") and case.is_named(match.field)
    if match.op not in ("in", "not_in"):
        return case.is_named(match.field)  # its numbers have a check of their own
    return bool(match.values) and all(_is_said(value, match, case) for value in match.values)


def _is_about(match: Match, case: Case) -> bool:
    return case.is_named(match.field) or any(_uses(match, tag, case) for tag in case.said("value"))


def _is_said(value: Value, match: Match, case: Case) -> bool:
    one = match.model_copy(update={"values": (value,)})
    if any(_uses(one, tag, case) for tag in case.said("value")):
        return True
    if any(isinstance(old, Match) and old.field == match.field and value in old.values for old in case.inherited):
        return True
    if isinstance(value, bool):
        return case.is_named(match.field) and (value or case.says("not"))
    return not isinstance(value, str) and case.is_named(match.field)


def _uses(node: Frozen, tag: Tag, case: Case) -> bool:
    if isinstance(node, InSegment):
        return node.via == tag.via and any(it.name == node.segment for it in case.meanings(tag, "segment"))
    assert isinstance(node, Match)
    meanings = [it for it in case.meanings(tag, "value") if it.ref == case.column(node.field)]
    if not meanings or Target.of(node.field).via != tag.via:
        return False
    if node.op in _TEXT_WORDS:
        return any(normalise(str(value)) == normalise(tag.text) for value in node.values)
    return any(meaning.value in node.values for meaning in meanings)


def _may_be(negated: bool, tag: Tag, case: Case) -> bool:
    """A denial next to a value must apply to it. One further off may."""
    tags = case.tags
    denied = tags.before(tag, "not", skip=_NEAR) or tags.after(tag, "except_after drop", skip=f"{_NEAR} de")
    if not negated:
        return not denied or denied.has("instead")
    earlier = any(other.has("not") and other.start < tag.start for other in tags)
    return bool(denied) or earlier or any(isinstance(node, Match | InSegment) for node in case.negated & case.inherited)
