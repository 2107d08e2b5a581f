"""Dates written in figures: 2024-03-05, 3/5/24, 20240305, 2024.3, 3/5."""

from collections.abc import Callable, Iterator, Sequence

from agent.understand.numbers import is_digits
from agent.understand.periods.point import Point
from agent.understand.text import Token, touches

YEARS = range(1900, 2100)


def read_numeric(
    tokens: Sequence[Token], at: int, full_year: Callable[[int], int], *, chinese: bool
) -> Iterator[tuple[int, Point]]:
    """The date that starts at `at`, with where it ends. Chinese always puts the month before the day."""
    mark, groups = _groups(tokens, at)
    if len(groups) >= 3 and (point := _three(groups[:3], full_year, chinese)):
        yield at + 5, point
    elif len(groups) in (2, 4) and (point := _two(groups[0], groups[1], mark, chinese)):
        yield at + 3, point
    elif point := _compact(groups[0]):
        yield at + 1, point


def _groups(tokens: Sequence[Token], at: int) -> tuple[str, list[str]]:
    """Runs of digits joined by one and the same mark."""
    groups, mark = [tokens[at].text], tokens[at + 1].text if at + 1 < len(tokens) else ""
    while mark in ("-", "/", ".") and touches(tokens, at + 1) and touches(tokens, at + 2):
        if tokens[at + 1].text != mark or not is_digits(tokens[at + 2].text):
            break
        at += 2
        groups.append(tokens[at].text)
    return mark, groups


def _three(groups: list[str], full_year: Callable[[int], int], chinese: bool) -> Point | None:
    first, second, third = map(int, groups)
    widths = [len(group) for group in groups]
    if widths[1] > 2:
        return None
    if widths[2] <= 2 and (first in YEARS or (widths[0] == 2 and (chinese or first > 31))):
        return Point(year=full_year(first), month=second, day=third)
    if widths[0] <= 2 and (third in YEARS or widths[2] == 2):
        return Point(year=full_year(third), pair=(first, second))
    return None


def _two(left: str, right: str, mark: str, chinese: bool) -> Point | None:
    first, second = int(left), int(right)
    if first in YEARS and len(right) <= 2 and 1 <= second <= 12:
        return Point(year=first, month=second, weak=mark == ".")
    if second in YEARS and len(left) <= 2 and 1 <= first <= 12:
        return Point(year=second, month=first, weak=mark == ".")
    if not (1 <= min(first, second) <= 12 and max(first, second) <= 31 and len(left + right) <= 4):
        return None
    if mark == "-" and "0" not in (left[0], right[0]):
        return None  # 3-5 is a range of something
    if chinese:
        amount = mark == "." or (mark == "/" and second < 10)  # 3.5 and 1/3 are more often numbers
        return Point(month=first, day=second, weak=True, needs_cue=amount) if first <= 12 else None
    return None if mark == "." else Point(pair=(first, second), weak=True)


def _compact(digits: str) -> Point | None:
    if len(digits) not in (6, 8) or int(digits[:4]) not in YEARS or not 1 <= int(digits[4:6]) <= 12:
        return None
    day = int(digits[6:]) if len(digits) == 8 else None
    return (
        Point(year=int(digits[:4]), month=int(digits[4:6]), day=day, weak=True)
        if day is None or 1 <= day <= 31
        else None
    )
