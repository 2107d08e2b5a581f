"""Orders to change the data, which are declined. "Change it to last year" only edits the last question."""

from agent.understand.draft import Draft
from agent.understand.sentence import TERM, Sentence, Tag

_ASKING = "by periodic how_many top most display"
_EDITING = "add instead drop except"


def is_order_to_write(draft: Draft) -> bool:
    tags, following_up = draft.tags, draft.context.last is not None
    words = Sentence(tag for tag in tags if not tag.has("filler comma stop dash so") or tag.has("write"))
    if not words.mentions(TERM):
        return False
    if words.mentions("write_anywhere") and (not following_up or words.mentions("number table")):
        return True
    if any(words.after(word, "number") and words.before(word, TERM, skip="de") for word in words.find("assign")):
        return True
    if (
        tags.mentions("disposal")
        and words[-1].has("verbal metric")
        and not words.mentions(f"{_ASKING} request instead add")
    ):
        return bool(tags.after(words[-1], "aspect"))  # 把工单都解决了
    opener = words[0]
    if not opener.has("write also_write") or (following_up and opener.has(_EDITING) and not _names_a_row(words)):
        return False
    if opener.has("destroy") or (_names_a_row(words) and not words.mentions(_ASKING)):
        return True
    return _is_imperative(opener, tags) and words.mentions("table value") and not words.mentions(_ASKING)


def _names_a_row(words: Sentence) -> bool:
    """Whether a number is an identifier or a new value: "order 17", "to 199"."""
    return any(words.before(number, "table to", skip="count") for number in words.find("number"))


def _is_imperative(verb: Tag, tags: Sentence) -> bool:
    """ "Please close" and "close all" are orders, where "close rate" is not."""
    if tags.after(verb, "prep metric count percent") and not tags.after(verb, "table"):
        return False
    return bool(tags.before(verb, "polite", skip="filler") or tags.after(verb, "all determiner that each"))
