"""`threadcount publish`, `rollback` and `versions`: which version of the model the workers serve."""

import getpass
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from bot.cli.check import find_problems, print_problems
from bot.cli.options import Warehouse, fail, read_settings, run

if TYPE_CHECKING:
    from agent.semantic.publish.releases import Release, Releases
    from bot.settings import Settings

T = TypeVar("T")

Where = Annotated[
    str | None,
    typer.Option(
        "--published", metavar="PLACE", help="store, a folder or an s3:// URL. Default: the workers' setting."
    ),
]
By = Annotated[str | None, typer.Option(metavar="NAME", help="Who to record. Default: your login.")]


def publish(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The semantic model.")],
    published: Where = None,
    warehouse: Warehouse = None,
    by: By = None,
) -> None:
    """Check a model, and make it the version that workers serve."""
    settings = read_settings(published=published, warehouse=warehouse)
    release = run(_publish(folder, settings, by or getpass.getuser()))
    typer.echo(f"Published {_name(release)}." if release else "This version is the published one already.")
    if not settings.warehouse:
        typer.echo("The warehouse was not checked. Pass --warehouse to check keys and joins too.")
    if not settings.published:
        typer.echo("Workers serve it once THREADCOUNT_PUBLISHED=store is set.")


async def _publish(folder: Path, settings: "Settings", by: str) -> "Release | None":
    from agent.semantic.load import parse_model, read_folder

    files = read_folder(folder)  # once, so that what is checked is what is published
    if print_problems(await find_problems(parse_model(files), settings.warehouse, settings)):
        fail("Nothing was published.")
    return await _use(settings, lambda releases: releases.publish(files, by))


def rollback(
    to: Annotated[str | None, typer.Argument(metavar="[VERSION_OR_DIGEST]", help="Default: the one before.")] = None,
    published: Where = None,
    by: By = None,
) -> None:
    """Go back to an earlier published version, with its access rules."""
    settings = read_settings(published=published)
    release = run(_use(settings, lambda releases: releases.roll_back(to, by or getpass.getuser())))
    typer.echo(f"Rolled back to {_name(release)}.")


def versions(published: Where = None) -> None:
    """List what has been published, newest first."""
    history = run(_use(read_settings(published=published), lambda releases: releases.history()))
    for release in history:
        marks = ["rollback"] * release.rollback + ["current"] * (release is history[0])
        typer.echo("  ".join([f"{release.at:%Y-%m-%d %H:%M} UTC", _name(release), release.by, *marks]))
    if not history:
        typer.echo("Nothing has been published.")


async def _use(settings: "Settings", work: Callable[["Releases"], Awaitable[T]]) -> T:
    from agent.semantic.publish.releases import Releases
    from agent.semantic.publish.shelves import STORE, open_shelf
    from agent.store.database import open_database

    async with open_database(settings.database_url, settings.home) as database:
        return await work(Releases(open_shelf(settings.published or STORE, database)))


def _name(release: "Release") -> str:
    return f"{release.version} ({release.digest})"
