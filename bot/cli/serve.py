"""`threadcount serve`: answer in Slack and Feishu until told to stop."""

import asyncio
import gc
import signal
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.options import Now, Semantic, Warehouse, fail, read_settings, run

if TYPE_CHECKING:
    from bot.settings import Settings


def serve(
    semantic: Semantic = None,
    warehouse: Warehouse = None,
    now: Now = None,
    port: Annotated[int | None, typer.Option(help="For HTTP events, health and metrics. Default: 8400.")] = None,
) -> None:
    """Answer in Slack and Feishu, whichever are configured."""
    settings = read_settings(semantic=semantic, warehouse=warehouse, now=now, port=port)

    from bot.adapters.platform import PlatformError

    try:
        run(_serve_until_signal(settings))
    except PlatformError as error:
        fail(error)


async def _serve_until_signal(settings: "Settings") -> None:
    from bot.serve import serving

    stopping, loop = asyncio.Event(), asyncio.get_running_loop()
    async with serving(settings):
        gc.freeze()  # the libraries' objects stay for good, and walking them would pause every answer
        signal.signal(signal.SIGTERM, lambda *_: loop.call_soon_threadsafe(stopping.set))
        signal.signal(signal.SIGINT, lambda *_: loop.call_soon_threadsafe(stopping.set))
        await stopping.wait()
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # a second Ctrl-C does not wait for the drain
