"""Rules as patterns over kinds of symbol: `last count=n measure? unit=unit`.

`a|b` is either kind, `?` makes one optional, and `name=` hands its value to the rule.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import product
from typing import Any, TypeVar

from agent.understand.periods.point import Point
from agent.understand.periods.symbols import Symbols

Build = TypeVar("Build", bound=Callable[..., Point | None])


@dataclass
class Rules:
    """A tree of patterns, so that those which begin alike are tried together."""

    branches: dict[str, "Rules"] = field(default_factory=dict)
    endings: list[tuple[Callable[..., Point | None], tuple[str, ...]]] = field(default_factory=list)

    def __call__(self, *patterns: str) -> Callable[[Build], Build]:
        def register(build: Build) -> Build:
            for pattern in patterns:
                for choice in product(*map(_choices, pattern.split())):
                    steps = [step for step in choice if step]
                    node = self
                    for _, kind in steps:
                        node = node.branches.setdefault(kind, Rules())
                    node.endings.append((build, tuple(name for name, _ in steps)))
            return build

        return register

    def read(self, symbols: Symbols, at: int, values: tuple[Any, ...] = ()) -> Iterator[tuple[int, Point]]:
        """Every part of a date that starts at `at`, with where it ends."""
        for build, names in self.endings:
            if point := build(**{name: value for name, value in zip(names, values, strict=True) if name}):
                yield at, point
        if self.branches:
            for kind, found in symbols.at(at).items():
                if branch := self.branches.get(kind):
                    for end, value in found:
                        yield from branch.read(symbols, end, (*values, value))


def _choices(step: str) -> list[tuple[str, str] | None]:
    name, _, kinds = step.rpartition("=")
    choices: list[tuple[str, str] | None] = [(name, kind) for kind in kinds.rstrip("?").split("|")]
    return [*choices, None] if step.endswith("?") else choices
