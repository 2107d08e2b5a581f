"""Text as every reader sees it: one spelling, cut into tokens, and looked up in tables of phrases."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar, get_args

import yaml

from agent.frozen import Language

V = TypeVar("V")

_WORDS = Path(__file__).parent / "words"
_HAN = "\u3007\u3400-\u4dbf\u4e00-\u9fff\U00020000-\U0003134f"
_TOKEN = re.compile(rf"[0-9]+|[^\W0-9_{_HAN}]+|\S")
_HAN_RUN = re.compile(f"[{_HAN}]+")
_LATIN_WORD = re.compile("[a-z]{2,}")
_SILENT = re.compile("[\u0300-\u036f\u00ad\u200b-\u200f\u2060\u20e3\ufe00-\ufe0f\ufeff]")  # accents, zero-width marks
# What Unicode does not take apart by itself.
_PLAIN = {
    **dict.fromkeys("‘’‚‛′´ʼ", "'"),
    **dict.fromkeys("“”„「」『』«»", '"'),
    **dict.fromkeys("‐‑‒–—―−", "-"),
    "〜": "~",
    "○": "〇",
    "ø": "o",
    "ł": "l",
    "đ": "d",
    "ð": "d",
    "þ": "th",
    "æ": "ae",
    "œ": "oe",
    "ı": "i",
}


class Token(NamedTuple):
    """A word, a run of digits, one Chinese character or one mark. The offsets are into the original text."""

    text: str
    start: int
    end: int


@dataclass(frozen=True)
class Span(Generic[V]):
    """What `tokens[start:end]` mean."""

    start: int
    end: int
    value: V


def normalise(text: str) -> str:
    """One spelling: half-width, lower case, no accents or emoji, straight quotes, simplified Chinese."""
    return text.lower() if text.isascii() else "".join(map(_fold, text))


def tokenise(text: str) -> tuple[Token, ...]:
    if text.isascii():
        return tuple(Token(found[0], *found.span()) for found in _TOKEN.finditer(text.lower()))
    folded = list(map(_fold, text))
    origin = [at for at, piece in enumerate(folded) for _ in piece]
    return tuple(
        Token(found[0], origin[found.start()], origin[found.end() - 1] + 1)
        for found in _TOKEN.finditer("".join(folded))
    )


def split(text: str) -> tuple[str, ...]:
    """The tokens' texts alone: several times faster than `tokenise`, for building an index."""
    return tuple(_TOKEN.findall(normalise(text)))


def touches(tokens: Sequence[Token], at: int) -> bool:
    """Whether the token at `at` follows the one before it with no space between."""
    return 0 < at < len(tokens) and tokens[at - 1].end >= tokens[at].start


def is_han(text: str) -> bool:
    return _HAN_RUN.match(text) is not None


def language_of(text: str) -> Language | None:
    """The language of the sentence, whatever that of the names in it. None if it has no words."""
    plain = normalise(text)
    runs, latin = _HAN_RUN.findall(plain), _LATIN_WORD.findall(plain)
    if not runs or not latin:
        return "zh" if runs else "en" if latin else None
    # People who write Chinese borrow English nouns, but hardly ever its small words.
    small = load_words("language")
    english = sum(word in small["en"] for word in latin)
    chinese = sum(any(word in run for word in small["zh"]) for run in runs)
    return "en" if english > chinese else "zh"


@cache
def load_words(topic: str) -> dict[Language, Any]:
    """`words/LANGUAGE/TOPIC.yaml` by language. Every scalar is a string, so `on`, `no` and `10` stay words."""
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    return {
        language: yaml.load((_WORDS / language / f"{topic}.yaml").read_bytes(), loader)
        for language in get_args(Language)
    }


class Phrases(Generic[V]):
    """Phrases and their meanings, matched against tokens. A phrase may have several meanings."""

    def __init__(self, entries: Iterable[tuple[str, V]] = ()) -> None:
        self._meanings: dict[tuple[str, ...], tuple[V, ...]] = {}
        self._longest: dict[str, int] = {}  # by first word
        for phrase, meaning in entries:
            self.add(phrase, meaning)

    def add(self, phrase: str, meaning: V) -> None:
        words = split(phrase)
        known = self._meanings.get(words, ())
        if words and meaning not in known:
            self._meanings[words] = (*known, meaning)
            self._longest[words[0]] = max(len(words), self._longest.get(words[0], 0))

    @property
    def first_words(self) -> Iterable[str]:
        return self._longest.keys()

    def matches(self, tokens: Sequence[Token], at: int) -> Iterator[Span[tuple[V, ...]]]:
        """Every phrase that starts at `at`, longest first."""
        if at < len(tokens) and (longest := self._longest.get(tokens[at].text)):
            words = tuple([token.text for token in tokens[at : at + longest]])
            for length in range(len(words), 0, -1):
                if meanings := self._meanings.get(words[:length]):
                    yield Span(at, at + length, meanings)

    def match(self, tokens: Sequence[Token], at: int) -> Span[tuple[V, ...]] | None:
        """The longest phrase that starts at `at`."""
        if at >= len(tokens) or tokens[at].text not in self._longest:
            return None
        return next(self.matches(tokens, at), None)

    def find(self, tokens: Sequence[Token]) -> Iterator[Span[tuple[V, ...]]]:
        """The longest phrases from left to right, none overlapping."""
        at = 0
        while at < len(tokens):
            found = self.match(tokens, at)
            at = found.end if found else at + 1
            if found:
                yield found


@cache
def _fold(character: str) -> str:
    """One character at a time, so that each token knows where it came from."""
    if is_han(character):
        return _simplifier()(character)
    character = character.casefold()
    if character in _PLAIN:
        return _PLAIN[character]
    if len(character) == 1 and unicodedata.category(character) in ("So", "Sk", "Cs", "Cn") and not character.isascii():
        return " "
    bare = unicodedata.normalize("NFC", _SILENT.sub("", unicodedata.normalize("NFKD", character))).casefold()
    return "".join(_PLAIN.get(part, part) for part in bare)


@cache
def _simplifier() -> Callable[[str], str]:
    from opencc import OpenCC

    return OpenCC("t2s").convert
