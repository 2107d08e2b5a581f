"""The noun that a question is about."""

from agent.understand.draft import Draft
from agent.understand.rules.counts import count_noun
from agent.understand.rules.metrics import money_word
from agent.understand.sentence import ADJECTIVE, NOUN, UNIT, Tag

_PICKING = "which list top most sort first last"
_MEASURING = f"by {UNIT} total trend versus change yoy previous average how_many count share new split running"


def find_subject(draft: Draft) -> None:
    tags = draft.tags
    figures = [figure.tag for figure in draft.figures]
    counted = [
        tag for tag in figures if tag.has("counted") and not tags.before(tag, "bound most by", skip="classifier")
    ]
    if counted and not tags.first("described") and (len(counted) == len(figures) or tags.mentions("bound")):
        draft.subject = counted[0]
    else:
        draft.subject = next(iter(_candidates(draft)), None)
    if draft.subject and not figures and _is_counted_unasked(draft.subject, draft):
        count_noun(draft, draft.subject)


def _candidates(draft: Draft) -> list[Tag]:
    """The likeliest first. Beside a figure, only a noun that is picked or described is one."""
    tags = draft.tags
    nouns = [tag for tag in tags.find(NOUN) if not tag.has("verbal dated flag numeric")]
    free = [tag for tag in nouns if not tags.before(tag, "by", skip=f"classifier all of and comma {NOUN} {UNIT}")]
    picked = [tag for tag in free if tags.before(tag, _PICKING, skip=f"{ADJECTIVE} number be")]
    described = [
        tag for tag in free if tags.after(tag, "rel bound none", skip="prep value segment") or tags.before(tag, "de")
    ]
    if draft.figures:
        return [tag for tag in nouns if tag.has("described")] + picked + described
    heads = free[::-1] if free and free[0].chinese else free
    tables = [tag for tag in heads if tag.has("table")]
    unqualified = [
        tag for tag in tables if not tag.has("qualified") or draft.schema.is_fact(tag.meant("table")[0].name)
    ]
    return picked + [tag for tag in tables if tag in described] + unqualified + heads


def set_anchors(draft: Draft) -> None:
    """The tables from which the question's other words must be reached."""
    tags, subject = draft.tags, draft.subject
    draft.anchors = draft.tables_of(draft.measures or (draft.last.measures if draft.last else ()))
    if not draft.anchors and subject and subject.has("table") and not tags.mentions("top most sort bound"):
        draft.anchors = [subject.meant("table")[0].name]
    elif not draft.anchors and draft.model.metrics and tags.mentions("top most sort bound money"):
        draft.anchors = draft.schema.metric_tables(next(iter(draft.model.metrics)))


def _is_counted_unasked(noun: Tag, draft: Draft) -> bool:
    """ "Orders last week" and "customers by country" are counts, though nothing says so."""
    tags = draft.tags
    if not noun.has("table") or (money_word(tags) and not tags.mentions("share")):
        return False
    if tags.before(noun, "de") and tags.before(noun, "rise fall growth", skip="de"):
        return False  # 下降的渠道
    fact = draft.schema.is_fact(noun.meant("table")[0].name)
    picked = tags.before(noun, _PICKING, skip=f"{ADJECTIVE} number")
    if draft.last:
        return fact and noun.has("metric") and not (noun.has("qualified") or picked or tags.mentions("list"))
    if tags.mentions("top most sort"):
        others = [tag for tag in tags.find(f"{NOUN} {UNIT} who") if not tag.has("verbal qualified numeric dated")]
        return fact and not picked and any(tag is not noun for tag in others)
    what_is = not noun.chinese and (fact or tags.mentions("total"))  # "what were orders last week"
    if tags.mentions("who list first last") or any(
        tag.has("which") and not (tag.has("be") and what_is) for tag in tags
    ):
        return False
    if tags.mentions("bound when numeric") or tags.after(noun, "number"):
        return tags.mentions("how_many by")
    if tags.mentions(_MEASURING):
        return True
    shows_columns = any(tag.has("dimension") and not tag.has("flag label") for tag in tags)
    return not shows_columns and (
        fact or (noun.has("metric") and not tags.mentions("value segment not verb verbal dimension"))
    )
