"""A model bound to one warehouse: each fragment is parsed, typed and translated once, then reused as text."""

from functools import cache, cached_property
from typing import Literal, NamedTuple

import sqlglot
from sqlglot import exp
from sqlglot.errors import SqlglotError
from sqlglot.optimizer.qualify import qualify

from agent.compiler import translate
from agent.compiler.dialects import DIALECTS
from agent.compiler.portable import make_portable
from agent.plan import Value
from agent.semantic.fragments import parse_fragment, quote_name
from agent.semantic.model import Model, Table
from agent.warehouse.base import Catalogue

Stored = Literal["text", "number", "boolean", "date", "naive", "zoned", "unknown"]

_ROW = "__row__"  # stands for the table's alias in a translated fragment
_Type = exp.DataType.Type
_STORED: dict[exp.DType, Stored] = {
    **dict.fromkeys(exp.DataType.TEXT_TYPES, "text"),
    **dict.fromkeys(exp.DataType.NUMERIC_TYPES, "number"),
    **dict.fromkeys(exp.DataType.TEMPORAL_TYPES, "naive"),
    **dict.fromkeys((_Type.DATE, _Type.DATE32), "date"),
    **dict.fromkeys((_Type.TIMESTAMPTZ, _Type.TIMESTAMPLTZ), "zoned"),
    _Type.BOOLEAN: "boolean",
}


class Fragment(NamedTuple):
    text: str
    stored: Stored

    def on(self, alias: str) -> str:
        return self.text.replace(_ROW, alias)


def all_tables(model: Model) -> dict[str, Table]:
    """With those hidden from this reader, since rules and row limits still pass through them."""
    return {**{asset.name: asset for asset in model.withheld if isinstance(asset, Table)}, **model.tables}


def list_sources(model: Model) -> tuple[str, ...]:
    """The physical tables whose column types the compiler needs."""
    names = (name for table in all_tables(model).values() for name in _sources_of(table))
    return tuple(dict.fromkeys(names))


def _sources_of(table: Table) -> list[str]:
    if table.source:
        return [table.source]
    return [_source_name(node) for node in parse_fragment(table.sql or "").find_all(exp.Table) if node.name]


def _source_name(table: exp.Table) -> str:
    return ".".join(part.sql("postgres") for part in table.parts)


class Schema:
    def __init__(self, model: Model, catalogue: Catalogue, dialect: str) -> None:
        self.model = model
        self.dialect_name = dialect
        self.dialect = DIALECTS[dialect]
        self._catalogue = catalogue
        self._writer = sqlglot.Dialect.get_or_raise(dialect)
        self.name = cache(self._name)
        self.relation = cache(self._relation)
        self.row = cache(self._row)
        self.aggregate = cache(self._aggregate)
        self.formula = cache(self._formula)
        self._types = cache(self._find_types)

    @cached_property
    def tables(self) -> dict[str, Table]:
        return all_tables(self.model)

    @cached_property
    def _cased(self) -> frozenset[str]:
        """The columns that the warehouse would not find unquoted, since it folds their case."""
        fold = {"postgres": str.lower, "snowflake": str.upper}.get(self.dialect_name, str)
        return frozenset(name for columns in self._catalogue.values() for name in columns if name != fold(name))

    def literal(self, value: Value) -> str:
        """The only way in which a plan's value enters SQL."""
        if isinstance(value, str):
            return self._write(exp.Literal.string(value))
        return str(value).upper()

    def columns(self, alias: str, names: tuple[str, ...]) -> list[str]:
        return [f"{alias}.{self.name(name)}" for name in names]

    def _name(self, name: str, *, quoted: bool = False) -> str:
        return self._write(exp.Identifier(this=name, quoted=quoted or name in self._cased or quote_name(name) != name))

    def _relation(self, name: str) -> str:
        """A table as it stands in FROM, with no rule applied."""
        table = self.tables[name]
        if table.source:
            return self._write(exp.to_table(table.source, dialect="postgres"))
        query = parse_fragment(table.sql or "").copy()
        if not self.dialect.follows_postgres:
            read = (self._catalogue.get(source, {}) for source in _sources_of(table))
            query = self._port(translate.add_query_types(query, read, self.dialect_name))
        return f"({self._write(query)})"

    def _row(self, table: str, sql: str) -> Fragment:
        return self._translate(table, parse_fragment(sql).copy())

    def _aggregate(self, table: str, sql: str, where: str | None, repeated: bool) -> Fragment:
        tree = parse_fragment(sql).copy()
        if where:
            translate.restrict(tree, parse_fragment(where))
        if repeated:
            translate.count_once(tree, self.tables[table].key)
        return self._translate(table, translate.divide_really(tree))

    def _formula(self, formula: str, inputs: tuple[str, ...]) -> str:
        """A format string that takes the inputs by position."""
        tree = exp.Paren(this=translate.divide_really(parse_fragment(formula).copy()))
        for column in translate.own_columns(tree):
            column.replace(exp.var(f"{_ROW}{inputs.index(column.name)}{_ROW}"))
        pieces = self._write(self._port(tree)).replace("{", "{{").replace("}", "}}").split(_ROW)
        return "".join(f"{{{piece}}}" if index % 2 else piece for index, piece in enumerate(pieces))

    def _translate(self, table: str, tree: exp.Expr) -> Fragment:
        if self.dialect_name != "postgres":
            translate.keep_precision(tree)
        tree = translate.add_types(tree, self._types(table), self.dialect_name)
        stored = _STORED.get(tree.type.this, "unknown") if tree.type else "unknown"
        for column in translate.own_columns(tree):
            column.set("table", exp.to_identifier(_ROW))
            if column.name in self._cased:
                column.this.set("quoted", True)
        tree = self._port(tree)
        stands_alone = isinstance(tree, exp.Column | exp.Func | exp.Paren) and not isinstance(tree, exp.Binary)
        text = self._write(tree)
        return Fragment(text if stands_alone else f"({text})", stored)

    def _port(self, tree: exp.Expr) -> exp.Expr:
        return tree if self.dialect.follows_postgres else make_portable(tree, self.dialect, self._write)

    def _find_types(self, name: str) -> dict[str, str]:
        table = self.tables[name]
        columns = self._catalogue.get(table.source, {}) if table.source else self._infer_types(table.sql or "")
        return {column.lower(): type_ for column, type_ in columns.items()}

    def _infer_types(self, sql: str) -> dict[str, str]:
        """The column types of a table that is a query, as far as they follow from those of the tables it reads."""
        query = parse_fragment(sql).copy()
        read = {}
        for table in query.find_all(exp.Table):
            if columns := self._catalogue.get(_source_name(table)):
                read[table.name] = dict(columns)
                table.set("db", None)
                table.set("catalog", None)
        try:
            query = qualify(query, schema=dict(read), dialect=self.dialect_name, validate_qualify_columns=False)
            translate.annotate(query, self.dialect_name, schema=dict(read))
        except SqlglotError:
            return {}
        selects = query.selects if isinstance(query, exp.Query) else []
        return {select.alias_or_name: select.type.sql(self.dialect_name) for select in selects if select.type}

    def _write(self, tree: exp.Expr) -> str:
        return self._writer.generate(tree, copy=False, comments=False)
