"""What the engines share in reading a catalogue."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any

from sqlglot import exp
from sqlglot.errors import SqlglotError

from agent.warehouse.base import Catalogue, Column, ForeignKey, Relation, WarehouseError


def parse_source(source: str) -> exp.Table:
    """A table's `source`, which is in PostgreSQL's dialect."""
    try:
        return exp.to_table(source, dialect="postgres")
    except SqlglotError:
        raise WarehouseError(f"{source} is not a table's name. Write it as table or schema.table.") from None


def translate_source(source: str, dialect: str) -> str:
    return parse_source(source).sql(dialect)


def match_sources(sources: Iterable[str], columns: Iterable[Sequence[Any]], default: str) -> Catalogue:
    """From rows as for `assemble_relations`. A name's case counts only where two tables differ in nothing else."""
    exact: dict[tuple[str, str], dict[str, str]] = defaultdict(dict)
    for schema, table, _, name, type_, _ in columns:
        exact[schema, table][name] = type_
    folded = {(schema.lower(), table.lower()): types for (schema, table), types in exact.items()}
    found = {}
    for source in sources:
        table = parse_source(source)
        schema = table.db or default
        if types := exact.get((schema, table.name)) or folded.get((schema.lower(), table.name.lower())):
            found[source] = types
    return found


def gather_keys(rows: Iterable[Sequence[Any]]) -> Iterator[Sequence[Any]]:
    """Keys for `assemble_relations`, from a row for each of their columns, in order.

    A row holds: schema, table, the key's name, column, then the referenced schema, table and column.
    """
    for (schema, table, _), group in groupby(rows, lambda row: tuple(row[:3])):
        parts = list(group)
        yield schema, table, [part[3] for part in parts], *parts[0][4:6], [part[6] for part in parts]


def assemble_relations(
    columns: Iterable[Sequence[Any]], keys: Iterable[Sequence[Any]], default: str | None = None
) -> tuple[Relation, ...]:
    """Relations from two catalogue queries, in which the default schema is null or `default`.

    `columns`: schema, table, table's comment, column, type, column's comment; in column order.
    `keys`: schema, table, columns, then the referenced schema, table and columns, which are null for a primary key.
    """

    def own(schema: str | None) -> str | None:
        return None if schema == default else schema

    tables, primary, foreign = defaultdict(list), {}, defaultdict(list)
    for schema, table, comment, name, type_, note in columns:
        tables[own(schema), table, comment or None].append(Column(name, type_, note or None))
    for schema, table, via, to_schema, to_table, references in keys:
        if to_table:
            foreign[own(schema), table].append(ForeignKey(tuple(via), own(to_schema), to_table, tuple(references)))
        else:
            primary[own(schema), table] = tuple(via)
    return tuple(
        Relation(schema, name, tuple(listed), comment, primary.get((schema, name), ()), tuple(foreign[schema, name]))
        for (schema, name, comment), listed in tables.items()
    )
