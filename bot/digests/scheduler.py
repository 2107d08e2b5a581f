"""Claims the subscriptions that are due. A run's posts and its next time are committed together, under a lease."""

import asyncio
from contextlib import suppress
from datetime import timedelta
from typing import Any
from uuid import uuid4

import structlog
from sqlalchemy import Row, bindparam, case, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from agent.phrase import say
from agent.store.clock import NOW
from agent.store.schema import UtcTime
from agent.store.tables.delivery import outbox
from agent.store.tables.subscriptions import subscriptions
from agent.warehouse.base import WarehouseError
from bot.adapters.platform import Platform, PlatformError, TryAgain
from bot.conversation.desk import Desk
from bot.delivery.job import Send
from bot.delivery.outbox import Outbox
from bot.delivery.queue import LEASE_SECONDS
from bot.digests import book
from bot.digests.address import Mail
from bot.digests.describe import name, plain
from bot.digests.keys import read_key
from bot.digests.run import Run
from bot.digests.shared import GiveWay, Shared
from bot.digests.subscription import Entry

log = structlog.get_logger()

LANES = 3  # for each platform
RUN_SECONDS = 600
RETRIES = (timedelta(minutes=1), timedelta(minutes=5), timedelta(minutes=15))
# Rights are checked as a post enters the outbox, so no more enter than will leave within a few seconds.
MAX_CHANNELS_WAITING = 40
MANY_OWNERS = 20
UNREACHABLE = "owner"  # in `untold`: it was a word to the owner that was refused

_row = subscriptions.c
_DUE = (_row.due_at <= bindparam("now", type_=UtcTime)) & (_row.leased_until < NOW) & (_row.platform == bindparam("on"))
_CLAIM = (
    subscriptions.update()
    .where(
        _row.id
        == select(_row.id)
        .where(_DUE)
        .order_by(_row.due_at)
        .limit(1)
        .with_for_update(skip_locked=True)
        .correlate(None)
        .scalar_subquery()
    )
    .values(lease=bindparam("token"), leased_until=NOW + LEASE_SECONDS)
    .returning(subscriptions)
)
_RELEASE = (
    subscriptions.update()
    .where(_row.id == bindparam("row"), _row.lease == bindparam("token"))
    .values(lease=None, leased_until=0)
)
_RENEW = (
    subscriptions.update()
    .where(_row.id.in_(bindparam("rows", expanding=True)), _row.lease.in_(bindparam("tokens", expanding=True)))
    .values(leased_until=NOW + LEASE_SECONDS)
)
_OWNERS = select(_row.owner).where(_DUE).distinct()
_WAITING = select(func.count(outbox.c.channel.distinct())).where(
    outbox.c.done_at.is_(None), outbox.c.bulk, outbox.c.channel.startswith(bindparam("on"))
)


