"""The `threadcount` command. Each command imports what it needs when it runs, to keep a cold start short."""

import atexit
import gc
from typing import Annotated

import typer

from bot.cli.ask import ask
from bot.cli.check import check
from bot.cli.doctor import doctor
from bot.cli.evaluate import evaluate
from bot.cli.importing import importing
from bot.cli.init import init
from bot.cli.mcp import mcp
from bot.cli.publish import publish, rollback, versions
from bot.cli.review import review
from bot.cli.serve import serve
from bot.cli.setup import setup
from bot.cli.trace import trace

YOUNG_OBJECTS = 100_000  # between collections; Python starts one every 700 or 2,000

app = typer.Typer(no_args_is_help=True, pretty_exceptions_enable=False, help="Answers questions about your data.")


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        typer.echo(version("threadcount"))
        raise typer.Exit


@app.callback()
def main(
    _: Annotated[bool, typer.Option("--version", callback=_print_version, help="Show the version and exit.")] = False,
) -> None:
    # Imports make a million objects that stay for good. Walking them took a third of a short run, much of it at exit.
    gc.set_threshold(YOUNG_OBJECTS)
    atexit.register(gc.freeze)


app.command()(ask)
app.command()(serve)
app.command()(mcp)
app.command()(setup)
app.command()(init)
app.add_typer(importing, name="import")
app.command()(check)
app.command("eval")(evaluate)
app.command()(publish)
app.command()(rollback)
app.command()(versions)
app.command()(review)
app.command()(doctor)
app.command()(trace)
