from datetime import date, datetime
from decimal import Decimal

import pytest

from charts.numbers import format_change, format_number, format_period


@pytest.mark.parametrize(
    ("value", "english", "chinese"),
    [
        (0, "0", "0"),
        (999, "999", "999"),
        (1234, "1.23K", "1,234"),
        (84_180, "84.2K", "8.42万"),
        (999_999, "1M", "100万"),
        (1_200_000, "1.2M", "120万"),
        (1_234_567, "1.23M", "123.5万"),
        (99_999_999, "100M", "1亿"),
        (-340_000_000, "-340M", "-3.4亿"),
        (2.5e12, "2.5T", "2.5万亿"),
    ],
)
def test_compact_numbers_use_the_readers_units(value, english, chinese):
    assert format_number(value, "decimal", "en", compact=True) == english
    assert format_number(value, "decimal", "zh", compact=True) == chinese


@pytest.mark.parametrize(
    ("value", "format", "currency", "text"),
    [
        (1234567.891, "currency", "USD", "$1,234,567.89"),
        (Decimal("-12.5"), "currency", "CNY", "-¥12.50"),
        (2.675, "currency", "EUR", "€2.68"),
        (1234.5, "currency", "JPY", "¥1,235"),
        (5, "currency", "CHF", "CHF 5.00"),
        (5, "currency", None, "5.00"),
        (0.25, "percent", None, "25.0%"),
        (0.00042, "percent", None, "0.042%"),
        (2**60, "integer", None, "1,152,921,504,606,846,976"),
        (2.5, "integer", None, "2.5"),
        (0.00123, "decimal", None, "0.0012"),
        (-1e-15, "decimal", None, "0"),
        (None, "integer", None, "–"),
        (float("nan"), "decimal", None, "–"),
    ],
)
def test_full_numbers(value, format, currency, text):
    assert format_number(value, format, "en", currency) == text


def test_changes_are_signed_and_percentages_move_by_points():
    assert format_change(1500, "currency", "en", "USD", compact=True) == "+$1.5K"
    assert format_change(0, "integer") == "0"
    assert format_change(-0.012, "percent") == "-1.2 pp"
    assert format_change(0.012, "percent", "zh") == "+1.2个百分点"


@pytest.mark.parametrize(
    ("start", "grain", "english", "chinese"),
    [
        (datetime(2025, 3, 9, 14), "hour", "Mar 9, 2025 14:00", "2025年3月9日 14:00"),
        ("2025-03-09", "day", "Mar 9, 2025", "2025年3月9日"),
        (date(2024, 12, 30), "week", "Week of Dec 30, 2024", "2024年12月30日当周"),
        (date(2025, 3, 1), "month", "Mar 2025", "2025年3月"),
        (date(2025, 4, 1), "quarter", "Q2 2025", "2025年第2季度"),
        (date(2025, 1, 1), "year", "2025", "2025年"),
        (date(2025, 1, 1), "fiscal_quarter", "Q4 FY2024/25", "2024/25财年第4季度"),
        (date(2024, 4, 1), "fiscal_year", "FY2024/25", "2024/25财年"),
    ],
)
def test_periods(start, grain, english, chinese):
    assert [format_period(start, grain, language, 4) for language in ("en", "zh")] == [english, chinese]
