"""`threadcount mcp`: the bot as tools for an agent, over stdio."""

from typing import TYPE_CHECKING

from bot.cli.options import Now, Semantic, User, Warehouse, read_settings, run

if TYPE_CHECKING:
    from bot.settings import Settings


def mcp(semantic: Semantic = None, warehouse: Warehouse = None, now: Now = None, user: User = None) -> None:
    """Serve an agent by the Model Context Protocol, on stdin and stdout."""
    run(_serve(read_settings(semantic=semantic, warehouse=warehouse, now=now, local_user=user)))


async def _serve(settings: "Settings") -> None:
    from bot.adapters.jsonl import person_at
    from bot.adapters.mcp import build_server
    from bot.adapters.terminal import prune_files
    from bot.app import open_app

    async with open_app(settings) as app:
        prune_files(settings.home)
        await build_server(app, person_at(settings.local_user)).run_stdio_async()
