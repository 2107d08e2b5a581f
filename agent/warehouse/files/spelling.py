"""Numbers and dates as people write them. One cell may have two readings; its column settles which."""

import re
import unicodedata
from contextlib import suppress
from datetime import date, datetime, time
from typing import NamedTuple

from dateutil import parser

_NUMBER = re.compile(
    r"(?P<open>\()?(?P<sign>[-+])?(?P<before>(?:US|R)?[$€£¥]|RMB|CNY|USD|EUR)? ?(?P<inner>-)?"
    r"(?P<digits>[.,]?\d[\d.,' ]*?)(?P<power>[eE][-+]?\d{1,2})?(?P<after>-)?"
    r"(?P<unit> ?[%$€£¥元]| [A-Za-z]{1,4})?(?(open)\))",
    re.ASCII,
)
_DIGITS = {
    ".": re.compile(r"(\d*|[1-9]\d{0,2}([,' ]\d{3})+)(\.\d+)?"),
    ",": re.compile(r"(\d*|[1-9]\d{0,2}([.' ]\d{3})+)(,\d+)?"),
}
_CODE = re.compile(r"[-+]?0\d.*|\d{16,}|\+\d{7,}")  # postcodes, long ids and phone numbers would not survive as numbers
_CLOCK = r"(?:[ T]+(?P<clock>\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)? ?(?:[AaPp][Mm]|Z|UTC|[-+]\d\d(?::?\d\d)?)?))?"
_YEAR_FIRST = re.compile(rf"(\d{{4}})[-/.年](\d\d?)[-/.月](\d\d?)[日号]?{_CLOCK}")
_YEAR_LAST = re.compile(rf"(\d\d?)([-/]|\.(?=\d+\.\d{{4}}))(\d\d?)\2(\d{{4}}|\d\d){_CLOCK}")
_NAMED = re.compile(rf"(\d\d?[- ][A-Za-z]{{3,9}}\.?[- ](\d{{4}}|\d\d)|[A-Za-z]{{3,9}}\.? \d\d?,? \d{{4}}){_CLOCK}")


class Number(NamedTuple):
    values: dict[str, int | float]  # by the decimal mark that gives it
    unit: str


def read_number(cell: str) -> Number | None:
    text = unicodedata.normalize("NFKC", cell).replace("−", "-")
    if len(text) > 40 or _CODE.fullmatch(text) or not (match := _NUMBER.fullmatch(text)):
        return None
    unit = (match["before"] or match["unit"] or "").strip()
    sign = "-" if match["open"] or match["sign"] == "-" or match["inner"] or match["after"] else ""
    values: dict[str, int | float] = {}
    for mark, pattern in _DIGITS.items():
        if pattern.fullmatch(match["digits"]):
            digits = re.sub(rf"[^\d{mark}]", "", match["digits"]).replace(",", ".")
            value = float(sign + digits + (match["power"] or "")) / (100 if unit == "%" else 1)
            values[mark] = int(value) if value.is_integer() and abs(value) < 1e15 else value
    return Number(values, unit) if values else None


def read_moment(cell: str) -> dict[str, datetime]:
    """Its meaning if the `day` comes first, and if the `month` does. Empty when it is no date."""
    text = unicodedata.normalize("NFKC", cell)
    if match := _YEAR_FIRST.fullmatch(text):
        orders = dict.fromkeys(("day", "month"), match.group(1, 2, 3))
    elif match := _YEAR_LAST.fullmatch(text):
        first, mark, second, year = match.group(1, 2, 3, 4)
        year = year if len(year) == 4 else str(datetime.strptime(year, "%y").year)
        orders = {"day": (year, second, first)}
        if mark != ".":  # nobody who writes dots puts the month first
            orders["month"] = year, first, second
    else:
        with suppress(ValueError):
            return dict.fromkeys(("day", "month"), parser.parse(text, dayfirst=True)) if _NAMED.fullmatch(text) else {}
        return {}
    moments = {}
    for order, (year, month, day) in orders.items():
        with suppress(ValueError):
            moments[order] = datetime.combine(date(int(year), int(month), int(day)), _read_clock(match["clock"]))
    return moments


def _read_clock(clock: str | None) -> time:
    try:
        return time.fromisoformat(clock or "00:00")
    except ValueError:  # 9:05 PM; the general parser is much slower
        return parser.parse(clock or "").timetz()
