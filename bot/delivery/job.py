"""What delivery hands to a conversation, and what it gets back."""

from dataclasses import dataclass
from typing import Literal, Protocol

from sqlalchemy import Executable

from agent.frozen import Frozen
from agent.plan import Plan
from bot.message import Message, Place
from bot.replies.reply import Reply

Notice = Literal["working", "cancelled", "busy", "failed", "done"]


class Send(Frozen):
    place: Place
    reply: Reply
    replaces: str | None = None  # the id of a message to update in place
    seed: Plan | None = None  # what a follow-up to this post starts from, in its direct chat or its own thread


@dataclass(frozen=True)
class Job:
    message: Message
    checkpoint: str | None = None  # where the chat's last committed turn ended
    seed: Plan | None = None  # set when a seeded post is newer than that turn


@dataclass(frozen=True)
class Outcome:
    """Committed together with the message's completion, or not at all."""

    sends: tuple[Send, ...] = ()
    checkpoint: str | None = None  # None leaves the chat where it was
    writes: tuple[Executable, ...] = ()
    route: str = ""
    timings: tuple[tuple[str, float], ...] = ()  # seconds by node, in order


class Handler(Protocol):
    async def handle(self, job: Job) -> Outcome: ...

    def notice(self, message: Message, kind: Notice) -> Reply:
        """A word to the sender that holds no data. `working` carries a cancel button."""

    def cancels(self, click: Message) -> str | None:
        """The key of the message whose turn a click cancels, if it is its sender's cancel button."""
