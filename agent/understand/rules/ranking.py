"""Top and bottom, overall or in each group, and rankings that only pick what another figure is about."""

from agent.plan import Among, By
from agent.understand.draft import Condition, Draft, Grouping, tangled
from agent.understand.rules.embedded import embed
from agent.understand.rules.ordering import sort_of
from agent.understand.rules.ranked import BEFORE_NOUN, RANKING, find_unnamed_group
from agent.understand.sentence import ADJECTIVE, Sentence, Tag, use

DEFAULT_LIMIT = 10


def read_ranking(draft: Draft) -> None:
    tags = draft.tags
    words = tags.take(RANKING)
    if not words:
        return
    if any(len({word.has("low") for word in words if word.has(role)}) > 1 for role in ("top", "most")):
        raise tangled(*words)  # both ends at once
    only_each = all(grouping.tag.has("each_group") for grouping in draft.groupings)
    if (draft.figures and not draft.groups) or (tags.mentions("who") and only_each):
        find_unnamed_group(words[0], draft)
    ranked = _ranked(words[0], draft)
    sort, limit = sort_of(words, ranked.group, draft), _limit_of(words, ranked.tag, draft)
    tags.take("performer")
    others = [grouping for grouping in draft.groupings if grouping.group != ranked.group]
    if ranked.tag.has("embedded") and embed(ranked, others, sort, limit or DEFAULT_LIMIT, draft):
        return
    draft.sort, draft.limit = [sort], limit
    draft.figures.sort(key=lambda figure: figure.measure != sort.by)
    _skip_leaders(ranked, others, draft)
    if limit and draft.figures:
        _limit_within(ranked, others, draft)


def _limit_within(ranked: Grouping, others: list[Grouping], draft: Draft) -> None:
    """ "Top customers in each country" ranks within each. "Top customers and their country" shows a column more."""
    marked = "each_group by_group per_group unspoken side"
    per = [other for other in others if other.tag.has(marked) and not other.tag.has("asked ranked")]
    apart = ranked.tag.has("ranked") or any(other.tag.has("each_group") for other in per)
    draft.limit_per = [other.group for other in per if apart]
    draft.groupings.sort(key=lambda grouping: grouping.group not in draft.limit_per)


def _skip_leaders(ranked: Grouping, others: list[Grouping], draft: Draft) -> None:
    """The third best is the best, once the first two are left out."""
    place = next((tag for tag in draft.tags if tag.has("ordinal")), None)
    if not place or not place.number or place.number.value < 2:
        return
    if not place.has("top") and not draft.tags.beside(place, RANKING, skip="classifier"):
        return
    if others or not isinstance(ranked.group, By):
        raise tangled(place)
    draft.limit = int(place.number.value) - 1
    draft.conditions.append(Condition(use(place), Among(field=ranked.group.field, plan=draft.plan()), negated=True))
    draft.limit = 1


def _ranked(word: Tag, draft: Draft) -> Grouping:
    if not draft.groupings:
        raise tangled(word)
    named = [grouping for grouping in draft.groupings if grouping.tag.has("ranked")]
    nouns = [
        grouping
        for grouping in draft.groupings
        if isinstance(grouping.group, By) and grouping.group not in draft.limit_per
    ]
    return named[0] if named else nouns[-1] if nouns and draft.figures else (nouns or draft.groupings)[0]


def _limit_of(words: list[Tag], noun: Tag, draft: Draft) -> int | None:
    tags = draft.tags
    extremes = [word for word in words if word.has("top most")]
    if size := _take_size(words, tags):
        return size
    if not extremes:
        return draft.limit
    if any(word.has("one") for word in extremes):
        return 1
    verb = tags.after(noun, "verb verbal be")
    if verb and verb.text.lower().endswith("s") and tags.before(noun, "partitive", skip=ADJECTIVE):
        return 1  # "which of our stores has the most"
    several = noun.has("plural") or tags.mentions("many") or noun.has("many")
    tops = [word for word in extremes if word.has("top")]
    if (noun.has("unspoken") and not noun.has("ranked")) or noun.has("by_group each_group"):
        return (draft.limit or DEFAULT_LIMIT) if several or tops else 1
    return DEFAULT_LIMIT if several or (noun.chinese and any(not word.has("low") for word in tops)) else 1


def _take_size(words: list[Tag], tags: Sentence) -> int | None:
    near = [tag for tag in tags.find("number") if tags.beside(tag, "top most only which", skip="dash de be")]
    near += [tag for tag in tags.find("number") if tags.after(tag, "ranked", skip=BEFORE_NOUN)]
    sizes = {tag.number.value for tag in (*words, *near) if tag.number and tag.number.kind == "plain"}
    if len(sizes) != 1 or (size := sizes.pop()) < 1 or not float(size).is_integer():
        return None
    use(*near)
    return int(size)
