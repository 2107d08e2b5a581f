"""In "German revenue and French orders" each filter and period belongs to its own figure."""

from itertools import pairwise

from agent.plan import Only
from agent.understand.draft import Condition, Draft, tangled
from agent.understand.rules.conditions import columns_of
from agent.understand.sentence import JOINER, Sentence, use


def scope_conjuncts(draft: Draft) -> None:
    figures = draft.figures
    parts = _cut_at_joiners(draft) if len(figures) > 1 and not draft.tags.mentions("share bound top most") else []
    if not parts:
        return
    local = _local_conditions(parts, draft)
    periods = [[tag for tag in part.find("period") if tag.period] for part in parts]
    dated = all(len(found) == 1 for found in periods) and (len(draft.measures) > 1 or any(local))
    if dated and parts[0].mentions("how_many") and not parts[-1].mentions("how_many") and figures[-1].tag.has("verbal"):
        raise tangled(*(found[0] for found in periods))  # "how many joined in 2023 and left in 2024" is one count
    for figure, own, found in zip(figures, local, periods, strict=True):
        period = use(*found)[0].period if dated else None
        if own or period:
            figure.measure = Only(of=figure.measure, where=tuple(c.filter for c in own), period=period)
        draft.conditions = [condition for condition in draft.conditions if condition not in own]


def _cut_at_joiners(draft: Draft) -> list[Sentence]:
    """One stretch for each figure, or none if any two have no joiner between them."""
    tags, cuts = draft.tags, [0]
    for left, right in pairwise(draft.figures):
        joiners = tags.between(left.tag, right.tag).find(f"{JOINER} versus divided")
        outside = (
            tag for tag in joiners if not any(c.tag.start < tag.start < c.tags[-1].start for c in draft.conditions)
        )
        if not (joiner := next(outside, None)):
            return []
        cuts.append(tags.index(joiner))
    return [Sentence(tags[start:end]) for start, end in pairwise([*cuts, len(tags)])]


def _local_conditions(parts: list[Sentence], draft: Draft) -> list[list[Condition]]:
    """A filter before the first figure or after the last covers them all, unless it has a rival."""
    owned = [[condition for condition in draft.conditions if condition.tag in part] for part in parts]
    local = []
    for at, (own, figure) in enumerate(zip(owned, draft.figures, strict=True)):
        rivals = {column for other in owned if other is not own for c in other for column in columns_of(c.test, draft)}
        inner = [c for c in own if at > 0 and (c.tag.start < figure.tag.start or at < len(parts) - 1)]
        local.append([c for c in own if c in inner or rivals & columns_of(c.test, draft)])
    distinct = {(figure.measure, *(c.filter for c in own)) for figure, own in zip(draft.figures, local, strict=True)}
    repeats = len(distinct) < len(parts) and draft.tags.mentions("and versus")  # "online revenue vs revenue"
    return owned if repeats and not all(part.mentions("period") for part in parts) else local
