"""Words that are harmless in most places, but not in all. Where they must do something, they block the answer."""

from agent.understand.draft import Draft
from agent.understand.inflection import is_verb_form
from agent.understand.sentence import NOUN, TERM, UNIT, Sentence, Tag

_MODIFIERS = "all that total average classifier distinct"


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
    """ "By", "each" and "per" promise a breakdown or a ratio, which must be in the plan."""
    for marker in () if draft.tags.first("unknown") else draft.tags.find("by"):
        if not marker.has("slash basis distinct") and not _is_kept(marker, draft):
            marker.roles = frozenset({"unknown"})


def _is_kept(marker: Tag, draft: Draft) -> bool:
    tags = draft.tags
    if figure := draft.figure_at(tags.after(marker, "figure", skip="classifier")):
        return not marker.has("per") or len(draft.figures) == 1 or figure.tag.has("denominator")
    if marker.has("each per") and (value := tags.after(marker, "value segment", skip="classifier")):
        return any(tag.has(f"{NOUN} {UNIT} side") for tag in tags if tag.start >= value.end)  # not "each Marketplace"
    if marker.has("each") or any(grouping.tag.start >= 0 for grouping in draft.groupings):
        return True
    return bool(
        tags.after(marker, f"{TERM} {UNIT} period which how_much how_many percent money count first", skip=_MODIFIERS)
    )
