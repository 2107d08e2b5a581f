"""What flows through the graph. Only `memory` is checkpointed, so neither questions nor rows are kept there."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, TypedDict

from langgraph.channels import UntrackedValue

from agent.answer import Answer
from agent.calendar import Calendar
from agent.compiler.compile import Compiled
from agent.edition import Edition
from agent.frozen import Frozen, Language
from agent.intent import Understood, Unsure
from agent.llm import Tab
from agent.plan import Plan
from agent.semantic.model import Model
from agent.turn import Scope, Turn, Words
from agent.understand.context import Context

if TYPE_CHECKING:
    from agent.planner.planner import Planner


class Memory(Frozen):
    """What a thread remembers between turns."""

    plan: Plan | None = None
    method: str | None = None  # the analysis that it was for, if any
    asker: str | None = None
    private: bool = False  # its answer went to the asker alone, so nobody else may build on it
    at: datetime | None = None
    language: Language | None = None


class State(TypedDict, total=False):
    memory: str  # a Memory, as JSON
    scope: Annotated[Scope, UntrackedValue]
    stuck: Annotated[tuple[str, Context, Unsure], UntrackedValue]  # a text that the grammar could not read
    understood: Annotated[Understood, UntrackedValue]
    compiled: Annotated[Compiled, UntrackedValue]
    draft: Annotated[Answer, UntrackedValue]
    answer: Annotated[Answer | None, UntrackedValue]  # once set, the work is over; None is silence
    private: Annotated[bool, UntrackedValue]


def recall(state: State) -> Memory:
    return Memory.model_validate_json(state.get("memory", "{}"))


@dataclass(frozen=True)
class Services:
    wording: Callable[[Model, Calendar, Language], Words]
    language: Language = "en"  # when neither a message nor its sender shows one
    planner: "Planner | None" = None  # None without a language model


@dataclass
class Trace:
    """What a turn did, for its audit record and the metrics."""

    ms: dict[str, float] = field(default_factory=dict)  # by node
    checks: list[str] = field(default_factory=list)
    model_calls: int = 0
    tokens_in: int = 0
    tokens_out: int = 0
    cost: float = 0  # in US dollars; nothing for a model whose price is not known


@dataclass(frozen=True)
class Work:
    """What every node is given beside the state. The edition is fixed as the turn begins."""

    turn: Turn
    edition: Edition
    services: Services
    trace: Trace = field(default_factory=Trace)
    on_step: Callable[[str], None] | None = None

    @cached_property
    def tab(self) -> Tab:
        """One for the turn, so that all its calls to a language model share a deadline."""
        return Tab(self.trace, self.turn.asker.id)
