"""`threadcount serve`: the platforms, one worker and an HTTP server, started and stopped in order."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from datetime import datetime
from functools import partial

import structlog
from fastapi import FastAPI

from agent.refusal import Refusal
from agent.store.database import Database
from agent.store.schema import utc_now
from agent.turn import Turn
from agent.warehouse.base import WarehouseError
from bot.adapters.jsonl import person_at
from bot.adapters.platform import Platform
from bot.adapters.terminal import prune_files
from bot.adapters.web.chats import prune_chats
from bot.adapters.web.door import Door, open_door
from bot.adapters.web.mount import mount_web, new_server
from bot.app import App, Clock, open_app
from bot.conversation import cards
from bot.conversation.handler import ChatHandler
from bot.conversation.handoff import hand_off
from bot.delivery.prune import prune_audit
from bot.delivery.worker import Worker
from bot.digests.service import start_digests
from bot.http import address_of, answering, listen
from bot.settings import Settings
from bot.telemetry.health import health_routes
from bot.telemetry.traces import export_traces
from charts.render import warm_up

log = structlog.get_logger()


@dataclass(frozen=True)
class Server:
    url: str
    app: App
    platforms: dict[str, Platform]
    worker: Worker
    http: FastAPI
    door: Door | None  # None: no API and no pages


@asynccontextmanager
async def serving(settings: Settings, clock: Clock | None = None) -> AsyncIterator[Server]:
    """Ready on entry, and drained on exit. Port 0 takes a free one."""
    async with AsyncExitStack() as stack:
        listener = stack.enter_context(listen(settings.host, settings.port))
        stack.enter_context(export_traces())
        app = await stack.enter_async_context(open_app(settings, clock))
        platforms = {platform.name: platform for platform in configured_platforms(settings)}
        for platform in platforms.values():
            stack.push_async_callback(platform.close)
        worker = Worker(app.database, ChatHandler(app.desk, platforms), platforms, settings)
        url = address_of(listener)
        door = open_door(settings, url, has_platforms=bool(platforms))
        server = Server(url, app, platforms, worker, new_server(), door)

        await _warm_up(app)
        await stack.enter_async_context(worker.running())
        await _add_features(server, stack)
        for platform in platforms.values():
            stack.push_async_callback(platform.stop_receiving)
            if routes := await platform.start(worker.accept):
                server.http.include_router(routes, include_in_schema=False)
        await stack.enter_async_context(answering(server.http, listener))
        log.info("serving", url=server.url, platforms=",".join(platforms))
        yield server
        log.info("draining")


async def _add_features(server: Server, stack: AsyncExitStack) -> None:
    """Routes, chores and pruning: a line for each feature."""
    app, worker = server.app, server.worker
    app.desk.commands["handoff"] = partial(hand_off, server.platforms)
    worker.every(app.follower.source.poll_seconds, app.follower.poll)
    refresh_seconds = app.settings.values_refresh_minutes * 60
    worker.every(refresh_seconds, lambda: app.agent.edition.refresh(), first_after=refresh_seconds)
    start_digests(app, worker, server.platforms)
    server.http.include_router(health_routes(app.database, server.platforms, server.door))
    if server.door:
        mount_web(server.http, app, server.door)
    worker.pruners.append(prune_chats)
    worker.pruners.append(lambda database, _: _prune_cards(database, utc_now()))
    worker.pruners.append(prune_audit)
    if app.agent.services.planner:
        from bot.language_model import serve_planner

        await serve_planner(app, worker, server.platforms)
    worker.pruners.append(lambda *_: asyncio.to_thread(prune_files, app.settings.home))


def configured_platforms(settings: Settings) -> list[Platform]:
    """An SDK takes seconds to import, so only those in use are. A platform half set up says what it lacks."""
    platforms: list[Platform] = []
    if settings.slack_bot_token or settings.slack_app_token or settings.slack_signing_secret:
        from bot.adapters.slack.platform import SlackPlatform

        platforms.append(SlackPlatform(settings))
    if settings.feishu_app_id or settings.feishu_app_secret:
        from bot.adapters.feishu.platform import FeishuPlatform

        platforms.append(FeishuPlatform(settings))
    return platforms


async def _prune_cards(database: Database, now: datetime) -> None:
    await database.execute(cards.prune(now))


async def _warm_up(app: App) -> None:
    """Load the font and index the model's words, so that the first asker does not wait for them."""
    await asyncio.to_thread(warm_up)
    try:
        await app.agent.scope(Turn("", person_at(app.settings.local_user), app.clock()))
    except (Refusal, WarehouseError) as error:  # no default role, or a warehouse that may be back soon
        log.info("not warmed up", cause=type(error).__name__)
