"""Words that belong together though the tagger found them apart."""

from agent.understand.draft import Draft, narrow
from agent.understand.inflection import root
from agent.understand.kinship import is_part_of
from agent.understand.meaning import Meaning
from agent.understand.sentence import Sentence, Tag
from agent.understand.text import split


def join_scattered(draft: Draft) -> None:
    """A metric's name may be said in pieces: "how many tickets did we resolve" for "tickets resolved"."""
    tags, lexicon = draft.tags, draft.context.lexicon
    pieces = {
        tag: _pieces(tag) for tag in tags if not tag.has("period number remaining tally") and not _is_grouped(tag, tags)
    }
    said = sorted({piece for own in pieces.values() for piece in own})
    names = sorted((name for piece in said for name in lexicon.scattered(piece)), key=lambda name: -len(name[0]))
    for wanted, meaning in names:
        if meaning.loose and draft.schema.means_mean(meaning) and not tags.mentions("average duration"):
            continue
        found = _gather(wanted, {tag: own for tag, own in pieces.items() if tag in tags}, tags)
        if draft.schema.means_mean(meaning) and any(tag.has("table") and tag.has("plural") for tag in found):
            continue  # "average weekly orders" is not the average order
        if found and draft.schema.means_mean(meaning) and tags.between(found[0], found[-1]).mentions("times narrowed"):
            continue  # nor is "the average time to ship an order"
        if any(tag.has("verbal unknown verb event average new") for tag in found):
            keeper = next((tag for tag in found if tag.has("table metric") and not tag.has("verbal")), found[0])
            rivals = [other for name, other in names if sorted("".join(name)) == sorted("".join(wanted))]
            keeper.keep(narrow(list(dict.fromkeys([meaning, *rivals])), lambda rival: not rival.loose))
            inside = tags.between(found[0], found[-1]).find("event")  # the 发货 of 延迟发货的订单
            found += [
                tag for tag in inside if tag not in found and is_part_of(tag.text, draft.schema.asset_of(meaning))
            ]
            found += _counted_rows(meaning, keeper, draft)
            keeper.roles = frozenset({"narrowed"} if keeper.has("table") else ())
            tags.absorb(keeper, *(tag for tag in found if tag is not keeper))
            del pieces[keeper]


def _counted_rows(meaning: Meaning, keeper: Tag, draft: Draft) -> list[Tag]:
    """In "how many parcels were delivered late" the noun only says what the metric counts."""
    metric = draft.model.metrics.get(meaning.name)
    noun = draft.tags.before(keeper, "table", skip="be we have")
    if not metric or not noun or noun.chinese or keeper.has("table") or draft.schema.call_of(metric)[0] != "count":
        return []
    listed = draft.tags.before(noun, "which list")
    return [noun] if noun.has("plural") and not listed and noun.meant("table")[0].name == metric.table else []


def _pieces(tag: Tag) -> tuple[str, ...]:
    words = [word for word in split(tag.text) if word.isalnum()]
    return ("".join(words).rstrip("了过"),) if tag.chinese else tuple(map(root, words))


def _is_grouped(tag: Tag, tags: Sentence) -> bool:
    if tag.has("value_word count") and tags.before(tag, "by"):
        return True
    return tag.has("table dimension") and bool(
        tags.before(tag, "by which top speed price size", skip="number classifier")
    )


def _gather(wanted: tuple[str, ...], pieces: dict[Tag, tuple[str, ...]], tags: Sentence) -> list[Tag]:
    """The tags that together spell exactly these pieces, within one conjunct."""
    left, found = list(wanted), []
    for tag, own in pieces.items():
        if own and all(piece in left for piece in own):
            found.append(tag)
            left = [piece for piece in left if piece not in own]
    if left or len(found) < 2 or (gap := tags.between(found[0], found[-1])).mentions("and versus not stop gt ge lt le"):
        return []
    if found[0].chinese and (tags.before(found[0], "not") or gap.mentions("most")):
        return []
    if gap.mentions("rel") and any(tag.has("metric") and tag.end <= found[0].start for tag in tags):
        return []  # "revenue from accounts that churned"
    return found


def join_unknown(draft: Draft) -> None:
    tags = draft.tags
    for tag in tags.find("unknown"):
        while tag in tags and (following := tags.after(tag, "unknown")) and following.start == tag.end:
            tags.absorb(tag, following)