class Scheduler:
    def __init__(self, desk: Desk, box: Outbox, give_way: GiveWay) -> None:
        self._desk, self._database, self._outbox = desk, desk.database, box
        self._give_way, self._shared = give_way, Shared(give_way)
        self._leases: dict[str, str] = {}  # the rows being run, by token

    async def renew(self) -> None:
        if self._leases:
            await self._database.execute(_RENEW, {"rows": list(self._leases.values()), "tokens": list(self._leases)})

    async def run_due(self, platform: Platform) -> None:
        """Returns when nothing more is due there."""
        owners = [row.owner for row in await self._database.fetch(_OWNERS, self._due_on(platform))]
        if len(owners) > MANY_OWNERS:
            with suppress(PlatformError):  # each run then looks its own owner up
                await platform.look_up([owner for owner in owners if "@" not in owner])
        async with asyncio.TaskGroup() as lanes:
            for _ in range(LANES if owners else 0):
                lanes.create_task(self._work(platform))

    async def note_refusal(self, transaction: AsyncConnection, key: str, send: Send, cause: str) -> None:
        """For the outbox to call. Of several refusals in a row, only the first is told."""
        found, now = read_key(key), self._desk.clock()
        if found and found.purpose == "post":
            untold = case((_row.refused_post == found.number - 1, _row.untold), else_=cause)
            await transaction.execute(book.change(found.id, now, refused_post=found.number, untold=untold))
        elif found and found.purpose == "owner":
            await transaction.execute(book.change(found.id, now, untold=UNREACHABLE))

    def _due_on(self, platform: Platform) -> dict[str, Any]:
        return {"now": self._desk.clock(), "on": platform.name}

    async def _work(self, platform: Platform) -> None:
        while True:
            while (await self._database.fetch(_WAITING, {"on": platform.name}))[0][0] > MAX_CHANNELS_WAITING:  # noqa: ASYNC110
                await asyncio.sleep(0.25)
            await self._give_way()
            claimed = await self._database.execute(_CLAIM, self._due_on(platform) | {"token": uuid4().hex})
            if (row := claimed.first()) is None:
                return
            self._leases[row.lease] = row.id
            try:
                await self._finish(row, await self._attempt(row, platform))
            except TryAgain as fault:  # the lease serves as the wait, in real time
                wait = _RELEASE.values(leased_until=NOW + (fault.after or 5))
                await self._database.execute(wait, _held(row))
                await asyncio.sleep(min(fault.after or 0, 60))
            except asyncio.CancelledError:  # the worker is stopping
                await self._database.execute(_RELEASE, _held(row))
                raise
            finally:
                del self._leases[row.lease]

    async def _attempt(self, row: Row[Any], platform: Platform) -> Run:
        def begin() -> Run:
            entry = Entry.of(row)
            return Run(
                entry, Mail(self._desk, platform, entry.subscription), self._shared, self._desk.clock(), row.requested
            )

        run = begin()
        try:
            async with asyncio.timeout(RUN_SECONDS):
                await _tell_refusal(run, row.untold)
                if run.has_work:
                    await run.carry_out()
        except TryAgain:
            raise
        except Exception as error:
            run = begin()  # none of what it had prepared
            await _fail(run, error)
        return run

    async def _finish(self, row: Row[Any], run: Run) -> None:
        entry = run.entry
        next_run = entry.next_run if not run.scheduled else None  # one that is still owed waits for its retry
        columns = {
            "state": entry.state,
            "next_run": entry.next_run,
            "progress": entry.progress.model_dump_json(),
            "requested": run.requested,
            "untold": None,
            "due_at": min(filter(None, (next_run, run.retry_at)), default=None),
        }
        async with self._database.begin() as transaction:
            if (await transaction.execute(_RELEASE, _held(row) | columns)).rowcount:
                await run.mail.commit(transaction, self._outbox)


async def _tell_refusal(run: Run, cause: str | None) -> None:
    it = run.entry.subscription
    if cause is None or run.entry.state == "cancelled":
        return
    if cause == UNREACHABLE or it.place.direct:
        await run.tell_stewards("unreachable")
    else:
        await run.tell_owner(
            say("digest.problem.refused", name=name(it), channel=plain(it.place.channel), cause=plain(cause))
        )


async def _fail(run: Run, error: Exception) -> None:
    """Try again a few times, then skip the run and say so."""
    passing = isinstance(error, WarehouseError | TimeoutError)
    cause = str(error).partition("\n")[0] if isinstance(error, WarehouseError | PlatformError) else None
    log.warning("a subscription failed", subscription=run.entry.id, cause=cause, exc_info=None if cause else error)
    failures = run.entry.progress.failures
    if failures < len(RETRIES) and not run.requested:
        run.note(failures=failures + 1)
        run.retry_at = run.now + RETRIES[failures]
        return
    with suppress(PlatformError):
        await run.report("warehouse" if passing else "fault")
    run.note(failures=0, awaiting=None)
    run.move_on()


def _held(row: Row[Any]) -> dict[str, Any]:
    return {"row": row.id, "token": row.lease}
