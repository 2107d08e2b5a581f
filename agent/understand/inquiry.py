"""Questions about the model itself: what a term means, what a note says, and how things connect."""

from typing import get_args

from agent.intent import Describe, Reading, Topic, Understood, Unsure
from agent.phrase import say
from agent.semantic.lineage import id_of
from agent.understand.context import Context
from agent.understand.frames import MAX_CHARACTERS, Words, as_typed, cores, match_frames, name_in, words_in
from agent.understand.inflection import root
from agent.understand.meaning import Meaning
from agent.understand.names import given_names
from agent.understand.text import load_words

ASSET_KINDS = ("metric", "segment", "table", "dimension")
MAX_TERM_WORDS = 6


def read_inquiry(text: str, context: Context) -> Reading | None:
    if note := _find_note(text, context):
        return Understood(Describe(topic="note", about=(note,)))
    undefined = None
    for kind, slots in match_frames("inquiry", text):
        # "What is revenue?" asks for a meaning, and "what is our revenue?" for a figure.
        named = [context.lexicon.terms(slot) if kind == "bare" else name_in(slot, context.lexicon) for slot in slots]
        topic: Topic = next((topic for topic in get_args(Topic) if topic == kind), "definition")
        about = [_ids(meanings, topic) for meanings in named]
        if all(about):
            return Understood(Describe(topic=topic, about=tuple(each for ids in about for each in ids)))
        if kind == "definition" and not named[0] and not _holds_a_term(slots[0], context):
            undefined = as_typed(min(cores(slots[0]), key=len), text)
    return Unsure(say("knowledge.undefined", word=undefined), unknown=(undefined,)) if undefined else None


def _ids(meanings: tuple[Meaning, ...], topic: Topic) -> list[str]:
    """Of a word's meanings, joins concern its table, and a lineage its metric."""
    usable = [meaning for meaning in meanings if meaning.kind in ASSET_KINDS]
    best = {"joins": "table", "impact": "table", "lineage": "metric"}.get(topic)
    chosen = [meaning for meaning in usable if meaning.kind == best] or usable
    return [meaning.id for meaning in chosen[: 1 if topic == "joins" else None]]


def _holds_a_term(words: Words, context: Context) -> bool:
    spans = (words[start:end] for start in range(len(words)) for end in range(start + 1, len(words) + 1))
    return len(words) > MAX_TERM_WORDS or any(map(context.lexicon.terms, spans))


def _find_note(text: str, context: Context) -> str | None:
    """A note is asked for by all the words of one of its names, in any order, and by no others that matter."""
    if not context.model.notes or len(text) > MAX_CHARACTERS:
        return None
    small = {word for words in load_words("inquiry").values() for each in words["small"] for word in words_in(each)}
    said = {root(word) for word in words_in(text) if word not in small}
    for note in context.model.notes:
        for name in given_names(note):
            if said and said == {root(word) for word in name if word not in small} and not context.lexicon.terms(name):
                return id_of(note)
    return None
