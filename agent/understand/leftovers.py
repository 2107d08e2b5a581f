"""What to say about words that no rule could place: what was understood, and the nearest known terms."""

from collections.abc import Sequence

from rapidfuzz import fuzz, process

from agent.intent import Option, Query, Reword, Unsure
from agent.phrase import Phrase, Stored, say
from agent.plan import Plan
from agent.understand.draft import Draft
from agent.understand.meaning import Meaning
from agent.understand.sentence import Tag
from agent.understand.text import is_han, normalise

_MOST_NEAR = 3
_NEAR_ENOUGH = 62


def explain(draft: Draft, left: Sequence[Tag], plan: Plan | None) -> Unsure:
    unknown = [tag for tag in left if tag.has("unknown")]
    words = tuple(tag.text for tag in unknown or left)
    options = [Option(say("understand.without", plan=plan, words=words), Query(plan=plan))] if plan else []
    if not unknown:
        return Unsure(say("understand.unplaced", words=words), tuple(options), words)
    field = _field_of(unknown[0], draft)
    if field and len(unknown) == 1:
        reason = say("understand.unknown_value", words=words, term=draft.model.dimension(field))
        return Unsure(reason, (*_nearest_values(unknown[0], field, draft), *options), words)
    return Unsure(say("understand.unknown", words=words), (*_nearest_terms(unknown[0], draft), *options), words)


def _field_of(tag: Tag, draft: Draft) -> str | None:
    """The dimension whose value the word seems to be, going by the noun or the value beside it."""
    tags = draft.tags
    noun = tags.beside(tag, "dimension", skip="that called") or tags.beside(tag, "value", skip="and or versus")
    noun = noun or tags.after(tag, "table", skip="that") if tags.after(tag, "that") else noun
    if not noun or tags.before(min(noun, tag, key=lambda found: found.start), "by"):
        return None
    dimension = draft.model.dimension(draft.likeliest(noun.meant("table dimension value"))[0].ref)
    return dimension.ref if dimension and dimension.type == "string" else None


def _nearest_values(tag: Tag, field: str, draft: Draft) -> list[Option]:
    stored = draft.context.lexicon.values.like(field, normalise(tag.text))
    near = process.extract(tag.text, stored, processor=normalise, scorer=fuzz.ratio, limit=_MOST_NEAR)
    return [
        _reword(tag, value, say("understand.term_option", term=Stored(field, value)), draft) for value, _, _ in near
    ]


def _nearest_terms(tag: Tag, draft: Draft) -> list[Option]:
    lexicon, typed = draft.context.lexicon, normalise(tag.text)
    names: dict[str, Meaning] = {
        ("" if is_han(words[0]) else " ").join(words): meaning
        for words, meaning in lexicon.names
        if words and not meaning.loose and meaning.kind != "withheld"
    }
    names |= {str(meaning.value): meaning for meaning in lexicon.values.near(typed)}
    near = process.extract(
        typed, list(names), processor=normalise, scorer=fuzz.ratio, score_cutoff=_NEAR_ENOUGH, limit=10
    )
    found = {names[name]: name for name, _, _ in reversed(near)}
    return [_reword(tag, name, draft.label(meaning), draft) for meaning, name in reversed(found.items())][:_MOST_NEAR]


def _reword(tag: Tag, word: str, label: Phrase, draft: Draft) -> Option:
    text = draft.text.replace(tag.text, word, 1)
    return Option(label, Reword(text=text, settled=dict(draft.context.settled)), (word,))
