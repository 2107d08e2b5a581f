"""What is wrong with a model, where, and how to put it right."""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches


@dataclass(frozen=True)
class Problem:
    origin: str  # file:line
    text: str
    warning: bool = False  # worth a look, but the model works

    def __str__(self) -> str:
        return ": ".join(filter(None, (self.origin, "warning" if self.warning else "", self.text)))

    @property
    def place(self) -> tuple[str, int]:
        file, _, line = self.origin.rpartition(":")
        return (file, int(line)) if line.isdigit() else (self.origin, 0)


class ModelError(Exception):
    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(sorted(dict.fromkeys(problems), key=lambda problem: problem.place))
        super().__init__("\n".join(map(str, self.problems)))


def suggest(name: str, valid: Iterable[str]) -> str:
    """The fix for an unknown name, as a sentence."""
    names = list(valid)
    if nearest := get_close_matches(name.lower(), names, n=1, cutoff=0.5):
        return f"Did you mean `{nearest[0]}`?"
    if not names:
        return "None is defined yet."
    return f"Use one of: {', '.join(names[:20])}{', …' if len(names) > 20 else ''}."
