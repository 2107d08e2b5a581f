import random
from datetime import date, datetime, timedelta
from pathlib import Path

import pytest

from agent.calendar import Calendar
from agent.plan import Dates, Relative
from agent.understand.periods import AllTime, Anchored, Problem, anchor, find_periods, in_context
from agent.understand.text import load_words, tokenise

CALENDAR = Calendar(datetime(2025, 5, 14, 10, 30))
LINES = (Path(__file__).parent / "phrases.txt").read_text(encoding="utf-8").splitlines()
CASES = [
    (text.strip(), line.partition("=>")[2].strip())
    for line in LINES
    if line and not line.startswith("#")
    for text in line.partition("=>")[0].split("|")
]


def read(text, calendar=CALENDAR):
    return [span.value for span in find_periods(tokenise(text), calendar)]


def describe(meaning, calendar=CALENDAR):
    if isinstance(meaning, AllTime | Problem):
        return getattr(meaning, "kind", "all time")
    whole = calendar.whole(meaning)
    first, last = whole.start.date() if whole.start else "", (whole.end - timedelta(days=1)).date()
    return str(first) if first == last else f"{first}..{last}"


@pytest.mark.parametrize(("text", "expected"), CASES)
def test_phrase(text, expected):
    meanings = []
    for when in read(text):
        before = meanings[-1] if meanings else None
        meanings.append(anchor(when.meaning, before, CALENDAR) if isinstance(when.meaning, Anchored) else when.meaning)
    assert " & ".join(map(describe, meanings)) == expected


@pytest.mark.parametrize(
    ("text", "period"),
    [
        ("last 24 hours", Relative(unit="hour", ago=1, count=24)),
        ("上上周", Relative(unit="week", ago=2)),
        ("YTD", Relative(unit="year")),
        ("since last month", Relative(unit="month", count=2)),
        ("this month last year", Relative(unit="month", years_ago=1)),
        ("last fiscal year", Relative(unit="fiscal_year", ago=1)),
    ],
)
def test_a_relative_phrase_stays_relative(text, period):
    assert [when.meaning for when in read(text)] == [period]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("FY25", "2024-04-01..2025-03-31"),
        ("FY2024/25", "2024-04-01..2025-03-31"),
        ("Q4 FY25", "2025-01-01..2025-03-31"),
        ("fiscal Q1", "2025-04-01..2025-06-30"),
        ("上个财年第二季度", "2024-07-01..2024-09-30"),
        ("Q1", "2025-01-01..2025-03-31"),
        ("last week", "2025-05-04..2025-05-10"),
    ],
)
def test_the_model_sets_weeks_and_fiscal_years(text, expected):
    calendar = Calendar(CALENDAR.now, week_starts=7, fiscal_year_starts=4)
    assert [describe(when.meaning, calendar) for when in read(text, calendar)] == [expected]


@pytest.mark.parametrize(
    ("text", "weak"),
    [("May", True), ("over 2000", True), ("十一", True), ("3号", True), ("in May", False), ("May 2024", False)],
)
def test_what_may_be_a_name_or_number_is_weak(text, weak):
    assert [when.weak for when in read(text)] == [weak]


def test_a_span_holds_the_phrase_and_no_more():
    [span] = find_periods(tokenise("sales in the last 3 months by rep"), CALENDAR)
    assert (span.start, span.end) == (2, 6)


def test_an_ambiguous_date_has_both_readings():
    [when] = read("01/02/2024")
    assert [describe(reading) for reading in when.meaning.readings] == ["2024-01-02", "2024-02-01"]


@pytest.mark.parametrize(
    ("text", "last", "expected"),
    [
        ("April", Dates(start=date(2023, 3, 1), end=date(2023, 3, 31)), "2023-04-01..2023-04-30"),
        ("Q1", Relative(unit="year", ago=1), "2024-01-01..2024-03-31"),
        ("January", Dates(start=date(2024, 12, 1), end=date(2024, 12, 31)), "2025-01-01..2025-01-31"),
        ("December", Relative(unit="month", ago=1), "2024-12-01..2024-12-31"),
        ("April 2024", Dates(start=date(2023, 3, 1), end=date(2023, 3, 31)), "2024-04-01..2024-04-30"),
        ("5号", Dates(start=date(2023, 3, 1), end=date(2023, 3, 1)), "2023-03-05"),
    ],
)
def test_a_follow_up_takes_its_year_from_the_last_period(text, last, expected):
    [when] = read(text)
    assert describe(in_context(when, last, CALENDAR).meaning) == expected


def test_any_run_of_date_words_gives_ordered_spans_and_real_periods():
    sections = [section for words in load_words("periods").values() for section in words.values()]
    lists = [each for section in sections for each in (section.values() if isinstance(section, dict) else [section])]
    lists += [["0", "1", "5", "13", "31", "97", "2024", "99999", "三", "1st", "/", "-"]] * 150
    chance = random.Random(7)
    for _ in range(2000):
        text = " ".join(chance.choice(chance.choice(lists)) for _ in range(chance.randint(1, 6)))
        end = 0
        for span in find_periods(tokenise(text), CALENDAR):
            assert end <= span.start < span.end, text
            end, meaning = span.end, span.value.meaning
            if isinstance(meaning, Dates) and meaning.start and meaning.end:
                assert meaning.start <= meaning.end, text
