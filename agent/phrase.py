"""What the agent has to say, in no particular language. The wording lives in bot/replies/wording."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from agent.plan import Grain, Ref
from agent.semantic.model import Format
from agent.warehouse.base import Cell


@dataclass(frozen=True)
class Figure:
    value: float | None
    format: Format = "decimal"
    signed: bool = False


@dataclass(frozen=True)
class Stored:
    """A stored value, shown by its name in the reader's language."""

    field: Ref
    value: Cell


@dataclass(frozen=True)
class Step:
    """One step of a time axis, given by its start."""

    start: Cell
    grain: Grain


@dataclass(frozen=True)
class Phrase:
    """A wording key and what fills it in.

    An argument is plain text, a number, a date, a Figure, Stored, Step, Window, Asset or Phrase, a plan or
    any part of one, or a sequence of these. Each is put into the reader's words.
    """

    key: str
    args: Mapping[str, object] = field(default_factory=dict)


def say(key: str, /, **args: object) -> Phrase:
    return Phrase(key, args)
