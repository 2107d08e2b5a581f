"""The semantic model as loaded: frozen values, with SQL fragments in PostgreSQL's dialect."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Literal
from zoneinfo import ZoneInfo

from agent.calendar import Calendar
from agent.frozen import Language
from agent.plan import Filter, Grain, InSegment, Named, Plan, Ref, Target, Value, list_refs, walk
from agent.schedule import Schedule
from agent.semantic.timing import Conversion, Timing

DimensionType = Literal["string", "number", "boolean", "date", "timestamp"]
Format = Literal["currency", "percent", "integer", "decimal"]
Better = Literal["higher", "lower"]
Status = Literal["draft", "certified", "deprecated"]
Texts = Mapping[str, str]  # by language


def in_language(texts: Texts, language: Language) -> str:
    return texts.get(language) or next(iter(texts.values()), "")


@dataclass(frozen=True, kw_only=True)
class Asset:
    name: str
    labels: Texts = field(default_factory=dict)
    synonyms: tuple[str, ...] = ()
    description: Texts = field(default_factory=dict)
    owner: str | None = None
    domain: str | None = None
    status: Status = "certified"
    origin: str = ""  # file:line

    def label(self, language: Language) -> str:
        return in_language(self.labels, language) or self.name.replace("_", " ")


@dataclass(frozen=True, kw_only=True)
class Dimension(Asset):
    table: str
    sql: str
    type: DimensionType = "string"
    values: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # stored value to its other names
    preferred: bool = False
    pii: bool = False

    @property
    def ref(self) -> Ref:
        return f"{self.table}.{self.name}"


@dataclass(frozen=True, kw_only=True)
class Join(Asset):
    """Many rows of `table` to one row of `to`."""

    table: str
    to: str
    via: tuple[str, ...]

    @property
    def ref(self) -> str:
        return f"{self.table}.{self.name}"

    @property
    def is_role(self) -> bool:
        return bool(self.labels)


@dataclass(frozen=True, kw_only=True)
class Table(Asset):
    source: str | None  # None when the table is a query
    sql: str | None = None
    key: tuple[str, ...] = ()
    title: str | None = None  # the name of one of its dimensions
    time: Ref | None = None  # always `table.dimension`
    joins: Mapping[str, Join] = field(default_factory=dict)
    dimensions: Mapping[str, Dimension] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Metric(Asset):
    """An aggregate over one table, or a formula over other metrics."""

    table: str | None = None
    sql: str | None = None
    where: str | None = None
    time: Ref | None = None  # its own date or else its table's, as `table.dimension`
    over_time: Literal["first", "last"] | None = None
    formula: str | None = None
    inputs: tuple[str, ...] = ()  # the metrics that the formula names
    format: Format = "decimal"
    better: Better = "higher"
    target: str | None = None  # the metric that holds this one's goal
    over_time_per: tuple[str, ...] = ()  # columns, each of whose values has its own first or last date
    filters: tuple[Filter, ...] = ()
    timing: tuple[Timing, ...] = ()  # an offset comes before an accumulation
    conversion: Conversion | None = None  # its base is the formula, and its only input
    grains: tuple[Grain, ...] = ()  # if any, the only steps that it can be shown by

    @property
    def is_arithmetic(self) -> bool:
        """Whether `sql`, `where` and `formula` say all about which rows it takes."""
        return not (self.filters or self.timing or self.conversion or self.over_time_per)

    @property
    def built_on(self) -> tuple[str, ...]:
        """The metrics without which it cannot be worked out."""
        tested = (node.metric for each in self.filters for node in walk(each) if isinstance(node, Named))
        return (*self.inputs, *([self.conversion.result] if self.conversion else ()), *tested)

    @property
    def tested_segments(self) -> list[str]:
        return [node.segment for each in self.filters for node in walk(each) if isinstance(node, InSegment)]

    @property
    def tested_fields(self) -> list[str]:
        """The tables and `table.dimension`s that its filters name."""
        return [ref.partition("@")[0] for each in self.filters for ref in list_refs(each)]


@dataclass(frozen=True, kw_only=True)
class Segment(Asset):
    table: str
    where: str


@dataclass(frozen=True, kw_only=True)
class Rule(Asset):
    """Always applied to its table. Rows of other tables that point at an excluded row are excluded too."""

    table: str
    where: str
    reason: Texts


@dataclass(frozen=True, kw_only=True)
class Note(Asset):
    """Its title is its label."""

    text: Texts


@dataclass(frozen=True, kw_only=True)
class Example:
    question: str
    plan: Plan | None = None
    sql: str | None = None
    origin: str = ""


@dataclass(frozen=True, kw_only=True)
class Digest(Asset):
    """It runs with its owner's rights."""

    platform: str
    channel: str
    plans: tuple[Plan, ...]
    schedule: Schedule
    language: Language | None = None


