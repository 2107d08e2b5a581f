"""What the warehouse holds: its tables, what kind each column is, and a sample of its values."""

import re
from collections import Counter
from collections.abc import Container, Sequence
from dataclasses import dataclass, field
from itertools import chain, count

from agent.semantic.draft.names import Words, name_noun, split_columns, split_name, suggests
from agent.semantic.model import DimensionType
from agent.semantic.probe import Columns, classify_type, fetch, quote_column
from agent.warehouse.base import Cell, Relation, Warehouse

SAMPLE_ROWS = 1000

_PERSONAL_VALUE = re.compile(r"[^@\s]+@[^@\s]+\.\w+|(\+86)?1[3-9]\d{9}|\d{17}[\dXx]|\d{3}-\d\d-\d{4}")


@dataclass(frozen=True, eq=False)
class Field:
    name: str
    words: Words
    type: DimensionType
    comment: str | None
    sample: tuple[Cell, ...] = field(repr=False)

    @property
    def sql(self) -> str:
        return quote_column(self.name)

    @property
    def values(self) -> list[Cell]:
        return [cell for cell in self.sample if cell is not None]

    @property
    def is_date(self) -> bool:
        return self.type in ("date", "timestamp")

    @property
    def is_personal(self) -> bool:
        return self.holds_contacts or suggests(self.words, "personal")

    @property
    def holds_contacts(self) -> bool:
        """Whether its values look like emails, mobile numbers or identity numbers."""
        matches = sum(bool(_PERSONAL_VALUE.fullmatch(value)) for value in self.values if isinstance(value, str))
        return matches > len(self.values) / 2


Key = tuple[Field, ...]


@dataclass(frozen=True, eq=False)
class Surveyed:
    name: str  # in the model
    relation: Relation
    source: str
    noun: Words
    fields: tuple[Field, ...]

    def columns(self, fields: Sequence[Field]) -> Columns:
        return Columns(self.source, [it.name for it in fields])

    def find(self, names: Sequence[str]) -> Key:
        """These fields, or none if any is missing."""
        by_name = {it.name: it for it in self.fields}
        return tuple(by_name[name] for name in names) if by_name.keys() >= set(names) else ()


def name_tables(relations: Sequence[Relation]) -> dict[str, Relation]:
    """A name for each in the model, with its schema where two would share one."""
    uses = Counter(split_name(relation.name) for relation in relations)
    named: dict[str, Relation] = {}
    for relation in relations:
        words = split_name(relation.name)
        words = (*split_name(relation.schema), *words) if uses[words] > 1 and relation.schema else words
        named[claim_name("_".join(words), named)] = relation
    return named


def claim_name(name: str, taken: Container[str]) -> str:
    return next(it for it in chain([name], (f"{name}_{n}" for n in count(2))) if it not in taken)


async def survey(warehouse: Warehouse, name: str, relation: Relation) -> Surveyed:
    source = ".".join(quote_column(part) for part in (relation.schema, relation.name) if part)
    usable = [
        (column, words, type_)
        for column, words in zip(relation.columns, split_columns([c.name for c in relation.columns]), strict=True)
        if (type_ := classify_type(column.type, warehouse.dialect))
    ]
    query = Columns(source, [column.name for column, _, _ in usable]).query
    rows = (await fetch(warehouse, f"{query} limit {SAMPLE_ROWS}", SAMPLE_ROWS)).rows if usable else []
    fields = tuple(
        Field(column.name, words, type_, column.comment, tuple(row[place] for row in rows))
        for place, (column, words, type_) in enumerate(usable)
    )
    return Surveyed(name, relation, source, name_noun(relation.name), fields)
