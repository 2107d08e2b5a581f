"""Who people are and who reads a channel, remembered so that an answer seldom costs a look-up."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from cachetools import TTLCache

from agent.person import Person
from bot.adapters.chat.memo import Memo

# A join is announced to one worker only. The others see the channel's size change, within SHAPE_SECONDS.
SHAPE_SECONDS = 10
ROSTER_SECONDS = 300
PERSON_SECONDS = 600
MAX_PEOPLE = 200_000


@dataclass(frozen=True)
class Shape:
    """What one cheap call tells about a channel."""

    size: int
    public: bool = False
    shared: bool = False
    partner: str | None = None  # the person in a direct chat


@dataclass
class Listing:
    members: frozenset[str]
    size: int  # the channel's own count for these members, which may treat bots differently


class Directory(ABC):
    def __init__(self) -> None:
        self._people: TTLCache[str, Person | None] = TTLCache(MAX_PEOPLE, PERSON_SECONDS)  # None: a bot
        self._lookups = Memo(self._fetch_person, 1)
        self._shapes = Memo(self._fetch_shape, SHAPE_SECONDS)
        self._listings = Memo(self._list_members, ROSTER_SECONDS)
        self._rosters: Memo[tuple[frozenset[str], Shape], frozenset[Person]] = Memo(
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
    async def _fetch_members(self, channel: str) -> frozenset[str]: ...

    @abstractmethod
    async def _fetch_readers(self, members: frozenset[str], shape: Shape) -> frozenset[Person]: ...

    async def person(self, user_id: str) -> Person:
        try:
            person = self._people[user_id]
        except KeyError:
            person = self._people[user_id] = await self._lookups.get(user_id)
        return person or stranger(user_id)

    async def look_up(self, user_ids: Collection[str]) -> None:
        if unknown := [user_id for user_id in user_ids if user_id not in self._people]:
            self._people.update(await self._fetch_people(unknown))

    async def readers(self, channel: str) -> frozenset[Person]:
        shape = await self._shapes.get(channel)
        if shape.partner:
            return frozenset({await self.person(shape.partner)})
        return await self._rosters.get((await self.members(channel), shape))

    async def members(self, channel: str) -> frozenset[str]:
        size = (await self._shapes.get(channel)).size
        if (known := self._listings.peek(channel)) and known.size != size:
            self._listings.forget(channel)
        return (await self._listings.get(channel)).members

    def note_members(self, channel: str, *, joined: Iterable[str] = (), left: Iterable[str] = ()) -> None:
        """Amend the list in place of paging through it again. The channel's size will show if that was all."""
        self._shapes.forget(channel)
        if listing := self._listings.peek(channel):
            members = listing.members.union(joined).difference(left)
            listing.members, listing.size = members, listing.size + len(members) - len(listing.members)
        else:
            self._listings.forget(channel)  # one that is under way may have missed them

    def remember(self, user_id: str, person: Person | None) -> None:
        """Take in what an event says about someone."""
        if self._people.get(user_id, person) != person:
            self._rosters.clear()
        self._people[user_id] = person

    async def _list_members(self, channel: str) -> Listing:
        size = (await self._shapes.get(channel)).size
        return Listing(await self._fetch_members(channel), size)

    async def _identify(self, user_ids: Collection[str]) -> set[Person]:
        people = {user_id: self._people.get(user_id, False) for user_id in user_ids}
        if unknown := [user_id for user_id, person in people.items() if person is False]:
            found = await self._fetch_people(unknown)
            people |= {user_id: found.get(user_id, stranger(user_id)) for user_id in unknown}
        return {person for person in people.values() if isinstance(person, Person) and person.standing != "departed"}


def stranger(user_id: str) -> Person:
    return Person(user_id, standing="outsider")
