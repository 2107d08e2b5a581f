"""`threadcount trace`: the audit records of past turns."""

from typing import Annotated

import typer

from bot.cli.options import Semantic, Warehouse, fail, read_settings, run


def trace(
    turn: Annotated[str | None, typer.Argument(help="An id, its start, or `last`. Leave it out for a list.")] = None,
    replay: Annotated[bool, typer.Option("--replay", help="Ask it again, as that person and at that time.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="One record a line.")] = False,
    user: Annotated[str | None, typer.Option(metavar="ID", help="Only this asker's turns.")] = None,
    limit: Annotated[int, typer.Option(min=1, help="How many turns to list.")] = 20,
    semantic: Semantic = None,
    warehouse: Warehouse = None,
) -> None:
    """List recent turns, or show or replay one."""
    settings = read_settings(semantic=semantic, warehouse=warehouse)

    from bot.cli import records

    if replay and not turn:
        fail("Name the turn to replay: threadcount trace last --replay")
    found = run(records.find(settings, turn, user, limit))
    if replay:
        run(records.replay(settings, found[0]))
    elif as_json:
        for record in found:
            typer.echo(record.model_dump_json())
    elif turn:
        records.show(found[0])
    else:
        records.tabulate(found)
