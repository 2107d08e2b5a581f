"""A message as a row of tagged spans, and the few ways that rules look around in it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache

from agent.plan import Dates, Order, Period, Relative
from agent.understand.meaning import Meaning
from agent.understand.numbers import Number
from agent.understand.periods import When
from agent.understand.text import is_han
from agent.understand.vocabulary import SOFT

NOUN = "table dimension role"
TERM = "table dimension role metric segment value event"
UNIT = "hour day week month quarter year fiscal_quarter fiscal_year weekday hour_of_day day_of_month month_of_year"
WEEKDAY = "on_1 on_2 on_3 on_4 on_5 on_6 on_7"
BREAK = "comma stop dash open close because"
ADJECTIVE = "value segment all distinct new classifier de of total event flag that other verbal prefix now"
COUNTING = "number how_many each which that more by top most classifier"
JOINER = "and or comma"


@dataclass(eq=False)
class Tag:
    """Tokens `start` to `end`, with the roles they can play and what they may mean in the model.

    Beside the vocabulary's roles there are `period`, `number`, `bound`, `unknown`, `plural` and `verbal`.
    """

    start: int
    end: int
    text: str = ""
    roles: frozenset[str] = frozenset()
    meanings: tuple[Meaning, ...] = ()
    when: When | None = None
    number: Number | None = None
    tests: tuple[tuple[Order, Number], ...] = ()  # of a bound: "over 20k"
    via: tuple[str, ...] = ()  # the role that a neighbour named
    used: bool = field(default=False, repr=False)

    def __post_init__(self) -> None:
        self.keep(self.meanings)

    def has(self, names: str) -> bool:
        """Whether it has any of these roles or kinds of meaning."""
        wanted = _names(names)
        return not (wanted.isdisjoint(self.roles) and wanted.isdisjoint(self.kinds))

    def meant(self, kinds: str) -> list[Meaning]:
        return [meaning for meaning in self.meanings if meaning.kind in _names(kinds)]

    def mark(self, roles: str) -> None:
        self.roles |= _names(roles)

    def keep(self, meanings: Iterable[Meaning]) -> None:
        self.meanings = tuple(meanings)
        self.kinds = {meaning.kind for meaning in self.meanings}

    def become(self, roles: str) -> None:
        """It plays these roles and no others, and means nothing in the model."""
        self.roles = _names(roles)
        self.keep(())

    @property
    def period(self) -> Period | None:
        meaning = self.when.meaning if self.when else None
        return meaning if isinstance(meaning, Dates | Relative) else None

    @property
    def chinese(self) -> bool:
        return is_han(self.text[-1:])

    @property
    def harmless(self) -> bool:
        return self.used or not SOFT.isdisjoint(self.roles)


class Sentence(list[Tag]):
    def find(self, names: str) -> Iterator[Tag]:
        """The tags that no rule has taken yet, checked as each is reached."""
        return (tag for tag in list(self) if not tag.used and tag.has(names))

    def first(self, names: str) -> Tag | None:
        return next(self.find(names), None)

    def mentions(self, names: str) -> bool:
        wanted = _names(names)
        return any(not (wanted.isdisjoint(tag.roles) and wanted.isdisjoint(tag.kinds)) for tag in self)

    def take(self, names: str) -> list[Tag]:
        return use(*self.find(names))

    def after(self, tag: Tag, names: str, skip: str = "") -> Tag | None:
        """The next tag, if it is one of `names`, looking past any of `skip`."""
        return _seek([other for other in self if other.start >= tag.end and other is not tag], names, skip)

    def before(self, tag: Tag, names: str, skip: str = "") -> Tag | None:
        return _seek([other for other in reversed(self) if other.end <= tag.start and other is not tag], names, skip)

    def beside(self, tag: Tag, names: str, skip: str = "") -> Tag | None:
        return self.after(tag, names, skip) or self.before(tag, names, skip)

    def between(self, left: Tag, right: Tag) -> "Sentence":
        return Sentence(tag for tag in self if left.end <= tag.start and tag.end <= right.start)

    def only(self, names: str) -> bool:
        return all(tag.has(names) for tag in self)

    def absorb(self, keeper: Tag, *others: Tag) -> None:
        """Make one tag of several. Those next to the keeper extend it."""
        for other in sorted(others, key=lambda other: abs(other.start - keeper.start)):
            if not self.between(keeper, other) and not self.between(other, keeper):
                pair = (keeper.text, other.text) if keeper.start < other.start else (other.text, keeper.text)
                keeper.text = ("" if keeper.chinese and other.chinese else " ").join(pair)
                keeper.start, keeper.end = min(keeper.start, other.start), max(keeper.end, other.end)
            self.remove(other)

    def drop(self, tags: Iterable[Tag]) -> None:
        for tag in list(tags):
            self.remove(tag)

    def cut(self, names: str) -> list["Sentence"]:
        """The stretches between tags of these roles."""
        parts = [Sentence()]
        for tag in self:
            if tag.has(names):
                parts.append(Sentence())
            else:
                parts[-1].append(tag)
        return [part for part in parts if part]


def implied(at: int, roles: str, meaning: Meaning, text: str = "") -> Tag:
    """A term that the message left out, at the place where it would stand."""
    return Tag(at, at, text, _names(roles), (meaning,))


def use(*tags: Tag | None) -> list[Tag]:
    found = [tag for tag in tags if tag]
    for tag in found:
        tag.used = True
    return found


def _seek(tags: Iterable[Tag], names: str, skip: str) -> Tag | None:
    for tag in tags:
        if tag.has(names):
            return tag
        if not tag.has(skip):
            break
    return None


@cache
def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())
