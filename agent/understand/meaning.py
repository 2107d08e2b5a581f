"""What a word may stand for in the model."""

from dataclasses import dataclass, field
from typing import Literal

from agent.plan import Ref, Target, Value

# An event is a date named by its verb: "hired" for the hire date.
Kind = Literal["metric", "table", "dimension", "segment", "role", "event", "value", "withheld"]


@dataclass(frozen=True, slots=True)
class Meaning:
    kind: Kind
    name: str  # a metric's or segment's name, a role's `table.join`, else a Ref
    value: Value | None = None
    loose: bool = field(default=False, compare=False)  # matched by part of its name, or by another form of it

    @property
    def id(self) -> str:
        return f"{self.kind}:{self.name}" + ("" if self.value is None else f"={self.value}")

    @property
    def ref(self) -> Ref:
        return self.name

    @property
    def target(self) -> Target:
        return Target.of(self.name)
