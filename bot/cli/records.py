"""Finding, showing and replaying audit records, for `threadcount trace`."""

from collections.abc import Sequence
from uuid import uuid4

import typer

from agent.access.audience import Audience
from agent.access.mask import MASK
from agent.audit import Record, read_records
from agent.frozen import Frozen
from agent.intent import Command
from agent.store.database import open_database
from agent.store.tables.audit import audit
from bot.adapters.terminal import CONTROL_CHARACTERS
from bot.adapters.terminal import show as show_reply
from bot.cli.options import fail
from bot.message import Place
from bot.settings import Settings

SHORT_ID = 8
COMPARED = ("model_digest", "status", "intent", "sql", "rows")


async def find(settings: Settings, turn: str | None, user: str | None, limit: int) -> Sequence[Record]:
    conditions = [audit.c.asker == user] if user else []
    if turn == "last":
        limit = 1
    elif turn:
        conditions.append(audit.c.id.startswith(turn.lower(), autoescape=True))
        limit = 2
    async with open_database(settings.database_url, settings.home) as database:
        found = await read_records(database, *conditions, limit=limit)
    if not found:
        fail(f"No such turn is on record. Records are kept for {settings.retention_days} days.")
    if turn and len(found) > 1:
        fail(f"Several turns begin with {turn}. Give more of the id.")
    return found


def tabulate(records: Sequence[Record]) -> None:
    for record in reversed(records):
        asked = record.question or f"({record.intent.kind if record.intent else 'button'})"
        who = record.asker.email or record.asker.id
        _echo(f"{record.id[:SHORT_ID]}  {record.at:%Y-%m-%d %H:%M}  {record.status:8}  {who}  {asked[:80]}")


def show(record: Record) -> None:
    asker = record.asker
    marks = (name for name in ("private", "restricted", "masked") if getattr(record, name))
    steps = ", ".join(f"{node} {ms:g}" for node, ms in record.timings.items())
    lines = {
        "Turn": record.id,
        "When": f"{record.at:%Y-%m-%d %H:%M:%S} UTC",
        "Who": ", ".join(dict.fromkeys(filter(None, (asker.id, asker.email, asker.standing)))),
        "Where": record.chat_id,
        "Question": record.question,
        "Follows": record.follows,
        "Intent": record.intent,
        "Outcome": ", ".join(filter(None, (record.status, record.reason or record.route, *marks))),
        "Unknown": ", ".join(record.unknown),
        "SQL": record.sql,
        "Checks": ", ".join(record.checks),
        "Rows": record.rows,
        "Model": f"{record.model_version} ({record.model_digest})",
        "Time": f"{record.ms:g} ms{steps and f': {steps}'}",
        "LLM": f"{record.model_calls} calls, {record.tokens_in} + {record.tokens_out} tokens, ${record.cost:.4f}",
        "Votes": ", ".join(f"{who}: {'helpful' if up else 'not helpful'}" for who, up in record.votes.items()),
    }
    for name, value in lines.items():
        if value not in (None, ""):
            _echo(f"{name:9} {_write(value)}")


async def replay(settings: Settings, record: Record) -> None:
    """With today's model, rights and data. Nothing is posted, and the replay leaves a record of its own."""
    from rich.console import Console

    from bot.app import open_app
    from bot.conversation.visit import Request

    if record.masked or (record.follows and MASK in record.follows.model_dump_json()):
        fail("Personal details were masked in that turn, so it cannot be asked again.")
    if isinstance(record.intent, Command) or not (record.question or record.intent):
        fail("That turn asked no question, so there is nothing to replay.")
    request = Request(
        Place(platform="replay", channel=uuid4().hex, thread="main", direct=True),
        record.asker,
        text=record.question,
        intent=record.intent if record.chosen or not record.question else None,
        audience=Audience(record.channel, frozenset()) if record.channel else None,  # for the channel's domain
        seed=record.follows,
    )
    async with open_app(settings, lambda: record.now) as app:
        app.desk.commands.clear()  # if the words now read as a command, it must not be carried out in their name
        exchange = await app.desk.converse(request)
        [again] = await read_records(app.database, audit.c.id == request.id)
    assert exchange.reply is not None
    show_reply(exchange.reply, Console(), settings.home)
    changed = [name for name in COMPARED if getattr(record, name) != getattr(again, name)]
    for name in changed:
        _echo(f"{name} was: {_write(getattr(record, name))}")
        _echo(f"{name} now: {_write(getattr(again, name))}")
    if not changed:
        _echo("The model, reading, SQL and row count are as they were.")


def _write(value: object) -> str:
    if isinstance(value, Frozen):
        return value.model_dump_json(exclude_none=True)
    return str(value)


def _echo(line: str) -> None:
    typer.echo(line.translate(CONTROL_CHARACTERS).replace("\n", " "))
