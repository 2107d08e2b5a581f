"""The one place where the parts are wired together."""

from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, fields
from datetime import UTC, date, datetime
from functools import partial
from pathlib import Path
from zoneinfo import ZoneInfo

from agent.agent import Agent
from agent.demo import DEMO_MODEL, open_demo
from agent.edition import Edition, Limits
from agent.follower import Follower, pick_first
from agent.semantic.load import load_model
from agent.semantic.model import Model
from agent.semantic.publish.releases import Releases
from agent.semantic.publish.shelves import open_shelf
from agent.semantic.publish.sources import Edited, Published
from agent.state import Services
from agent.store.checkpoints import Saver
from agent.store.database import Database, open_database
from agent.store.secrets import keep_secret
from agent.subscribing import COMMAND as SUBSCRIPTION
from agent.warehouse.base import Warehouse
from agent.warehouse.registry import open_warehouse
from bot.conversation.desk import Desk
from bot.conversation.handoff import hand_off
from bot.digests.unserved import decline_order
from bot.replies.speaker import Speaker
from bot.settings import Settings, SettingsError

Clock = Callable[[], datetime]


@dataclass(frozen=True)
class App:
    settings: Settings
    clock: Clock
    database: Database
    agent: Agent
    desk: Desk
    follower: Follower


@asynccontextmanager
async def open_app(settings: Settings, given_clock: Clock | None = None) -> AsyncIterator[App]:
    services = Services(Speaker, settings.language)
    async with AsyncExitStack() as stack:
        database = await stack.enter_async_context(open_database(settings.database_url, settings.home))
        source, stamp = _open_source(settings, database), None
        if isinstance(source, Edited):
            stamp, model = await source.stamp(), load_model(source.folder)
        warehouse = _open_warehouse(settings, lambda: model.calendar(clock()).today)
        stack.push_async_callback(warehouse.close)
        if settings.warehouse and not (settings.semantic or settings.published):
            await _need_demo_tables(model, warehouse)
        if isinstance(source, Published):
            model = await pick_first(source, warehouse, services)
        clock: Clock = given_clock or _clock(settings, model)
        limits = Limits(**{field.name: getattr(settings, field.name) for field in fields(Limits)})
        agent = Agent(Edition(model, warehouse, limits), Saver(database), services)
        secret = settings.secret.get_secret_value() if settings.secret else await keep_secret(database, "buttons")
        desk = Desk(agent, database, secret, clock)
        desk.commands[SUBSCRIPTION] = decline_order
        desk.commands["handoff"] = partial(hand_off, {})  # `serve` gives it the platforms
        if settings.llm_model or settings.llm_replay:
            from bot.language_model import add_planner

            stack.push_async_callback(add_planner(settings, desk).close)
        yield App(settings, clock, database, agent, desk, Follower(agent, source, stamp))


async def _need_demo_tables(model: Model, warehouse: Warehouse) -> None:
    if not model.tables.keys() <= {relation.name for relation in await warehouse.relations()}:
        raise SettingsError("This data needs its own model: draft one with `threadcount init`, and pass --semantic.")


def _clock(settings: Settings, model: Model) -> Clock:
    if (now := settings.now) is None:
        return lambda: datetime.now(UTC)
    fixed = now if now.tzinfo else now.replace(tzinfo=ZoneInfo(model.timezone))
    return lambda: fixed


def _open_source(settings: Settings, database: Database) -> Edited | Published:
    if settings.published:
        return Published(Releases(open_shelf(settings.published, database)))
    return Edited(Path(settings.semantic or DEMO_MODEL))


def _open_warehouse(settings: Settings, today: Callable[[], date]) -> Warehouse:
    if settings.warehouse:
        return open_warehouse(settings.warehouse, settings.home)
    if settings.published or (settings.semantic and Path(settings.semantic).resolve() != DEMO_MODEL.resolve()):
        raise SettingsError("A model needs its warehouse: pass --warehouse or set THREADCOUNT_WAREHOUSE.")
    return open_demo(settings.home, today)
