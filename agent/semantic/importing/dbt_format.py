"""dbt's semantic layer as written: a semantic manifest, a project's YAML, or MetricFlow's own YAML."""

from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator

from agent.semantic.importing.files import Foreign, list_entries, read_as, read_file, refuse
from agent.semantic.importing.output import Imported, Unsupported

_NOT_SOURCES = ("target", "dbt_packages", "venv", "node_modules")
_PARSE = "Run `dbt parse`, and import target/semantic_manifest.json"


def _templates(value: Any) -> Any:
    if isinstance(value, dict):
        clauses = list_entries(value, "where_filters") if "where_filters" in value else [value]
        return [clause.get("where_sql_template") for clause in clauses]
    return [value] if isinstance(value, str) else value


def _length(value: Any) -> Any:
    return f"{value.get('count')} {value.get('granularity')}s" if isinstance(value, dict) else value


Word = Annotated[str, BeforeValidator(lambda value: str(value).lower())]
Templates = Annotated[tuple[str, ...], BeforeValidator(_templates)]
Length = Annotated[str, BeforeValidator(_length)]


class Described(Foreign):
    name: str
    label: str | None = None
    description: str | None = None

    @property
    def words(self) -> dict[str, Any]:
        return {"label": self.label, "description": self.description and self.description.strip()}


class Entity(Described):
    type: Word
    expr: str | None = None


class TimeParams(Foreign):
    time_granularity: Word = "day"
    validity_params: dict[str, Any] | None = None


class Dimension(Described):
    type: Word
    expr: str | None = None
    is_partition: bool = False
    type_params: TimeParams = TimeParams()


class NonAdditive(Foreign):
    name: str
    window_choice: Word = "min"
    window_groupings: tuple[str, ...] = ()


class Percentile(Foreign):
    percentile: float | None = None
    use_discrete_percentile: bool = False
    use_approximate_percentile: bool = False


class Aggregation(Foreign):
    agg: Word
    expr: str | None = None
    agg_params: Percentile | None = None
    agg_time_dimension: str | None = None
    non_additive_dimension: NonAdditive | None = None
    semantic_model: str = ""


class Measure(Described, Aggregation):
    create_metric: bool = False


class Relation(Foreign):
    alias: str
    schema_name: str | None = None
    database: str | None = None


class Defaults(Foreign):
    agg_time_dimension: str | None = None


class SemanticModel(Described):
    model: str | None = None  # ref('orders')
    node_relation: Relation | None = None
    defaults: Defaults = Defaults()
    primary_entity: str | None = None
    entities: tuple[Entity, ...] = ()
    dimensions: tuple[Dimension, ...] = ()
    measures: tuple[Measure, ...] = ()


class _Input(Foreign):
    name: str
    filter: Templates = ()
    alias: str | None = None
    offset_window: Length | None = None
    offset_to_grain: Word | None = None
    fill_nulls_with: int | None = None


Input = Annotated[_Input, BeforeValidator(lambda value: {"name": value} if isinstance(value, str) else value)]


class Cumulative(Foreign):
    window: Length | None = None
    grain_to_date: Word | None = None
    period_agg: Word = "first"
    metric: Input | None = None


class Constant(Foreign):
    base_property: str
    conversion_property: str


class Conversion(Foreign):
    entity: str
    base_measure: Input | None = None
    base_metric: Input | None = None
    conversion_measure: Input | None = None
    conversion_metric: Input | None = None
    calculation: Word = "conversion_rate"
    window: Length | None = None
    constant_properties: tuple[Constant, ...] = ()


class Params(Foreign):
    measure: Input | None = None
    numerator: Input | None = None
    denominator: Input | None = None
    expr: str | None = None
    metrics: tuple[Input, ...] = ()
    window: Length | None = None
    grain_to_date: Word | None = None
    fill_nulls_with: int | None = None
    cumulative_type_params: Cumulative = Cumulative()
    conversion_type_params: Conversion | None = None
    metric_aggregation_params: Aggregation | None = None


class Metric(Described):
    type: Word
    type_params: Params
    filter: Templates = ()
    time_granularity: Word | None = None


def read_project(path: Path, imported: Imported) -> tuple[list[SemanticModel], list[Metric]]:
    models: list[SemanticModel] = []
    metrics: list[Metric] = []
    for document in (document for file in _list_files(path) for document in read_file(file)):
        for entry in list_entries(document, "semantic_models", "semantic_model"):
            with imported.carrying("semantic model", entry.get("name", "")):
                models.append(read_as(SemanticModel, _enabled(entry)))
        for entry in list_entries(document, "metrics", "metric"):
            with imported.carrying("metric", entry.get("name", "")):
                metrics.append(read_as(Metric, _enabled(entry)))
        for entry in list_entries(document, "saved_queries", "saved_query"):
            imported.left_out[f"saved query `{entry.get('name')}`"] = "write it as an example or a digest"
        for entry in list_entries(document, "models"):
            if entry.get("semantic_model"):
                imported.left_out[f"model `{entry.get('name')}`"] = f"it is defined inside a dbt model. {_PARSE}"
        for grain in _custom_grains(document):
            imported.left_out[f"granularity `{grain.get('name')}`"] = "custom calendars have no equal here"
    if not models:
        reasons = "".join(f"\n  {what}: {why}" for what, why in imported.left_out.items())
        raise refuse(path, f"No semantic model is here. {_PARSE}.{reasons}")
    return models, metrics


def _list_files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    names = sorted(file.relative_to(path) for file in path.rglob("*") if file.suffix.lower() in (".yml", ".yaml"))
    own = [name for name in names if not any(part.startswith(".") or part in _NOT_SOURCES for part in name.parts)]
    manifests = [path / "semantic_manifest.json", path / "target" / "semantic_manifest.json"]
    # These hold Jinja, which is no YAML, and one of them passwords.
    settings = ("dbt_project", "profiles", "packages", "dependencies")
    return [each for each in manifests if each.is_file()][:1] or [path / n for n in own if n.stem not in settings]


def _enabled(entry: dict[str, Any]) -> dict[str, Any]:
    if any(str(config.get("enabled")).lower() == "false" for config in list_entries(entry, "config")):
        raise Unsupported("it is disabled")
    return entry


def _custom_grains(document: dict[str, Any]) -> list[dict[str, Any]]:
    owners = list_entries(document, "project_configuration", "models")
    spines = [spine for owner in owners for spine in list_entries(owner, "time_spines", "time_spine")]
    return [grain for spine in spines for grain in list_entries(spine, "custom_granularities")]
