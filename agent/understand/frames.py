"""Whole messages of a fixed shape, such as "what does _ mean". Around a frame, only courtesies may stand.

In a frame, `_` is a slot, and `(a|b|)` is a choice of words, of which an empty one may be left out.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from agent.understand.lexicon import Lexicon
from agent.understand.meaning import Meaning
from agent.understand.text import Token, load_words, split, tokenise
from agent.understand.vocabulary import role_phrases

Words = tuple[str, ...]

MAX_CHARACTERS = 160
COURTESIES = frozenset(("filler", "request", "greeting", "asking", "we", "de", "be", "so", "and", "quote", "more"))


def words_in(text: str) -> Words:
    return tuple(word for word in split(text) if word.isalnum())


def match_frames(topic: str, text: str) -> Iterator[tuple[str, list[Words]]]:
    """The kind of each frame in words/*/TOPIC.yaml that the message fits, with the words in its slots."""
    if len(text) > MAX_CHARACTERS:
        return
    said = "".join(f"{word} " for word in words_in(text))
    for kind, frame in _compile(topic):
        if found := frame.fullmatch(said):
            before, *slots, after = (tuple(group.split()) for group in found.groups())
            if is_courtesy(before) and is_courtesy(after):
                yield kind, slots


def is_courtesy(words: Sequence[str]) -> bool:
    tokens = [Token(word, 0, 0) for word in words]
    reached = {0}
    for at in range(len(tokens)):
        if at in reached:
            reached.update(span.end for span in role_phrases().matches(tokens, at) if COURTESIES & set(span.value))
    return len(tokens) in reached


def cores(words: Words) -> Iterator[Words]:
    """What a slot may hold once the courtesies at its ends are dropped, the longest first."""
    starts = [at for at in range(len(words)) if is_courtesy(words[:at])]
    ends = [at for at in range(1, len(words) + 1) if is_courtesy(words[at:])]
    return iter(sorted((words[start:end] for start in starts for end in ends if start < end), key=len, reverse=True))


def name_in(words: Words, lexicon: Lexicon) -> tuple[Meaning, ...]:
    """What a slot names, if it holds one term of the model and nothing else."""
    return next(filter(None, map(lexicon.terms, cores(words))), ())


def as_typed(words: Words, text: str) -> str:
    tokens = [token for token in tokenise(text) if token.text.isalnum()]
    said = tuple(token.text for token in tokens)
    at = next(at for at in range(len(said)) if said[at : at + len(words)] == words)
    return text[tokens[at].start : tokens[at + len(words) - 1].end]


@cache
def _compile(topic: str) -> list[tuple[str, re.Pattern[str]]]:
    return [
        (kind, re.compile(_pattern(frame)))
        for words in load_words(topic).values()
        for kind, frames in words["frames"].items()
        for frame in frames
    ]


def _pattern(frame: str) -> str:
    def spell(part: str) -> str:
        choices = ("".join(f"{word} " for word in words_in(choice)) for choice in part.strip("()").split("|"))
        return r"((?:\S+ )+?)" if part == "_" else f"(?:{'|'.join(choices)})"

    # A slot at either end takes the courtesies there as well.
    before, after = ("()" if end == "_" else r"((?:\S+ )*?)" for end in (frame[0], frame[-1]))
    return before + "".join(map(spell, re.findall(r"_|\([^)]*\)|[^_(]+", frame))) + after
