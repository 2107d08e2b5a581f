"""dbt's measures and metrics as metrics."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from sqlglot import exp

from agent.compiler.traits import aggregate_traits
from agent.semantic import timing
from agent.semantic.fragments import list_columns, quote_name
from agent.semantic.importing import dbt_format as dbt
from agent.semantic.importing.dbt_filters import Template, dump, parse_template
from agent.semantic.importing.dbt_measures import write_measure
from agent.semantic.importing.dbt_tables import COARSE_GRAINS, Tables
from agent.semantic.importing.expressions import check_name, column_named, keep_division, parse, write
from agent.semantic.importing.output import Imported, Keys, Unsupported, definition

T = TypeVar("T")


def import_dbt(path: Path, name: str, *, dialect: str | None = None, schema: str | None = None) -> "Metrics":
    imported = Imported(name)
    models, metrics = dbt.read_project(path, imported)
    tables = Tables(imported, dialect, schema)
    tables.add_all(models)
    measures = {
        measure.name: measure.model_copy(update={"semantic_model": model.name})
        for model in models
        for measure in model.measures
    }
    implied = [
        dbt.Metric(
            **each.words, name=each.name, type="simple", type_params=dbt.Params.model_validate({"measure": each.name})
        )
        for each in measures.values()
        if each.create_metric
    ]
    converter = Metrics(imported, tables, measures, {metric.name: metric for metric in (*implied, *metrics)})
    converter.add_all([metric.name for metric in (*metrics, *implied)])
    return converter


@dataclass
class Metrics:
    imported: Imported
    tables: Tables
    measures: dict[str, dbt.Measure]
    written: dict[str, dbt.Metric]
    _begun: set[str] = field(default_factory=set)

    def add_all(self, names: Sequence[str]) -> None:
        self.imported.reserved.update(names)
        # Simple ones first, so that a formula can use them in place of parts of its own.
        for name in sorted(names, key=lambda name: self.written[name].type != "simple"):
            self._carry(name)
        self.imported.metrics = {name: self.imported.metrics[name] for name in names if name in self.imported.metrics}

    def need(self, name: str) -> Keys:
        self._carry(name)
        if name not in self.imported.metrics:
            raise Unsupported(f"it needs the metric `{name}`")
        return self.imported.metrics[name]

    def sources(self, keys: Keys) -> list[tuple[str, str | None]]:
        """The tables that a metric reads, each with its date."""
        if table := keys.get("table"):
            return [(table, keys.get("time") or self.imported.tables[table]["time"])]
        inputs = [keys["conversion"]["base"]] if "conversion" in keys else list_columns(keys["formula"])
        known = self.imported.metrics | self.imported.parts
        return list(dict.fromkeys(source for name in inputs for source in self.sources(known[name])))

    def read_filter(self, text: str, sources: Sequence[tuple[str, str | None]]) -> Template:
        tree, calls = parse_template(text, self.tables.dialect)
        tested = [call.name for call in calls.values() if call.kind == "Metric"]
        tables = {name: [table for table, _ in self.sources(self.need(name))] for name in tested}
        return Template(self.tables, sources, tables, tree, calls)

    def _carry(self, name: str) -> None:
        if name in self._begun or name not in self.written:
            return
        self._begun.add(name)
        metric = self.written[name]
        kinds = {
            "simple": self._simple,
            "ratio": self._ratio,
            "derived": self._derived,
            "cumulative": self._cumulative,
            "conversion": self._conversion,
        }
        with self.imported.carrying("metric", name):
            if metric.type not in kinds:
                raise Unsupported(f"there is no metric type `{metric.type}`")
            self.imported.metrics[check_name(name)] = metric.words | kinds[metric.type](metric, metric.type_params)
            if metric.time_granularity:
                self.imported.left_out[f"`time_granularity` of `{name}`"] = "a question names its own step"

    def _simple(self, metric: dbt.Metric, params: dbt.Params) -> Keys:
        if own := params.metric_aggregation_params:
            keys = write_measure(self.tables, metric.name, own.model_copy(update={"expr": params.expr or own.expr}))
            return self._fill(metric.name, self._narrow(keys, metric.filter), params.fill_nulls_with)
        measure = _given(params.measure, "measure")
        return self._fill(metric.name, self._measure(measure, metric.filter), measure.fill_nulls_with)

    def _ratio(self, metric: dbt.Metric, params: dbt.Params) -> Keys:
        sides = (_given(params.numerator, "numerator"), _given(params.denominator, "denominator"))
        return {"formula": " / ".join(quote_name(self._input(metric, side)) for side in sides)}

    def _derived(self, metric: dbt.Metric, params: dbt.Params) -> Keys:
        tree = exp.paren(parse(_given(params.expr, "expr"), self.tables.dialect))
        parts = set(self.imported.parts)
        inputs = {(each.alias or each.name).lower(): each for each in params.metrics}
        for column in list(tree.find_all(exp.Column)):
            if column.name.lower() not in inputs:
                raise Unsupported(f"its `expr` names `{column.name}`, which is not among its `metrics`")
            column.replace(column_named(self._input(metric, inputs[column.name.lower()])))
        if not tree.find(exp.Column):
            raise Unsupported("its `expr` names no metric")
        if isinstance(tree.this, exp.Column) and tree.this.name in self.imported.parts.keys() - parts:
            return self.imported.parts.pop(tree.this.name)  # the metric is nothing but that part
        return {"formula": write(keep_division(tree.this), "formula")}

    def _cumulative(self, metric: dbt.Metric, params: dbt.Params) -> Keys:
        given = params.cumulative_type_params
        name, keys = self._side(metric, params.measure, given.metric, metric.filter)
        if keys.get("over_time") or "table" not in keys:
            raise Unsupported("only a plain aggregate can be accumulated")
        window, grain = given.window or params.window, given.grain_to_date or params.grain_to_date
        text = _spell(window or (f"{grain} to date" if grain else "all time"), timing.CUMULATIVE)
        result: Keys = {"formula": quote_name(name), "cumulative": text}
        if given.period_agg != "last":
            finest = self._grain(keys)
            result["grains"] = [finest]
            cause = f"it is shown only by {finest}. Remove its `grains` to show each longer period's last value"
            self.imported.left_out[f"`period_agg: {given.period_agg}` of `{metric.name}`"] = cause
        return self._fill(metric.name, result, params.measure.fill_nulls_with if params.measure else None, keys)

    def _conversion(self, metric: dbt.Metric, params: dbt.Params) -> Keys:
        given = _given(params.conversion_type_params, "conversion_type_params")
        base, ours = self._side(metric, given.base_measure, given.base_metric, metric.filter)
        result, theirs = self._side(metric, given.conversion_measure, given.conversion_metric, ())
        if any("table" not in side or side.get("over_time") or self._grain(side) != "day" for side in (ours, theirs)):
            raise Unsupported("both sides of a conversion must be plain aggregates, dated by day")
        pairs = [(given.entity, given.entity)]
        pairs += [(each.base_property, each.conversion_property) for each in given.constant_properties]
        match = {self.tables.column(ours["table"], a): self.tables.column(theirs["table"], b) for a, b in pairs}
        keys: Keys = {"conversion": {"base": base, "result": result, "match": match}}
        if given.window:
            keys["conversion"]["within"] = _spell(given.window, timing.DAYS)
        if given.calculation != "conversion_rate":
            return keys
        converted = self.imported.add_part(f"{metric.name}_conversions", keys)
        return {"formula": f"{quote_name(converted)} / {quote_name(base)}", "format": "percent"}

    def _side(
        self, metric: dbt.Metric, measure: dbt.Input | None, other: dbt.Input | None, filters: tuple[str, ...]
    ) -> tuple[str, Keys]:
        """Newer versions of dbt name a metric where older ones name a measure."""
        given = _given(measure or other, "measure")
        keys = (
            self._measure(given, filters)
            if measure
            else self._narrow(definition(self.need(given.name)), given.filter + filters)
        )
        name = f"{given.name}_for_{metric.name}" if filters or given.filter else given.name
        return self.imported.add_part(name, keys), keys

    def _input(self, metric: dbt.Metric, given: dbt.Input) -> str:
        keys, filters, name = definition(self.need(given.name)), given.filter + metric.filter, given.name
        if filters:
            narrowed = self._narrow(keys if "table" in keys else {"formula": quote_name(name)}, filters)
            name = self.imported.add_part(given.alias or f"{name}_for_{metric.name}", narrowed)
        if offset := given.offset_window or (given.offset_to_grain and f"start of {given.offset_to_grain}"):
            offset = _spell(offset, timing.OFFSET)
            wanted = f"{name} {offset} ago" if given.offset_window else f"{name} at {offset}"
            name = self.imported.add_part(wanted.replace(" ", "_"), {"formula": quote_name(name), "offset": offset})
        return name

    def _measure(self, given: dbt.Input, filters: tuple[str, ...]) -> Keys:
        if given.name not in self.measures:
            raise Unsupported(f"it needs the measure `{given.name}`")
        return self._narrow(write_measure(self.tables, given.name, self.measures[given.name]), given.filter + filters)

    def _narrow(self, keys: Keys, filters: tuple[str, ...]) -> Keys:
        for text in filters:
            template = self.read_filter(text, self.sources(keys))
            if "table" in keys and (sql := template.write_sql()):
                keys = keys | {"where": f"({keys['where']}) and ({sql})" if keys.get("where") else sql}
            else:
                keys = keys | {"filters": [*keys.get("filters", ()), dump(template.to_filter())]}
        return keys

    def _fill(self, name: str, keys: Keys, value: int | None, measure: Keys | None = None) -> Keys:
        """Sums and counts are 0 over no rows as it is."""
        measure = measure or keys
        is_zero = aggregate_traits(measure["sql"]).zero and not measure.get("over_time")
        if value is None or (is_zero and value == 0):
            return keys
        if is_zero:
            raise Unsupported(f"over no rows a sum or a count is 0 here, never {value}")
        return {"formula": f"coalesce({quote_name(self.imported.add_part(f'{name}_unfilled', keys))}, {value})"}

    def _grain(self, keys: Keys) -> str:
        table, time = self.sources(keys)[0]
        grain = self.tables.dimension(table, time or "").type_params.time_granularity
        return grain if grain in COARSE_GRAINS else "hour"


def _given(value: T | None, key: str) -> T:
    if value is None:
        raise Unsupported(f"it has no `{key}`")
    return value


def _spell(text: str, pattern: str) -> str:
    if not re.match(pattern, text := " ".join(text.lower().split())):
        raise Unsupported(f"the period `{text}` has no equal here")
    return text.removesuffix("s") if text.startswith("1 ") else text
