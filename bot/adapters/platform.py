"""What a chat platform's adapter offers to the rest of the bot."""

from collections.abc import Awaitable, Callable, Collection
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

from agent.person import Person
from bot.message import Message, Place
from bot.replies.reply import Reply

if TYPE_CHECKING:
    from fastapi import APIRouter

Accept = Callable[[Message], Awaitable[None]]  # returns once the message is stored; if it raises, do not acknowledge

# Whether the running task's post is still its own to make. A platform with no idempotent send asks as late as it can.
may_post: ContextVar[Callable[[], bool]] = ContextVar("may_post", default=lambda: True)


class PlatformError(Exception):
    """Trying again will not help: the channel is archived, a scope is missing."""


class TryAgain(PlatformError):
    """A passing fault. Unless the platform asked for a wait, the call may have taken effect."""

    def __init__(self, cause: str, *, after: float | None = None) -> None:
        super().__init__(cause)
        self.after = after


@dataclass(frozen=True)
class Finding:
    """One line of `threadcount doctor`."""

    subject: str
    problem: str | None = None
    fix: str | None = None


class Platform(Protocol):
    name: str
    channel_interval: float  # seconds to leave between posts in one channel, on average
    posts_per_second: float  # over all channels

    async def start(self, accept: Accept) -> "APIRouter | None":
        """Begin to receive. An HTTP transport returns its routes, and a socket connects in the background."""

    async def stop_receiving(self) -> None: ...

    async def close(self) -> None:
        """Finish uploads that are under way, and let go of connections."""

    def is_connected(self) -> bool: ...

    async def person(self, user_id: str) -> Person:
        """Raises PlatformError when the look-up fails."""

    async def find(self, email_or_id: str) -> Person | None: ...

    async def look_up(self, user_ids: Collection[str]) -> None:
        """Learn of many people in a few calls, so that `person` then needs none."""

    async def readers(self, place: Place) -> frozenset[Person]:
        """Everyone who can read the place, bots aside. Whoever cannot be identified counts as an outsider."""

    async def has_joined(self, place: Place, user_id: str) -> bool:
        """Only then does a mention there reach them. A public channel has readers who have not."""

    async def direct_place(self, user_id: str) -> Place:
        """The same Place that this person's unthreaded direct messages arrive from."""

    async def send(self, place: Place, reply: Reply, *, key: str, resend: bool = False, bulk: bool = False) -> str:
        """Post once per key and return the message's id. `resend` says that an earlier try may have got through.

        Nobody is waiting for a `bulk` post, so it may wait for its pictures.
        """

    async def update(self, place: Place, message_id: str, reply: Reply) -> None: ...

    async def diagnose(self) -> list[Finding]: ...
