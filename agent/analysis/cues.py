"""The words of a message that ask for an analysis, set apart from those that say what to analyse."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Literal, get_args

from agent.understand.context import Context
from agent.understand.sentence import TERM, Sentence, Tag
from agent.understand.tagging import tag
from agent.understand.text import Phrases, Token, load_words, split, tokenise

Method = Literal["why", "retention", "segments", "anomalies", "forecast", "report"]  # the first that is asked for wins
METHODS: tuple[Method, ...] = get_args(Method)


@dataclass(frozen=True)
class Cued:
    text: str
    tokens: tuple[Token, ...]
    tags: Sentence  # as the grammar sees the message
    cues: Sentence  # with the roles of words/*/analysis.yaml

    def without(self, spans: list[Tag]) -> str:
        text = self.text
        for span in spans:
            start, end = self.tokens[span.start].start, self.tokens[span.end - 1].end
            text = text[:start] + " " * (end - start) + text[end:]
        return " ".join(text.split())


@cache
def _phrases() -> Phrases[str]:
    return Phrases(
        (phrase, role)
        for words in load_words("analysis").values()
        for roles, phrases in words.items()
        if roles != "subjects"
        for role in roles.split()
        for phrase in phrases
    )


def find_cues(text: str, context: Context) -> Cued | None:
    """None for most messages, at the cost of one look-up a word."""
    tokens = tokenise(text)
    cues = [
        Tag(found.start, found.end, text[tokens[found.start].start : tokens[found.end - 1].end], frozenset(found.value))
        for at in range(len(tokens))
        for found in _phrases().matches(tokens, at)
    ]
    if not any(cue.roles.intersection(METHODS) for cue in cues):
        return None
    tags, kept = tag(text, context).tags, Sentence()
    for cue in cues:
        claimed = any(_claims(other, cue) for other in tags) or _hints_at_metric(cue, context)
        if not claimed and (not kept or kept[-1].end <= cue.start):
            kept.append(cue)
    return Cued(text, tokens, tags, kept)


def overlaps(one: Tag, others: Iterable[Tag]) -> bool:
    return any(one.start < other.end and other.start < one.end for other in others)


def _hints_at_metric(cue: Tag, context: Context) -> bool:
    """Where "net retention rate" is a metric, "retention" more likely means that than a cohort table."""
    if not cue.has("retention forecast") or cue.has("weak"):
        return False
    words = f" {' '.join(split(cue.text))} "
    names = (name for name, meaning in context.lexicon.names if meaning.kind in ("metric", "withheld"))
    return any(words in f" {' '.join(name)} " for name in names)


def _claims(other: Tag, cue: Tag) -> bool:
    """Whether the cue's words are really part of a name, a date or a longer small word."""
    if not overlaps(cue, [other]):
        return False
    inside = cue.start <= other.start and other.end <= cue.end
    same = inside and other.end - other.start == cue.end - cue.start
    if other.has(f"{TERM} withheld") and not other.has("partial clipped"):
        exact = not all(meaning.loose for meaning in other.meanings)
        if same:  # "the reason revenue fell" asks why, even of a model that records reasons
            return not cue.has("why") and (exact or (other.has("metric withheld") and not cue.has("move")))
        return not inside
    if other.has("period"):
        return not inside and not cue.has("rest_of")
    return (
        not inside
        and not cue.roles.intersection(METHODS)
        and not other.harmless
        and not other.has("change versus gt lt")
    )
