"""A reply on its way to one platform: with its uploaded charts, and notes on what had to be left out."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any, Self

import yaml
from rich.cells import cell_len

from agent.frozen import Language
from bot.replies.reply import Button, Reply, Table
from charts.spec import ChartSpec

Json = dict[str, Any]


@dataclass(frozen=True)
class Draft:
    reply: Reply
    images: Mapping[ChartSpec, str] = field(default_factory=dict)  # the platform's id for each uploaded chart
    notes: tuple[str, ...] = ()
    native_tables: bool = True
    final: bool = False  # nothing is left to give up

    def noting(self, note: str) -> Self:
        return replace(self, notes=(*self.notes, note))

    def editing(self, **fields: object) -> Self:
        return replace(self, reply=self.reply.model_copy(update=fields))

    @property
    def charts(self) -> list[ChartSpec]:
        return list(dict.fromkeys(part.chart for part in walk(self.reply) if part.chart))

    @property
    def footnotes(self) -> list[str]:
        notes = [word(note, self.reply.language) for note in dict.fromkeys(self.notes)]
        return [text for text in (self.reply.footer, *notes) if text.strip()]

    @property
    def button_rows(self) -> list[list[Button]]:
        rows = ([each for each in self.reply.buttons if each.kind == kind] for kind in ("choice", "next", "tool"))
        return [row for row in rows if row]


def walk(reply: Reply) -> Iterator[Reply]:
    yield reply
    for section in reply.sections:
        yield from walk(section)


def word(note: str, language: Language) -> str:
    return _load_notes()[note][language]


@cache
def _load_notes() -> dict[str, dict[str, str]]:
    return yaml.safe_load(Path(__file__).with_name("notes.yaml").read_text(encoding="utf-8"))


def clip(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def align(table: Table) -> str:
    """A table as monospaced text."""
    rows = [[" ".join(cell.split()) for cell in row] for row in (table.header, *table.rows)]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]

    def pad(cell: str, width: int, numeric: bool) -> str:
        gap = " " * (width - cell_len(cell))
        return gap + cell if numeric else cell + gap

    return "\n".join("  ".join(map(pad, row, widths, table.numeric)).rstrip() for row in rows)
