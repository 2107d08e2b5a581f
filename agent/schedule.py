"""When something recurs, on the wall clock of one time zone."""

from collections.abc import Iterator
from datetime import UTC, datetime, time
from typing import Literal
from zoneinfo import ZoneInfo

from cronsim import CronSim

from agent.frozen import Frozen

Cadence = Literal["hour", "day", "week", "month", "quarter"]

LAST = -1
WORKDAYS = (1, 2, 3, 4, 5)


class Schedule(Frozen):
    every: Cadence
    hours: int = 1  # between the runs of an hourly schedule; it divides a day
    weekdays: tuple[int, ...] = ()  # 1 is Monday
    days: tuple[int, ...] = (1,)  # of the month, or LAST. With weekdays: which of them, as in the 2nd Monday
    times: tuple[time, ...] = (time(9),)
    timezone: str = "UTC"

    @property
    def span(self) -> Cadence:
        """The unit that one run reports on."""
        return "day" if self.every == "week" and len(self.weekdays) > 1 else self.every

    def next_after(self, moment: datetime) -> datetime:
        """A time that the clocks skip runs as they land, and one that they repeat runs once."""
        local = moment.astimezone(ZoneInfo(self.timezone))
        # In the second pass of a repeated hour, cronsim may offer a time of the first.
        runs = ((run.astimezone(UTC) for run in CronSim(line, local)) for line in self._cron_lines())
        return min(next(run for run in each if run > moment) for each in runs)

    def _cron_lines(self) -> Iterator[str]:
        hourly = [f"0 */{self.hours}"] if self.every == "hour" else []
        for clock in hourly or [f"{at.minute} {at.hour}" for at in self.times]:
            yield from (f"{clock} {dates}" for dates in self._cron_dates())

    def _cron_dates(self) -> Iterator[str]:
        if self.every not in ("month", "quarter"):
            yield f"* * {','.join(map(str, self.weekdays)) or '*'}"
            return
        for day in self.days:
            months = "*" if self.every == "month" else "3,6,9,12" if day == LAST else "1,4,7,10"
            if self.weekdays:
                yield from (f"* {months} {each}{'L' if day == LAST else f'#{day}'}" for each in self.weekdays)
                continue
            yield f"{'L' if day in (LAST, 31) else day} {months} *"
            if day in (29, 30) and self.every == "month":
                yield "L 2 *"
