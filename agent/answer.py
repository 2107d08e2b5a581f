"""What the agent gives back for one turn."""

from dataclasses import dataclass
from typing import Literal

from agent.intent import Intent, Option, Unsure
from agent.phrase import Phrase
from agent.plan import Plan
from agent.result import Result
from charts.spec import ChartKind, ChartSpec

Status = Literal["answered", "clarify", "declined", "error"]
Route = Literal["lookup", "query", "deep_analysis", "analytics", "relations", "knowledge", "clarify", "command", "none"]


@dataclass(frozen=True)
class Answer:
    status: Status
    route: Route = "none"
    says: tuple[Phrase, ...] = ()  # the conclusion first
    result: Result | None = None
    change: Result | None = None  # a single figure against the period before
    chart: ChartSpec | None = None
    other_charts: tuple[ChartKind, ...] = ()  # those that would also suit
    notes: tuple[Phrase, ...] = ()  # caveats and assumptions
    options: tuple[Option, ...] = ()  # the choices of a clarification, or else what to ask next
    intent: Intent | None = None  # what was done
    sections: tuple["Answer", ...] = ()  # the parts of a report or digest
    sources: tuple[Plan, ...] = ()  # every other plan that it draws on
    unknown: tuple[str, ...] = ()  # the words that kept it from answering


def unanswered(unsure: Unsure) -> Answer:
    if unsure.options:
        return Answer("clarify", "clarify", (unsure.reason,), options=unsure.options, unknown=unsure.unknown)
    return Answer("declined", says=(unsure.reason,), unknown=unsure.unknown)
