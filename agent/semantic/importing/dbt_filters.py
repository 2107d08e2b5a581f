"""dbt's filter templates, as SQL on one table or as a plan's filters."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from sqlglot import exp

from agent import plan as p
from agent.frozen import Frozen
from agent.semantic.importing.dbt_tables import Tables
from agent.semantic.importing.expressions import check_portable, column_named, parse, substitute, write
from agent.semantic.importing.output import Keys, Unsupported

_CALL = re.compile(r"\{\{\s*(Dimension|TimeDimension|Entity|Metric)\s*\((.*?)\)\s*\}\}", re.DOTALL)
_PATH = re.compile(r"entity_path\s*=\s*\[(.*?)\]", re.DOTALL)
_TEXT = re.compile(r"""['"](\w+)['"]""")
_ORDERS: dict[type, p.Order] = {exp.EQ: "=", exp.NEQ: "!=", exp.GT: ">", exp.GTE: ">=", exp.LT: "<", exp.LTE: "<="}


@dataclass(frozen=True)
class Call:
    kind: str
    name: str
    details: tuple[str, ...]  # a time's grain, or the entity that a metric is grouped by


@dataclass
class Template:
    """One filter, for a figure over the rows of `sources`."""

    tables: Tables
    sources: Sequence[tuple[str, str | None]]  # each table, with the date that `metric_time` means there
    metrics: dict[str, list[str]]  # the tables of each metric that it may test
    tree: exp.Expr
    calls: dict[str, Call]

    def write_sql(self) -> str | None:
        """If it tests nothing but the one table's own columns."""
        tree = exp.paren(self.tree)
        for column in list(tree.find_all(exp.Column)):
            call = self._call(column)
            target = p.Target.of(self._ref(call)) if call.kind != "Metric" else None
            if target is None or target.via or target.table != self.sources[0][0]:
                return None
            keys = self._keys(column)
            value = parse(keys["sql"], "postgres") if keys.get("sql") else column_named(target.dimension or "")
            if keys.get("type") in ("date", "timestamp"):
                grain = self.tables.dimension(target.table, target.dimension or "").type_params.time_granularity
                value = exp.TimestampTrunc(this=value, unit=exp.var(_check_grain(call, grain).upper()))
            elif _is_condition(column):
                keys["type"] = "boolean"
            column.replace(substitute(column, value))
        check_portable(self.tree, self.tables.dialect)
        return write(tree.this, "row")

    def to_filter(self) -> p.Filter:
        return self._convert(self.tree, True)

    def _convert(self, node: exp.Expr, truth: bool) -> p.Filter:
        """The rows for which a condition is true, or false. As in SQL, a null makes it neither."""
        match node := node.unnest():
            case exp.Not():
                return self._convert(node.this, not truth)
            case exp.And() | exp.Or():
                parts = tuple(self._convert(part, truth) for part in node.flatten())
                return p.Logic(kind="all" if isinstance(node, exp.And) == truth else "any", of=parts)
            case exp.Column():
                self._keys(node)["type"] = "boolean"
                return p.Match(field=self._ref(self._call(node)), values=(truth,))
        column, truth = _uncast(node.this), truth != bool(node.args.get("negate"))
        call = self._call(column)
        if call.kind == "Metric":
            return self._threshold(call, node, truth)
        blank = p.Match(field=self._ref(call), op="is_null")
        if isinstance(node, exp.Is) and isinstance(node.expression, exp.Null):
            return blank if truth else p.Logic(kind="none", of=(blank,))
        test = self._match(call, blank.field, node, self._keys(column))
        return test if truth != isinstance(node, exp.NEQ) else p.Logic(kind="none", of=(test, blank))

    def _match(self, call: Call, ref: p.Ref, node: exp.Expr, keys: Keys) -> p.Match:
        if isinstance(node, exp.In) and node.expressions:
            op, operands = "in", node.expressions
        elif isinstance(node, exp.Between):
            op, operands = "between", [node.args["low"], node.args["high"]]
        elif order := _ORDERS.get(type(node)):
            op, operands = "in" if order in ("=", "!=") else order, [node.expression]
        else:
            raise _too_intricate()
        values = tuple(map(_value, operands))
        if keys.get("type") in ("date", "timestamp"):
            if keys["type"] != "date" or _check_grain(call, "day") != "day":
                raise _too_intricate()
            values = tuple(map(_day, values))
        elif not isinstance(values[0], str):
            keys["type"] = "boolean" if isinstance(values[0], bool) else "number"
        return p.Match.model_validate({"field": ref, "op": op, "values": values})

    def _threshold(self, call: Call, node: exp.Expr, truth: bool) -> p.Among:
        order = _ORDERS.get(type(node))
        if not (truth and order and node.expression.is_number and len(call.details) == 1):
            raise _too_intricate()
        entity, metric = call.details[0], p.Named(metric=call.name)
        ours = self._ref(Call("Entity", entity.rpartition("__")[2], ()))
        theirs = [self.tables.resolve(table, entity) for table in self.metrics[call.name]]
        if len(set(theirs)) > 1:
            raise Unsupported(
                f"it tests `{call.name}` by `{entity}`, which is a different column in each of its tables"
            )
        bar = p.Threshold(of=metric, op=order, value=float(_value(node.expression)))
        return p.Among(field=ours, plan=p.Plan(groups=(p.By(field=theirs[0]),), having=(bar,)))

    def _call(self, node: exp.Expr | None) -> Call:
        if not isinstance(node, exp.Column):
            raise _too_intricate()
        if node.name not in self.calls:
            raise Unsupported(f"its filter names `{node.name}` outside Dimension() or Entity()")
        return self.calls[node.name]

    def _ref(self, call: Call) -> p.Ref:
        name = call.name
        return agree(
            name, (f"{t}.{time}" if name == "metric_time" else self.tables.resolve(t, name) for t, time in self.sources)
        )

    def _keys(self, column: exp.Expr) -> Keys:
        table, dimension, _ = p.Target.of(self._ref(self._call(column)))
        keys: Keys = self.tables.imported.tables[table]["dimensions"][dimension]
        return keys


