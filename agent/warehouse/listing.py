"""What the engines share in reading a catalogue."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from sqlglot import exp
from sqlglot.errors import SqlglotError

from agent.warehouse.base import Column, ForeignKey, Relation, WarehouseError


def translate_source(source: str, dialect: str) -> str:
    """A table's `source`, which is in PostgreSQL's dialect, as a name in the warehouse's."""
    try:
        return exp.to_table(source, dialect="postgres").sql(dialect)
    except SqlglotError:
        raise WarehouseError(f"{source} is not a table's name. Write it as table or schema.table.") from None


def assemble_relations(columns: Iterable[Sequence[Any]], keys: Iterable[Sequence[Any]]) -> tuple[Relation, ...]:
    """Relations from two catalogue queries, in which the default schema is null.

    `columns`: schema, table, table's comment, column, type, column's comment; in column order.
    `keys`: schema, table, columns, then the referenced schema, table and columns, which are null for a primary key.
    """
    tables, primary, foreign = defaultdict(list), {}, defaultdict(list)
    for schema, table, comment, name, type_, note in columns:
        tables[schema, table, comment or None].append(Column(name, type_, note or None))
    for schema, table, own, to_schema, to_table, references in keys:
        if to_table:
            foreign[schema, table].append(ForeignKey(tuple(own), to_schema, to_table, tuple(references)))
        else:
            primary[schema, table] = tuple(own)
    return tuple(
        Relation(schema, name, tuple(listed), comment, primary.get((schema, name), ()), tuple(foreign[schema, name]))
        for (schema, name, comment), listed in tables.items()
    )
