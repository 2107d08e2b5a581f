"""Apache Ossie (Open Semantic Interchange): a `semantic_model` list, or one model at the top of the document."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from sqlglot import exp

from agent.semantic.importing import ossie_format as ossie
from agent.semantic.importing.expressions import check_name, column_named, keep_division, parse, substitute, write
from agent.semantic.importing.files import list_entries, read_as, read_file, refuse
from agent.semantic.importing.output import Imported, Keys, Unsupported

_TYPES = {
    **dict.fromkeys(("integer", "decimal", "float"), "number"),
    **dict.fromkeys(("datetime", "datetimetz"), "timestamp"),
    **{name: name for name in ("boolean", "date")},
}
_DATE_NAME = re.compile(r"(date|_on|_dt|日期)$", re.IGNORECASE)
_MOMENT_NAME = re.compile(r"(_at|_ts|timestamp|datetime|时间)$", re.IGNORECASE)


def import_ossie(path: Path, *, choice: str | None = None) -> Imported:
    documents = read_file(path)
    models = [each for document in documents for each in list_entries(document, "semantic_model")]
    models += [document for document in documents if "datasets" in document]
    if not models:
        raise refuse(path, "No Ossie model is here: there is neither `semantic_model` nor `datasets`.")
    chosen = [model for model in models if choice in (None, model.get("name"))]
    if len(chosen) != 1:
        names = ", ".join(str(model.get("name")) for model in models)
        raise refuse(path, f"Choose one model with --model. This file holds: {names}.")
    reader = _Reader(Imported(str(chosen[0].get("name") or path.stem)))
    reader.read(chosen[0])
    return reader.imported


@dataclass
class _Reader:
    imported: Imported
    fields: dict[str, dict[str, exp.Expr | None]] = field(default_factory=dict)  # None: not carried over

    def read(self, model: dict[str, Any]) -> None:
        imported = self.imported
        imported.reserved.update(str(entry.get("name")) for entry in list_entries(model, "metrics"))
        with imported.carrying("the description of", imported.name):
            words = self._describe("model", read_as(ossie.Described, model | {"name": imported.name}))
            imported.notes += [{"title": imported.name, "text": words["description"]}] if words["description"] else []
        readers = {"dataset": self._add_dataset, "relationship": self._add_join, "metric": self._add_metric}
        for kind, add in readers.items():
            for entry in list_entries(model, f"{kind}s"):
                with imported.carrying(kind, entry.get("name", "")):
                    add(entry)
        for key in model.keys() - {"version", "datasets", "relationships", "metrics", *ossie.Described.model_fields}:
            imported.left_out[f"`{key}`"] = "it has no equal here"
        for name in dict.fromkeys(keys.get("table") for keys in (imported.metrics | imported.parts).values()):
            if name and not imported.tables[name]["time"]:
                imported.left_out[f"a default date for `{name}`"] = "Ossie names none. Set the table's `time`"

    def _describe(self, kind: str, asset: ossie.Described) -> Keys:
        context = asset.ai_context
        for extension in asset.custom_extensions:
            self.imported.left_out[f"{extension.get('vendor_name')} extension of {kind} `{asset.name}`"] = (
                "only that vendor reads it"
            )
        if context.examples:
            self.imported.left_out[f"examples of {kind} `{asset.name}`"] = "an example here needs its plan or SQL"
        texts = [text.strip() for text in (asset.description, context.instructions) if text]
        return {"description": " ".join(texts), "synonyms": list(context.synonyms)}

    def _add_dataset(self, entry: dict[str, Any]) -> None:
        dataset = read_as(ossie.Dataset, entry)
        if check_name(dataset.name).lower() in self.fields:
            raise Unsupported("it is defined twice, and only the first was kept")
        table: Keys = (
            self._describe("dataset", dataset) | _read_source(dataset.source) | {"joins": {}, "dimensions": {}}
        )
        fields = self.fields[dataset.name.lower()] = {}
        times = []
        for item in dataset.fields:
            fields[str(item.get("name")).lower()] = None
            with self.imported.carrying("field", f"{dataset.name}.{item.get('name')}"):
                each = read_as(ossie.Field, item)
                tree = _unqualify(each.expression.parse(), dataset.name)
                sql, type_ = write(tree, "row"), _find_type(each, tree)
                keys = {"sql": None if sql == each.name else sql, "type": type_}
                table["dimensions"][check_name(each.name)] = self._describe("field", each) | keys
                fields[each.name.lower()] = tree
                times += [each.name] if type_ in ("date", "timestamp") and each.dimension.is_time is not False else []
        table["time"] = times[0] if len(times) == 1 else None
        self.imported.tables[dataset.name] = table
        with self.imported.carrying("the key of", dataset.name):
            table["key"] = self._columns(dataset.name, dataset.primary_key)

    def _add_join(self, entry: dict[str, Any]) -> None:
        link = read_as(ossie.Relationship, entry)
        start, end = self._table(link.from_), self._table(link.to)
        ours, theirs = self._columns(start, link.from_columns), self._columns(end, link.to_columns)
        key = self.imported.tables[end].get("key") or theirs
        pairs = dict(zip(map(str.lower, theirs), ours, strict=False))
        if len(ours) != len(theirs) or pairs.keys() != set(map(str.lower, key)):
            raise Unsupported(f"a join here leads to the table's whole key, which is {', '.join(key)}")
        keys = self._describe("relationship", link) | {"to": end, "via": [pairs[column.lower()] for column in key]}
        role = {"label": link.name.replace("_", " ")} if start == end else {}
        self.imported.tables[start]["joins"][check_name(link.name)] = keys | role
        self.imported.tables[end]["key"] = key

    def _add_metric(self, entry: dict[str, Any]) -> None:
        """Each aggregate is taken over its own dataset's rows, so that no join can repeat them."""
        metric = read_as(ossie.Metric, entry)
        tree = exp.paren(keep_division(metric.expression.parse()))
        if tree.find(exp.Window, exp.Query):
            raise Unsupported("it holds a window function or a subquery")
        calls = [node for node in tree.walk(prune=_is_aggregate) if _is_aggregate(node)]
        if not calls or any(not column.find_ancestor(*_AGGREGATES) for column in tree.find_all(exp.Column)):
            raise Unsupported("it has a column outside any aggregate")
        if any(len(list(call.find_all(exp.AggFunc))) > 1 for call in calls):
            raise Unsupported("it nests one aggregate in another")
        if len(self._tables_of(tree)) <= 1:
            keys = self._aggregate(tree.this)
        else:
            for call in calls:
                part = self._aggregate(call)
                call.replace(column_named(self.imported.add_part(f"{metric.name}_{part['table']}", part)))
            keys = {"formula": write(tree.this, "formula")}
        self.imported.metrics[check_name(metric.name)] = self._describe("metric", metric) | keys

    def _aggregate(self, node: exp.Expr) -> Keys:
        tables = self._tables_of(node) or set(self.imported.tables)
        if len(tables) != 1:
            raise Unsupported(f"`{node.sql()[:80]}` must read the rows of exactly one dataset")
        table, tree = tables.pop(), exp.paren(node)
        for column in list(tree.find_all(exp.Column)):
            column.replace(exp.Star() if column.is_star else substitute(column, self._field(table, column.name)))
        return {"table": table, "sql": write(tree.this, "aggregate")}

    def _tables_of(self, node: exp.Expr) -> set[str]:
        tables = set()
        for column in node.find_all(exp.Column):
            owners = [name for name, fields in self.fields.items() if column.name.lower() in fields]
            owners = [column.table] if column.table else owners or list(self.fields)
            if len(owners) != 1:
                raise Unsupported(f"it does not say which dataset `{column.name}` is in")
            tables.add(self._table(owners[0]))
        return tables

    def _table(self, name: str) -> str:
        if not (found := next((each for each in self.imported.tables if each.lower() == name.lower()), None)):
            raise Unsupported(f"it needs the dataset `{name}`")
        return found

    def _field(self, table: str, name: str) -> exp.Expr:
        """A name that is no field is a column."""
        if (tree := self.fields[table.lower()].get(name.lower(), column_named(name))) is None:
            raise Unsupported(f"it needs the field `{table}.{name}`")
        return tree

    def _columns(self, table: str, names: Sequence[str]) -> list[str]:
        trees = [self._field(table, name) for name in names]
        if not all(isinstance(tree, exp.Column) for tree in trees):
            raise Unsupported("keys and joins need plain columns")
        return [tree.name for tree in trees]


_AGGREGATES = (exp.AggFunc, exp.Filter, exp.WithinGroup)


def _is_aggregate(node: exp.Expr) -> bool:
    return isinstance(node, _AGGREGATES)


def _read_source(source: str) -> Keys:
    tree = parse(source.rstrip("; \n"), "") if re.match(r"\W*(select|with)\s", source, re.IGNORECASE) else None
    return {"sql": write(tree, "query")} if tree else {"source": source.strip().replace("`", "")}


def _unqualify(tree: exp.Expr, dataset: str) -> exp.Expr:
    for column in tree.find_all(exp.Column):
        if column.table.lower() not in ("", dataset.lower()):
            raise Unsupported(f"it reads `{column.table}`, another dataset")
        column.set("table", None)
    return tree


def _find_type(each: ossie.Field, tree: exp.Expr) -> str | None:
    """`is_time` also marks years and month names, so with no `datatype` the name must say that it is a date."""
    if each.datatype or not each.dimension.is_time:
        return _TYPES.get((each.datatype or "").lower())
    names = (each.name, tree.name)
    return (
        "timestamp" if any(map(_MOMENT_NAME.search, names)) else "date" if any(map(_DATE_NAME.search, names)) else None
    )