def parse_template(text: str, dialect: str | None) -> tuple[exp.Expr, dict[str, Call]]:
    """Each call becomes a column."""
    calls: dict[str, Call] = {}

    def swap(found: re.Match[str]) -> str:
        path = _TEXT.findall("".join(_PATH.findall(found[2])))
        name, *details = _TEXT.findall(_PATH.sub("", found[2])) or [""]
        if "date_part" in found[2]:
            raise _too_intricate()
        calls[column := f"_call{len(calls)}"] = Call(found[1], "__".join([*path, name]), tuple(details))
        return column

    return parse(_CALL.sub(swap, text), dialect), calls


def dump(node: Any) -> Any:
    """Part of a plan as a model spells it: with each `kind`, and no other default."""
    if isinstance(node, tuple):
        return list(map(dump, node))
    if not isinstance(node, Frozen):
        return node
    defaults = {name: each.default for name, each in type(node).model_fields.items() if name != "kind"}
    return {name: dump(value) for name, value in node if value != defaults.get(name, ...)}


def agree(name: str, refs: Iterable[p.Ref]) -> p.Ref:
    first, *others = set(refs)
    if others:
        raise Unsupported(f"`{name}` is a different field for each of the tables involved")
    return first


def _is_condition(node: exp.Expr) -> bool:
    if isinstance(node.parent, exp.Paren):
        return _is_condition(node.parent)
    return node.parent is None or isinstance(node.parent, exp.Connector | exp.Not)


def _check_grain(call: Call, default: str) -> str:
    grain = call.details[0].lower() if call.details else default
    if grain not in ("second", "minute", "hour", "day", "week", "month", "quarter", "year"):
        raise Unsupported(f"the granularity `{grain}` has no equal here")
    return grain


def _uncast(node: exp.Expr) -> exp.Expr:
    return node.this if isinstance(node, exp.Cast) and node.to.is_type(*exp.DataType.TEMPORAL_TYPES) else node


def _value(node: exp.Expr) -> p.Value:
    node = _uncast(node)
    if not (isinstance(node, exp.Boolean | exp.Literal) or node.is_number):
        raise _too_intricate()
    value = node.to_py()
    return value if isinstance(value, bool | int | str) else float(value)


def _day(value: p.Value) -> str:
    try:
        return date.fromisoformat(str(value).removesuffix(" 00:00:00")).isoformat()
    except ValueError:
        raise _too_intricate() from None


def _too_intricate() -> Unsupported:
    return Unsupported("a filter on a joined table, a metric or a formula may only compare with fixed values or days")
