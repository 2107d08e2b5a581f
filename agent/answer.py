"""What the agent gives back for one turn."""

from dataclasses import dataclass
from typing import Literal

from charts.spec import ChartSpec

from agent.intent import Intent, Option
from agent.phrase import Phrase
from agent.result import Result

Status = Literal["answered", "clarify", "declined", "error"]
Route = Literal["lookup", "query", "deep_analysis", "analytics", "relations", "knowledge", "clarify", "command", "none"]


@dataclass(frozen=True)
class Answer:
    """With a result and nothing in `says`, the reply draws its conclusion from the rows."""

    status: Status
    route: Route = "none"
    says: tuple[Phrase, ...] = ()  # the conclusion first
    result: Result | None = None
    chart: ChartSpec | None = None
    notes: tuple[Phrase, ...] = ()  # caveats and assumptions
    options: tuple[Option, ...] = ()  # the choices of a clarification, or else what to ask next
    intent: Intent | None = None  # what was done
    sections: tuple["Answer", ...] = ()  # the parts of a report or digest
