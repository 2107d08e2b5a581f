from datetime import date, datetime, timedelta

import pytest

from bot.digests.arrival import Gap, _judge

MONDAY = datetime(2025, 3, 10, 9)


def march(day):
    return date(2025, 2, 28) + timedelta(day)


def days(through, keep=lambda day: True):
    return {day for back in range(70) if keep(day := march(through) - timedelta(back))}


def workday(day):
    return day.isoweekday() < 6


@pytest.mark.parametrize(
    ("rows", "first", "last", "hour", "gap"),
    [
        pytest.param(days(9), 9, 9, 9, None, id="all there"),
        pytest.param(days(8), 3, 9, 9, Gap(march(8), True), id="the week lacks its last day"),
        pytest.param(days(9), 1, 10, 18, None, id="month to date, loaded nightly"),
        pytest.param(days(9), 10, 10, 9, Gap(march(9), False), id="today, early"),
        pytest.param(days(9), 10, 10, 18, Gap(march(9), True), id="today, and nothing by evening"),
        pytest.param(days(6, workday), 3, 9, 9, Gap(march(6), True), id="Friday is missing"),
        pytest.param(days(10, workday) - {march(7)}, 3, 9, 9, None, id="Friday was a holiday"),
        pytest.param(days(10) - {march(9)}, 9, 9, 9, Gap(march(8), True), id="the load skipped a day"),
        pytest.param(days(0, lambda day: day.day == 1), -27, 0, 9, None, id="monthly rows"),
        pytest.param(days(-30, lambda day: day.day == 1), -27, 0, 9, Gap(date(2025, 1, 1), True), id="monthly, late"),
        pytest.param(set(), 9, 9, 9, Gap(None, True), id="none for weeks"),
    ],
)
def test_a_gap_is_late_only_where_rows_were_due(rows, first, last, hour, gap):
    assert _judge(rows, march(first), march(last), MONDAY.replace(hour=hour)) == gap
