"""What each token could be in a date phrase. A word may be several things; the rules choose."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import Any

from rapidfuzz.distance import OSA

from agent.understand.numbers import is_digits, read_cardinal, read_ordinal, read_spelled, starts_number
from agent.understand.periods.numeric import YEARS, read_numeric
from agent.understand.periods.point import Point
from agent.understand.text import Phrases, Token, is_han, load_words, touches

Symbol = tuple[int, Any]  # where it ends, and its value
# A word of these kinds is not one if its last character starts an ordinary word: 上周一共, 3月底薪.
_GUARDED = {"weekday", "edge_after", "since_after", "after_after", "before_after", "whole_after", "unread_after", "to"}
_GUARDED |= {"between_after", "day_mark", "ago_after", "unit", "numeral_holiday", "starting"}


class Symbols:
    """A sentence's symbols by position and kind, each position read once and only when a rule asks."""

    def __init__(self, tokens: Sequence[Token], this_year: int) -> None:
        self.tokens = [token._replace(text=fixed) if (fixed := _respell(token.text)) else token for token in tokens]
        self.chinese = any(is_han(token.text) for token in tokens)
        self._this_year = this_year
        self.points: dict[int, list[tuple[int, Point]]] = {}  # what the rules have made of each position
        starters = _vocabulary().first_words
        self._read: dict[int, dict[str, list[Symbol]]] = {
            at: {}
            for at, token in enumerate(self.tokens)
            if token.text not in starters and not starts_number(token.text)
        }

    def at(self, at: int) -> dict[str, list[Symbol]]:
        """Each kind that starts here, with its longest symbol first."""
        if at not in self._read:
            kinds: dict[str, list[Symbol]] = {}
            for kind, end, value in (*self._words(at), *self._numbers(at)):
                kinds.setdefault(kind, []).append((end, value))
            self._read[at] = kinds
        return self._read[at]

    def skip(self, at: int, *kinds: str) -> int | None:
        """The end of the longest word of these kinds that starts here."""
        here = self.at(at)
        ends = [here[kind][0][0] for kind in kinds if kind in here] if here else None
        return max(ends) if ends else None

    def behind(self, at: int, *kinds: str) -> int | None:
        """The start of the longest word of these kinds that ends here."""
        for start in range(max(at - 4, 0), at):
            if here := self.at(start):
                for kind in kinds:
                    if kind in here and any(end == at for end, _ in here[kind]):
                        return start
        return None

    def text(self, at: int) -> str:
        return self.tokens[at].text if 0 <= at < len(self.tokens) else ""

    def _words(self, at: int) -> Iterator[tuple[str, int, Any]]:
        for found in _vocabulary().matches(self.tokens, at):
            for kind, value in found.value:
                if kind not in _GUARDED or not self._runs_on(kind, found.end):
                    yield kind, found.end, value

    def _runs_on(self, kind: str, end: int) -> bool:
        """Whether the word's last character belongs to what follows."""
        if kind == "numeral_holiday":
            return not self.chinese or self._has(end, "counted")
        if not is_han(last := self.text(end - 1)):  # the Q of Q1 is no unit
            return kind == "unit" and len(last) == 1 and touches(self.tokens, end) and is_digits(self.text(end))
        if last in "前后" and self.text(end - 2) not in ("之", "以") and self._counts(end):  # 去年前五名
            return True
        if kind == "weekday" and (self._has(end, "counted") or self.text(end) == "下"):  # 上周三个, but 周一下的
            return self.text(end) != "下"
        word = _ordinary().match(self.tokens, end - 1)
        return word is not None and word.end > end

    def _counts(self, at: int) -> bool:
        return self._has(at, "few") or read_cardinal(self.tokens, at) is not None

    def _has(self, at: int, *kinds: str) -> bool:
        return any(name in kinds for found in _vocabulary().matches(self.tokens, at) for name, _ in found.value)

    def _numbers(self, at: int) -> Iterator[tuple[str, int, Any]]:
        text = self.text(at)
        if not starts_number(text) or text in ("-", "."):
            return
        if is_digits(text):
            for end, point in read_numeric(self.tokens, at, self.full_year, chinese=self.chinese):
                if not point.weak or not self._has(end, "amount", "counted"):
                    yield "numeric", end, point
            if self.text(at + 1) in ("m", "w") and len(text) <= 2:  # the last 3m are no millions
                yield "n", at + 1, int(text)
        if spelled := read_spelled(self.tokens, at):
            yield "spelled", spelled.end, spelled.value
            yield from self._years(spelled.value, spelled.end)
        elif (ordinal := read_ordinal(self.tokens, at)) and ordinal.value.value < 1000:
            yield from self._ordinal(text, ordinal.end, int(ordinal.value.value))
        elif (number := read_cardinal(self.tokens, at)) and number.value < 100_000 and number.value % 1 == 0:
            yield from self._whole_number(at, number.end, int(number.value))

    def _ordinal(self, text: str, end: int, value: int) -> Iterator[tuple[str, int, Any]]:
        yield "nth", end, value
        if is_han(text):
            yield "nth_number", end, value
        elif 1 <= value <= 31 and self._stands_alone(end):
            yield "nth_day", end, value
            if is_digits(text) and (not self.text(end).isalpha() or _vocabulary().match(self.tokens, end)):
                yield "lone_day", end, value  # "after the 2nd", but not "after the 2nd order"

    def _whole_number(self, at: int, end: int, value: int) -> Iterator[tuple[str, int, Any]]:
        text = self.text(at)
        if is_digits(text) and end > at + 1:
            return  # 2,000 and 2k are amounts
        yield "n", end, value
        if not text.startswith("0"):
            yield "count", end, value
        if value < 100 and self._stands_alone(end) and (value > 9 or is_digits(text) or is_han(text)):
            yield "bare", end, value
        if is_digits(text) or value in YEARS:
            yield from self._years(text if is_digits(text) else str(value), end)

    def _years(self, digits: str, end: int) -> Iterator[tuple[str, int, Any]]:
        """`any_year` needs a mark such as FY, `short_year` a 年, and `near_year` only a quarter or month."""
        if len(digits) == 4 and int(digits) in YEARS:
            yield "any_year", end, int(digits)
            yield "short_year", end, int(digits)
            if not self._has(end, "amount"):
                yield "year", end, int(digits)
        elif len(digits) == 2:
            year = self.full_year(int(digits))
            yield "any_year", end, year
            age, late = self._this_year - year, int(digits) > 31
            if -1 <= age <= (40 if late or digits[0] == "0" else 10):  # 15年 may be fifteen years
                yield "short_year", end, year
                if self._stands_alone(end) and (age <= 10 or late):
                    yield "near_year", end, year
                    if late:
                        yield "late_year", end, year

    def full_year(self, year: int) -> int:
        """Two digits name a year at most ten ahead."""
        return year if year >= 100 else self._this_year + 10 - (self._this_year + 10 - year) % 100

    def _stands_alone(self, end: int) -> bool:
        """Whether the number that ends here counts nothing."""
        if self._has(end, "counted", "units") or _ordinary().match(self.tokens, end - 1):
            return False
        following = self.text(end)
        if is_han(following):
            return _vocabulary().match(self.tokens, end) is not None
        return not (following.isalpha() and touches(self.tokens, end))


@cache
def _vocabulary() -> Phrases[tuple[str, Any]]:
    phrases: Phrases[tuple[str, Any]] = Phrases()
    for words in load_words("periods").values():
        for kind, section in words.items():
            for value, spellings in section.items() if isinstance(section, dict) else [("", section)]:
                for spelling in spellings:
                    phrases.add(spelling, (kind, _parse(value)))
    return phrases


@cache
def _ordinary() -> Phrases[None]:
    return Phrases((word, None) for words in load_words("periods").values() for word in words["ordinary"])


def _parse(value: str) -> Any:
    """A key of the word files: "3" is a number, "day 1" a pair."""
    items = tuple(int(item) if item.lstrip("-").isdigit() else item for item in value.split())
    return items[0] if len(items) == 1 else items


@lru_cache(maxsize=4096)
def _respell(word: str) -> str | None:
    """The date word that is one slip away. A longer form of it, such as Tuesdays, is no slip."""
    if len(word) < 6 or word in _vocabulary().first_words:
        return None
    for right in load_words("periods")["en"]["misspelt"]:
        if word[0] == right[0] and word != right + "s" and OSA.distance(word, right, score_cutoff=1) == 1:
            return str(right)
    return None
