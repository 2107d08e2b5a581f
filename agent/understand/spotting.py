"""Finds stored values in a message, without letting those that are ordinary words hijack it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from agent.understand.inflection import is_verb_form, singular
from agent.understand.lexicon import Lexicon
from agent.understand.meaning import Meaning
from agent.understand.sentence import UNIT, WEEKDAY, Tag
from agent.understand.text import Token, is_han, normalise, tokenise
from agent.understand.vocabulary import SOFT, listed, named_days, role_phrases

_LONGEST_VALUE = 24
_LONGEST_PART = 8
_GRAMMATICAL = "prep by not and or all total top most average count how_many which that be rel only first last people"
_STRUCTURAL = f"{UNIT} {WEEKDAY} {_GRAMMATICAL}"


def word_runs(tokens: Sequence[Token], longest: int, marks: str) -> Iterator[tuple[int, int, list[str]]]:
    """Every run of up to `longest` words, which may have these marks between them."""
    for start, first in enumerate(tokens):
        words: list[str] = []
        for end in range(start, len(tokens) if first.text.isalnum() else start):
            text = tokens[end].text
            if text.isalnum():
                words = [*words, text]
                yield start, end + 1, words
            if len(words) >= longest or not (text.isalnum() or text in marks):
                break


def spot_values(text: str, tokens: Sequence[Token], known: Sequence[Tag], lexicon: Lexicon) -> Iterator[Tag]:
    covered = {at for found in known if not found.has("clipped") for at in range(found.start, found.end)}
    values = lexicon.values
    for start, end, words in word_runs(tokens, min(values.longest + 1, _LONGEST_VALUE), "-_/'&.,()+:!#·"):
        if len(words) > 2 and not values.has_opening(words):
            continue
        plain = all(at in covered or not tokens[at].text.isalnum() for at in range(start, end))
        whole = values.whole(words)
        if plain and not whole and not (start and end == start + 1 and text[tokens[start].start].isupper()):
            continue
        spot = _Spot(text, tokens, known, lexicon, start, end, "".join(words))
        if plain and not whole:
            yield from spot.judge_first_name(words)
            continue
        if whole:
            yield from spot.judge_whole(whole, plain)
        elif len(words) <= _LONGEST_PART and (formed := values.inflected(words)) and spot.is_other_form(formed):
            yield Tag(start, end, meanings=formed)
        elif len(words) <= _LONGEST_PART and spot.may_be_part(words):
            yield from spot.judge_part(*values.containing(words))


@dataclass(frozen=True)
class _Spot:
    """Words that match a stored value, and what stands around them."""

    text: str
    tokens: Sequence[Token]
    known: Sequence[Tag]
    lexicon: Lexicon
    start: int
    end: int
    key: str

    def judge_whole(self, meanings: tuple[Meaning, ...], plain: bool) -> Iterator[Tag]:
        vouched = [meaning for meaning in meanings if self._is_vouched_for(meaning)]
        if vouched and plain:
            yield Tag(self.start, self.end, roles=frozenset({"vouched"}), meanings=tuple(vouched))
            return
        kept = [meaning for meaning in meanings if meaning in vouched or self._stands_alone(meaning, plain)]
        if kept:
            yield Tag(self.start, self.end, meanings=(*kept, *(() if vouched else self._namesakes(kept))))

    def _namesakes(self, meanings: list[Meaning]) -> list[Meaning]:
        """People whose first name is the whole title of a thing are as likely to be meant."""
        is_person = self.lexicon.schema.is_person
        if self.end > self.start + 1 or not all(self._is_title(m) and not is_person(m.target.table) for m in meanings):
            return []
        starts, _ = self.lexicon.values.containing([self.key])
        people = [found for found in starts if is_person(found.target.table) and self._is_title(found)]
        return (
            []
            if self.lexicon.values.holds_kinds(meanings[0].ref)
            else [replace(found, loose=False) for found in people]
        )

    def judge_first_name(self, words: Sequence[str]) -> Iterator[Tag]:
        """Will is a person, where the capital cannot be put down to anything else."""
        own = [found for found in self.known if (found.start, found.end) == (self.start, self.end)]
        if (
            own
            and self._is_capitalised()
            and all((not found.meanings and found.harmless) or found.has("write") for found in own)
        ):
            starts, _ = self.lexicon.values.containing(words)
            people = [
                found for found in starts if self.lexicon.schema.is_person(found.target.table) and self._is_title(found)
            ]
            if (
                people
                and len(self.key) > 2
                and not any(found.has("prep and be qualifier") for found in own)
                and self.key != "the"
            ):
                yield Tag(self.start, self.end, meanings=tuple(people))

    def is_other_form(self, meanings: tuple[Meaning, ...]) -> bool:
        """Only verbs have forms: Cancelled is found by "cancellations", but Marketing not by "markets"."""
        if self.key.endswith("e") and not any(noun.has("table metric") for noun in self._neighbours(after=True)):
            return False  # "what's the damage"
        return any(str(meaning.value).lower().endswith("ed") for meaning in meanings) or (
            is_verb_form(self.key) and self.key.endswith("ed")
        )

    def may_be_part(self, words: Sequence[str]) -> bool:
        if len(self.key) < (3 if self.key.isascii() and self.key.isalpha() else 2) or self.key.isdigit():
            return False
        common = self.key in listed("ordinary") or singular(self.key) in listed("common")
        if common and not self._is_quoted() and not self._is_capitalised():
            return False
        edges = [found for found in self.known if found.end - found.start == 1 and found.end == self.end]
        return is_han(self.key) or not any(found.roles & SOFT for found in edges)

    def judge_part(self, starts: tuple[Meaning, ...], inside: tuple[Meaning, ...]) -> Iterator[Tag]:
        """Before a noun, part of a name is more likely a kind of thing: "grocery customers"."""
        nouns = [noun for noun in self._neighbours(after=True) if noun.has("table") and not noun.has("clipped")]
        kinds = {meaning.name for noun in nouns if noun.has("plural") or is_han(self.key) for meaning in noun.meanings}
        if kinds and not self._is_capitalised():
            inside = ()
        found = tuple(meaning for meaning in dict.fromkeys(starts + inside) if self._may_name(meaning, kinds))
        if any(noun.has("table metric") for noun in self._neighbours(after=True)) and not self._is_capitalised():
            found = tuple(meaning for meaning in found if self._is_title(meaning) or self._lacks_only_kind(meaning))
        if found:
            yield Tag(self.start, self.end, roles=frozenset({"partial"}), meanings=found)

    def _may_name(self, meaning: Meaning, kinds: set[str]) -> bool:
        return meaning.target.table not in kinds or not self._is_title(meaning)

    def _is_title(self, meaning: Meaning) -> bool:
        return self.lexicon.schema.is_title(meaning.ref)

    def _lacks_only_kind(self, meaning: Meaning) -> bool:
        """企业 is 企业版, but 物流 is not 物流破损."""
        rests = [tokenise(normalise(name).replace(" ", "").removeprefix(self.key)) for name in self._names_of(meaning)]
        return any(
            (word := role_phrases().match(rest, 0)) and word.end == len(rest) and "kind_word" in word.value
            for rest in rests
        )

    def _stands_alone(self, meaning: Meaning, plain: bool) -> bool:
        kinds = self.lexicon.values.holds_kinds(meaning.ref)
        if not plain:
            return kinds or self.key not in listed("ordinary") or self._is_capitalised()
        same = [found for found in self.known if found.start <= self.start and found.end >= self.end]
        if any(found.has("period number") and not found.has("weak") for found in same):
            return False
        exact = [found for found in same if (found.start, found.end) == (self.start, self.end)]
        if not exact:
            return self._is_capitalised() or (kinds and self._is_spaced_like(meaning)) or self._is_as_stored(meaning)
        if not kinds:
            return self._is_capitalised() and not exact[0].meanings and self._is_as_stored(meaning)
        return self._is_capitalised() or self._outranks(exact[0], meaning)

    def _outranks(self, word: Tag, meaning: Meaning) -> bool:
        """Whether a kind of thing, such as a status, is likelier here than the small word that it spells."""
        if word.meanings or word.has("pay occasion unread") or (word.has("verb") and is_verb_form(self.key)):
            return True
        if word.has("we"):
            return not any(found.has("verb request verbal pay") for found in self._neighbours(after=False))
        tables = [noun for noun in self._neighbours(after=True) if noun.has("table metric")]
        schema = self.lexicon.schema
        own = any(schema.reaches(schema.table_of(noun.meanings[0]), meaning.target.table) for noun in tables)
        if word.has("periodic"):
            return own and any(noun.has("table") for noun in tables)
        if word.has(_STRUCTURAL) or (len(self.key) < 4 and not word.has("new")):
            return False
        return own or any(found.has("prep") and not found.has("to") for found in self._neighbours(after=False))

    def _is_vouched_for(self, meaning: Meaning) -> bool:
        return self._is_quoted() or self._is_introduced(meaning) or self._is_no_date(meaning)

    def _is_no_date(self, meaning: Meaning) -> bool:
        """A campaign named after a feast day is the campaign. "Today" is a name if another date is given."""
        periods = [found for found in self.known if found.when and not found.has("weak")]
        own = [found for found in periods if found.start < self.end and self.start < found.end]
        if self.key in named_days() and self.lexicon.values.holds_kinds(meaning.ref):
            return True
        if not own:
            return False
        if is_han(self.key) and self.end > own[-1].end and len(self.key) > 2:
            return True
        return len(periods) > len(own) and self._is_capitalised() and self.key in listed("lower_case_dates")

    def _is_introduced(self, meaning: Meaning) -> bool:
        """Whether its own noun stands next to it: "high priority", "the track Today"."""
        table, dimension, _ = meaning.target
        is_title = dimension == self.lexicon.schema.model.tables[table].title
        few = self.lexicon.values.holds_kinds(meaning.ref)
        own = [found for found in self.known if (found.start, found.end) == (self.start, self.end)]
        small = any(found.roles & (SOFT - {"filler"}) or found.has("period") for found in own) or len(self.key) < 3
        if ((small and not is_han(self.key)) or not few) and not self._is_capitalised():
            return any(found.has("called") for found in self._neighbours(after=False))
        if any(found.has("period") for found in own) and (few or is_han(self.key)):
            return False
        for noun in (*self._neighbours(after=False), *self._neighbours(after=True)):
            names = {found.name for found in noun.meant("dimension table")}
            if noun.has("called") or meaning.ref in names or (is_title and table in names and not noun.has("plural")):
                return True
        return False

    def _neighbours(self, after: bool) -> list[Tag]:
        return [found for found in self.known if (found.start == self.end if after else found.end == self.start)]

    @property
    def _typed(self) -> str:
        return self.text[self.tokens[self.start].start : self.tokens[self.end - 1].end]

    def _is_quoted(self) -> bool:
        around = [token.text for token in self.tokens[max(self.start - 1, 0) : self.end + 1]]
        return self.start > 0 and around[0] + around[-1] in ('""', "''", "《》")

    def _is_capitalised(self) -> bool:
        """Capitals say nothing at the start of a sentence, or when every word has one."""
        typed = self._typed
        if typed == "I" or not typed[0].isupper() or (self.text.isascii() and self.text.isupper()):
            return False
        if typed.isupper() and len(typed) > 1:
            return True
        opens = self.start == 0 or self.tokens[self.start - 1].text in ".!?"
        shouting = self.text.isascii() and self.text.istitle() and len(self.tokens) > self.end - self.start + 1
        return not shouting and (not opens or (typed.istitle() and " " in typed) or not self.text.isascii())

    def _is_as_stored(self, meaning: Meaning) -> bool:
        return (self._typed == meaning.value and not is_han(self.key) and self.start > 0) or (
            is_han(self.key) and len(self.key) > 2
        )

    def _is_spaced_like(self, meaning: Meaning) -> bool:
        return is_han(self.key) or " " not in self._typed or not all(map(str.isalpha, self._names_of(meaning)))

    def _names_of(self, meaning: Meaning) -> list[str]:
        dimension = self.lexicon.schema.model.dimension(meaning.ref)
        return [str(meaning.value), *(dimension.values.get(str(meaning.value), ()) if dimension else ())]