@dataclass(frozen=True, kw_only=True)
class Action(Asset):
    url: str
    metrics: tuple[str, ...]
    approvers: tuple[str, ...]  # lower-cased emails, or platform ids
    check_after_hours: float = 24


@dataclass(frozen=True, kw_only=True)
class Role:
    name: str
    rows: Mapping[Ref, tuple[Value, ...] | str] = field(default_factory=dict)  # a string names a user attribute
    hide: tuple[str, ...] = ()  # metrics, segments, tables and `table.dimension`s
    see: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class User:
    role: str
    attributes: Mapping[str, tuple[Value, ...]] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Channel:
    role: str | None = None
    domain: str | None = None


@dataclass(frozen=True, kw_only=True)
class Access:
    """A model with no `access` block has one unrestricted default role."""

    default: str | None = "everyone"
    roles: Mapping[str, Role] = field(default_factory=lambda: {"everyone": Role(name="everyone")})
    users: Mapping[str, User] = field(default_factory=dict)  # by lower-cased email, or platform id
    channels: Mapping[str, Channel] = field(default_factory=dict)
    stewards: tuple[str, ...] = ()  # lower-cased emails, or platform ids
    steward_channel: str | None = None


@dataclass(frozen=True)
class RowLimit:
    """Only rows whose dimension holds one of these values, and only rows that lead to such a row."""

    dimension: Ref
    table: str
    sql: str  # the dimension's own, since the dimension may itself be hidden
    values: tuple[Value, ...]


@dataclass(frozen=True, kw_only=True, eq=False)
class Model:
    """Compared and hashed by identity, so that what is derived from a model can be cached on it."""

    name: str
    version: str = "0.1.0"
    digest: str = ""  # of the files' content
    timezone: str = "UTC"
    week_starts: int = 1  # 1 is Monday, 7 is Sunday
    fiscal_year_starts: int = 1
    currency: str = "USD"
    tables: Mapping[str, Table] = field(default_factory=dict)
    metrics: Mapping[str, Metric] = field(default_factory=dict)
    segments: Mapping[str, Segment] = field(default_factory=dict)
    rules: tuple[Rule, ...] = ()
    notes: tuple[Note, ...] = ()
    examples: tuple[Example, ...] = ()
    access: Access = field(default_factory=Access)
    digests: Mapping[str, Digest] = field(default_factory=dict)
    actions: Mapping[str, Action] = field(default_factory=dict)

    # Set on one reader's view of the model, from which whatever they may not see has been taken out.
    row_limits: tuple[RowLimit, ...] = ()
    withheld: tuple[Asset, ...] = ()

    def calendar(self, now: datetime | None = None, timezone: str | None = None) -> Calendar:
        """A time with no zone is taken to be local already."""
        now = now or datetime.now(UTC)
        local = now.astimezone(ZoneInfo(timezone or self.timezone)).replace(tzinfo=None) if now.tzinfo else now
        return Calendar(local, self.week_starts, self.fiscal_year_starts)

    def dimension(self, ref: Ref) -> Dimension | None:
        """The dimension that a Ref shows: for a table, its title."""
        target = Target.of(ref)
        table = self.tables.get(target.table)
        return table.dimensions.get(target.dimension or table.title or "") if table else None
