"""dbt's semantic models as tables. Shared entities become joins, and `listing__user__country` a Ref."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from sqlglot import exp

from agent.plan import Ref
from agent.semantic.fragments import quote_name
from agent.semantic.importing.dbt_format import Dimension, Entity, SemanticModel
from agent.semantic.importing.expressions import check_name, check_portable, column_named, parse, write
from agent.semantic.importing.output import Imported, Keys, Unsupported

COARSE_GRAINS = ("day", "week", "month", "quarter", "year")

_REF = re.compile(r"""ref\(.*?['"]([^'"]+)['"]\s*\)""")


@dataclass
class Tables:
    imported: Imported
    dialect: str | None
    schema: str | None
    models: dict[str, SemanticModel] = field(default_factory=dict)
    columns: dict[tuple[str, str], str] = field(default_factory=dict)  # a table and an entity or partition
    links: dict[tuple[str, str], dict[str, str]] = field(default_factory=dict)  # a table and entity: joins to tables

    def add_all(self, models: list[SemanticModel]) -> None:
        for model in models:
            with self.imported.carrying("semantic model", model.name):
                self._add(model)
        owners: dict[str, list[SemanticModel]] = {}
        for model in self.models.values():
            for entity in model.entities:
                if entity.type in ("primary", "unique"):
                    owners.setdefault(entity.name, []).append(model)
        shared = [
            (model, entity.name, other)
            for model in self.models.values()
            for entity in model.entities
            for other in owners.get(entity.name, ())
            if other is not model
        ]
        for model, entity_name, other in shared:
            self._extend_key(model, entity_name, other)
        for model, entity_name, other in shared:
            with self.imported.carrying("join", f"{model.name}.{entity_name} → {other.name}"):
                self._join(model, entity_name, other, is_only=len(owners[entity_name]) == 1)
        for model in self.models.values():
            self._name_entities(model, owners)

    def read(self, sql: str | None, name: str) -> exp.Expr:
        """An `expr`, which by default is the column so named."""
        return (
            column_named(name) if sql in (None, name) else check_portable(parse(sql or "", self.dialect), self.dialect)
        )

    def dimension(self, table: str, name: str) -> Dimension:
        if name not in self.imported.tables[table]["dimensions"]:
            raise Unsupported(f"it needs the dimension `{table}.{name}`")
        return next(each for each in self.models[table].dimensions if each.name == name)

    def column(self, table: str, name: str) -> str:
        """The column that holds an entity or a dimension."""
        if (table, name) in self.columns:
            return self.columns[table, name]
        if not isinstance(tree := self.read(self.dimension(table, name).expr, name), exp.Column):
            raise Unsupported(f"`{table}.{name}` must be a plain column")
        return tree.name

    def resolve(self, table: str, name: str) -> Ref:
        """A dimension or an entity, by the path of entities that leads to it from a table."""
        *path, last = name.split("__")
        found = list(self._walk(table, path, last, ()))
        nearest = {ref for hops, ref in found if hops == min(found)[0]}
        if len(nearest) != 1:
            raise Unsupported(f"`{name}` {'is ambiguous' if nearest else 'cannot be reached'} from `{table}`")
        return nearest.pop()

    def _walk(
        self, table: str, path: list[str], last: str, via: tuple[tuple[str, bool], ...]
    ) -> Iterator[tuple[int, Ref]]:
        model = self.models[table]
        entities = [entity.name for entity in model.entities]
        own = [model.primary_entity, *(entity.name for entity in model.entities if entity.type != "foreign")]
        if not path or (len(path) == 1 and not via and path[0] in own):
            name = self.columns[table, last] if last in entities else last
            if name in self.imported.tables[table]["dimensions"]:
                # One join that is the only one between two tables is the shortest route, and needs no naming.
                named = [join for join, is_only in via if len(via) > 1 or not is_only]
                yield len(via), "@".join([f"{table}.{name}", *named])
        for join, other in self.links.get((table, path[0]), {}).items() if path else ():
            rivals = [each for each in self.imported.tables[table]["joins"].values() if each["to"] == other]
            yield from self._walk(other, path[1:], last, (*via, (f"{table}.{join}", len(rivals) == 1)))

    def _add(self, model: SemanticModel) -> None:
        if any(each.type_params.validity_params for each in model.dimensions):
            raise Unsupported("a slowly changing dimension is joined by date range, and joins here are by key")
        if check_name(model.name) in self.models:
            raise Unsupported("it is defined twice, and only the first was kept")
        table: Keys = {**model.words, "source": self._source(model), "joins": {}, "dimensions": {}}
        linking: list[Entity | Dimension] = [*model.entities, *(each for each in model.dimensions if each.is_partition)]
        computed = []
        for each in linking:
            tree = self.read(each.expr, each.name)
            self.columns[model.name, each.name] = tree.name if isinstance(tree, exp.Column) else f"{each.name}_key"
            if not isinstance(tree, exp.Column):
                computed.append(f"{write(tree, 'row')} as {quote_name(f'{each.name}_key')}")
        if computed:  # a join needs a column
            table["sql"] = f"select *, {', '.join(computed)} from {table.pop('source')}"
        keys = sorted((each.type, each.name) for each in model.entities if each.type in ("primary", "unique"))
        table["key"] = [self.columns[model.name, name] for _, name in keys[:1]]
        for dimension in model.dimensions:
            with self.imported.carrying("dimension", f"{model.name}.{dimension.name}"):
                table["dimensions"][check_name(dimension.name)] = self._dimension(dimension)
        time = model.defaults.agg_time_dimension
        table["time"] = time if time in table["dimensions"] else None
        self.models[model.name], self.imported.tables[model.name] = model, table

    def _source(self, model: SemanticModel) -> str:
        if (relation := model.node_relation) is None:
            if not (ref := _REF.search(model.model or "")):
                raise Unsupported("it names no table, as `model: ref('name')` or `node_relation`")
            return ".".join(map(quote_name, filter(None, (self.schema, ref[1]))))
        # Without the database, which is the connection's. MetricFlow's YAML may leave the schema as a variable.
        schema = self.schema or (None if "$" in (relation.schema_name or "") else relation.schema_name)
        return ".".join(map(quote_name, filter(None, (schema, relation.alias))))

    def _dimension(self, dimension: Dimension) -> Keys:
        tree = self.read(dimension.expr, dimension.name)
        keys = {**dimension.words, "sql": None if dimension.expr in (None, dimension.name) else write(tree, "row")}
        if dimension.type == "time":
            return keys | {"type": "date" if dimension.type_params.time_granularity in COARSE_GRAINS else "timestamp"}
        return keys | {"type": "boolean" if isinstance(tree, exp.Predicate | exp.Connector | exp.Not) else None}

    def _partitions(self, model: SemanticModel, other: SemanticModel) -> list[str]:
        ours = {each.name for each in model.dimensions if each.is_partition}
        return [each.name for each in other.dimensions if each.is_partition and each.name in ours]

    def _extend_key(self, model: SemanticModel, entity: str, other: SemanticModel) -> None:
        """dbt joins on a partition that both sides have, so an entity is unique only within one."""
        key = self.imported.tables[other.name]["key"]
        if key[0] == self.columns[other.name, entity]:
            key[:] = dict.fromkeys([*key, *(self.columns[other.name, it] for it in self._partitions(model, other))])

    def _join(self, model: SemanticModel, entity: str, other: SemanticModel, *, is_only: bool) -> None:
        pairs = {
            self.columns[other.name, it]: self.columns[model.name, it]
            for it in (entity, *self._partitions(model, other))
        }
        key = self.imported.tables[other.name]["key"]
        if pairs.keys() != set(key):
            raise Unsupported(f"a join here leads to the table's whole key, which is {', '.join(key)}")
        name = entity if is_only else f"{entity}_in_{other.name}"
        self.imported.tables[model.name]["joins"][name] = {"to": other.name, "via": [pairs[column] for column in key]}
        self.links.setdefault((model.name, entity), {})[name] = other.name

    def _name_entities(self, model: SemanticModel, owners: dict[str, list[SemanticModel]]) -> None:
        """An entity's name goes to the one table that it identifies, or else to its column."""
        table = self.imported.tables[model.name]
        for entity in model.entities:
            column, spoken = self.columns[model.name, entity.name], entity.name.replace("_", " ")
            words = {"label": spoken if entity.name not in owners and entity.name != column else None}
            table["dimensions"].setdefault(column, words | {key: it for key, it in entity.words.items() if it})
            if entity.type == "primary" and len(owners[entity.name]) == 1 and entity.name != model.name:
                table["synonyms"] = [spoken]
