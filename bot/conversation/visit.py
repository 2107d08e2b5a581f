"""What any interface brings to the desk, and what it takes away."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from uuid import uuid4

from sqlalchemy import Executable

from agent.access.audience import Audience
from agent.agent import Response
from agent.answer import Answer
from agent.intent import Command, Intent
from agent.person import Person
from agent.plan import Plan
from agent.turn import Scope
from bot.delivery.job import Send
from bot.message import Place
from bot.replies.reply import Reply


@dataclass(frozen=True)
class Request:
    """It holds one of `text`, `intent`, `button` and `choice`."""

    place: Place
    asker: Person
    text: str = ""
    intent: Intent | None = None
    button: str | None = None
    choice: int | None = None  # among the options last offered
    audience: Audience | None = None
    find_direct_place: Callable[[], Awaitable[Place]] | None = None  # for what the audience may not see
    overheard: bool = False
    seed: Plan | None = None
    checkpoint: str | None = None
    on_step: Callable[[str], None] | None = None
    id: str = field(default_factory=lambda: uuid4().hex)


@dataclass
class Exchange:
    """One turn's result. Nothing has been stored or sent yet: its writes and sends take effect together."""

    request: Request
    place: Place  # where the reply goes
    answer: Answer | None = None  # None: stay quiet
    reply: Reply | None = None
    response: Response | None = None  # None when it never reached the graph
    chosen: bool = False  # it took up an option of an earlier reply
    settled: Reply | None = None  # replaces the card whose question this answered
    writes: list[Executable] = field(default_factory=list)
    sends: list[Send] = field(default_factory=list)  # to other places


CommandHandler = Callable[[Command, Scope, Exchange], Awaitable[Answer]]  # may raise Refusal
