"""`threadcount ask`: one question, a chat, or JSON lines."""

from typing import Annotated

import typer

from bot.cli.options import Now, Semantic, User, Warehouse, read_settings, run


def ask(
    question: Annotated[list[str] | None, typer.Argument(help="Leave it out for a chat.")] = None,
    jsonl: Annotated[bool, typer.Option("--jsonl", help="Answer each JSON line of input with one of output.")] = False,
    semantic: Semantic = None,
    warehouse: Warehouse = None,
    now: Now = None,
    user: User = None,
) -> None:
    """Ask about the data, in English or Chinese."""
    settings = read_settings(semantic=semantic, warehouse=warehouse, now=now)

    from bot.cli.session import answer_lines, chat

    text = " ".join(question) if question else None
    run(answer_lines(settings, text, user) if jsonl else chat(settings, text, user))
