"""The model as one person may see it, for programs that write plans."""

from typing import Any

from pydantic import Field

from agent.frozen import Frozen, Language
from agent.semantic.model import Asset, Better, DimensionType, Format, Status, Table, in_language
from agent.turn import Scope


class Entry(Frozen):
    name: str = Field(description="What a plan calls it.")
    label: str
    description: str
    synonyms: tuple[str, ...]
    status: Status


class MetricEntry(Entry):
    format: Format
    better: Better
    owner: str | None


class DimensionEntry(Entry):
    type: DimensionType


class TableEntry(Entry):
    dimensions: tuple[DimensionEntry, ...]
    joins: dict[str, str] = Field(description="Each join, and the table that it leads to.")


class Catalogue(Frozen):
    name: str
    version: str
    timezone: str
    currency: str
    limited: bool = Field(description="Answers cover only the rows that you may see.")
    metrics: tuple[MetricEntry, ...]
    tables: tuple[TableEntry, ...]
    segments: tuple[Entry, ...]


def list_catalogue(scope: Scope) -> Catalogue:
    model, language = scope.view.model, scope.context.language
    return Catalogue(
        name=model.name,
        version=model.version,
        timezone=model.timezone,
        currency=model.currency,
        limited=bool(model.row_limits),
        metrics=tuple(
            MetricEntry(**_entry(metric, language), format=metric.format, better=metric.better, owner=metric.owner)
            for metric in model.metrics.values()
        ),
        tables=tuple(_table(table, language) for table in model.tables.values()),
        segments=tuple(Entry(**_entry(segment, language)) for segment in model.segments.values()),
    )


def _table(table: Table, language: Language) -> TableEntry:
    return TableEntry(
        **_entry(table, language),
        dimensions=tuple(
            DimensionEntry(**_entry(dimension, language) | {"name": dimension.ref}, type=dimension.type)
            for dimension in table.dimensions.values()
        ),
        joins={join.ref: join.to for join in table.joins.values()},
    )


def _entry(asset: Asset, language: Language) -> dict[str, Any]:
    return {
        "name": asset.name,
        "label": asset.label(language),
        "description": in_language(asset.description, language),
        "synonyms": asset.synonyms,
        "status": asset.status,
    }
