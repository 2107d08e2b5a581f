"""The loops behind `threadcount ask`. Whoever runs it holds the warehouse's credentials, so may ask as anyone."""

import json
import sys
from collections.abc import Iterable, Iterator
from time import perf_counter
from uuid import uuid4

import structlog
import typer
from pydantic import ValidationError
from rich.console import Console

from bot.adapters.jsonl import Said, Told, describe_faults, person_at, tell
from bot.adapters.terminal import Draw, keep, keep_chart, prune_files, show
from bot.app import App, open_app
from bot.conversation.visit import Request
from bot.message import Place
from bot.settings import Settings

log = structlog.get_logger()

MAX_LINE_BYTES = 1_000_000


class Line(Said):
    chat_id: str | int
    user: str | None = None


def _place(chat_id: object) -> Place:
    return Place(platform="terminal", channel=str(chat_id), thread="main", direct=True)


async def chat(settings: Settings, question: str | None, user: str | None, draw: Draw) -> None:
    console, place = Console(), _place(uuid4().hex)
    async with open_app(settings) as app:
        prune_files(settings.home)
        for text in [question] if question else _prompts(console):
            await _catch_up(app)
            exchange = await app.desk.converse(Request(place, person_at(user), text))
            assert exchange.answer is not None and exchange.reply is not None
            show(exchange.reply, console, settings.home, draw)
            if question and exchange.answer.status == "error":
                raise typer.Exit(1)


async def _catch_up(app: App) -> None:
    """Nothing runs in the background while a line is awaited, so edits are looked for here."""
    if not app.settings.published:
        await app.follower.poll()


def _prompts(console: Console) -> Iterator[str]:
    console.print("Ask a question, or type “help”. Ctrl-D leaves.", style="dim")
    while True:
        try:
            text = console.input("\n[bold]> [/]").strip()
        except (EOFError, KeyboardInterrupt):
            return
        if text in ("exit", "quit"):
            return
        if text:
            yield text


async def answer_lines(settings: Settings, question: str | None, user: str | None, draw: Draw) -> None:
    lines: Iterable[bytes] = sys.stdin.buffer
    if question:
        lines = [json.dumps({"chat_id": uuid4().hex, "text": question}).encode()]
    async with open_app(settings) as app:
        prune_files(settings.home)
        for line in lines:
            sys.stdout.buffer.write((await _answer_line(line, app, user, draw)).model_dump_json().encode() + b"\n")
            sys.stdout.buffer.flush()


async def _answer_line(raw: bytes, app: App, user: str | None, draw: Draw) -> Told:
    began = perf_counter()
    if len(raw) > MAX_LINE_BYTES:
        return Told(status="error", text=f"The line is longer than {MAX_LINE_BYTES:,} bytes.")
    try:
        line = Line.model_validate_json(raw.decode("utf-8-sig", "replace"))
    except ValidationError as error:
        return Told(status="error", text=describe_faults(error.errors()))
    try:
        await _catch_up(app)
        exchange = await app.desk.converse(line.request(_place(line.chat_id), person_at(line.user or user)))
        assert exchange.reply is not None
        chart, file = keep_chart(app.settings.home, exchange.reply, draw), exchange.reply.file
        told = tell(exchange, str(chart) if chart else None, (perf_counter() - began) * 1000)
        if file:
            return told.model_copy(update={"text": f"{told.text}\n{keep(app.settings.home, file.name, file.content)}"})
        return told
    except Exception:  # one line's fault must not cost the lines after it their answers
        log.exception("could not answer a line")
        return Told(status="error", text="Something went wrong. The cause is in the log.")
