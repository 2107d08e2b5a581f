"""A ranking that only picks what another figure is about: "monthly revenue of the top 3 customers"."""

from agent.plan import Among, By, ByTime, Plan, Sort
from agent.understand.draft import Condition, Draft, Grouping, tangled
from agent.understand.sentence import Tag, use


def mark_embedded(word: Tag, noun: Tag, draft: Draft) -> None:
    """With two periods, the one nearer the ranking dates it, and the other dates the figure."""
    tags = draft.tags
    if noun.has("asked") or not _is_embedded(word, noun, draft):
        return
    noun.mark("embedded")
    periods = [tag for tag in tags.find("period") if tag.period]
    if len(periods) == 2 and not tags.mentions("versus change"):
        own = periods[0] if word.chinese else min(periods, key=lambda tag: abs(tag.start - word.start))
        use(own)[0].mark("of_ranking")


def _is_embedded(word: Tag, noun: Tag, draft: Draft) -> bool:
    tags = draft.tags
    start, end = sorted((word, noun), key=lambda tag: tag.start)
    figures = (figure.tag for figure in draft.figures if figure.tag.start > end.start)
    later = [tag for tag in figures if not tags.before(tag, "by most", skip="period total of possessive value")]
    shared = any(tag.has("share") and tag.start > noun.start for tag in tags)
    cuts = [grouping.tag for grouping in draft.groupings if grouping.tag.start > noun.start]
    if word.chinese or noun.chinese:
        return bool(later) or shared or (start is word and any(tag.has("each_group") for tag in cuts))
    earlier = any(tag.has("figure share how_much") and tag.end <= start.start for tag in tags)
    if earlier and tags.before(start, "of prep be verb share how_much figure", skip="period possessive number all"):
        return True
    if later and (tags.after(noun, "possessive") or tags.between(noun, later[-1]).mentions("how_many how_much that")):
        return True
    return bool(later and any(tag.start > later[0].start for tag in cuts)) or (shared and tags.mentions("verb"))


def embed(ranked: Grouping, others: list[Grouping], sort: Sort, limit: int, draft: Draft) -> bool:
    """Turns the ranking into a filter, unless showing the ranking itself answers the question."""
    tags = draft.tags
    own = next((tag.period for tag in tags if tag.has("of_ranking")), None)
    pooled = tags.mentions("share combined") or (tags.mentions("total") and not tags.mentions("respectively each"))
    basis = next((figure for figure in draft.figures if figure.measure == sort.by), None)
    needed = (others or own or pooled) and not any(_ranks_within(other, ranked) for other in others)
    if not needed or not basis or not isinstance(ranked.group, By):
        if own:
            raise tangled(*(tag for tag in tags if tag.has("period")))
        return False
    inner = Plan(measures=(basis.measure,), groups=(ranked.group,), where=draft.where, time=draft.time)
    inner = inner.model_copy(update={"period": own or draft.period, "sort": (sort,), "limit": limit})
    draft.conditions.append(Condition([ranked.tag], Among(field=ranked.group.field, plan=inner)))
    if len(draft.figures) > 1:
        draft.figures.remove(basis)
    if pooled:
        draft.groupings.remove(ranked)
    return True


def _ranks_within(other: Grouping, ranked: Grouping) -> bool:
    each = other.tag
    return each.has("each_group") and (
        each.start < ranked.tag.start if each.chinese else not isinstance(other.group, ByTime)
    )
