"""Who people are and who reads a channel, remembered so that an answer seldom costs a look-up."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Collection, Hashable
from dataclasses import dataclass
from typing import Generic, TypeVar

from cachetools import TTLCache

from agent.person import Person

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")

# A join is announced to one worker only. The others see the channel's size change, within SHAPE_SECONDS.
SHAPE_SECONDS = 10
ROSTER_SECONDS = 300
PERSON_SECONDS = 600
MAX_PEOPLE = 200_000


@dataclass(frozen=True)
class Shape:
    """What one cheap call tells about a channel. When it changes, the members are listed again."""

    size: int
    public: bool = False
    shared: bool = False
    partner: str | None = None  # the person in a direct chat


class Memo(Generic[K, V]):
    """An expiring cache in which callers that miss together share one fetch, and failures are not kept."""

    def __init__(self, fetch: Callable[[K], Awaitable[V]], seconds: float, size: int = 2_000) -> None:
        self._fetch = fetch
        self._tasks: TTLCache[K, asyncio.Future[V]] = TTLCache(size, seconds)

    async def get(self, key: K) -> V:
        task = self._tasks.get(key)
        if task is None or _failed(task):
            task = self._tasks[key] = asyncio.ensure_future(self._fetch(key))
        return await asyncio.shield(task)

    def peek(self, key: K) -> V | None:
        task = self._tasks.get(key)
        return task.result() if task and task.done() and not _failed(task) else None

    def forget(self, matches: Callable[[K], bool]) -> None:
        for key in list(filter(matches, self._tasks)):
            self._tasks.pop(key, None)


class Directory(ABC):
    def __init__(self) -> None:
        self._people: TTLCache[str, Person | None] = TTLCache(MAX_PEOPLE, PERSON_SECONDS)  # None: a bot
        self._lookups = Memo(self._fetch_person, 1)
        self._shapes = Memo(self._fetch_shape, SHAPE_SECONDS)
        self._rosters: Memo[tuple[str, Shape], frozenset[Person]] = Memo(
            lambda key: self._fetch_readers(*key), ROSTER_SECONDS
        )

    @abstractmethod
    async def _fetch_person(self, user_id: str) -> Person | None: ...

    @abstractmethod
    async def _fetch_people(self, user_ids: Collection[str]) -> dict[str, Person | None]:
        """Ids that the platform does not know may be left out."""

    @abstractmethod
    async def _fetch_shape(self, channel: str) -> Shape: ...

    @abstractmethod
    async def _fetch_readers(self, channel: str, shape: Shape) -> frozenset[Person]: ...

    async def person(self, user_id: str) -> Person:
        try:
            person = self._people[user_id]
        except KeyError:
            person = self._people[user_id] = await self._lookups.get(user_id)
        return person or stranger(user_id)

    async def readers(self, channel: str) -> frozenset[Person]:
        shape = await self._shapes.get(channel)
        if shape.partner:
            return frozenset({await self.person(shape.partner)})
        return await self._rosters.get((channel, shape))

    def forget_channel(self, channel: str) -> None:
        self._shapes.forget(lambda key: key == channel)
        self._rosters.forget(lambda key: key[0] == channel)

    def remember(self, user_id: str, person: Person | None) -> None:
        """Take in what an event says about someone."""
        if self._people.get(user_id, person) != person:
            self._rosters.forget(lambda _: True)
        self._people[user_id] = person

    async def _identify(self, user_ids: Collection[str]) -> frozenset[Person]:
        people = {user_id: self._people.get(user_id, False) for user_id in user_ids}
        if unknown := [user_id for user_id, person in people.items() if person is False]:
            found = await self._fetch_people(unknown)
            self._people.update(found)
            people |= {user_id: found.get(user_id, stranger(user_id)) for user_id in unknown}
        return frozenset(person for person in people.values() if isinstance(person, Person))


def stranger(user_id: str) -> Person:
    return Person(user_id, standing="outsider")


def _failed(task: asyncio.Future[V]) -> bool:
    return task.done() and (task.cancelled() or task.exception() is not None)
