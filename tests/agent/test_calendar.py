from datetime import datetime, timedelta

import pytest

from agent.calendar import Calendar, Window
from agent.plan import Dates, Relative


def on(day, **settings):
    return Calendar(datetime.fromisoformat(f"{day}T10:30"), **settings)


def days(window):
    return f"{window.start.date()}..{(window.end - timedelta(days=1)).date()}"


def dates(text):
    start, end = text.split("..")
    return Dates(start=start, end=end or None)


def test_a_running_period_ends_with_today():
    assert on("2025-05-14").window(Relative(unit="month")) == Window(datetime(2025, 5, 1), datetime(2025, 5, 15), True)


def test_hours_are_whole():
    window = on("2025-05-14").window(Relative(unit="hour", ago=1, count=24))
    assert window == Window(datetime(2025, 5, 13, 10), datetime(2025, 5, 14, 10))


def test_a_future_period_is_empty():
    calendar, june = on("2025-05-14"), dates("2025-06-01..2025-06-30")
    assert calendar.is_future(june)
    assert calendar.window(june).empty


def test_a_period_longer_than_history_is_held_to_it():
    assert on("2025-05-14").window(Relative(unit="year", ago=1, count=100_000)).start == datetime(1000, 1, 1)


@pytest.mark.parametrize(
    ("today", "period", "against", "base"),
    [
        ("2025-05-14", Relative(unit="month"), "previous", "2025-04-01..2025-04-14"),
        ("2025-03-30", Relative(unit="month"), "previous", "2025-02-01..2025-02-28"),
        ("2025-04-30", Relative(unit="month"), "previous", "2025-03-01..2025-03-30"),
        ("2025-05-14", Relative(unit="month", ago=1), "previous", "2025-03-01..2025-03-31"),
        ("2025-05-14", Relative(unit="day", ago=1, count=7), "previous", "2025-04-30..2025-05-06"),
        ("2025-05-14", Relative(unit="week"), Relative(unit="week", ago=1), "2025-05-05..2025-05-07"),
        ("2025-05-14", Relative(unit="week", ago=1), "year", "2024-05-06..2024-05-12"),
        ("2025-05-14", Relative(unit="year"), dates("2023-01-01..2023-12-31"), "2023-01-01..2023-05-14"),
        ("2025-05-14", Relative(unit="month"), dates("2024-01-01..2024-12-31"), "2024-01-01..2024-12-31"),
        ("2025-05-14", dates("2025-02-01..2025-02-28"), "year", "2024-02-01..2024-02-29"),
        ("2025-05-14", dates("2025-02-28..2025-02-28"), "year", "2024-02-28..2024-02-28"),
        ("2025-05-14", dates("2024-02-29..2024-02-29"), "year", "2023-02-28..2023-02-28"),
        ("2025-05-14", dates("2025-04-01..2025-06-30"), "previous", "2025-01-01..2025-02-14"),
        ("2025-05-14", dates("2025-04-10..2025-04-19"), "previous", "2025-03-31..2025-04-09"),
    ],
)
def test_base_of_a_comparison(today, period, against, base):
    assert days(on(today).compare(period, against)[1]) == base


def test_a_running_base_cuts_the_period():
    window, _ = on("2025-05-14").compare(Relative(unit="month", ago=1), Relative(unit="month"))
    assert days(window) == "2025-04-01..2025-04-14"


@pytest.mark.parametrize(
    ("grain", "start"),
    [
        ("week", "2025-01-12"),
        ("quarter", "2025-01-01"),
        ("fiscal_quarter", "2024-11-01"),
        ("fiscal_year", "2024-02-01"),
    ],
)
def test_truncate(grain, start):
    calendar = on("2025-01-15", week_starts=7, fiscal_year_starts=2)
    assert calendar.truncate(calendar.now, grain) == datetime.fromisoformat(start)


def test_steps_cover_every_unit_touched():
    calendar = on("2025-05-14")
    assert [step.month for step in calendar.steps(calendar.window(dates("2025-03-31..")), "month")] == [3, 4, 5]
