"""Periods as exact windows of time, on the model's calendar."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from functools import lru_cache
from typing import Literal

from dateutil.relativedelta import relativedelta

from agent.plan import Dates, Grain, Relative

Against = Literal["previous", "year"] | Dates | Relative

DAY = timedelta(days=1)
MONTHS: dict[Grain, int] = {"month": 1, "quarter": 3, "year": 12, "fiscal_quarter": 3, "fiscal_year": 12}
_LENGTHS: dict[Grain, timedelta] = {"hour": timedelta(hours=1), "day": DAY, "week": 7 * DAY}
# Moments are held within these, so that "the last 5000 years" is merely all time.
_EARLIEST, _LATEST = datetime(1000, 1, 1), datetime(9000, 1, 1)


@dataclass(frozen=True)
class Window:
    """From `start` up to but not including `end`, as wall-clock times in the model's zone. None is unbounded."""

    start: datetime | None = None
    end: datetime | None = None
    running: bool = False  # it is not over yet, and ends with today

    @property
    def empty(self) -> bool:
        return self.start is not None and self.end is not None and self.start >= self.end


@dataclass(frozen=True)
class Calendar:
    now: datetime  # wall-clock time in the model's zone
    week_starts: int = 1
    fiscal_year_starts: int = 1

    @property
    def today(self) -> date:
        return self.now.date()

    def truncate(self, moment: date, grain: Grain) -> datetime:
        """The start of the unit that holds a day or a moment."""
        day = midnight(moment)
        if grain == "hour":
            return day.replace(hour=moment.hour) if isinstance(moment, datetime) else day
        if grain == "day":
            return day
        if grain == "week":
            return day - (day.isoweekday() - self.week_starts) % 7 * DAY
        first_month = self.fiscal_year_starts if grain.startswith("fiscal") else 1
        return self.shift(day.replace(day=1), "month", -((day.month - first_month) % MONTHS[grain]))

    @staticmethod
    def shift(moment: datetime, grain: Grain, steps: int) -> datetime:
        """So many units later, or earlier if negative. The 31st lands on the last day of a shorter month."""
        try:
            moved = _add_months(moment, MONTHS[grain] * steps) if grain in MONTHS else moment + _LENGTHS[grain] * steps
            return min(max(moved, _EARLIEST), _LATEST)
        except (OverflowError, ValueError):
            return _EARLIEST if steps < 0 else _LATEST

    def steps(self, window: Window, grain: Grain) -> list[datetime]:
        """The start of every unit that a bounded window touches."""
        if window.start is None or window.end is None:
            raise ValueError("Only a window with both ends has steps.")
        starts, step = [], self.truncate(window.start, grain)
        while step < min(window.end, _LATEST) and not window.empty:
            starts.append(step)
            step = self.shift(step, grain, 1)
        return starts

    def whole(self, period: Dates | Relative) -> Window:
        """All of a period, days still to come included."""
        if isinstance(period, Dates):
            last = min(midnight(period.end or self.today), _LATEST)
            return Window(midnight(period.start) if period.start else None, last + DAY)
        current = self._years_back(self.now, period.years_ago, period.unit)
        last = self.shift(self.truncate(current, period.unit), period.unit, -period.ago)
        end = self.shift(last, period.unit, 1)
        if period.to_date:
            end = min(end, midnight(self.shift(current, period.unit, -period.ago)) + DAY)
        return Window(self.shift(last, period.unit, 1 - period.count), end)

    def window(self, period: Dates | Relative | None) -> Window:
        """A period up to the end of today. No period is all time; one that has not begun is empty."""
        if period is None:
            return Window()
        whole = self.whole(period)
        if whole.end is None or whole.end <= self.now:
            return whole
        if whole.start is not None and whole.start > self.now:
            return Window(whole.start, whole.start)
        return Window(whole.start, min(whole.end, midnight(self.today) + DAY), running=True)

    def is_future(self, period: Dates | Relative) -> bool:
        start = self.whole(period).start
        return start is not None and start > self.now

    def compare(self, period: Dates | Relative, against: Against) -> tuple[Window, Window]:
        """A period's window and its base's. If either is still running, the other is cut to the same part."""
        window = self.window(period)
        if isinstance(against, str):
            return window, self.shift_window(window, *self.lag(period, against))
        base = self.window(against)
        if not _alike(self.whole(period), self.whole(against)):
            return window, base
        return self._cut_like(window, base), self._cut_like(base, window)

    def lag(self, period: Dates | Relative, against: Literal["previous", "year"]) -> tuple[Grain, int]:
        """The shift that takes a period to its base. Weeks go back 52 weeks, which keeps their weekdays."""
        if isinstance(period, Relative):
            if against == "previous":
                return period.unit, -period.count
            return ("week", -52) if period.unit == "week" else ("year", -1)
        if against == "year":
            return "year", -1
        if period.start is None:
            raise ValueError("A period with no start has none before it.")
        last = period.end or self.today
        if period.start.day == 1 and (period.end is None or _ends_month(last)):
            return "month", -_months_between(period.start, last) - 1
        return "day", -(last - period.start).days - 1

    def shift_window(self, window: Window, grain: Grain, steps: int) -> Window:
        """Whole months stay whole months; otherwise the first and last days keep their numbers."""
        start, end = window.start and self.shift(window.start, grain, steps), window.end
        if end is None:
            return Window(start)
        whole_months = end.day == 1 and not window.running and (window.start is None or window.start.day == 1)
        if whole_months or end != midnight(end):
            return Window(start, self.shift(end, grain, steps))
        return Window(start, self.shift(end - DAY, grain, steps) + DAY)

    def _cut_like(self, window: Window, other: Window) -> Window:
        if window.running or not (other.running and window.start and window.end and other.start and other.end):
            return window
        if window.start.day == other.start.day == 1:
            end = self.shift_window(other, "month", _months_between(other.start, window.start)).end
        else:
            end = window.start + (other.end - other.start)
        return Window(window.start, min(end or window.end, window.end))

    def _years_back(self, moment: datetime, years: int, unit: Grain) -> datetime:
        if unit == "week":
            return self.shift(moment, "week", -round(years * 365.25 / 7))
        return self.shift(moment, "year", -years) if years else moment


def midnight(day: date) -> datetime:
    return datetime.combine(day, time())


@lru_cache(maxsize=4096)  # one question asks for the same few shifts hundreds of times
def _add_months(moment: datetime, months: int) -> datetime:
    return moment + relativedelta(months=months)


def _ends_month(day: date) -> bool:
    return day == day + relativedelta(day=31)


def _months_between(first: date, second: date) -> int:
    return (second.year - first.year) * 12 + second.month - first.month


def _alike(one: Window, other: Window) -> bool:
    """Whether two periods are about as long. A month has no "same part" of a year."""
    if not (one.start and one.end and other.start and other.end):
        return False
    shorter, longer = sorted((one.end - one.start, other.end - other.start))
    return shorter >= 0.89 * longer
