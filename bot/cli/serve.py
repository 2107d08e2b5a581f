"""`threadcount serve`: answer in Slack, Feishu and the browser until told to stop."""

import asyncio
import gc
import signal
import sys
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.options import Now, Semantic, User, Warehouse, fail, read_settings, run

if TYPE_CHECKING:
    from bot.settings import Settings


def serve(
    semantic: Semantic = None,
    warehouse: Warehouse = None,
    now: Now = None,
    port: Annotated[int | None, typer.Option(help="For the pages, the API and webhooks. Default: 8400.")] = None,
    user: User = None,
) -> None:
    """Answer on a local chat page, and in Slack and Feishu if they are configured."""
    settings = read_settings(semantic=semantic, warehouse=warehouse, now=now, port=port, local_user=user)

    from bot.adapters.platform import PlatformError

    try:
        run(_serve_until_signal(settings))
    except PlatformError as error:
        fail(error)


async def _serve_until_signal(settings: "Settings") -> None:
    from bot.serve import serving

    stopping, loop = asyncio.Event(), asyncio.get_running_loop()
    async with serving(settings) as server:
        gc.freeze()  # the libraries' objects stay for good, and walking them would pause every answer
        # After each read or write, the event loop waits this long for a thread that is drawing. The default is 5 ms.
        sys.setswitchinterval(0.0002)
        signal.signal(signal.SIGTERM, lambda *_: loop.call_soon_threadsafe(stopping.set))
        signal.signal(signal.SIGINT, lambda *_: loop.call_soon_threadsafe(stopping.set))
        if server.door and (page := server.door.page_url):
            typer.echo(f"\nThreadcount is ready. Open {page}\n")
        await stopping.wait()
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # a second Ctrl-C does not wait for the drain
