"""Whether a word is part of what the model calls something: "listen" of "listening time", 退 of 退款."""

from collections.abc import Iterable
from functools import lru_cache

from agent.semantic.model import Asset
from agent.understand.inflection import root
from agent.understand.names import given_names, words_of
from agent.understand.text import is_han
from agent.understand.vocabulary import listed


def is_part_of(text: str, asset: Asset) -> bool:
    words = [word for word in words_of(text) if word not in listed("aspects")]
    names = _names(tuple(given_names(asset)))
    if words and is_han(words[0]):
        return any("".join(words) in name for name in names)
    return bool(words) and all(root(word) in names for word in words)


def has_any(asset: Asset, words: Iterable[str]) -> bool:
    return any(is_part_of(word, asset) for word in words)


@lru_cache(maxsize=4096)
def _names(names: tuple[tuple[str, ...], ...]) -> frozenset[str]:
    """Chinese names whole, and the roots of all other words."""
    chinese = {"".join(words) for words in names if any(map(is_han, words))}
    return frozenset(chinese | {root(word) for words in names for word in words if not is_han(word)})
