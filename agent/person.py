from dataclasses import dataclass
from typing import Literal

from agent.frozen import Language


@dataclass(frozen=True)
class Person:
    """Someone as their platform knows them."""

    id: str
    email: str | None = None
    standing: Literal["member", "guest", "outsider", "departed"] = "member"
    language: Language | None = None
    timezone: str | None = None

    def is_among(self, names: tuple[str, ...]) -> bool:
        """Whether a list of stewards or approvers holds them."""
        return self.id in names or (self.email or "").lower() in names
