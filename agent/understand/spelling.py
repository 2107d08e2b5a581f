"""Slips in typing. A correction is made only when one word clearly fits, and the answer shows it."""

import itertools
from collections import defaultdict
from collections.abc import Iterable, Sequence

from rapidfuzz import process
from rapidfuzz.distance import OSA

from agent.understand.text import is_han

_KEYBOARD = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_CONFUSED = {frozenset(pair) for row in _KEYBOARD for pair in itertools.pairwise(row)} | {
    frozenset(pair) for pair in ("ae", "ai", "ei", "eo", "ao", "iy", "ou", "sz", "cs", "ck")
}


class Speller:
    def __init__(self, names: Iterable[Sequence[str]], small_words: Iterable[str], value_words: Iterable[str]) -> None:
        self._chinese: set[str] = set()
        terms: set[str] = set()
        for words in names:
            if all(map(is_han, words)):
                self._chinese.add("".join(words))
            else:
                terms.update(form for word in words for form in (word, _plural(word)))
        self._small = set(small_words) - terms
        self._tiers = (_shelve(terms | self._small), _shelve(value_words))

    def correct(self, word: str) -> str | None:
        if len(word) < 4 or not word.isascii() or not word.isalpha():
            return None
        reach = 2 if len(word) > 8 else 1
        for shelves in self._tiers[: 1 if len(word) < 5 else 2]:  # "span" is not Spain
            sizes = range(len(word) - reach, len(word) + reach + 1)
            near = [known for size in sizes for known in shelves.get((word[0], size), ())]
            found = process.extract(word, near, scorer=OSA.distance, score_cutoff=reach, limit=8)
            fits = [known for known, edits, _ in found if edits == found[0][1] and _is_slip(word, known, edits)]
            # A wrong letter more often makes another word than a slip: "lagging" is not "logging".
            fits = [known for known in fits if known not in self._small or not _is_other_word(word, known)]
            if fits:
                return min(fits, key=len) if len({known.removesuffix("s") for known in fits}) == 1 else None
        return None

    def correct_chinese(self, characters: Sequence[str], at: int) -> str | None:
        """The character that, sounding like the one at `at`, would complete a name of the model."""
        fits = {
            name[place]
            for name in self._chinese
            for place in range(min(len(name), at + 1))
            if len(name) > 2
            and "".join([*characters[at - place : at], name[place], *characters[at + 1 : at - place + len(name)]])
            == name
            and _sound_alike(name[place], characters[at])
        }
        return fits.pop() if len(fits) == 1 else None


def _plural(word: str) -> str:
    return word[:-1] + "ies" if word.endswith("y") and word[-2:-1] not in "aeou" else word.removesuffix("s") + "s"


def _shelve(words: Iterable[str]) -> dict[tuple[str, int], list[str]]:
    shelves = defaultdict(list)
    for word in words:
        shelves[word[0], len(word)].append(word)
    return shelves


def _is_slip(typed: str, known: str, edits: float) -> bool:
    """Short words are one letter from many others ("cost", "coast"), so less is forgiven in them."""
    if edits > 1:
        return typed[:3] == known[:3] and typed[-1] == known[-1] and len(set(typed) ^ set(known)) <= 1
    if sorted(typed) == sorted(known):
        return typed != known
    if known == typed + "d":
        return False  # "damage" is a word of its own
    if len(typed) < len(known):
        return len(typed) >= 5 or (set(known) - set(typed) <= set("aeiou") and typed[-1] == known[-1])
    if len(typed) > len(known):
        return set(typed) == set(known) or (len(known) >= 6 and not typed.startswith(known))
    pair = next(frozenset(letters) for letters in zip(typed, known, strict=True) if letters[0] != letters[1])
    return len(typed) >= 8 or (len(typed) >= 6 and pair in _CONFUSED)


def _is_other_word(typed: str, known: str) -> bool:
    return len(typed) == len(known) and sorted(typed) != sorted(known) and known.endswith(("ing", "ed", "s"))


def _sound_alike(one: str, other: str) -> bool:
    from pypinyin import lazy_pinyin

    return one != other and lazy_pinyin(one) == lazy_pinyin(other)
