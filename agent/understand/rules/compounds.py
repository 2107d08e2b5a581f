"""Two metrics that are not joined by "and" may be one thing, and not two figures."""

from itertools import pairwise

from agent.plan import Named
from agent.understand.draft import Draft, Figure, tangled
from agent.understand.sentence import JOINER, Sentence

_RELATING = "share ratio divided top most sort bound per each versus"


def join_compounds(draft: Draft) -> None:
    for left, right in pairwise(list(draft.figures)):
        gap = draft.tags.between(left.tag, right.tag)
        if spare := _unit_of(left, right, gap, draft) or _modifier_of(left, right, draft):
            draft.figures = [figure for figure in draft.figures if figure is not spare]
            spare.tag.roles -= {"figure"}
        elif gap and gap.only("contain") and not right.tag.has("counted"):
            raise tangled(*gap)  # "revenue including postage"
        elif left.measure != right.measure and (owner := _owner_of(left, right, gap, draft.tags)):
            raise tangled(owner.tag)


def _modifier_of(left: Figure, right: Figure, draft: Draft) -> Figure | None:
    """The "profit" of "profit margin"."""
    first, second = draft.metric_of(left.measure), draft.metric_of(right.measure)
    return left if left.tag.end == right.tag.start and first and second and first.name in second.inputs[:1] else None


def _owner_of(left: Figure, right: Figure, gap: Sentence, tags: Sentence) -> Figure | None:
    """The metric that stands for rows, which no filter can pick: "revenue from new customers"."""
    if left.tag.end == right.tag.start:
        return left if tags.before(left.tag, "how_many") else None
    linked = gap.mentions("de prep of possessive") and gap.only("de prep of possessive period value segment")
    if not linked or gap.mentions("rel") or tags.mentions(_RELATING):
        return None
    return left if left.tag.chinese or gap.mentions("possessive") else right


def _unit_of(left: Figure, right: Figure, gap: Sentence, draft: Draft) -> Figure | None:
    """The metric that only names another's unit: "stock under 5 units", "how many boxes are in stock"."""
    metrics = [draft.model.metrics[f.measure.metric] for f in (left, right) if isinstance(f.measure, Named)]
    if len(metrics) < 2 or any(metric.format != "integer" for metric in metrics) or gap.mentions(f"{JOINER} versus"):
        return None
    if gap and gap[-1].has("bound") and gap.only("bound be of") and not left.tag.has("counted"):
        return right
    asked = draft.tags.before(left.tag, "how_many") and not left.tag.has("table")
    return left if asked and draft.schema.is_level(metrics[1]) else None
