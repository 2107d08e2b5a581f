"""What someone asks of their digests and alerts: the typed arguments of the `subscription` command."""

from datetime import time
from typing import Literal

from agent.frozen import Frozen
from agent.intent import Command
from agent.plan import Plan
from agent.schedule import Cadence, Schedule

COMMAND = "subscription"

Verb = Literal["create", "list", "edit", "pause", "resume", "send", "cancel", "approve", "reject"]
Kind = Literal["digest", "alert"]


class Limit(Frozen):
    """A figure, or its change on the period before, passes a number."""

    kind: Literal["limit"] = "limit"
    op: Literal[">", ">=", "<", "<="]
    value: float
    part: Literal["value", "change", "rate"] = "value"
    percent: bool = False  # it was said with a percent sign

    def passed_by(self, figure: float) -> bool:
        return "=" in self.op if figure == self.value else (figure > self.value) == (">" in self.op)


class Unusual(Frozen):
    kind: Literal["unusual"] = "unusual"
    way: Literal["high", "low"] | None = None


Trigger = Limit | Unusual


class Timing(Frozen):
    """As much of a schedule as was said."""

    every: Cadence | None = None
    hours: int = 1
    weekdays: tuple[int, ...] = ()
    days: tuple[int, ...] = ()
    times: tuple[time, ...] = ()
    timezone: str | None = None
    from_tomorrow: bool = False

    def over(self, base: Schedule) -> Schedule:
        """The schedule, with whatever was not said taken from `base`."""
        dates = base
        if self.every:
            weekdays = self.weekdays or ((base.weekdays[:1] or (1,)) if self.every == "week" else ())
            dates = Schedule(every=self.every, hours=self.hours, weekdays=weekdays, days=self.days or (1,))
        elif self.times and base.every == "hour":
            dates = Schedule(every="day")
        return dates.model_copy(update={"times": self.times or base.times, "timezone": self.timezone or base.timezone})


class Order(Frozen):
    verb: Verb

    # Which one it is about. With none of these, the thread or a question settles it.
    id: str | None = None
    number: int | None = None
    kind: Kind | None = None
    cadence: Cadence | None = None
    about: Plan | None = None
    all: bool = False
    vague: bool = False  # "cancel it", which may be about something else

    plans: tuple[Plan, ...] = ()  # the content; in an edit, what is added
    without: Plan | None = None
    all_time: bool = False  # a plan with no period is meant so
    timing: Timing = Timing()
    trigger: Trigger | None = None
    to: Literal["me", "here"] | None = None

    def but(self, **changes: object) -> "Order":
        return self.model_copy(update=changes)

    def command(self) -> Command:
        return Command(name=COMMAND, args=self.model_dump(mode="json", exclude_none=True))
