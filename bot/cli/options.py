"""What the commands share: their options, and how a fault in the set-up is reported."""

import asyncio
import gc
from collections.abc import Coroutine
from typing import TYPE_CHECKING, Annotated, Any, NoReturn, TypeVar

import typer

if TYPE_CHECKING:
    from bot.settings import Settings

T = TypeVar("T")

Semantic = Annotated[str | None, typer.Option(metavar="DIR", help="The semantic model. Default: the demo company.")]
Warehouse = Annotated[str | None, typer.Option(metavar="URL_OR_FILE", help="Where the model's data is.")]
Now = Annotated[str | None, typer.Option(metavar="ISO_TIME", help="Answer as if it were this moment.")]
User = Annotated[str | None, typer.Option(metavar="EMAIL", help="Ask with this person's rights.")]

_NOT_A_TIME = "Give a date or a time such as 2025-08-20 or 2025-08-20T12:00."


def fail(message: object) -> NoReturn:
    typer.echo(str(message), err=True)
    raise typer.Exit(1)


def read_settings(**flags: Any) -> "Settings":
    """Flags that were given come before the environment."""
    from pydantic import ValidationError
    from pydantic_settings import SettingsError as NotJson

    from bot.settings import Settings
    from bot.telemetry.logs import configure_logs

    try:
        settings = Settings(**{name: value for name, value in flags.items() if value is not None})
    except ValidationError as error:
        names = {name: f"--{name}" for name, value in flags.items() if value is not None}
        faults = ((str(fault["loc"][0]), fault["msg"]) for fault in error.errors())
        faults = ((name, _NOT_A_TIME if name == "now" else message) for name, message in faults)
        fail("\n".join(f"{names.get(name, f'THREADCOUNT_{name.upper()}')}: {message}" for name, message in faults))
    except NotJson:
        fail("""THREADCOUNT_ACTION_SECRETS must be JSON, such as {"action_name": "secret"}.""")
    if flags.get("semantic"):
        settings.published = None
    configure_logs(settings)
    return settings


def run(work: Coroutine[Any, Any, T]) -> T:
    from agent.semantic.load import ModelError
    from agent.store.database import StoreError
    from agent.warehouse.base import WarehouseError
    from bot.settings import SettingsError

    gc.freeze()  # all that was imported
    try:
        return asyncio.run(work)
    except (ModelError, SettingsError, StoreError, WarehouseError) as error:
        fail(error)
