"""What differs between warehouses in the SQL that the compiler writes itself. `{0}` is the operand."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

_UNITS = ("hour", "week", "month", "quarter", "year")
_FIELDS = {"hour": "HOUR", "weekday": "ISODOW", "day": "DAY", "month": "MONTH", "quarter": "QUARTER"}


@dataclass(frozen=True)
class Dialect:
    """The defaults are PostgreSQL's. Sessions run in UTC, so zoned and naive timestamps read alike."""

    day: str = "DATE '{0}'"
    moment: str = "TIMESTAMP '{0}'"
    to_day: str = "CAST({0} AS DATE)"
    to_moment: str = "CAST({0} AS TIMESTAMP)"
    to_real: str = "CAST({0} AS DOUBLE PRECISION)"
    to_text: str = "CAST({0} AS VARCHAR)"
    in_zone: str = "(CAST({0} AS TIMESTAMPTZ) AT TIME ZONE {1})"
    add_days: str = "({0} + INTERVAL '{1} day')"
    add_months: str = "({0} + INTERVAL '{1} month')"
    # Weeks start on Monday here; other starts are reached by shifting.
    truncate: Mapping[str, str] = field(default_factory=lambda: {u: f"DATE_TRUNC('{u}', {{0}})" for u in _UNITS})
    part: Mapping[str, str] = field(
        default_factory=lambda: {p: f"CAST(EXTRACT({name} FROM {{0}}) AS INTEGER)" for p, name in _FIELDS.items()}
    )
    like: str = "LOWER({0}) LIKE LOWER({1})"  # a backslash escapes
    order: str = "{0} {1} NULLS LAST"
    has_values: bool = True  # rows can be listed with VALUES
    has_date_arithmetic: bool = True  # `date - date` and `date + 1` count in days
    types_nulls_as_text: bool = False  # in a chain of UNIONs, two leading NULLs make their column text


_ESCAPED_LIKE = "LOWER({0}) LIKE LOWER({1}) ESCAPE '\\'"

_SQLITE = Dialect(
    day="'{0}'",
    moment="'{0}'",
    to_day="DATE({0})",
    to_moment="DATETIME({0})",
    to_real="CAST({0} AS REAL)",
    in_zone="IN_ZONE({0}, {1})",  # SQLite knows no zones: the connection supplies this function
    add_days="DATE({0}, '{1} days')",
    add_months="DATE({0}, 'start of month', '{1} months')",
    truncate={
        "hour": "STRFTIME('%Y-%m-%d %H:00:00', {0})",
        "week": "DATE({0}, '-6 days', 'weekday 1')",
        "month": "DATE({0}, 'start of month')",
        "quarter": "DATE({0}, 'start of month', '-' || ((STRFTIME('%m', {0}) - 1) % 3) || ' months')",
        "year": "DATE({0}, 'start of year')",
    },
    part={
        "hour": "CAST(STRFTIME('%H', {0}) AS INTEGER)",
        "weekday": "((STRFTIME('%w', {0}) + 6) % 7 + 1)",
        "day": "CAST(STRFTIME('%d', {0}) AS INTEGER)",
        "month": "CAST(STRFTIME('%m', {0}) AS INTEGER)",
        "quarter": "((STRFTIME('%m', {0}) + 2) / 3)",
    },
    like=_ESCAPED_LIKE,
    has_date_arithmetic=False,
)

_MYSQL = Dialect(
    to_moment="CAST({0} AS DATETIME)",
    to_real="CAST({0} AS DOUBLE)",
    to_text="CAST({0} AS CHAR)",
    in_zone="CONVERT_TZ({0}, '+00:00', {1})",
    add_days="({0} + INTERVAL {1} DAY)",
    add_months="({0} + INTERVAL {1} MONTH)",
    truncate={
        "hour": "CAST(DATE_FORMAT({0}, '%Y-%m-%d %H:00:00') AS DATETIME)",
        "week": "({0} - INTERVAL WEEKDAY({0}) DAY)",
        "month": "({0} - INTERVAL (DAYOFMONTH({0}) - 1) DAY)",
        "quarter": "(MAKEDATE(YEAR({0}), 1) + INTERVAL (QUARTER({0}) - 1) QUARTER)",
        "year": "MAKEDATE(YEAR({0}), 1)",
    },
    part={**{part: f"{name}({{0}})" for part, name in _FIELDS.items()}, "weekday": "(WEEKDAY({0}) + 1)"},
    order="{0} IS NULL, {0} {1}",
    has_values=False,
    has_date_arithmetic=False,
)

_CLICKHOUSE = Dialect(
    day="toDate32('{0}')",
    moment="toDateTime64('{0}', 6, 'UTC')",
    to_day="toDate32({0})",
    to_moment="toDateTime64({0}, 6, 'UTC')",
    to_real="toFloat64({0})",
    to_text="toString({0})",
    in_zone="toDateTime64(toString(toDateTime64({0}, 6, 'UTC'), {1}), 6, 'UTC')",
    add_days="addDays({0}, {1})",
    add_months="addMonths({0}, {1})",
    part={
        "hour": "toHour({0})",
        "weekday": "toDayOfWeek({0})",
        "day": "toDayOfMonth({0})",
        "month": "toMonth({0})",
        "quarter": "toQuarter({0})",
    },
    like="lowerUTF8({0}) LIKE lowerUTF8({1})",
    has_values=False,
)

_POSTGRES = Dialect(types_nulls_as_text=True)

DIALECTS: Mapping[str, Dialect] = {
    "postgres": _POSTGRES,
    "redshift": replace(_POSTGRES, has_values=False),
    "duckdb": Dialect(to_real="CAST({0} AS DOUBLE)", like=_ESCAPED_LIKE),
    "sqlite": _SQLITE,
    "mysql": _MYSQL,
    "clickhouse": _CLICKHOUSE,
}
