"""A model's own vocabulary, as one reader may see it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from functools import cached_property

from agent.plan import Ref
from agent.semantic.model import Model
from agent.understand.inflection import noun_key, root, verb_key
from agent.understand.meaning import Meaning
from agent.understand.names import Words, given_names, list_heads, list_names, trim
from agent.understand.schema import Schema
from agent.understand.spelling import Speller
from agent.understand.text import is_han
from agent.understand.values import ValueIndex
from agent.understand.vocabulary import english_words, listed

Pieces = tuple[str, ...]


class Lexicon:
    def __init__(self, model: Model, values: Mapping[Ref, Sequence[str]]) -> None:
        self.schema = Schema(model)
        self.values = ValueIndex(model, values)
        self.names = list(list_names(model))
        self.longest = max((len(words) for words, _ in self.names), default=0)
        self._nouns: dict[str, list[Meaning]] = defaultdict(list)
        self._verbs: dict[str, list[Meaning]] = defaultdict(list)
        self._scattered: dict[str, list[tuple[Pieces, Meaning]]] = defaultdict(list)
        for words, meaning in self.names:
            self._index(words, meaning)
        self._heads: dict[str, list[Meaning]] = defaultdict(list)
        for words, meaning in list_heads(model):
            if "".join(words) not in listed("too_general"):
                self._heads[noun_key(words)].append(meaning)
        keys = (*self._nouns, *self._verbs, *self._heads)
        self._openings = {key[:size] for key in keys for size in range(1, len(key) + 1)}
        self._clipped = _clip_names(model)

    def with_values(self, found: Mapping[Ref, Sequence[str]]) -> "Lexicon":
        more = copy(self)
        more.values, more.speller = self.values.extended(self.schema.model, found), self.speller
        return more

    def terms(self, words: Sequence[str]) -> tuple[Meaning, ...]:
        """What the model calls by these words, in the singular or the plural."""
        key = noun_key(words)
        return _best(self._nouns.get(key) or self._heads.get(key, ()))

    def may_open(self, words: Sequence[str]) -> bool:
        """Whether any name begins with these words."""
        return noun_key(words) in self._openings or verb_key(words) in self._openings

    def heads(self, words: Sequence[str]) -> Sequence[Meaning]:
        """The metrics whose names end in these words."""
        return self._heads.get(noun_key(words), ())

    def actions(self, words: Sequence[str]) -> tuple[Meaning, ...]:
        """What the model calls by any form of this verb."""
        return _best(self._verbs.get(verb_key(words), ()))

    def clipped(self, character: str) -> tuple[Meaning, ...]:
        """The tables that Chinese cuts down to this character: 店 for 门店."""
        return tuple(self._clipped.get(character, ()))

    def stemmed(self, character: str) -> tuple[Meaning, ...]:
        """What a verb of this one character may mean: 退 opens the name 退款金额, and its rows are returns."""
        schema, metrics = self.schema, self.schema.model.metrics
        opened = [
            m
            for words, m in self.names
            if m.kind == "metric" and character in words[:2] and metrics[m.name].format != "percent"
        ]
        plain = [m for m in opened if not schema.counts_people(m) and not schema.is_duration(metrics[m.name])]
        tables = [Meaning("table", schema.table_of(meaning), loose=True) for meaning in opened]
        return tuple(dict.fromkeys(plain or [table for table in tables if schema.is_fact(table.name)]))

    def doers(self, verb: str) -> tuple[Meaning, ...]:
        """The tables that the model calls "who sold" or 谁卖."""
        return tuple(
            meaning
            for words, meaning in self.names
            if meaning.kind == "table" and words[:1] in (("who",), ("谁",)) and verb_key(words[1:]) == root(verb)
        )

    def scattered(self, piece: str) -> Sequence[tuple[Pieces, Meaning]]:
        """The metrics whose names have this first piece, and may be said with their pieces apart."""
        return self._scattered.get(piece, ())

    @cached_property
    def speller(self) -> Speller:
        return Speller((words for words, _ in self.names), english_words(), self.values.words())

    def _index(self, words: Words, meaning: Meaning) -> None:
        if (
            not words
            or words[0] == "谁"  # only `doers` reads these
            or (meaning.kind == "table" and meaning.name not in self.schema.model.tables)
            or (meaning.loose and "".join(words) in listed("too_general"))
        ):
            return
        self._nouns[noun_key(words)].append(meaning)
        if self._can_act(meaning):
            self._verbs[verb_key(words)].append(meaning)
        if meaning.kind == "metric" or meaning.kind == "withheld":
            for pieces in _cut(words):
                self._scattered[pieces[0]].append((pieces, meaning))

    def _can_act(self, meaning: Meaning) -> bool:
        """Only what happens has a verb. Otherwise "marketing" would name the market."""
        if meaning.kind == "table":
            return self.schema.is_fact(meaning.name)
        dimension = self.schema.model.dimension(meaning.ref) if meaning.kind == "dimension" else None
        return dimension is None or dimension.type in ("boolean", "number")


def _best(meanings: Iterable[Meaning]) -> tuple[Meaning, ...]:
    """A loose match yields to an exact one, unless it adds a rival dimension, a count of the table or an event."""
    found = list(meanings)
    exact = {meaning.kind for meaning in found if not meaning.loose}
    kept = [
        meaning
        for meaning in sorted(found, key=lambda meaning: meaning.loose)
        if not (meaning.loose and exact)
        or meaning.kind == "event"
        or (meaning.kind == "dimension" and "dimension" in exact)
    ]
    return tuple(dict.fromkeys(kept))


def _cut(words: Words) -> list[Pieces]:
    if not is_han(words[0]):
        return [tuple(map(root, words))] if len(words) > 1 else []
    core = "".join(trim(words, "metric_heads", "metric_tails"))
    return [(core[:at], core[at:]) for at in range(2, len(core))]


def _clip_names(model: Model) -> dict[str, list[Meaning]]:
    """The last character of a short name speaks for it before any other does. 件 speaks for the metric 件数."""
    tiers: list[dict[str, list[Meaning]]] = [defaultdict(list) for _ in range(4)]
    for table in model.tables.values():
        nouns = [(Meaning("dimension", found.ref, loose=True), found) for found in table.dimensions.values()]
        for meaning, asset in [*nouns, (Meaning("table", table.name, loose=True), table)]:
            for words in given_names(asset):
                if len(words) == 2 and words[0] in listed("clipped_heads"):
                    tiers[0][words[0]].append(meaning)
                if meaning.kind == "table" and len(words) > 1 and is_han(words[-1]):
                    tiers[3 if len(words) == 2 else 2][words[-1]].append(meaning)
                elif len(words) == 2 and words[-1] in listed("clipped_heads"):
                    tiers[1][words[-1]].append(meaning)
    clipped = {character: list(dict.fromkeys(found)) for tier in tiers for character, found in tier.items()}
    for metric in model.metrics.values():
        for words in given_names(metric):
            if len(words) == 2 and words[1] in listed("count_tails"):
                counted = [found for found in clipped.get(words[0], ()) if found.name == metric.table]
                clipped[words[0]] = [*counted, Meaning("metric", metric.name, loose=True)]
    return {character: found for character, found in clipped.items() if character not in listed("never_clipped")}
