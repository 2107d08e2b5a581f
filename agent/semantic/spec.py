"""The YAML format. The loader validates against these definitions, and the editors' JSON Schema is made from them."""

import re
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationInfo, model_validator
from pydantic_core import PydanticCustomError

from agent.plan import Grain
from agent.semantic import timing
from agent.semantic.document import Block, type_scalars
from agent.semantic.model import Better, DimensionType, Format, Status
from agent.semantic.problems import Problem, suggest

Weekday = Literal["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
Scalar = str | float | bool  # as an editor sees it; the loader keeps each as written

_CHINESE = re.compile(r"[\u3400-\u9fff]")


def language_of(text: str) -> str:
    return "zh" if _CHINESE.search(text) else "en"


def _by_language(value: Any) -> Any:
    return {language_of(value): value} if isinstance(value, str) else value


def _listed(value: Any) -> Any:
    return [value] if isinstance(value, str) else () if value is None else value


def _lower(value: Any) -> Any:
    return value.lower() if isinstance(value, str) else value


Texts = Annotated[dict[str, str], BeforeValidator(_by_language, json_schema_input_type=str | dict[str, str])]
Names = Annotated[tuple[str, ...], BeforeValidator(_listed, json_schema_input_type=Scalar | list[Scalar] | None)]
Data = Annotated[dict[str, Any], BeforeValidator(type_scalars)]


class Spec(BaseModel):
    model_config = ConfigDict(defer_build=True, json_schema_extra={"additionalProperties": False})

    @model_validator(mode="before")
    @classmethod
    def _note_unknown_keys(cls, block: Any, info: ValidationInfo) -> Any:
        """An unknown key is noted and skipped, so that the rest is still checked. A key with no value is absent."""
        if not isinstance(block, Block):
            return {} if block is None else block
        known = cls.__pydantic_fields__
        if not block.keys() <= known.keys() and cls.model_config.get("extra") != "allow":
            for key in block.keys() - known.keys():
                fix = "Put quotes around text that holds a comma." if " " in key else suggest(key, known)
                info.context.append(Problem(block.origins[key], f"Unknown key `{key}`. {fix}"))  # type: ignore[union-attr]
        return {key: value for key, value in block.items() if value is not None} if None in block.values() else block


class AssetSpec(Spec):
    label: Texts | None = Field(None, description="What people call it: one text, or one per language.")
    synonyms: Names = Field((), description="Its other names, verbs included, in any language.")
    description: Texts | None = None
    owner: str | None = None
    domain: str | None = Field(None, description="Settles ambiguous words in channels tied to this domain.")
    status: Status = "certified"


class DimensionSpec(AssetSpec):
    sql: str | None = Field(None, description="An expression in PostgreSQL's dialect. Default: the column so named.")
    type: DimensionType | None = Field(None, description="Default: string.")
    values: dict[str, Names] | None = Field(None, description="A stored value, to its other names.")
    preferred: bool = Field(False, description="Wins when a word or value fits several dimensions.")
    sensitivity: Literal["pii"] | None = Field(None, description="Hidden from roles without `see: [pii]`.")


class JoinSpec(AssetSpec):
    """Many rows of this table to one row of another. With a label it is a role, walked only when named."""

    to: str
    via: Names = Field(description="This table's columns that hold the other table's key.")


class TableSpec(AssetSpec):
    source: str | None = Field(None, description="The warehouse's table. Default: this table's own name.")
    sql: str | None = Field(None, description="A query, in place of `source`.")
    key: Names = Field((), description="The columns that identify a row.")
    title: str | None = Field(None, description="The dimension that names a row.")
    time: str | None = Field(None, description="The default date: its own, or `table.dimension` of a joined table.")
    joins: dict[str, JoinSpec] = {}
    dimensions: dict[str, DimensionSpec] = {}


def _spelled(pattern: str, examples: str) -> Any:
    def check(text: str) -> str:
        if not re.match(pattern, text := " ".join(text.lower().split())):
            raise PydanticCustomError("spelling", f"write it as {examples}")
        return text

    return AfterValidator(check)


def _paired(value: Any) -> Any:
    return {name: name for name in _listed(value)} if isinstance(value, str | list) else value


class ConversionSpec(Spec):
    """The `result` metric, with each of its rows counted under the latest `base` row that led to it."""

    base: str
    result: str
    match: Annotated[
        dict[str, str], BeforeValidator(_paired, json_schema_input_type=str | list[str] | dict[str, str])
    ] = Field(min_length=1, description="Columns that must be equal, or the base's to the result's.")
    within: Annotated[str, _spelled(timing.DAYS, "`7 days` or `2 weeks`")] | None = None


class MetricSpec(AssetSpec):
    """Either `table` and `sql`, or `formula`, or `conversion`."""

    table: str | None = None
    sql: str | None = Field(None, description="An aggregate over the table's columns.")
    where: str | None = None
    time: str | None = Field(None, description="Its date. Default: its table's.")
    over_time: Literal["first", "last"] | None = Field(None, description="For balances, which do not add up over time.")
    formula: str | None = Field(None, description="Arithmetic over other metrics.")
    over_time_per: Names = Field((), description="Columns, each of whose values has its own first or last date.")
    filters: tuple[Data, ...] = Field((), description="Conditions as in a plan, which may reach other tables.")
    cumulative: Annotated[str, _spelled(timing.CUMULATIVE, "`all time`, `7 days` or `month to date`")] | None = Field(
        None, description="Accumulates the formula's inputs: `all time`, `7 days` or `month to date`."
    )
    offset: Annotated[str, _spelled(timing.OFFSET, "`14 days` or `start of month`")] | None = Field(
        None, description="Takes the formula as it stood earlier: `14 days` or `start of month`."
    )
    conversion: ConversionSpec | None = None
    grains: tuple[Grain, ...] = Field((), description="The only steps that it can be shown by. Default: any.")
    format: Format = "decimal"
    better: Better = "higher"
    target: str | None = Field(None, description="The metric that holds this one's goal.")


class SegmentSpec(AssetSpec):
    """A business term that is a condition."""

    table: str
    where: str


class RuleSpec(SegmentSpec):
    """A condition that is always applied to its table."""

    name: str | None = None
    reason: Texts


class NoteSpec(AssetSpec):
    title: Texts | None = None
    text: Texts


class ExampleSpec(AssetSpec):
    """A verified question, with its plan or SQL."""

    question: Texts
    plan: Data | None = None
    sql: str | None = None


class RoleSpec(AssetSpec):
    rows: dict[str, Names] = Field({}, description="`table.dimension`, to its allowed values or `{user.attribute}`.")
    hide: Names = Field((), description="Metrics, segments, tables and `table.dimension`s.")
    see: Annotated[
        tuple[Literal["pii"], ...],
        BeforeValidator(_listed, json_schema_input_type=Literal["pii"] | list[Literal["pii"]]),
    ] = ()


class UserSpec(Spec):
    """A role, and any attributes that its row policies name."""

    model_config = ConfigDict(extra="allow", json_schema_extra={})
    __pydantic_extra__: dict[str, Names] = Field(init=False)

    role: str


class ChannelSpec(Spec):
    role: str | None = Field(None, description="The role that this channel is cleared for.")
    domain: str | None = None


class AccessSpec(Spec):
    default: str | None = Field(None, description="Everyone's role. Without it, only listed users get answers.")
    roles: dict[str, RoleSpec] = {}
    users: dict[str, UserSpec] = Field({}, description="By email or platform id.")
    channels: dict[str, ChannelSpec] = {}
    stewards: Names = Field((), description="Who may approve what the bot is taught: emails or platform ids.")
    steward_channel: str | None = None


class DigestSpec(AssetSpec):
    """Figures that are posted to a channel on a schedule."""

    owner: str = Field(description="It runs with this person's rights: an email or a platform id.")
    platform: Literal["slack", "feishu"]
    channel: str = Field(description="The channel's id.")
    metrics: Names = Field((), description="Each is shown for the last whole day, week, month or quarter.")
    plans: list[Data] = Field([], description="Anything else, as typed plans with relative periods.")
    every: Literal["day", "weekday", "week", "month", "quarter"]
    on: Names = Field((), description="Weekdays; or days of the month, or `last`. Default: monday, or 1.")
    at: str = Field("09:00", pattern=r"^([01]?[0-9]|2[0-3]):[0-5][0-9]$", description="A time, such as 09:00.")
    timezone: str | None = Field(None, description="Default: the model's.")
    language: Literal["en", "zh"] | None = None


class ActionSpec(AssetSpec):
    """A signed webhook, which alerts propose and an approver sets off."""

    url: str = Field(description="An https address.")
    metrics: Names = Field(description="It is proposed when an alert on one of these fires with bad news.")
    approvers: Names = Field(description="Emails or platform ids.")
    check_after_hours: float = Field(24, gt=0, le=2400, description="When to report whether the figure recovered.")


class HeaderSpec(Spec):
    name: str = "model"
    version: str = Field("0.1.0", description="MAJOR.MINOR.PATCH")
    timezone: str = Field("UTC", description="An IANA name, such as Asia/Shanghai.")
    week_starts: Annotated[Weekday, BeforeValidator(_lower)] = "monday"
    fiscal_year_starts: int = Field(1, ge=1, le=12, description="A month's number.")
    currency: str = Field("USD", description="An ISO 4217 code, such as CNY.")
    label: Texts | None = None
    description: Texts | None = None
    owner: str | None = None


def _named(value: Any) -> Any:
    """Entries may be listed, or keyed by name."""
    return dict(enumerate(value)) if isinstance(value, list) else value


def _entries(spec: Any) -> BeforeValidator:
    return BeforeValidator(_named, json_schema_input_type=list[spec] | dict[str, spec])


class ModelSpec(Spec):
    """A Threadcount semantic model. The top-level keys of all files in its folder merge."""

    model: HeaderSpec | None = None
    tables: dict[str, TableSpec] = {}
    metrics: dict[str, MetricSpec] = {}
    segments: dict[str, SegmentSpec] = {}
    rules: Annotated[dict[str | int, RuleSpec], _entries(RuleSpec)] = {}
    notes: Annotated[dict[str | int, NoteSpec], _entries(NoteSpec)] = {}
    examples: Annotated[dict[str | int, ExampleSpec], _entries(ExampleSpec)] = {}
    access: AccessSpec | None = None
    digests: dict[str, DigestSpec] = {}
    actions: dict[str, ActionSpec] = {}
