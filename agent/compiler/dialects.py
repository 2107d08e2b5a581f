"""What differs between warehouses in the SQL that the compiler writes itself. `{0}` is the operand."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

_UNITS = ("hour", "week", "month", "quarter", "year")
_FIELDS = {"hour": "HOUR", "weekday": "ISODOW", "day": "DAY", "month": "MONTH", "quarter": "QUARTER", "year": "YEAR"}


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
    bound: str | None = None  # a moment that a column is compared with, if `moment` will not do
    values: str | None = "VALUES {0}"  # a query of listed rows
    # With this unset, portable.py spells out a fragment's dates and functions from the rest.
    follows_postgres: bool = False
    days_between: str = "({0} - {1})"
    seconds_between: str = "EXTRACT(EPOCH FROM {0} - {1})"
    add_counted_days: str = "({0} + {1})"  # by an expression, where `add_days` takes a number
    functions: Mapping[str, str] = field(default_factory=dict)  # by sqlglot's key; `...` is the other operands
    dates_are_text: bool = False
    types_nulls_as_text: bool = False  # in a chain of UNIONs, two leading NULLs make their column text


_ESCAPED_LIKE = "LOWER({0}) LIKE LOWER({1}) ESCAPE '\\'"

_SQLITE = Dialect(
    day="'{0}'",
    moment="'{0}'",
    to_day="DATE({0}, 'auto')",
    to_moment="DATETIME({0}, 'auto')",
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
        "year": "CAST(STRFTIME('%Y', {0}) AS INTEGER)",
    },
    like=_ESCAPED_LIKE,
    days_between="CAST(JULIANDAY({0}) - JULIANDAY({1}) AS INTEGER)",
    seconds_between="(UNIXEPOCH({0}) - UNIXEPOCH({1}))",
    add_counted_days="DATE({0}, {1} || ' days')",
    functions={
        "greatest": "MAX",
        "least": "MIN",
        "left": "SUBSTR({0}, 1, {1})",
        "right": "SUBSTR({0}, -({1}))",
        "concat": "CONCAT_WS('', ...)",
    },
    dates_are_text=True,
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
    values=None,
    days_between="DATEDIFF({0}, {1})",
    seconds_between="TIMESTAMPDIFF(SECOND, {1}, {0})",
    add_counted_days="({0} + INTERVAL {1} DAY)",
    functions={"splitpart": "SUBSTRING_INDEX(SUBSTRING_INDEX(CONCAT({0}, REPEAT({1}, {2})), {1}, {2}), {1}, -1)"},
)

_STARROCKS = replace(
    _MYSQL,
    day="CAST('{0}' AS DATE)",
    moment="CAST('{0}' AS DATETIME)",
    to_text="CAST({0} AS STRING)",
    truncate=Dialect().truncate,
    part={**_MYSQL.part, "weekday": "((DAYOFWEEK({0}) + 5) % 7 + 1)"},
    order=Dialect.order,
    functions={},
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
        "year": "toYear({0})",
    },
    like="lowerUTF8({0}) LIKE lowerUTF8({1})",
    values="SELECT * FROM VALUES({0})",
    days_between="dateDiff('day', {1}, {0})",
    seconds_between="dateDiff('second', {1}, {0})",
    add_counted_days="addDays({0}, {1})",
    functions={  # its plain ones count bytes, and know only ASCII's capitals
        "lower": "lowerUTF8({0})",
        "upper": "upperUTF8({0})",
        "left": "leftUTF8({0}, {1})",
        "right": "rightUTF8({0}, {1})",
        "substring": "substringUTF8(...)",
        "splitpart": "splitByString({1}, ifNull({0}, ''))[{2}]",
        "concatws": "arrayStringConcat(arrayMap(x -> toString(x), [...]), {0})",
    },
)

_REDSHIFT = Dialect(
    in_zone="CONVERT_TIMEZONE('UTC', {1}, CAST({0} AS TIMESTAMP))",
    add_days="DATEADD(day, {1}, {0})",
    add_months="DATEADD(month, {1}, {0})",
    part={**Dialect().part, "weekday": "((CAST(EXTRACT(DOW FROM {0}) AS INTEGER) + 6) % 7 + 1)"},
    values=None,
    seconds_between="DATEDIFF(second, {1}, {0})",
    types_nulls_as_text=True,
)

_SNOWFLAKE = replace(
    _REDSHIFT,
    moment="CAST('{0}' AS TIMESTAMP_NTZ)",
    to_moment="CAST({0} AS TIMESTAMP_NTZ)",
    in_zone="CAST(CONVERT_TIMEZONE({1}, {0}) AS TIMESTAMP_NTZ)",
    part={**Dialect().part, "weekday": "DAYOFWEEKISO({0})"},
    like="LOWER({0}) LIKE LOWER({1}) ESCAPE '\\\\'",
    values="SELECT * FROM (VALUES {0})",
    types_nulls_as_text=False,
)

_BIGQUERY = Dialect(
    moment="DATETIME '{0}'",
    bound="'{0}'",  # bare text fits a TIMESTAMP and a DATETIME alike
    to_moment="CAST({0} AS DATETIME)",
    to_real="CAST({0} AS FLOAT64)",
    to_text="CAST({0} AS STRING)",
    in_zone="DATETIME(CAST({0} AS TIMESTAMP), {1})",
    add_days="DATE_ADD(CAST({0} AS DATE), INTERVAL {1} DAY)",
    add_months="DATE_ADD(CAST({0} AS DATE), INTERVAL {1} MONTH)",
    truncate={
        **{unit: f"DATE_TRUNC(CAST({{0}} AS DATE), {unit.upper()})" for unit in _UNITS},
        "hour": "DATETIME_TRUNC({0}, HOUR)",
        "week": "DATE_TRUNC(CAST({0} AS DATE), ISOWEEK)",
    },
    part={
        **{part: f"EXTRACT({name} FROM {{0}})" for part, name in _FIELDS.items()},
        "weekday": "CAST(FORMAT_DATE('%u', CAST({0} AS DATE)) AS INT64)",
    },
    values=None,
    days_between="DATE_DIFF({0}, {1}, DAY)",
    seconds_between="DATETIME_DIFF(CAST({0} AS DATETIME), CAST({1} AS DATETIME), SECOND)",
)

DIALECTS: Mapping[str, Dialect] = {
    "postgres": Dialect(follows_postgres=True, types_nulls_as_text=True),
    "duckdb": Dialect(follows_postgres=True, to_real="CAST({0} AS DOUBLE)", like=_ESCAPED_LIKE),
    "sqlite": _SQLITE,
    "mysql": _MYSQL,
    "starrocks": _STARROCKS,
    "doris": replace(_STARROCKS, truncate={unit: f"DATE_TRUNC({{0}}, '{unit}')" for unit in _UNITS}),
    "clickhouse": _CLICKHOUSE,
    "redshift": _REDSHIFT,
    "snowflake": _SNOWFLAKE,
    "bigquery": _BIGQUERY,
}
