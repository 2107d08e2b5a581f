"""A `Match` as a condition. Its values are checked against the dimension's type, and only ever become literals."""

import math
import re
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from agent.calendar import DAY, Window, midnight
from agent.compiler import sql
from agent.compiler.errors import BadValue
from agent.compiler.fields import TEMPORAL, Field
from agent.phrase import say
from agent.plan import Match, Value
from agent.semantic.model import Dimension

YEARS = range(1000, 9000)

_PATTERNS = {"contains": "%{}%", "starts_with": "{}%", "ends_with": "%{}"}
_TRUTHS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
_COUNTS = {"is_null": 0, "between": 2, ">": 1, ">=": 1, "<": 1, "<=": 1}


def write_match(field: Field, match: Match) -> str:
    if len(match.values) != _COUNTS.get(match.op, len(match.values) or 1):
        raise BadValue(say("compiler.value_count", field=field.dimension))
    if match.op == "is_null":
        return f"{field.raw} IS NULL"
    if match.op in _PATTERNS:
        return sql.any_of([_like(field, _PATTERNS[match.op], value) for value in match.values])
    if field.dimension.type in TEMPORAL:
        windows = match_windows(match, field.dimension, field.schema.model.timezone)
        test = sql.any_of([field.within(window) for window in windows])
    else:
        test = _compare(field, match)
    return sql.any_of([f"{field.raw} IS NULL", f"NOT ({test})"]) if match.op == "not_in" else test


def match_windows(match: Match, dimension: Dimension, zone: str) -> list[Window]:
    """The times that a condition on a date names. A day stands for all of its moments."""
    spans = [_span(value, dimension, zone) for value in match.values]
    first, last = spans[0], spans[-1]
    if match.op == "between" and Window(first.start, last.end).empty:
        raise BadValue(say("compiler.reversed_range", field=dimension))
    ranges = {
        "between": Window(first.start, last.end),
        ">": Window(first.end),
        ">=": Window(first.start),
        "<": Window(None, first.start),
        "<=": Window(None, first.end),
    }
    return [ranges[match.op]] if match.op in ranges else spans


def _span(value: Value, dimension: Dimension, zone: str) -> Window:
    try:
        moment = datetime.fromisoformat(value if isinstance(value, str) else "")
    except ValueError:
        raise _ill_typed(dimension, value) from None
    if moment.year not in YEARS:
        raise _ill_typed(dimension, value)
    if moment.tzinfo:
        moment = moment.astimezone(ZoneInfo(zone)).replace(tzinfo=None)
    is_day = len(str(value)) <= len(date.max.isoformat()) or (dimension.type == "date" and moment == midnight(moment))
    return Window(moment, moment + (DAY if is_day else timedelta(microseconds=1)))


def _compare(field: Field, match: Match) -> str:
    dimension, operand = field.dimension, field.raw
    if dimension.type == "boolean":
        values: list[Value] = [_truth(dimension, value) for value in match.values]
    elif dimension.type == "number" or (field.stored == "number" and match.op in _COUNTS):
        values = [_number(dimension, value) for value in match.values]
        if match.op == "between" and float(values[0]) > float(values[1]):
            raise BadValue(say("compiler.reversed_range", field=dimension))
    else:
        values, operand = [_text(value) for value in match.values], _as_text(field)
    literals = [field.schema.literal(value) for value in values]
    if match.op == "between":
        return f"{operand} BETWEEN {literals[0]} AND {literals[1]}"
    return f"{operand} {match.op} {literals[0]}" if match.op in _COUNTS else sql.one_of(operand, literals)


def _like(field: Field, pattern: str, value: Value) -> str:
    if field.dimension.type not in ("string", "number"):
        raise _ill_typed(field.dimension, value)
    escaped = re.sub(r"[\\%_]", r"\\\g<0>", _text(value))
    return field.schema.dialect.like.format(_as_text(field), field.schema.literal(pattern.format(escaped)))


def _as_text(field: Field) -> str:
    """A dimension is a string by default, whatever its column holds."""
    is_text = field.stored == "text" and field.dimension.type == "string"
    return field.raw if is_text else field.schema.dialect.to_text.format(field.raw)


def _text(value: Value) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def _truth(dimension: Dimension, value: Value) -> bool:
    if (truth := _TRUTHS.get(str(value).lower())) is None:
        raise _ill_typed(dimension, value)
    return truth


def _number(dimension: Dimension, value: Value) -> int | float:
    try:
        number = float(value)
    except (ValueError, OverflowError):
        number = math.nan
    if isinstance(value, bool) or not math.isfinite(number) or abs(number) > 1e30:
        raise _ill_typed(dimension, value)
    return int(value) if str(value).lstrip("-").isdecimal() else number


def _ill_typed(dimension: Dimension, value: Value) -> BadValue:
    return BadValue(say(f"compiler.not_{dimension.type}", field=dimension, value=str(value)[:80]))
