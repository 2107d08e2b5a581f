"""`threadcount check`: is the model sound, and does the warehouse bear it out?"""

from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated
from zoneinfo import ZoneInfo

import typer

from bot.cli.options import Now, Warehouse, read_settings, run

if TYPE_CHECKING:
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
    problems = run(_find_problems(folder, warehouse, against, read_settings(now=now)))
    for problem in sorted(problems, key=lambda problem: problem.place):
        typer.echo(str(problem), err=True)
    warnings = sum(problem.warning for problem in problems)
    errors = len(problems) - warnings
    typer.echo(f"Errors: {errors}, warnings: {warnings}.{'' if warehouse else ' The warehouse was not checked.'}")
    if errors or (strict and warnings):
        raise typer.Exit(1)


async def _find_problems(folder: Path, location: str | None, ref: str | None, settings: "Settings") -> list["Problem"]:
    from agent.calendar import Calendar
    from agent.semantic.check.live import check_with_warehouse
    from agent.semantic.check.static import check_alone
    from agent.semantic.check.version import check_version
    from agent.semantic.load import ModelError, load_model
    from agent.warehouse.registry import open_warehouse
    from bot.replies.speaker import Speaker

    try:
        model = load_model(folder)
    except ModelError as error:
        return list(error.problems)
    zone = ZoneInfo(model.timezone)
    now = settings.now or datetime.now(zone)
    local = now.astimezone(zone).replace(tzinfo=None) if now.tzinfo else now
    calendar = Calendar(local, model.week_starts, model.fiscal_year_starts)
    word = Speaker(model, calendar, "en")
    problems = [*check_alone(model, word), *(check_version(model, folder, ref) if ref else ())]
    if location:
        warehouse = open_warehouse(location, settings.home)
        try:
            problems += await check_with_warehouse(model, warehouse, calendar, word)
        finally:
            await warehouse.close()
    return list(dict.fromkeys(problems))
