"""Equal plans under equal rights run once, however many subscriptions hold them."""

import asyncio
from dataclasses import dataclass, field
from datetime import datetime

from agent.plan import Plan
from agent.subscribing import Trigger
from agent.turn import Scope
from bot.adapters.chat.memo import Memo
from bot.digests.alerts import Check, check
from bot.digests.items import Item, read_item

KEPT_SECONDS = 300
AT_ONCE = 2  # few, so that live questions keep the warehouse and the event loop


@dataclass(frozen=True)
class _Job:
    identity: tuple[object, ...]
    plan: Plan
    trigger: Trigger | None
    scope: Scope = field(compare=False)


class Shared:
    """`occasion` names one moment's figures: the time that runs were due, or the time of a request."""

    def __init__(self) -> None:
        self._slots = asyncio.Semaphore(AT_ONCE)
        self._items = Memo(self._read, KEPT_SECONDS)
        self._checks = Memo(self._check, KEPT_SECONDS)

    async def item(self, plan: Plan, scope: Scope, occasion: object) -> Item:
        return await self._items.get(_job(plan, None, scope, occasion))

    async def check(self, plan: Plan, trigger: Trigger, scope: Scope, occasion: object) -> Check:
        return await self._checks.get(_job(plan, trigger, scope, occasion))

    async def _read(self, job: _Job) -> Item:
        async with self._slots:
            return await read_item(job.plan, job.scope)

    async def _check(self, job: _Job) -> Check:
        assert job.trigger
        async with self._slots:
            return await check(job.plan, job.trigger, job.scope)


def _job(plan: Plan, trigger: Trigger | None, scope: Scope, occasion: object) -> _Job:
    hour: datetime = scope.calendar.truncate(scope.calendar.now, "hour")
    return _Job((scope.edition.model, scope.rights, occasion, hour), plan, trigger, scope)
