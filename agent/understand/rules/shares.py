"""A share of the total: which figure, which part, and of what whole."""

from agent.phrase import say
from agent.plan import (
    By,
    ByTime,
    Group,
    Named,
    Only,
    Share,
)
from agent.understand.draft import Condition, Draft, Figure, unspoken
from agent.understand.rules.averages import is_mean
from agent.understand.sentence import Sentence, Tag, use


def read_share(draft: Draft) -> None:
    tags = draft.tags
    words = list(tags.find("share ratio"))
    if (
        (asked := tags.first("rate"))
        and len(draft.metrics) == 1
        and (rate := draft.schema.rate_of(draft.metrics[0].name))
    ):
        draft.sort = [
            sort.model_copy(update={"by": rate}) if sort.by in draft.measures else sort for sort in draft.sort
        ]
        draft.figures = [Figure(use(asked)[0], rate)]  # "as a rate"
    if not words or not draft.figures:
        return
    word = next((found for found in words if found.has("takes")), words[0])
    figure = min(draft.figures, key=lambda found: (found.tag.start < 0, abs(found.tag.start - word.start)))
    if is_mean(figure.measure, draft):
        return
    part = _part_of(word, figure, draft)
    whole = not part and not draft.groups
    rate = draft.schema.rate_of(figure.measure.metric) if isinstance(figure.measure, Named) else None
    if rate and (whole or (figure.tag.has("narrowed") and not word.has("takes"))):
        figure.measure = rate  # "what share of orders shipped late" is the model's late rate
    elif not whole or (part := _inherited_part(draft)):
        _add_share(figure, part, draft)
    else:
        return
    use(*words)


def _inherited_part(draft: Draft) -> list[Condition]:
    """ "What share is that?", after a figure with one filter."""
    return list(draft.conditions) if len(draft.conditions) == 1 and draft.conditions[0].tag.has("unspoken") else []


def _add_share(figure: Figure, part: list[Condition], draft: Draft) -> None:
    draft.conditions = [condition for condition in draft.conditions if condition not in part]
    filters = tuple(condition.filter for condition in part)
    share = Figure(figure.tag, Share(of=figure.measure, part=filters, within=() if part else tuple(_wholes(draft)[:1])))
    amount = Figure(unspoken(), Only(of=figure.measure, where=filters) if part else figure.measure)
    at = draft.figures.index(figure)
    draft.figures[at : at + 1] = [share, amount] if part or draft.tags.mentions("bound") else [amount, share]


def _part_of(word: Tag, figure: Figure, draft: Draft) -> list[Condition]:
    """The filters that pick the part. The others limit the whole."""
    tags = draft.tags
    said = [c for c in draft.conditions if c.tag.start >= 0 and not c.tag.has("side except")]
    if figure.tag is draft.subject and (did := [c for c in said if draft.fact and c.test.kind in ("has", "among")]):
        return did
    before, after = [c for c in said if c.tag.start < word.start], [c for c in said if c.tag.start > word.start]
    grouped = [g.tag for g in draft.groupings if isinstance(g.group, By) and g.tag.start >= 0]
    if word.chinese:
        part = _chinese_part(word, before, after, grouped, tags)
    else:
        part = _english_part(word, figure.tag, before, after, bool(grouped), tags)
    if len(part) > 1 and not (word.has("takes") and after) and not tags.mentions("within"):
        return _ask_part(part, word, draft)
    return part


def _chinese_part(
    word: Tag, before: list[Condition], after: list[Condition], grouped: list[Tag], tags: Sentence
) -> list[Condition]:
    """The whole comes first: 英国的销售额里，乳制品占几成."""
    frame = next((tag for tag in reversed(tags) if tag.has("within") and tag.start < word.start), None)
    edge = max((tag.start for tag in (frame, *grouped) if tag), default=-1)
    part = [condition for condition in before if condition.tag.start >= edge]
    if frame and not part and not grouped:
        return after or (before if len(before) == 1 else [])
    return part


def _english_part(
    word: Tag, figure: Tag, before: list[Condition], after: list[Condition], grouped: bool, tags: Sentence
) -> list[Condition]:
    """ "France's share", else "what share of revenue is tea", else "the share of tea revenue"."""
    owners = [c for c in before if not tags.before(c.tag, "prep of") or tags.after(c.tags[-1], "share", skip="prep")]
    if owners:
        return [] if grouped and tags.before(word, "figure") else owners
    verbs = [tag.start for tag in tags if tag.has("be verb verbal") and not tag.has("figure")]
    predicate = [c for c in after if any(max(word.start, figure.start) < verb < c.tag.start for verb in verbs)]
    leading = [c for c in after if c.tag.start < figure.start]
    adjectives = [c for c in leading if not grouped or c.tag.has("segment") or figure.has("counted")]
    return predicate or adjectives or ([] if grouped else after)


def _wholes(draft: Draft) -> list[Group]:
    """With two breakdowns, the one in each group of which the shares add up to all. The likeliest comes first."""
    tags = draft.tags
    named = [g for g in draft.groupings if tags.after(g.tag, "within") or tags.before(g.tag, "prep", skip="each")]
    timed = [g for g in draft.groupings if isinstance(g.group, ByTime)]
    each = [g for g in draft.groupings if g.tag.has("each_group") and (not g.tag.chinese or tags.mentions("within"))]
    return [grouping.group for grouping in (*named, *timed, *each)] if len(draft.groups) > 1 else []


def _ask_part(candidates: list[Condition], word: Tag, draft: Draft) -> list[Condition]:
    parts = {str(at): [condition] for at, condition in enumerate(candidates)} | {"all": candidates}
    choices = {key: say("understand.part_option", part=[c.filter for c in part]) for key, part in parts.items()}
    return parts[draft.decide(word.text, choices, say("understand.which_part"))]
