"""Filters that no row could pass together were not meant to be applied together."""

from itertools import combinations, pairwise

from agent.plan import Filter, Logic, Match, OnPart
from agent.understand.draft import Condition, Draft, tangled
from agent.understand.sentence import JOINER


def part_conflicts(draft: Draft) -> None:
    """ "Tea in France and coffee in Italy" is two cases, of two filters each."""
    said = [condition for condition in draft.conditions if condition.tag.start >= 0 and not condition.negated]
    clashing = [pair for pair in combinations(said, 2) if _clash(pair[0].test, pair[1].test)]
    if not clashing:
        return
    first, last = min(said.index(left) for left, _ in clashing), max(said.index(right) for _, right in clashing)
    involved = said[first : last + 1]
    cases = [[involved[0]]]
    for left, right in pairwise(involved):
        if draft.tags.between(left.tags[-1], right.tag).mentions(f"{JOINER} versus") or _clash(left.test, right.test):
            cases.append([])
        cases[-1].append(right)
    if any(_clash(one.test, other.test) for case in cases for one, other in combinations(case, 2)):
        raise tangled(*(condition.tag for condition in involved))
    draft.conditions = [condition for condition in draft.conditions if condition not in involved]
    either = Logic(kind="any", of=tuple(map(_all_of, cases)))
    draft.conditions.append(Condition([tag for condition in involved for tag in condition.tags], either))


def _clash(one: Filter, other: Filter) -> bool:
    if isinstance(one, Match) and isinstance(other, Match):
        return one.field == other.field and one.op == other.op == "in" and set(one.values).isdisjoint(other.values)
    return isinstance(one, OnPart) and isinstance(other, OnPart) and set(one.values).isdisjoint(other.values)


def _all_of(case: list[Condition]) -> Filter:
    return case[0].test if len(case) == 1 else Logic(kind="all", of=tuple(condition.test for condition in case))
