"""A draft, and its text as YAML that a person would write: one line for each join and dimension, with comments."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import yaml

from agent.semantic.spec import language_of

SCHEMA_FILE = "threadcount.schema.json"

_HEAD = f"""\
# yaml-language-server: $schema={SCHEMA_FILE}
# Drafted by `threadcount init`. It answers questions as it stands; review it, then run `threadcount check`.
#
# - Columns that are not mentioned here cannot be read through the bot. Delete what people should not see.
# - Add the words that people really use as `synonyms`, and give money `format: currency`.
# - With no `access` block, everyone may ask about everything but `sensitivity: pii`.
"""
_LABEL = re.compile(r"[\w'-]{1,20}( [\w'-]{1,20}){0,3}")
_ONE_LINE = ("joins", "dimensions")


@dataclass
class Entry:
    """A table, join, dimension or metric."""

    keys: dict[str, Any] = field(default_factory=dict)
    comment: str = ""

    @property
    def label(self) -> str:
        return next(iter(self.keys.get("label", {}).values()), "")

    @property
    def names(self) -> list[str]:
        return [*self.keys.get("label", {}).values(), *self.keys.get("synonyms", ())]

    def describe(self, name: str, comment: str | None) -> None:
        """A short comment from the warehouse makes a better label than the name does; a long one is a description."""
        comment = " ".join((comment or "").split())
        if _LABEL.fullmatch(comment):
            self.add_name(comment)
        elif comment:
            self.keys["description"] = comment
        self.add_name(name)

    def add_name(self, text: str) -> None:
        """As the label in its language if there is none yet, and otherwise as a synonym."""
        labels = self.keys.setdefault("label", {})
        if labels.setdefault(language_of(text), text).lower() != text.lower():
            self.add_synonym(text)

    def add_synonym(self, text: str) -> None:
        if text not in self.names:
            self.keys.setdefault("synonyms", []).append(text)


@dataclass(frozen=True)
class Draft:
    name: str
    tables: dict[str, Entry]
    metrics: dict[str, Entry]
    skipped: dict[str, str]  # a table that could not be read, and why


def write_yaml(draft: Draft) -> str:
    lines = [_HEAD, "model:"]
    lines += [f"  name: {_flow(draft.name)}", "  version: 0.1.0", "  week_starts: monday", "  currency: USD"]
    lines += ['  timezone: UTC  # decides when "today" begins; for example Asia/Shanghai', "", "tables:"]
    for name, table in draft.tables.items():
        lines += [*_block(name, table), ""]
    lines.append("metrics:  # the first that fits is used for a ranking that names none")
    for name, metric in draft.metrics.items():
        lines += _block(name, metric)
    return "\n".join([*lines, ""])


def _block(name: str, entry: Entry) -> Iterator[str]:
    yield f"  {_flow(name)}:{_comment(entry)}"
    for key, value in _tidy(entry).items():
        if key in _ONE_LINE:
            yield f"    {key}:"
            yield from (f"      {_flow(child)}: {_flow(_tidy(it))}{_comment(it)}" for child, it in value.items())
        else:
            yield f"    {key}: {_flow(value)}"


def _tidy(entry: Entry) -> Mapping[str, Any]:
    keys = {key: value for key, value in entry.keys.items() if value}
    if len(keys.get("label", ())) == 1:
        keys["label"] = entry.label
    return dict(sorted(keys.items(), key=lambda item: item[0] in _ONE_LINE))


def _comment(entry: Entry) -> str:
    printable = "".join(char if char.isprintable() else " " for char in entry.comment)
    return f"  # {printable}" if printable else ""


def _flow(value: Any) -> str:
    listed = yaml.dump([value], Dumper=_Dumper, default_flow_style=True, allow_unicode=True, sort_keys=False, width=1e9)
    return listed[1:-2]


class _Dumper(yaml.SafeDumper):
    def choose_scalar_style(self) -> str:
        """Double quotes, since SQL is full of single ones."""
        style = super().choose_scalar_style()
        return '"' if style == "'" and '"' not in getattr(self.event, "value", "") else style
