"""Checks of the whole set-up. Each goes ahead whatever the others found."""

import asyncio
from collections.abc import Sequence
from contextlib import AsyncExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from agent.semantic.load import ModelError
from agent.semantic.model import Model
from agent.store.database import StoreError, open_database
from agent.warehouse.base import Warehouse, WarehouseError
from bot.adapters.platform import Finding, Platform, PlatformError
from bot.app import open_app
from bot.delivery.worker import ONE_WORKER
from bot.serve import configured_platforms
from bot.settings import Settings, SettingsError

_WAREHOUSE = "Check THREADCOUNT_WAREHOUSE, and that its user may read the model's tables."
_LOOK_UPS_AT_ONCE = 4


async def diagnose(settings: Settings) -> list[Finding]:
    async with AsyncExitStack() as stack:
        findings = [await _check_store(settings)]
        if settings.redis_url:
            findings.append(await _check_redis(settings.redis_url, settings))
        if findings[0].problem:
            scratch = Path(stack.enter_context(TemporaryDirectory()))
            settings = settings.model_copy(update={"database_url": None, "home": scratch})
        model = None
        try:
            edition = (await stack.enter_async_context(open_app(settings))).agent.edition
            model = edition.model
            findings.append(Finding(f"Model ({model.name} {model.version})"))
            findings.append(await _check_warehouse(edition.warehouse, model))
        except ModelError as error:
            findings.append(Finding("Model", str(error), "Correct it, then run `threadcount check` on its folder."))
        except (SettingsError, WarehouseError) as error:
            findings.append(Finding("Warehouse", str(error), _WAREHOUSE))

        platforms, reachable = configured_platforms(settings), True
        for platform in platforms:
            stack.push_async_callback(platform.close)
            found = await platform.diagnose()
            findings += found
            reachable &= not any(finding.problem for finding in found)
        if not platforms:
            findings.append(Finding("No chat platform is set, so listed users were not checked (see `setup`)"))
        elif model and reachable:
            findings += await _check_users(model, platforms)
        return findings


async def _check_store(settings: Settings) -> Finding:
    try:
        async with open_database(settings.database_url, settings.home) as database:
            return Finding(f"Store ({database.file or 'PostgreSQL'})")
    except StoreError as error:
        return Finding("Store", str(error), "Start the database, or unset THREADCOUNT_DATABASE_URL to use SQLite.")


async def _check_redis(url: str, settings: Settings) -> Finding:
    from redis.asyncio import Redis, RedisError

    if not (settings.database_url or "").startswith("postgres"):
        return Finding("Redis", "It is for several workers, and the store is SQLite.", ONE_WORKER)
    try:
        async with Redis.from_url(url, socket_timeout=3, socket_connect_timeout=3, retry=None) as redis:
            await redis.ping()
    except ValueError:  # its text may quote the password
        return Finding("Redis", "Its URL cannot be read.", "Write THREADCOUNT_REDIS_URL as redis://host:6379/0.")
    except (RedisError, OSError) as error:
        return Finding("Redis", str(error), "Start Redis, or correct THREADCOUNT_REDIS_URL.")
    return Finding("Redis")


async def _check_warehouse(warehouse: Warehouse, model: Model) -> Finding:
    sources = tuple(table.source for table in model.tables.values() if table.source)
    found = await warehouse.catalogue(sources)
    if missing := [source for source in sources if source not in found]:
        return Finding("Warehouse", f"These tables are missing: {', '.join(missing)}.", _WAREHOUSE)
    return Finding(f"Warehouse ({warehouse.dialect})")


async def _check_users(model: Model, platforms: Sequence[Platform]) -> list[Finding]:
    """A mistyped name would leave its owner on the default role."""
    slots = asyncio.Semaphore(_LOOK_UPS_AT_ONCE)

    async def check(name: str) -> Finding | None:
        subject, fix = f"User {name}", "Correct or remove the entry under `access`."
        try:
            async with slots:
                people = [person for platform in platforms if (person := await platform.find(name))]
        except PlatformError as error:
            return Finding(subject, f"The look-up failed: {error}", "Check the app's scopes, and run this again.")
        if not any(person.standing != "departed" for person in people):
            where = " or ".join(platform.name.capitalize() for platform in platforms)
            return Finding(subject, "They have left." if people else f"Nobody on {where} has that name.", fix)
        if astray := next((each for each in people if name not in (each.id, (each.email or "").lower())), None):
            problem = "Their profile shows the bot another address, or none, so the entry would not apply."
            return Finding(subject, problem, f"List them by their id, {astray.id}.")
        return None

    names = list(dict.fromkeys((*model.access.users, *model.access.stewards)))
    problems = list(filter(None, await asyncio.gather(*map(check, names))))
    return problems or [Finding(f"Listed users ({len(names)})")]
