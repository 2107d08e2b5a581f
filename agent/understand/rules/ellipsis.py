"""Whether a message follows up the last one. A complete question inherits nothing."""

from agent.understand.draft import Draft
from agent.understand.sentence import NOUN, TERM, Sentence, Tag, use

_ASKING = "how_many how_much which who list when how duration"


def recognise(draft: Draft) -> None:
    """Runs before filler is dropped, since "how did" and "new question" tell."""
    last, tags = draft.context.last, draft.tags
    if (
        last
        and not tags.mentions("fresh")
        and _is_elliptical(Sentence(t for t in tags if not t.has("filler") or t.has("how")))
    ):
        draft.last = last
    if (
        draft.last
        and (word := tags.first("none"))
        and _opens(word, tags)
        and not tags.after(word, f"{NOUN} value segment", skip="filler")
    ):
        use(word)  # "no, I meant ..."
        word.mark("instead")
    for word in () if draft.last else tags.find("drop"):
        if word.chinese and not word.has("not") and (noun := tags.after(word, NOUN)):
            tags.drop([word, noun])  # 不分国家, with nothing to take back
    for word in tags.find("not") if draft.last else ():
        if not word.has("none never except") and tags.after(word, "metric", skip="filler"):
            word.mark("instead_of")  # "orders, not revenue"
        elif not word.has("none never except") and (wrong := tags.after(word, "period")):
            tags.drop([word, wrong] if len(list(tags.find("period"))) == 2 else ())  # "not May, June"


def _opens(word: Tag, tags: Sentence) -> bool:
    return all(tag.has("filler comma so") for tag in tags if tag.end <= word.start)


def _is_elliptical(tags: Sentence) -> bool:
    """Whether the message leans on the last one."""
    measured = any(_names_figure(tag, tags) for tag in tags.find("metric"))
    asking, dated = tags.mentions(_ASKING), tags.mentions("period")
    if not tags or tags.mentions("same") or any(_is_pronoun(tag, tags) for tag in tags.find("that they")):
        return not (measured and dated and (asking or tags.mentions("request"))) or tags.mentions("same versus they")
    if not (measured or _asks_about_rows(tags)):
        listing = all(map(tags.mentions, ("which list who", "table", "value segment")))
        return not listing or tags.mentions("most top more")
    scopes = sum(map(tags.mentions, ("period", "by periodic top most", "value segment")))
    if asking and any(tag.has("now ever") and tag is not tags[0] for tag in tags):
        return False  # "then what is the MRR right now"
    if any(tag.has("more") and not (tag.chinese and asking and tag is not tags[0]) for tag in tags):
        return not asking or (scopes < 2 and not (dated and tags.mentions("total")))
    if tags.mentions("instead add again instead_of drop") or tags[0].has("and but only none"):
        return (scopes < 2 or tags[0].has("none")) and not (asking and dated)
    if tags[0].has("now so") and not tags[0].chinese and not asking:
        return not dated
    resorts = tags[0].has("sort by") and tags.mentions("sort") and not tags.mentions("period table")
    return resorts or not (scopes or asking or tags.mentions("total now ever we"))


def _names_figure(tag: Tag, tags: Sentence) -> bool:
    """ "Orders" does, but not in "by orders" or "only French orders"."""
    picked = tags.before(tag, "by which top most drop all value segment", skip="number classifier")
    return not (tag.has("table") and picked)


def _asks_about_rows(tags: Sentence) -> bool:
    nouns = (
        tags.after(tag, "table", skip="classifier value segment new distinct") for tag in tags.find("how_many list")
    )
    return any(nouns) or all(map(tags.mentions, ("table", "which who when", "verbal buy none never bound")))


def _is_pronoun(tag: Tag, tags: Sentence) -> bool:
    """Whether it points back at the last answer, and not at a noun of this message."""
    if (tag.has("rel") and tags.before(tag, "table")) or tags.after(tag, "label", skip="classifier number"):
        return False
    if tag.has("we"):  # "how many orders did they place"
        named = (other for other in tags if other.has("value segment table people who") and other.start < tag.start)
        return all(tags.before(other, "how_many which") for other in named)
    if tag.has("rel") and tags.before(tag, "be"):
        return True
    return not any(other.has(TERM) and other.start < tag.start for other in tags) or (
        tag.has("rel") and tags.before(tag, "prep") is not None
    )
