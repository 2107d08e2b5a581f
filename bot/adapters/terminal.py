"""Replies in a terminal."""

from collections.abc import Callable
from pathlib import Path
from uuid import uuid4

from rich.console import Console
from rich.table import Table
from rich.text import Text

from bot.replies.reply import Reply
from charts.render import render
from charts.spec import ChartSpec

Draw = Callable[[ChartSpec], bytes]

KEPT_FILES = 500
# What people typed or stored must not drive the terminal.
CONTROL_CHARACTERS = dict.fromkeys([*range(9), *range(11, 32), *range(127, 160)])


def keep(home: Path, name: str, content: bytes) -> Path:
    """Save a chart or an export where its asker can open it."""
    folder = home / "files"
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    path = folder / f"{uuid4().hex[:8]}-{name}"
    path.write_bytes(content)
    return path


def prune_files(home: Path) -> None:
    for path in sorted(home.glob("files/*"), key=lambda path: path.stat().st_mtime)[:-KEPT_FILES]:
        path.unlink(missing_ok=True)


def keep_chart(home: Path, reply: Reply, draw: Draw) -> Path | None:
    return keep(home, "chart.png", draw(reply.chart)) if reply.chart else None


def show(reply: Reply, console: Console, home: Path, draw: Draw = render) -> None:
    console.print(_text(reply.headline, "bold"))
    for line in reply.lines:
        console.print(_text(line))
    if reply.table:
        table = Table(box=None, header_style="underline", pad_edge=False)
        for heading, numeric in zip(reply.table.header, reply.table.numeric, strict=True):
            table.add_column(_text(heading), justify="right" if numeric else "left", overflow="fold")
        for row in reply.table.rows:
            table.add_row(*map(_text, row))
        if reply.table.has_total:
            table.rows[-1].style = "bold"
        console.print("", table, _text(reply.table.caption, "dim"))
    if reply.code:
        console.print(_text(reply.code, "cyan"))
    for section in reply.sections:
        console.print()
        show(section, console, home, draw)
    if reply.footer:
        console.print(_text(reply.footer, "dim"))
    choices = [button for button in reply.buttons if button.kind == "choice"]
    for number, button in enumerate(choices, 1):
        console.print(_text(f"  {number}. {button.label}"))
    chart, file = keep_chart(home, reply, draw), reply.file
    for path in filter(None, (chart, file and keep(home, file.name, file.content))):
        console.print(_text(str(path), "dim"), soft_wrap=True)


def _text(text: str, style: str = "") -> Text:
    return Text(text.translate(CONTROL_CHARACTERS), style)
