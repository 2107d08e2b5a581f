from datetime import UTC, date, datetime, time, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo

import pytest

from agent.schedule import LAST, Schedule

START = datetime(2024, 1, 1, tzinfo=UTC)


def runs(schedule, count, moment=START):
    return [(moment := schedule.next_after(moment)).astimezone(ZoneInfo(schedule.timezone)) for _ in range(count)]


@pytest.mark.parametrize("zone", ["America/New_York", "Europe/Berlin", "Australia/Lord_Howe", "America/Santiago"])
@pytest.mark.parametrize("at", [time(0), time(1, 30), time(2, 15), time(23, 30)])
def test_a_daily_run_happens_once_a_day_through_both_clock_changes(zone, at):
    schedule = Schedule(every="day", times=(at,), timezone=zone)
    found = runs(schedule, 366)
    assert [run.date() for run in found] == [found[0].date() + timedelta(days) for days in range(366)]
    for run, following in pairwise(found):  # a worker that wakes late does not find it again
        assert schedule.next_after(run.astimezone(UTC) + timedelta(minutes=40)) == following.astimezone(UTC)


@pytest.mark.parametrize(
    ("fields", "days"),
    [
        ({"every": "month", "days": (31,)}, ["01-31", "02-29", "03-31", "04-30"]),
        ({"every": "month", "days": (29,)}, ["01-29", "02-29", "03-29", "04-29"]),
        ({"every": "month", "days": (30,)}, ["01-30", "02-29", "03-30", "04-30"]),
        ({"every": "month", "days": (2,), "weekdays": (7,)}, ["01-14", "02-11", "03-10", "04-14"]),
        ({"every": "month", "days": (LAST,), "weekdays": (5,)}, ["01-26", "02-23", "03-29", "04-26"]),
        ({"every": "quarter", "days": (LAST,)}, ["03-31", "06-30", "09-30", "12-31"]),
        ({"every": "week", "weekdays": (5, 7)}, ["01-05", "01-07", "01-12", "01-14"]),
    ],
)
def test_days(fields, days):
    assert [run.date() for run in runs(Schedule(**fields), 4)] == [date.fromisoformat(f"2024-{day}") for day in days]
