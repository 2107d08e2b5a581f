"""Words that are harmless in most places, but not in all. Where they must do something, they block the answer."""

from agent.understand.draft import Draft
from agent.understand.inflection import is_verb_form
from agent.understand.sentence import NOUN, TERM, UNIT, Sentence, Tag


def keep_qualifiers(draft: Draft) -> None:
    """Such a word matters in the place of an adjective or a breakdown: "used cars", "by team"."""
    tags = draft.tags
    for tag in tags.find("qualifier verb request verbal"):
        if _qualifies(tag, tags) if tag.has("qualifier") and not tag.meanings else _is_adjective(tag, tags):
            tag.roles, tag.meanings = frozenset({"unknown"}), ()


def _qualifies(tag: Tag, tags: Sentence) -> bool:
    marker, noun = tags.before(tag, "by which", skip="classifier"), tags.after(tag, "table")
    cuts = marker and not marker.has("be") and not tags.after(tag, TERM)
    return bool(cuts or (noun and not noun.has("verbal") and not tag.has("greeting")))


def _is_adjective(verb: Tag, tags: Sentence) -> bool:
    """A verb form before a noun, with nobody to do it: "won deals", "shipping cost"."""
    word, noun = verb.text.lower(), tags.after(verb, "table metric")
    if not noun or not is_verb_form(word) or verb.has("rel have value segment"):
        return False
    opens = verb is tags[0] or tags.before(
        verb, "how_many of by number which prep stop comma request total", skip="filler"
    )
    return bool(opens) and (word.endswith("ing") if verb.meanings else verb.has("verb"))


def check_markers(draft: Draft) -> None:
    """ "Each store" promises a breakdown, which a filter on the channel Stores is not."""
    tags = draft.tags
    for marker in tags.find("each per"):
        value = tags.after(marker, "value segment", skip="classifier")
        later = (tag for tag in tags if value and tag.start >= value.end)
        if value and not marker.has("slash") and not any(tag.has(f"{NOUN} {UNIT} side") for tag in later):
            marker.roles = frozenset({"unknown"})
