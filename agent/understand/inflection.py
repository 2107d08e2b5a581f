"""English word forms, so that "sold" finds a metric called "sell" and "shipped" finds "shipments".

A general stemmer is too eager here: it makes "custom" and "customer" one word.
"""

from collections.abc import Iterable
from functools import lru_cache

from agent.understand.text import load_words

_IRREGULAR: dict[str, str] = load_words("grammar")["en"]["irregular"]
_PLURALS: dict[str, str] = load_words("grammar")["en"]["plurals"]
_ENDINGS = ("ation", "ment", "ing", "ied", "ion", "ed", "al")


@lru_cache(maxsize=8192)
def singular(word: str) -> str:
    """One key for a noun's singular and plural. It need not be a real word."""
    if word in _PLURALS:
        return _PLURALS[word]
    if len(word) > 4 and word.endswith("ie"):
        return word[:-2] + "y"
    if len(word) < 4 or not word.endswith("s") or word.endswith(("ss", "sis")):
        return word
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("sses", "xes", "ches", "shes", "zzes")) else word[:-1]


@lru_cache(maxsize=8192)
def root(word: str) -> str:
    """One key for a verb's forms and the nouns made from it."""
    word = singular(word)
    word = _IRREGULAR.get(word, word)
    ending = next((end for end in _ENDINGS if word.endswith(end) and len(word) - len(end) >= 3), "")
    word = word.removesuffix(ending)
    if len(word) > 3:
        word = word.removesuffix("e").removesuffix("y")
    return word[:-1] if len(word) > 3 and word[-1] == word[-2] else word


def is_verb_form(word: str) -> bool:
    return word in _IRREGULAR or (len(word) > 4 and word.endswith(("ed", "ing")))


def is_plural(word: str) -> bool:
    return (word.endswith("s") and not word.endswith(("ss", "us", "sis"))) or _PLURALS.get(word, word) != word


def noun_key(words: Iterable[str]) -> str:
    """Spaces and hyphens do not count: "sign-ups" is "signup"."""
    return "".join(singular(word) for word in words if word.isalnum())


def verb_key(words: Iterable[str]) -> str:
    return "".join(root(word) for word in words if word.isalnum())
