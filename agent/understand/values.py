"""Stored values, found by their whole text, by another name, or by a part."""

import itertools
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from copy import copy

from agent.plan import Ref
from agent.semantic.model import Model
from agent.understand.inflection import singular, verb_key
from agent.understand.meaning import Meaning
from agent.understand.text import is_han, split
from agent.understand.vocabulary import countries

FEW = 30  # a dimension with no more values than this holds kinds of things, not names
_MOST_COUNTRIES = 300
_SOME_COUNTRIES = 20
_MANY_MATCHES = 50
_COMPARED = 1000
_SCANNED = 20_000
_LETTERS = re.compile("[a-z]{4,}")


class ValueIndex:
    def __init__(self, model: Model, stored: Mapping[Ref, Sequence[str]]) -> None:
        self._entries: list[tuple[Ref, str, str]] = []  # field, value, and one of its names as spaced tokens
        self._whole: dict[str, list[int]] = defaultdict(list)
        self._forms: dict[str, list[int]] = defaultdict(list)
        self._parts: dict[str, list[int]] = defaultdict(list)
        self._sizes = {ref: len(values) for ref, values in stored.items()}
        self._listed = stored
        self.longest = 0
        for table in model.tables.values():
            for dimension in table.dimensions.values():
                if not dimension.pii:
                    kinds = self.holds_kinds(dimension.ref)
                    # Only a value that the asker may see gets its other names.
                    values = stored.get(dimension.ref, () if dimension.type == "string" else tuple(dimension.values))
                    places = _country_names(values)
                    for value in values:
                        for name in dict.fromkeys((value, *dimension.values.get(value, ()), *places.get(value, ()))):
                            self._add(dimension.ref, value, name, kinds)

    def extended(self, model: Model, found: Mapping[Ref, Sequence[str]]) -> "ValueIndex":
        """A copy that also knows a few values of dimensions that have too many to list."""
        more = copy(self)
        more._entries, more._sizes = list(self._entries), self._sizes | dict.fromkeys(found, FEW + 1)
        more._whole, more._parts = defaultdict(list), defaultdict(list)
        for ref, values in found.items():
            other_names = dimension.values if (dimension := model.dimension(ref)) else {}
            for value in values:
                for name in (value, *other_names.get(value, ())):
                    more._add(ref, value, name, kinds=False)
        more._whole = self._whole | {key: [*self._whole.get(key, ()), *new] for key, new in more._whole.items()}
        more._parts = self._parts | {key: [*self._parts.get(key, ()), *new] for key, new in more._parts.items()}
        return more

    def holds_kinds(self, field: Ref) -> bool:
        return self._sizes.get(field, 0) <= FEW

    def has_opening(self, words: Sequence[str]) -> bool:
        """Whether any value holds the first of these words."""
        return words[0] in self._parts or words[0] + words[1] in self._parts

    def words(self) -> Iterator[str]:
        return filter(_LETTERS.fullmatch, self._parts)

    def like(self, field: Ref, typed: str) -> list[str]:
        """Values to compare with one that was not found: all of a field's, or of many those that share a word."""
        if self._sizes.get(field, 0) <= _COMPARED:
            return list(self._listed.get(field, ()))
        return [str(found.value) for found in self.near(typed) if found.ref == field]

    def near(self, typed: str) -> tuple[Meaning, ...]:
        """Some values that hold a word like one of these."""
        parts = _parts_of(split(typed))
        alike = [word for word in self._parts if word[:2] == typed[:2]] if len(self._parts) < _SCANNED else []
        return self._meanings(
            [entry for part in (*parts, *alike) for entry in self._parts.get(part, ())[:_MANY_MATCHES]]
        )

    def whole(self, words: Sequence[str]) -> tuple[Meaning, ...]:
        key = "".join(words)
        found = self._whole.get(key) or self._whole.get(singular(key)) or self._whole.get(key + "s")
        return self._meanings(found) if found else ()

    def inflected(self, words: Sequence[str]) -> tuple[Meaning, ...]:
        """ "Cancellations" for the status Cancelled."""
        return self._meanings(self._forms.get(verb_key(words), ()), loose=True)

    def containing(self, words: Sequence[str]) -> tuple[tuple[Meaning, ...], tuple[Meaning, ...]]:
        """The values that start with these words, and those that hold them further in."""
        postings = [self._parts.get(part, ()) for part in _parts_of(words)]
        needle = f" {' '.join(words)} "
        starts: list[int] = []
        inside: list[int] = []
        for entry in min(postings, key=len, default=()):
            if (at := self._entries[entry][2].find(needle)) >= 0:
                (inside if at else starts).append(entry)
                if len(starts) + len(inside) >= _MANY_MATCHES:
                    break
        return self._meanings(starts, loose=True), self._meanings(inside, loose=True)

    def _add(self, field: Ref, value: str, name: str, kinds: bool) -> None:
        words = [word for word in split(name) if word.isalnum()]
        if not words:
            return
        entry = len(self._entries)
        self._entries.append((field, value, f" {' '.join(words)} "))
        self._whole["".join(words)].append(entry)
        self.longest = max(self.longest, len(words))
        if kinds and not is_han(words[0]):
            self._forms[verb_key(words)].append(entry)
        for part in set(_parts_of(words)):
            self._parts[part].append(entry)

    def _meanings(self, entries: Sequence[int], loose: bool = False) -> tuple[Meaning, ...]:
        return tuple(dict.fromkeys(Meaning("value", *self._entries[entry][:2], loose) for entry in entries))


def _country_names(values: Sequence[str]) -> dict[str, tuple[str, ...]]:
    """Only where most values are countries. Among products, Turkey is a bird."""
    if len(values) > _MOST_COUNTRIES:
        return {}
    found = {value: names for value in values if (names := countries().get(value.lower()))}
    return found if len(found) > min(len(values) // 2, _SOME_COUNTRIES) else {}


def _parts_of(words: Sequence[str]) -> list[str]:
    """Whole words, and each pair of neighbouring Chinese characters."""
    if "".join(words).isascii():
        return list(words)
    pairs = [left + right for left, right in itertools.pairwise(words) if is_han(left) and is_han(right)]
    return pairs + [word for word in words if not is_han(word)]
