"""How a follow-up changes the last plan's filters."""

from agent.plan import Filter, Logic, Match, Plan, Target
from agent.understand.draft import Condition, Draft, unspoken
from agent.understand.rules.conditions import columns_of
from agent.understand.sentence import NOUN, TERM, UNIT, Sentence, Tag, use


def inherit_conditions(draft: Draft, last: Plan) -> None:
    tags = draft.tags
    old = list(last.where)
    for noun in tags.find(NOUN):
        if word := tags.before(noun, "all drop"):
            freed = [test for test in old if _is_about(test, noun, draft)]
            old = [test for test in old if test not in freed]
            use(noun, word)
    for grouping in list(draft.groupings):
        if grouping.tag.has("dropped") and grouping.group not in last.groups:
            old = [test for test in old if not _is_about(test, grouping.tag, draft)]
    for condition in list(draft.conditions):
        old = _edit(old, condition, draft)
    if tags.mentions("drop none") and not draft.conditions and tags.first("filter") and old == list(last.where):
        old = []
    if not last.groups and tags.mentions("total") and not tags.mentions(f"{TERM} period {UNIT} share"):
        old = []  # "and overall?" after one filtered figure
    if old != list(last.where):
        tags.take("filter drop none")
    draft.conditions = [*(Condition([unspoken()], test) for test in old), *draft.conditions]


def _edit(old: list[Filter], new: Condition, draft: Draft) -> list[Filter]:
    tags = draft.tags
    columns = columns_of(new.test, draft)
    rivals = [test for test in old if columns & columns_of(test, draft) or new.test == test]
    lifts = tags.after(new.tags[-1], "filter", skip="de that") or any(tag.has("instead_of") for tag in new.tags)
    if (new.negated and (lifts or (new.test in old and any(tag.has("drop") for tag in new.tags)))) or (
        not new.negated and tags.mentions("add contain") and new.test in map(_positive, _excluding(old))
    ):
        draft.conditions.remove(new)  # it takes back an earlier filter
        return [test for test in old if _positive(test) != new.test and not (lifts and test in rivals)]
    if new.negated:
        return [test for test in old if test != new.test]
    if (adds(tags) or tags.mentions("versus contain")) and (
        same := [test for test in rivals if test not in _excluding(old)]
    ):
        new.test = _widen(same[0], new.test)
        new.tags.append(new.tag)
    elif not tags.mentions("only that"):
        rivals += [test for test in old if _is_sibling(test, new.test, draft)]
    elif not isinstance(new.test, Match) or new.test.op != "in":
        rivals = [test for test in rivals if test.kind == new.test.kind]
    return [test for test in old if test not in rivals]


def _excluding(tests: list[Filter]) -> list[Filter]:
    return [test for test in tests if _positive(test) != test]


def _positive(test: Filter) -> Filter:
    if isinstance(test, Match) and test.op == "not_in":
        return test.model_copy(update={"op": "in"})
    return test.of[0] if test.kind == "none" and len(test.of) == 1 else test


def _widen(old: Filter, new: Filter) -> Filter:
    if isinstance(old, Match) and isinstance(new, Match) and old.field == new.field:
        return old.model_copy(update={"values": tuple(dict.fromkeys(old.values + new.values))})
    return Logic(kind="any", of=(old, new))


def _is_sibling(old: Filter, new: Filter, draft: Draft) -> bool:
    """ "What about dairy?" after one product replaces it: no product is also another category."""
    if not isinstance(old, Match) or not isinstance(new, Match) or old.op != "in":
        return False
    one, other = Target.of(old.field), Target.of(new.field)
    if one.via != other.via or draft.schema.is_fact(one.table):
        return False
    names_a_row = one.dimension == draft.model.tables[one.table].title and draft.schema.reaches(one.table, other.table)
    return names_a_row or (
        other.dimension == draft.model.tables[other.table].title
        and not draft.schema.is_fact(other.table)
        and draft.schema.reaches(other.table, one.table)
    )


def _is_about(test: Filter, noun: Tag, draft: Draft) -> bool:
    names = {meaning.name for meaning in noun.meant("table dimension")}
    tables = {draft.model.segments[test.segment].table} if test.kind == "segment" else set()
    refs = {column.partition("@")[0] for column in columns_of(test, draft)}
    return bool(names & (refs | tables | {Target.of(ref).table for ref in refs}))


def adds(tags: Sentence) -> bool:
    return (
        tags.mentions("add")
        or (bool(tags) and tags[0].has("with_word"))
        or (tags.mentions("again") and tags.mentions("split"))
    )
