"""Numbers and period names as each reader writes them. Charts and replies share these."""

import math
from datetime import date, datetime
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import cache
from typing import Literal

from babel.dates import format_date
from babel.numbers import get_currency_precision, get_currency_symbol

Language = Literal["en", "zh"]
Format = Literal["currency", "percent", "integer", "decimal"]
Grain = Literal["hour", "day", "week", "month", "quarter", "year", "fiscal_quarter", "fiscal_year"]
Number = float | Decimal

MISSING = "–"
_UNITS = {"en": ((12, "T"), (9, "B"), (6, "M"), (3, "K")), "zh": ((12, "万亿"), (8, "亿"), (4, "万"))}
_EXACT = Context(prec=400, rounding=ROUND_HALF_UP)  # holds any float, and rounds as a spreadsheet does


def format_number(
    value: Number | None,
    format: Format = "decimal",
    language: Language = "en",
    currency: str | None = None,
    *,
    compact: bool = False,
    signed: bool = False,
    places: int | None = None,
) -> str:
    """$1,234,567.89 in full; $1.23M or ¥123.5万 when compact. A percentage is given as a fraction.

    `places` sets the most decimals shown, for an axis whose ticks must differ.
    """
    if value is None or not math.isfinite(value):
        return MISSING
    size, unit = abs(Decimal(str(value))), ""
    if format == "percent":
        size, unit = size * 100, "%"
    elif compact:
        size, unit = _shorten(size, language)
    if compact and size >= 10**6:  # past the largest unit
        size, unit = size.scaleb(-size.adjusted()), f"e{size.adjusted()}{unit}"
    digits = _write(size, _count_places(size, format, language, currency, compact, unit) if places is None else places)
    if places is not None or not _keeps_zeros(size, format, compact, unit):
        digits = digits.rstrip("0").rstrip(".") if "." in digits else digits
    sign = "" if not digits.strip("0.") else "-" if value < 0 else "+" if signed else ""
    return sign + (_find_symbol(currency, language) if format == "currency" and currency else "") + digits + unit


def format_points(
    change: Number | None, language: Language = "en", *, signed: bool = True, compact: bool = False
) -> str:
    """The difference of two percentages, given as a fraction: +1.2 pp, +1.2个百分点."""
    text = format_number(change, "percent", language, signed=signed, compact=compact)
    return text.replace("%", "个百分点" if language == "zh" else " pp")


def format_change(
    change: Number | None,
    format: Format = "decimal",
    language: Language = "en",
    currency: str | None = None,
    *,
    compact: bool = False,
) -> str:
    """A signed difference in the figure's own unit, which for a percentage is points."""
    if format == "percent":
        return format_points(change, language, compact=compact)
    return format_number(change, format, language, currency, compact=compact, signed=True)


def _shorten(size: Decimal, language: Language) -> tuple[Decimal, str]:
    rounded = Context(prec=3 if language == "en" else 4, rounding=ROUND_HALF_UP).plus(size)  # 999,999 is 1M, not 1000K
    return next(((size.scaleb(-power), unit) for power, unit in _UNITS[language] if rounded >= 10**power), (size, ""))


def _count_places(
    size: Decimal, format: Format, language: Language, currency: str | None, compact: bool, unit: str
) -> int:
    two_digits = min(1 - size.adjusted(), 8) if size else 0  # so that a small figure never reads as zero
    if format == "percent":
        return max(1, min(two_digits, 3))
    if unit:
        return 2 if size < 10 else 1 if size < (100 if language == "en" else 1000) else 0
    if (format == "integer" and size == size.to_integral_value()) or (compact and size >= 1000):
        return 0
    usual = get_currency_precision(currency) if format == "currency" and currency else 2
    return min(usual, 1) if compact and size >= 100 and format != "currency" else max(usual, two_digits)


def _keeps_zeros(size: Decimal, format: Format, compact: bool, unit: str) -> bool:
    """25.0% and $12.50 line up with their neighbours; 1.50M and 3.00 are only longer."""
    if format == "percent":
        return size >= 1
    rounded = compact and (bool(unit) or size == size.to_integral_value())
    return format == "currency" and not rounded and size >= Decimal("0.1")


def _write(size: Decimal, places: int) -> str:
    return f"{_EXACT.quantize(size, Decimal(1).scaleb(-places)):,f}"


@cache
def _find_symbol(currency: str, language: Language) -> str:
    symbol = {"CNY": "¥", "USD": "$"}.get(currency) or get_currency_symbol(currency, language)
    return f"{symbol} " if symbol[-1].isalpha() else symbol


_PERIODS: dict[Grain, dict[Language, tuple[str, str, str]]] = {  # in full, on an axis, and the era under that
    "hour": {"en": ("MMM d, y '{h}'", "'{h}'", "MMM d"), "zh": ("y年M月d日 '{h}'", "'{h}'", "M月d日")},
    "day": {"en": ("MMM d, y", "MMM d", "y"), "zh": ("y年M月d日", "M月d日", "y年")},
    "week": {"en": ("'Week of' MMM d, y", "MMM d", "y"), "zh": ("y年M月d日当周", "M月d日", "y年")},
    "month": {"en": ("MMM y", "MMM", "y"), "zh": ("y年M月", "M月", "y年")},
    "quarter": {"en": ("QQQ y", "QQQ", "y"), "zh": ("y年第Q季度", "'Q'Q", "y年")},
    "year": {"en": ("y", "y", ""), "zh": ("y年", "y年", "")},
    "fiscal_quarter": {
        "en": ("'Q{q} FY{fy}'", "'Q{q}'", "'FY{fy}'"),
        "zh": ("'{fy}财年第{q}季度'", "'Q{q}'", "'{fy}财年'"),
    },
    "fiscal_year": {"en": ("'FY{fy}'", "'FY{fy}'", ""), "zh": ("'{fy}财年'", "'{fy}财年'", "")},
}


def format_period(start: date | str, grain: Grain, language: Language = "en", fiscal_year_starts: int = 1) -> str:
    """Name a period from its first day: Mar 2025, 2025年第1季度. A fiscal year names both its years: FY2024/25."""
    return _fill(_PERIODS[grain][language][0], to_moment(start), grain, language, fiscal_year_starts)


def format_tick(start: date, grain: Grain, language: Language, fiscal_year_starts: int = 1) -> tuple[str, str]:
    """A period's short name on an axis, and the era it falls in: Mar and 2025."""
    _, name, era = _PERIODS[grain][language]
    moment = to_moment(start)
    return (
        _fill(name, moment, grain, language, fiscal_year_starts),
        era and _fill(era, moment, grain, language, fiscal_year_starts),
    )


def to_moment(start: date | str) -> datetime:
    """A date, a timestamp or the ISO text of either, as wall-clock time."""
    return datetime.fromisoformat(str(start)).replace(tzinfo=None)


def _fill(pattern: str, start: datetime, grain: Grain, language: Language, fiscal_year_starts: int) -> str:
    first_month = start.month if grain == "fiscal_year" else fiscal_year_starts
    year = start.year - (start.month < first_month)
    return format_date(start.date(), pattern, language).format(
        h=f"{start.hour:02}:00",
        q=(start.month - first_month) % 12 // 3 + 1,
        fy=year if first_month == 1 else f"{year}/{(year + 1) % 100:02}",
    )
