"""`threadcount check`: is the model sound, and does the warehouse bear it out?"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.options import Now, Warehouse, read_settings, run

if TYPE_CHECKING:
    from agent.semantic.model import Model
    from agent.semantic.problems import Problem
    from bot.settings import Settings

Against = Annotated[str | None, typer.Option(metavar="GIT_REF", help="Require a fitting version bump since this ref.")]


def check(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The semantic model.")],
    warehouse: Warehouse = None,
    against: Against = None,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")] = False,
    now: Now = None,
) -> None:
    """Check a semantic model; with --warehouse, against its data too."""
    problems = run(_check(folder, warehouse, against, read_settings(now=now)))
    errors = print_problems(problems)
    warnings = len(problems) - errors
    typer.echo(f"Errors: {errors}, warnings: {warnings}.{'' if warehouse else ' The warehouse was not checked.'}")
    if errors or (strict and warnings):
        raise typer.Exit(1)


def print_problems(problems: list["Problem"]) -> int:
    """Returns the number of errors."""
    for problem in sorted(problems, key=lambda problem: problem.place):
        typer.echo(str(problem), err=True)
    return sum(not problem.warning for problem in problems)


async def _check(folder: Path, location: str | None, ref: str | None, settings: "Settings") -> list["Problem"]:
    from agent.semantic.check.version import check_version
    from agent.semantic.load import ModelError, load_model

    try:
        model = load_model(folder)
    except ModelError as error:
        return list(error.problems)
    return [*await find_problems(model, location, settings), *(check_version(model, folder, ref) if ref else ())]


async def find_problems(model: "Model", location: str | None, settings: "Settings") -> list["Problem"]:
    from agent.semantic.check.live import check_with_warehouse
    from agent.semantic.check.static import check_alone
    from agent.warehouse.registry import open_warehouse
    from bot.replies.speaker import Speaker

    calendar = model.calendar(settings.now)
    word = Speaker(model, calendar, "en")
    problems = list(check_alone(model, word))
    if location:
        warehouse = open_warehouse(location, settings.home)
        try:
            problems += await check_with_warehouse(model, warehouse, calendar, word)
        finally:
            await warehouse.close()
    return list(dict.fromkeys(problems))
