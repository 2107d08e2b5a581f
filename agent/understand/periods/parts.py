"""The parts that date phrases are made of, in both languages. Neighbouring parts merge into one Point."""

from dataclasses import replace
from typing import Literal

from agent.plan import Grain
from agent.understand.periods.patterns import Rules
from agent.understand.periods.point import Back, Cut, Point

rule = Rules()


# Counted from today


@rule("ago=shift unit=unit", "ago=count unit=unit ago", "one unit=unit ago", "ago=count measure unit=unit ago_after")
def units_ago(unit: Grain, ago: int = 1) -> Point | None:
    if unit not in ("year", "fiscal_year"):
        return Point(back=Back(unit, ago))
    return Point(years_ago=ago, fiscal=unit == "fiscal_year") if ago <= 12 else None  # 97年前 is "before 1997"


@rule("ago=count unit=unit ago_after")
def units_ago_unmeasured(ago: int, unit: Grain) -> Point | None:
    """3天前 is three days ago, but 3月前 is before March."""
    return None if unit in ("month", "quarter") else units_ago(unit, ago)


@rule("named=named")
def named_unit(named: tuple[Grain, int]) -> Point | None:
    return units_ago(*named)


@rule(
    "last count=n separator? measure? unit=unit",
    "back count=n measure unit=unit",
    "count=n last unit=unit",
    "latest unit=unit",
)
def last_units(unit: Grain, count: int = 1) -> Point | None:
    return Point(back=Back(unit, 1, count)) if count else None


@rule("stretch=trailing", "last stretch=stretch")
def last_stretch(stretch: tuple[int, Grain]) -> Point | None:
    return last_units(stretch[1], stretch[0])


@rule("stretch=stretch ago|ago_after", "one stretch=stretch ago")
def stretch_ago(stretch: tuple[int, Grain]) -> Point | None:
    return units_ago(stretch[1], stretch[0])


@rule("next count=n measure? unit=unit")
def next_units(count: int, unit: Grain) -> Point | None:
    return Point(back=Back(unit, -count, count)) if count else None


@rule("unit=running", "unit=unit to_date")
def unit_to_date(unit: Grain) -> Point:
    return Point(within=unit, to_date=True)


@rule("vague", "shift vague", "last|previous|next few measure? unit", "one? few measure? unit ago|ago_after")
def vague() -> Point:
    return Point(vague=True, weak=True)


# Counted from another period


@rule(
    "previous count=n? measure? unit=unit",
    "count=n previous unit=unit",
    "the count=n? unit=unit earlier",
    "one unit=unit earlier",
)
def previous_units(unit: Grain, count: int = 1) -> Point | None:
    return Point(before=Back(unit, 1, count)) if count else None


@rule("previous stretch=stretch")
def previous_stretch(stretch: tuple[int, Grain]) -> Point | None:
    return previous_units(stretch[1], stretch[0])


@rule("previous_year")
def previous_year() -> Point | None:
    return previous_units("year")


@rule("previous_period")
def previous_period() -> Point:
    return Point(before=Back("day", 1, 0))


@rule("same_period", "same period", "same size=unit")
def same_period(size: Grain | None = None) -> Point:
    return Point(same=size or "period")


@rule("that size=unit", "that_period")
def that_unit(size: Grain | None = None) -> Point:
    return same_period(size)


@rule("same_last_year")
def same_last_year() -> Point:
    return Point(same="period", years_ago=1)


# Named years, halves, quarters, months and weeks


@rule("year=year")
def bare_year(year: int) -> Point:
    return Point(year=year, weak=True)


@rule("year=near_year")
def bare_short_year(year: int) -> Point:
    return Point(year=year, weak=True, needs_cue=True)


@rule("year=short_year year_mark", "apostrophe year=any_year", "calendar_year year=year", "cy year=any_year")
def marked_year(year: int) -> Point:
    return Point(year=year)


@rule(
    "fiscal_year apostrophe|separator? year=any_year",
    "fiscal_year first=any_year separator year=any_year",
    "year=any_year fiscal_mark",
    "year=year fiscal_year",
)
def fiscal_year(year: int, first: int | None = None) -> Point | None:
    """A fiscal year is named by the year in which it ends."""
    return Point(year=year, fiscal=True) if first in (None, year - 1) else None


@rule("half=half_year", "h half=n", "half=n h", "half=nth half", "h half=n separator? year=near_year")
def half(half: int, year: int | None = None) -> Point | None:
    return Point(half=half, year=year) if half in (1, 2) else None


@rule("half=n h year=any_year")
def half_of_year(half: int, year: int) -> Point | None:
    return Point(half=half, year=year) if half in (1, 2) else None


@rule(
    "q quarter=n",
    "quarter=n q_after|quarter_mark",
    "q quarter=n separator? year=near_year",
    "quarter=n q_after year=any_year",
    "year=short_year q_after quarter=n",
    "q quarter=n quarter_mark",
)
def quarter(quarter: int, year: int | None = None) -> Point | None:
    return Point(quarter=quarter, year=year) if quarter <= 9 else None


@rule("fiscal q quarter=n", "fiscal quarter=nth q")
def fiscal_quarter(quarter: int) -> Point | None:
    return Point(quarter=quarter, fiscal=True) if quarter <= 4 else None


@rule("month_of? month=month", "month=n month_mark")
def month(month: int) -> Point | None:
    return Point(month=month) if month < 20 else None


@rule("month=month separator? year=late_year")
def month_of_year(month: int, year: int) -> Point:
    return Point(month=month, year=year)


@rule("week_number week=n")
def week(week: int) -> Point | None:
    return Point(week=week, weak=True) if 1 <= week <= 53 else None


