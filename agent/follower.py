"""Keeps the agent on the newest good version of its model. Each is made ready aside, then switched in whole."""

import asyncio
from collections.abc import Hashable, Iterator
from contextlib import aclosing, suppress
from datetime import UTC, datetime
from time import monotonic

import structlog

from agent.access.mask import mask
from agent.access.rights import rights_of
from agent.agent import Agent
from agent.edition import Edition, Limits
from agent.nodes.supervise import open_scope
from agent.person import Person
from agent.refusal import Refusal
from agent.semantic.lineage import join_graph, lineage
from agent.semantic.model import Model
from agent.semantic.problems import ModelError, Problem
from agent.semantic.publish.sources import Edited, Published
from agent.state import Memory, Services, Work
from agent.turn import Turn
from agent.warehouse.base import Warehouse, WarehouseError

log = structlog.get_logger()

RETRY_SECONDS = 60  # what a version lacked may reach the warehouse later
_ANYONE = Person("", "anyone@localhost")


class Follower:
    def __init__(self, agent: Agent, source: Edited | Published, stamp: Hashable) -> None:
        """`stamp` is the source's from before the agent's model was loaded."""
        self.source = source
        self.problem: str | None = None  # why the newest version is not being served
        self._agent, self._stamp = agent, stamp
        self._failed_at = 0.0
        self._polling = asyncio.Lock()

    async def poll(self) -> None:
        async with self._polling:
            try:
                stamp = await self.source.stamp()
                if stamp != self._stamp or (self.problem and monotonic() - self._failed_at > RETRY_SECONDS):
                    self._stamp = stamp
                    await self._switch(await self.source.load())
                    self.problem = None
            except Exception as error:  # whatever is wrong with a version or its shelf, the last good one serves
                if str(error) != self.problem:
                    log.error("kept the model's last good version", cause=mask(str(error)))
                self.problem, self._failed_at = str(error), monotonic()

    async def _switch(self, model: Model) -> None:
        agent, old = self._agent, self._agent.edition
        if model.digest == old.model.digest:
            return
        if faults := await _find_new_faults(model, old, agent.services):
            raise ModelError(faults)
        new = Edition(model, old.warehouse, old.limits)
        for person in _list_readers(old):
            with suppress(Refusal):
                await self._warm_up(new, person)
        agent.edition = new
        log.info("switched model", version=model.version, digest=model.digest)

    async def _warm_up(self, edition: Edition, person: Person) -> None:
        services = self._agent.services
        scope = await open_scope(Work(Turn("", person, datetime.now(UTC)), edition, services), Memory())
        await asyncio.to_thread(lambda: (join_graph(scope.view.model), lineage(scope.view.model)))
        if services.planner:
            await services.planner.briefing(scope).retriever.ready()


async def pick_first(source: Published, warehouse: Warehouse, services: Services) -> Model:
    """The version that a worker which had been running all along would be serving."""
    async with aclosing(source.walk_back()) as versions:
        newer = await anext(versions, None) or await source.load()
        with suppress(WarehouseError):  # it may be back soon
            async for older in versions:
                if not await _find_new_faults(newer, Edition(older, warehouse, Limits()), services):
                    break
                newer = older
    return newer


async def _find_new_faults(model: Model, old: Edition, services: Services) -> list[Problem]:
    """A fault that both have must not hold a version up, since that one may take someone's access away."""
    from agent.semantic.check.live import check_changes

    calendar = old.calendar(datetime.now(UTC))
    return await check_changes(old.model, model, old.warehouse, calendar, services.wording(model, calendar, "en"))


def _list_readers(edition: Edition) -> Iterator[Person]:
    """The default reader, and someone for each other view that is in use."""
    yield _ANYONE
    access, wanted = edition.model.access, set(edition.readers)
    for person in (Person(name, name) for name in access.users):
        with suppress(Refusal):
            if (rights := rights_of(person, access)) in wanted:
                wanted.remove(rights)
                yield person
