"""Equal plans under equal rights run once, however many subscriptions hold them, and behind live questions."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from dataclasses import dataclass, field, fields

from agent.plan import Plan
from agent.result import Result
from agent.subscribing import Trigger
from agent.turn import Scope
from bot.adapters.chat.memo import Memo
from bot.digests.alerts import Check, check
from bot.digests.items import Item, read_item

KEPT_SECONDS = 300
QUERIES_AT_ONCE = 2

GiveWay = Callable[[], Awaitable[None]]


@dataclass(frozen=True)
class _Patient(Scope):
    turn: Callable[[], AbstractAsyncContextManager[None]] = field(kw_only=True)

    async def run(self, plan: Plan) -> Result:
        async with self.turn():
            return await super().run(plan)


@dataclass(frozen=True)
class _Job:
    identity: tuple[object, ...]
    plan: Plan
    trigger: Trigger | None
    scope: Scope = field(compare=False)


class Shared:
    """`occasion` names one moment's figures: the time that runs were due, or one request."""

    def __init__(self, give_way: GiveWay) -> None:
        self._give_way = give_way
        self._slots = asyncio.Semaphore(QUERIES_AT_ONCE)
        self._items: Memo[_Job, Item] = Memo(lambda job: read_item(job.plan, job.scope), KEPT_SECONDS)
        self._checks = Memo(_check, KEPT_SECONDS)

    async def item(self, plan: Plan, scope: Scope, occasion: object) -> Item:
        return await self._items.get(self._job(plan, None, scope, occasion))

    async def check(self, plan: Plan, trigger: Trigger, scope: Scope, occasion: object) -> Check:
        return await self._checks.get(self._job(plan, trigger, scope, occasion))

    def _job(self, plan: Plan, trigger: Trigger | None, scope: Scope, occasion: object) -> _Job:
        hour = scope.calendar.truncate(scope.calendar.now, "hour")
        patient = _Patient(**{each.name: getattr(scope, each.name) for each in fields(Scope)}, turn=self._turn)
        return _Job((scope.edition.model, scope.rights, occasion, hour), plan, trigger, patient)

    @asynccontextmanager
    async def _turn(self) -> AsyncIterator[None]:
        async with self._slots:
            await self._give_way()
            yield


async def _check(job: _Job) -> Check:
    assert job.trigger
    return await check(job.plan, job.trigger, job.scope)