@rule("ago=shift month=month", "ago=shift q quarter=n")
def shifted_name(ago: int, month: int | None = None, quarter: int | None = None) -> Point | None:
    return _shifted(Point(month=month, quarter=quarter), ago)


# Days


@rule(
    "month=month dot|separator? day=bare",
    "month=month dot? the? day=nth_day",
    "month=month comma day=lone_day",
    "day=bare of_only|separator? month=month",
    "day=nth_day of_only? month=month",
    "month=n month_mark day=bare",
    "month=n month_mark day=n day_mark",
    "day=bare separator month=month separator year=any_year",
)
def month_and_day(month: int, day: int, year: int | None = None) -> Point | None:
    return Point(month=month, day=day, year=year) if 1 <= day <= 31 and month < 20 else None


@rule("day=n day_number")
def numbered_day(day: int) -> Point | None:
    return Point(day=day, weak=True) if 1 <= day <= 39 else None


@rule("day=n day_mark")
def marked_day(day: int) -> Point | None:
    return Point(day=day, weak=True, needs_cue=True) if 1 <= day <= 39 else None


@rule("day=lone_day")
def nth_day(day: int) -> Point:
    return Point(day=day, needs_cue=True)


@rule("day=nth_day of_only")
def nth_day_of(day: int) -> Point:
    return Point(day=day, weak=True, needs_cue=True)


@rule("days=days")
def run_of_days(days: tuple[int, int]) -> Point:
    return Point(day=days[0], last_day=days[1])


@rule("half=nth half of_only month=month")
def half_of_month(half: int, month: int) -> Point | None:
    return Point(month=month, day=15 * half - 14, last_day=16 * half - 1) if half in (1, 2) else None


@rule("weekday=weekday", "weekend")
def weekday(weekday: int | None = None) -> Point:
    return Point(weekday=weekday or 6, length=None if weekday else 2, needs_cue=True)


@rule("weekday=weekday the? day=nth_day|bare")
def weekday_and_day(weekday: int, day: int) -> Point | None:
    return Point(weekday=weekday, day=day, weak=True) if 1 <= day <= 31 else None


@rule("ago=shift weekday=weekday", "ago=shift weekend")
def weekday_of_week(ago: int, weekday: int | None = None) -> Point:
    return Point(back=Back("week", ago), weekday=weekday or 6, length=None if weekday else 2)


@rule("latest_past weekday=weekday", "latest_past weekend")
def last_weekday(weekday: int | None = None) -> Point:
    return Point(weekday=weekday or 6, length=None if weekday else 2, past=True)


@rule("nth=nth measure? weekday=weekday", "final n? measure? weekday=weekday", "final_of weekday=weekday of")
def nth_weekday(weekday: int, nth: int = -1) -> Point | None:
    return Point(weekday=weekday, nth=nth) if nth <= 5 else None


@rule("ago=shift? when=holiday|numeral_holiday")
def holiday(when: tuple[int, ...], ago: int | None = None) -> Point | None:
    return _shifted(Point(month=when[0], day=when[1], length=when[2] if len(when) > 2 else None, weak=True), ago)


@rule("ago=shift? when=moving_holiday")
def moving_holiday(when: tuple[int, ...], ago: int | None = None) -> Point | None:
    return _shifted(Point(month=when[0], nth=when[1], weekday=when[2], days_later=when[3], weak=True), ago)


@rule("date=numeric")
def numeric(date: Point) -> Point:
    return date


@rule("date=numeric day_mark")
def marked_numeric(date: Point) -> Point | None:
    return replace(date, weak=False, needs_cue=False) if date.day else None


# Parts of a longer period


@rule("first count=n measure? unit=unit")
def first_units(count: int, unit: Grain) -> Point | None:
    return Point(cut=Cut(unit, count)) if count else None


@rule("first_only count=n quarter_mark")
def first_quarters(count: int) -> Point | None:
    return Point(cut=Cut("quarter", count), within="year") if 1 < count < 4 else None


@rule("first stretch=stretch")
def first_stretch(stretch: tuple[int, Grain]) -> Point | None:
    return first_units(*stretch)


@rule("final_of count=n? unit=unit of", "final count=n? measure? unit=unit")
def final_units(unit: Grain, count: int = 1) -> Point | None:
    return Point(cut=Cut(unit, count, from_end=True)) if count else None


@rule("nth=nth measure? unit=unit", "nth_one measure? unit=unit")
def nth_unit(unit: Grain, nth: int = 1) -> Point | None:
    if unit == "week":
        return week(nth)
    if unit in ("quarter", "fiscal_quarter"):
        return Point(quarter=nth, fiscal=unit == "fiscal_quarter") if nth <= 9 else None
    return Point(cut=Cut(unit, skip=nth - 1)) if nth else None


@rule("edge=edge|edge_after", "unit=unit edge=edge_after", "edge=edge unit=unit")
def edge(edge: str, unit: Grain | None = None) -> Point:
    return Point(edge=edge, within=unit)


@rule("the unit=unit")
def the_unit(unit: Grain) -> Point:
    return Point(within=unit)


@rule("kind=in_week")
def week_of(kind: Literal["holding", "starting", "ending"]) -> Point:
    return Point(in_week=kind)


@rule("number=bare|nth_number|nth_day")
def number(number: int) -> Point:
    return Point(number=number)


def _shifted(point: Point, ago: int | None) -> Point | None:
    """This March is this year's; last March is the latest that is over."""
    if ago is None:
        return point
    return point.merge(Point(past=True) if ago == 1 else Point(years_ago=0)) if ago in (0, 1) else None
