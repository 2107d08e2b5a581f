"""Numbers as people type them: 20k, $1,500.50, twenty five, 一万五, 3.5亿, 三成, 2nd."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cache
from typing import Literal

from agent.understand.text import Phrases, Span, Token, is_han, load_words, touches

Tokens = Sequence[Token]
_MAX_DIGITS = 30


@dataclass(frozen=True)
class Number:
    value: float  # a percentage is its fraction
    kind: Literal["plain", "percent", "ordinal", "money"] = "plain"
    weak: bool = False  # as often an ordinary word: one, first, 一
    currency: str | None = None  # an ISO code, if the words name one currency


def find_numbers(tokens: Tokens) -> list[Span[Number]]:
    """Every number, with its sign, currency or percent mark."""
    found: list[Span[Number]] = []
    at = 0
    while at < len(tokens):
        if tokens[at].text not in _first_words() and not is_digits(tokens[at].text):
            at += 1
        elif ordinary := _word("ordinary", tokens, at):
            at = ordinary.end
        elif (end := _unreadable_end(tokens, at)) > at:
            at = end
        elif number := read_ordinal(tokens, at) or _read_amount(tokens, at):
            weak = number.end == at + 1 and _word("weak", tokens, at) is not None
            found.append(replace(number, value=replace(number.value, weak=weak)))
            at = number.end
        else:
            at += 1
    return found


def is_digits(text: str) -> bool:
    return text.isdigit() and text.isascii() and len(text) <= _MAX_DIGITS


def starts_number(text: str) -> bool:
    return text in _first_words() or is_digits(text)


def read_cardinal(tokens: Tokens, at: int) -> Span[Decimal] | None:
    """Figures and scales in turn. A scale multiplies all smaller terms before it: (3 hundred + 5) thousand."""
    terms: list[tuple[Decimal, Decimal]] = []  # each with the scale that made it
    end = at
    while True:
        figure = _next_figure(tokens, end, terms[-1][1]) if terms else _first_figure(tokens, at)
        if figure is None:
            break
        value, end, scale = figure.value, figure.end, Decimal(1)
        while (larger := _scale(tokens, end)) and larger.value > scale:
            while terms and terms[-1][1] < larger.value:
                value += terms.pop()[0]
            value, end, scale = value * larger.value, larger.end, larger.value
        terms.append((value, scale))
        if scale == 1:
            break
    return Span(at, end, sum((value for value, _ in terms), Decimal())) if end > at else None


def read_ordinal(tokens: Tokens, at: int) -> Span[Number] | None:
    if word := _value("ordinal", tokens, at):
        return Span(at, word.end, Number(float(word.value), "ordinal"))
    before = _word("ordinal_before", tokens, at)
    if not (number := read_cardinal(tokens, before.end if before else at)):
        return None
    if before:
        return Span(at, number.end, Number(float(number.value), "ordinal"))
    if after := _word("ordinal_after", tokens, number.end):
        return Span(at, after.end, Number(float(number.value), "ordinal"))
    units = _value("ordinal", tokens, _past_hyphen(tokens, number.end))
    if units and units.value < 10 and _is_tens(tokens, number):
        return Span(at, units.end, Number(float(number.value + units.value), "ordinal"))
    return None


def read_spelled(tokens: Tokens, at: int) -> Span[str] | None:
    """Chinese digits read out one by one, as years are: 一九九七."""
    digits = ""
    while (digit := _value("digit", tokens, at + len(digits))) and is_han(tokens[digit.start].text):
        digits += str(digit.value)
    return Span(at, at + len(digits), digits) if len(digits) > 1 else None


def _read_amount(tokens: Tokens, at: int) -> Span[Number] | None:
    sign = _minus(tokens, at)
    start = sign.end if sign else at
    share, symbol = _value("percent_before", tokens, start), _word("currency", tokens, start)
    if symbol and is_han(tokens[start].text):
        return None
    mark = share or symbol
    if not (number := read_cardinal(tokens, mark.end if mark else start)):
        return None
    value, end = -number.value if sign else number.value, number.end
    if share:
        return Span(at, end, Number(float(value / share.value), "percent"))
    ordinary = _word("ordinary", tokens, end)
    if not (symbol or ordinary) and (share := _value("percent_after", tokens, end)):
        tenths = _value("digit", tokens, share.end) if share.value == 10 else None  # 三成五
        value += tenths.value / 10 if tenths else 0
        return Span(at, (tenths or share).end, Number(float(value / share.value), "percent"))
    name = None if ordinary else _word("currency", tokens, end)
    if name and symbol is None and touches(tokens, name.end) and is_digits(tokens[name.end].text):
        name = None  # in "top 5 $100 orders" the sign is the next number's
    if money := name or symbol:
        return Span(at, name.end if name else end, Number(float(value), "money", currency=money.value or None))
    return Span(at, end, Number(float(value)))


def _minus(tokens: Tokens, at: int) -> Span[str] | None:
    """A hyphen is a sign only when it leans on the number alone."""
    if tokens[at].text != "-":
        return _word("minus", tokens, at)
    joins = touches(tokens, at) and not (is_han(tokens[at - 1].text) or tokens[at - 1].text in "<>=(")
    ranges = at > 0 and (is_digits(tokens[at - 1].text) or _value("scale", tokens, at - 1))
    return Span(at, at + 1, "-") if touches(tokens, at + 1) and not joins and not ranges else None


def _first_figure(tokens: Tokens, at: int) -> Span[Decimal] | None:
    if figure := _digits(tokens, at) or _spoken(tokens, at):
        return figure
    if (article := _value("article", tokens, at)) and _scale(tokens, article.end):
        return article
    return Span(at, at, Decimal(1)) if _value("scale", tokens, at) and is_han(tokens[at].text) else None


def _next_figure(tokens: Tokens, at: int, scale: Decimal) -> Span[Decimal] | None:
    """What may follow a scale: "two hundred and five", 一万零五, and 一万五 for 15,000."""
    if not is_han(tokens[at - 1].text):
        joiner = _word("and", tokens, at)
        figure = _spoken(tokens, joiner.end if joiner else at)
        if not figure or figure.value >= scale or is_han(tokens[figure.start].text):
            return None
        following = _scale(tokens, figure.end)  # "between one thousand and two thousand" is two numbers
        return None if following and following.value == scale else figure
    if not touches(tokens, at) or _word("ordinary", tokens, at):
        return None
    zero = (digit := _value("digit", tokens, at)) is not None and digit.value == 0
    figure = _first_figure(tokens, at + zero)
    if figure is None or figure.value >= scale or (figure.end == at and not zero):
        return None
    if zero or _scale(tokens, figure.end):
        return figure
    if figure.value >= 10 or (scale == 10 and digit is None):
        return None
    return replace(figure, value=figure.value * scale / 10)


def _digits(tokens: Tokens, at: int) -> Span[Decimal] | None:
    """20,000.50, 20 000 and .5"""
    if _joins(tokens, at, ".", loose=True) and not touches(tokens, at):
        return Span(at, at + 2, Decimal("." + tokens[at + 1].text))
    if at >= len(tokens) or not is_digits(tokens[at].text):
        return None
    text, end = tokens[at].text, at + 1
    while len(tokens[at].text) <= 3 and end < len(tokens):
        if _joins(tokens, end, ",") and len(tokens[end + 1].text) == 3:
            text, end = text + tokens[end + 1].text, end + 2
        elif is_digits(group := tokens[end].text) and len(group) == 3 and group[0] == "0":
            text, end = text + group, end + 1
        else:
            break
    if _joins(tokens, end, "."):
        text, end = f"{text}.{tokens[end + 1].text}", end + 2
    return Span(at, end, Decimal(text))


def _spoken(tokens: Tokens, at: int) -> Span[Decimal] | None:
    """Seven, twenty-five, 三, 一点五."""
    if not (figure := _value("digit", tokens, at)):
        return None
    value, end = figure.value, figure.end
    if _is_tens(tokens, figure) and (units := _value("digit", tokens, _past_hyphen(tokens, end))) and units.value < 10:
        value, end = value + units.value, units.end
    if point := _word("point", tokens, end):
        place = 1
        while (digit := _value("digit", tokens, point.end + place - 1)) and digit.value < 10:
            value, end, place = value + digit.value / 10**place, digit.end, place + 1
    return Span(at, end, value)


def _scale(tokens: Tokens, at: int) -> Span[Decimal] | None:
    if _word("ordinary", tokens, at):
        return None
    return _value("scale", tokens, at) or (_value("suffix", tokens, at) if touches(tokens, at) else None)


def _unreadable_end(tokens: Tokens, at: int) -> int:
    """Past 1.2.3 or 三四, whose pieces are not numbers of their own."""
    if spelled := read_spelled(tokens, at):
        return at if _word("ordinary", tokens, at + 1) else spelled.end
    end = at + 1
    while is_digits(tokens[at].text) and _joins(tokens, end, "."):
        end += 2
    return end if end > at + 3 else at


def _joins(tokens: Tokens, at: int, mark: str, *, loose: bool = False) -> bool:
    """Whether `mark` stands at `at`, hard against the digits after it and, unless loose, what is before it."""
    return (
        touches(tokens, at + 1)
        and tokens[at].text == mark
        and is_digits(tokens[at + 1].text)
        and (loose or touches(tokens, at))
    )


def _is_tens(tokens: Tokens, number: Span[Decimal]) -> bool:
    word = tokens[number.start].text
    return 20 <= number.value <= 90 and number.value % 10 == 0 and word.isascii() and word.isalpha()


def _past_hyphen(tokens: Tokens, at: int) -> int:
    return at + 1 if touches(tokens, at) and tokens[at].text == "-" else at


def _value(section: str, tokens: Tokens, at: int) -> Span[Decimal] | None:
    word = _word(section, tokens, at)
    return Span(at, word.end, Decimal(word.value)) if word else None


def _word(section: str, tokens: Tokens, at: int) -> Span[str] | None:
    found = _sections()[section].match(tokens, at)
    return Span(at, found.end, found.value[0]) if found else None


@cache
def _sections() -> dict[str, Phrases[str]]:
    sections: dict[str, Phrases[str]] = {}
    for words in load_words("numbers").values():
        for name, entries in words.items():
            for word in entries:
                sections.setdefault(name, Phrases()).add(word, entries[word] if isinstance(entries, dict) else "")
    return sections


@cache
def _first_words() -> frozenset[str]:
    return frozenset({"-", "."}.union(*(section.first_words for section in _sections().values())))
