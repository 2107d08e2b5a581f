"""What a ranking goes by, and in which direction."""

from agent.plan import By, Group, Measure, Part, Sort, Target
from agent.semantic.model import Metric
from agent.understand.draft import Draft, tangled, unspoken
from agent.understand.rules.groups import group_of
from agent.understand.sentence import Sentence, Tag

_LEADING = ("ascending descending alphabetical", "most", "top")
_SKIPPED = "period possessive total average of value segment de how_many verb change share dash"


def sort_of(words: list[Tag], ranked: Group, draft: Draft) -> Sort:
    word = next((found for role in _LEADING for found in words if found.has(role)), words[0])
    from_bottom = word.has("most") and any(other.has("top") and other.has("low") for other in words)
    low = word.has("low ascending") or from_bottom
    if word.has("alphabetical"):
        return Sort(by=ranked, descending=False)
    repeated = draft.tags.after(word, "by_group", skip="by")  # "by rep and month, sorted by rep"
    if repeated and sum(grouping.group == group_of(repeated, draft) for grouping in draft.groupings) > 1:
        return Sort(by=group_of(repeated, draft), descending=word.has("descending"))
    if column := _column_of(word, ranked, draft):
        return Sort(by=column, descending=not low)
    if word.has("same_way") and draft.sort:
        return draft.sort[0]
    if not draft.figures:
        raise tangled(word)
    return _sort_by_figure(_basis(word, words, draft), word, low, draft)


def _sort_by_figure(measure: Measure, word: Tag, low: bool, draft: Draft) -> Sort:
    tags, metric = draft.tags, draft.metric_of(measure)
    less_is_better = metric is not None and metric.better == "lower"
    changes = tags.mentions("change yoy previous")
    if draft.compare and (changes or (draft.sort and draft.sort[0].part != "value")):
        amount = tags.mentions("money absolute") or not tags.mentions("percent speed growth yoy previous")
        part: Part = draft.sort[0].part if not changes else "change" if amount else "rate"
        flips = low + word.has("speed") + tags.mentions("fall down") + (tags.mentions("improve") and less_is_better)
        return Sort(by=measure, descending=flips % 2 == 0, part=part)
    if metric and _misfits(word, metric, draft):
        raise tangled(word)
    return Sort(by=measure, descending=low == (word.has("best") and less_is_better))


def _misfits(word: Tag, metric: Metric, draft: Draft) -> bool:
    """Nothing is "fastest" by revenue, or "cheapest" by a count."""
    summed = metric.format in ("currency", "integer") and not draft.schema.is_mean(metric)
    priced = metric.format == "currency" and not (summed and draft.tags.mentions("earn"))
    paced = word.has("speed") and (word.has("low") or (word.has("pace") and not draft.schema.is_duration(metric)))
    return (paced and summed) or (word.has("price") and not priced)


def _column_of(word: Tag, ranked: Group, draft: Draft) -> By | None:
    """The dimension that orders a list of records."""
    if draft.figures or not isinstance(ranked, By):
        return None
    table = draft.model.tables[Target.of(ranked.field).table]
    named = [g.group for g in draft.groupings if g.tag.has("numeric dated") and isinstance(g.group, By)]
    ref = table.time if word.has("by_date") else None
    column = By(field=ref) if ref else next(iter(named), None)
    if column:
        draft.group_by(unspoken(), column)
    return column


def _is_named_basis(figure: Tag, tags: Sentence) -> bool:
    marker = tags.before(figure, "by basis", skip=_SKIPPED)
    return bool(marker and not marker.has("each"))


def _basis(word: Tag, words: list[Tag], draft: Draft) -> Measure:
    """The figure after "by", else the one beside the ranking's word, else the last ranking's, else the first."""
    tags = draft.tags
    marked = [figure.tag for figure in draft.figures if _is_named_basis(figure.tag, tags)]
    near = [
        tag
        for each in (word, *words)
        for tag in (
            tags.before(each, "figure", skip=_SKIPPED),
            None if each.chinese else tags.after(each, "figure", skip=_SKIPPED),
        )
    ]
    named = next(filter(None, map(draft.figure_at, (*marked, *near))), None)
    kept = (measure for measure in draft.measures if draft.sort and measure == draft.sort[0].by)
    return named.measure if named else next(kept, draft.measures[0])
