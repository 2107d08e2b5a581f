"""Dimensions and groups as SQL. Dates are shown in the model's zone, and compared as stored."""

from datetime import UTC, datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

from agent.calendar import Window, midnight
from agent.compiler import sql
from agent.compiler.errors import BadPeriod, BadShape, BadValue
from agent.compiler.reach import Route
from agent.compiler.resolve import find_dimension
from agent.compiler.schema import Schema, Stored
from agent.compiler.source import Source
from agent.compiler.translate import identity
from agent.phrase import say
from agent.plan import ByPart, ByTime, DatePart, Grain, Group, Ref, Target
from agent.semantic.fragments import list_columns
from agent.semantic.model import Dimension, Table

TEMPORAL = ("date", "timestamp")


class Field(NamedTuple):
    """A dimension, read at the end of one route."""

    schema: Schema
    dimension: Dimension
    raw: str
    stored: Stored

    @classmethod
    def read(cls, source: Source, route: Route, ref: Ref) -> "Field":
        schema = source.schema
        dimension = find_dimension(schema.model, ref)
        raw, stored = source.read(route, dimension.sql), schema.row(dimension.table, dimension.sql).stored
        untyped = stored in ("number", "unknown") and schema.dialect.dates_are_text
        if dimension.type in TEMPORAL and (stored == "text" or untyped):
            raw = (schema.dialect.to_day if dimension.type == "date" else schema.dialect.to_moment).format(raw)
            stored = "date" if dimension.type == "date" else "naive"
        elif dimension.type == "boolean" and stored == "number":
            raw = f"({raw} <> 0)"
        elif dimension.type == "number" and stored == "text":
            raw = schema.dialect.to_real.format(raw)
        return cls(schema, dimension, raw, stored)

    @property
    def is_instant(self) -> bool:
        """Whether it is a moment in UTC, and so falls on different days in different zones."""
        return self.stored == "zoned" or (self.dimension.type == "timestamp" and self.stored != "date")

    @property
    def local(self) -> str:
        if self.dimension.type not in TEMPORAL:
            raise BadValue(say("compiler.not_a_date", field=self.dimension))
        dialect, zone = self.schema.dialect, self.schema.model.timezone
        if self.is_instant and zone != "UTC":
            return dialect.in_zone.format(self.raw, self.schema.literal(zone))
        return dialect.to_moment.format(self.raw) if self.is_instant and self.stored != "naive" else self.raw

    @property
    def shown(self) -> str:
        if self.dimension.type == "date":
            return self.step("day")
        return self.local if self.dimension.type == "timestamp" else self.raw

    def step(self, grain: Grain) -> str:
        """The start of the unit that holds it."""
        dialect, model, local = self.schema.dialect, self.schema.model, self.local
        if grain == "day":
            return local if self.stored == "date" else dialect.to_day.format(local)
        if grain == "hour":
            self._need_hours()
            return dialect.truncate["hour"].format(local)
        truncate = dialect.truncate[grain.removeprefix("fiscal_")]
        add, offset = dialect.add_months, model.fiscal_year_starts - 1 if grain.startswith("fiscal") else 0
        if grain == "week":
            add, offset = dialect.add_days, model.week_starts - 1
        start = add.format(truncate.format(add.format(local, -offset)), offset) if offset else truncate.format(local)
        return dialect.to_day.format(start)

    def part(self, part: DatePart) -> str:
        local = self.local
        if part == "hour":
            self._need_hours()
        return self.schema.dialect.part[part].format(local)

    def within(self, window: Window) -> str:
        """The column stands bare, so that the warehouse can prune on it."""
        if self.dimension.type not in TEMPORAL:
            raise BadValue(say("compiler.not_a_date", field=self.dimension))
        bounds = [(">=", window.start), ("<", window.end)]
        tests = [f"{self.raw} {op} {self._bound(moment)}" for op, moment in bounds if moment]
        return sql.all_of(tests) if tests else f"{self.raw} IS NOT NULL"

    def _bound(self, moment: datetime) -> str:
        if moment != midnight(moment):
            self._need_hours()
        if not self.is_instant:
            return self.schema.dialect.day.format(moment.date())
        in_utc = moment.replace(tzinfo=ZoneInfo(self.schema.model.timezone)).astimezone(UTC)
        return (self.schema.dialect.bound or self.schema.dialect.moment).format(in_utc.replace(tzinfo=None))

    def _need_hours(self) -> None:
        if not self.is_instant:
            raise BadPeriod(say("compiler.no_hours", field=self.dimension))


def read_identity(source: Source, route: Route, ref: Ref) -> list[str]:
    """What tells one of a Ref's values from another: a table's key, or a dimension's value."""
    target = Target.of(ref)
    if target.dimension or not source.schema.tables[target.table].key:
        return [Field.read(source, route, ref).shown]
    return source.key(route)


def read_group(source: Source, route: Route, ref: Ref, group: Group) -> list[str]:
    """A group's columns. The last is shown, and any before it keep namesakes apart."""
    if isinstance(group, ByTime):
        return [Field.read(source, route, ref).step(group.grain)]
    if isinstance(group, ByPart):
        return [Field.read(source, route, ref).part(group.part)]
    target = Target.of(ref)
    table = source.schema.tables[target.table]
    if target.dimension or not table.key:
        return read_identity(source, route, ref)
    if table.title:
        return [*source.key(route), Field.read(source, route, ref).shown]
    if _is_key_withheld(source.schema, table):
        raise BadShape(say("compiler.no_title", table=table))
    return [*source.key(route), source.read(route, identity(table.key))]


def _is_key_withheld(schema: Schema, table: Table) -> bool:
    hidden = (asset for asset in schema.model.withheld if isinstance(asset, Dimension) and asset.table == table.name)
    key = {column.lower() for column in table.key}
    return any(column.lower() in key for dimension in hidden for column in list_columns(dimension.sql))
