"""A digest or an alert, and how it stands."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal

from sqlalchemy import Row

from agent.frozen import Frozen, Language
from agent.plan import Plan
from agent.schedule import Schedule
from agent.subscribing import Kind, Trigger
from bot.message import Place

State = Literal["active", "paused", "cancelled"]
Problem = Literal["model", "part", "rights", "warehouse", "fault", "departed", "refused"]


class Subscription(Frozen):
    """It runs with its owner's rights. Its plans hold relative periods, which move with the calendar."""

    number: int  # among its owner's; 0 if it is declared in the model
    owner: str  # a platform id, or an email if it is declared
    owner_email: str | None = None
    place: Place
    language: Language
    plans: tuple[Plan, ...]
    schedule: Schedule
    trigger: Trigger | None = None  # makes it an alert
    follows_schedule: bool = False  # no period was named, so a new schedule brings a new one
    title: str | None = None
    origin: str | None = None  # the thread it was set up in

    @property
    def kind(self) -> Kind:
        return "alert" if self.trigger else "digest"

    @property
    def declared(self) -> bool:
        return self.number == 0

    def but(self, **changes: object) -> "Subscription":
        return self.model_copy(update=changes)


class Progress(Frozen):
    """What the scheduler remembers between runs."""

    posts: int = 0
    notices: int = 0
    problem: Problem | None = None  # it has been reported, and is not again while it lasts
    awaiting: datetime | None = None  # the run whose data was late
    failures: int = 0  # of the warehouse or the bot, in a row
    breaches: frozenset[str] = frozenset()  # an alert's state
    late: bool = False  # an alert has said that its data is

    def but(self, **changes: object) -> "Progress":
        return self.model_copy(update=changes)


@dataclass(frozen=True)
class Entry:
    id: str
    subscription: Subscription
    state: State = "active"
    next_run: datetime | None = None
    progress: Progress = field(default_factory=Progress)
    refused_post: int | None = None

    @classmethod
    def of(cls, row: Row[Any]) -> "Entry":
        body, progress = Subscription.model_validate_json(row.body), Progress.model_validate_json(row.progress)
        return cls(row.id, body, row.state, row.next_run, progress, row.refused_post)

    @property
    def problem(self) -> Problem | None:
        return self.progress.problem or ("refused" if self.refused_post == self.progress.posts else None)
