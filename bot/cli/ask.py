"""`threadcount ask`: one question, a chat, or JSON lines."""

import gc
from contextlib import ExitStack
from typing import Annotated

import typer

from agent.imports import left_empty
from bot.cli.options import Now, Semantic, User, Warehouse, read_settings, run
from charts.aside import drawing_aside


def ask(
    question: Annotated[list[str] | None, typer.Argument(help="Leave it out for a chat.")] = None,
    jsonl: Annotated[bool, typer.Option("--jsonl", help="Answer each JSON line of input with one of output.")] = False,
    semantic: Semantic = None,
    warehouse: Warehouse = None,
    now: Now = None,
    user: User = None,
) -> None:
    """Ask about the data, in English or Chinese."""
    text = " ".join(question) if question else None
    with ExitStack() as stack:
        aside = stack.enter_context(drawing_aside()) if text else None  # a lone question's time is all start-up
        settings = read_settings(semantic=semantic, warehouse=warehouse, now=now)

        gc.disable()  # imports leave no garbage
        with left_empty("langgraph_sdk", "langsmith.types"):  # clients of services that we never call
            from bot.cli.session import answer_lines, chat
            from charts.render import render
        gc.freeze()
        gc.enable()
        run((answer_lines if jsonl else chat)(settings, text, user, aside or render))
