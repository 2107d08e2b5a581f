"""A model being imported, and the list of what could not come with it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import count
from typing import Any

import yaml

from agent.semantic.draft.entry import SCHEMA_FILE

Keys = dict[str, Any]


class Unsupported(Exception):
    """Why one thing cannot be carried over exactly."""


@dataclass
class Imported:
    name: str
    tables: dict[str, Keys] = field(default_factory=dict)
    metrics: dict[str, Keys] = field(default_factory=dict)
    notes: list[Keys] = field(default_factory=list)
    left_out: dict[str, str] = field(default_factory=dict)  # what, and why
    reserved: set[str] = field(default_factory=set)  # the source's own metric names, which no part may take
    parts: dict[str, Keys] = field(default_factory=dict)  # metrics that exist only because a formula needs them

    @contextmanager
    def carrying(self, kind: str, name: str) -> Iterator[None]:
        """What fails is listed, and leaves none of its parts behind."""
        before = len(self.parts), len(self.metrics)
        try:
            yield
        except Unsupported as cause:
            self.left_out[f"{kind} `{name}`"] = str(cause)
            if len(self.metrics) == before[1]:
                self.parts = dict(list(self.parts.items())[: before[0]])

    def add_part(self, name: str, keys: Keys) -> str:
        """The name of a metric with this definition, made if there is none yet."""
        keys = _tidy(keys)
        for known, other in (*self.metrics.items(), *self.parts.items()):
            if definition(other) == keys:
                return known
        names = (name if number == 1 else f"{name}_{number}" for number in count(1))
        name = next(each for each in names if each not in self.reserved and each not in self.parts)
        self.parts[name] = keys
        return name

    def write_yaml(self, source: str) -> str:
        lines = [
            f"yaml-language-server: $schema={SCHEMA_FILE}",
            f"Written by `threadcount import {source}`. Set the time zone and currency, and mark `sensitivity: pii`.",
            "With no `access` block, everyone may ask about everything.",
        ]
        if self.left_out:
            lines += ["Not carried over:", *(f"- {what}: {why}" for what, why in self.left_out.items())]
        comments = "".join("# " + "".join(c if c.isprintable() else " " for c in line) + "\n" for line in lines)
        document = {
            "model": {"name": self.name, "version": "0.1.0", "timezone": "UTC", "currency": "USD"},
            "tables": {name: _tidy_table(table) for name, table in self.tables.items()},
            "metrics": {name: _tidy(keys) for name, keys in (self.metrics | self.parts).items()},
            "notes": self.notes,
        }
        style: Keys = {"allow_unicode": True, "sort_keys": False, "width": 120, "default_flow_style": False}
        return f"{comments}{yaml.dump(_tidy(document), Dumper=_Dumper, **style)}"


def definition(metric: Keys) -> Keys:
    """Without what only describes it."""
    return _tidy({k: v for k, v in metric.items() if k not in ("label", "description", "synonyms", "format")})


def _tidy(keys: Keys) -> Keys:
    return {key: value for key, value in keys.items() if value}


def _tidy_table(table: Keys) -> Keys:
    nested = {key: {name: _tidy(it) for name, it in table.get(key, {}).items()} for key in ("joins", "dimensions")}
    return _tidy({key: value for key, value in table.items() if key not in nested} | nested)


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True

    def represent_sequence(self, tag: str, sequence: Any, flow_style: bool | None = None) -> yaml.SequenceNode:
        return super().represent_sequence(tag, sequence, not any(isinstance(item, dict) for item in sequence))
