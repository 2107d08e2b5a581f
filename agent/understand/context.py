"""What a reader of messages is given beside the words."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from agent.calendar import Calendar
from agent.frozen import Language
from agent.plan import Plan
from agent.semantic.model import Model
from agent.understand.lexicon import Lexicon


@dataclass(frozen=True)
class Context:
    model: Model  # as the asker may see it
    lexicon: Lexicon  # likewise
    calendar: Calendar
    language: Language
    last: Plan | None = None  # the thread's last plan
    domain: str | None = None  # the channel's
    settled: Mapping[str, str] = field(default_factory=dict)  # an ambiguous word, to the id of its meaning
    last_method: str | None = None  # the analysis that the last plan was for, if any
