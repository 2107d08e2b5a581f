"""A reply as every platform gets it. All text is plain: adapters escape it and add the markup."""

from typing import Literal

from agent.frozen import Frozen, Language
from charts.spec import ChartSpec


class Table(Frozen):
    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    numeric: tuple[bool, ...]  # by column
    has_total: bool = False  # the last row is of all the others, and is set apart
    caption: str = ""  # says so when rows were left out


class Button(Frozen):
    label: str
    value: str
    kind: Literal["choice", "next", "tool"] = "next"  # one row of buttons per kind, in this order


class File(Frozen):
    name: str
    content: bytes


class Reply(Frozen):
    """Shown in the order of these fields."""

    language: Language
    mentions: tuple[str, ...] = ()  # platform user ids: the only way to ping anyone
    headline: str
    lines: tuple[str, ...] = ()
    chart: ChartSpec | None = None
    table: Table | None = None
    code: str | None = None
    sections: tuple["Reply", ...] = ()  # the parts of a report or digest, without buttons or files
    footer: str = ""  # how the question was read, and how fresh the data is
    buttons: tuple[Button, ...] = ()
    file: File | None = None

    def plain_text(self) -> str:
        """All of its prose."""
        sections = (section.plain_text() for section in self.sections)
        return "\n".join(filter(None, (self.headline, *self.lines, self.code, *sections, self.footer)))
