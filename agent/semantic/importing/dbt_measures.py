"""One of dbt's aggregations as a metric's `table`, `sql` and date."""

from sqlglot import exp

from agent.semantic.importing.dbt_format import Aggregation
from agent.semantic.importing.dbt_tables import COARSE_GRAINS, Tables
from agent.semantic.importing.expressions import write
from agent.semantic.importing.output import Keys, Unsupported

_TEMPLATES = {
    "sum": "sum({})",
    "min": "min({})",
    "max": "max({})",
    "average": "avg({})",
    "count": "count({})",
    "count_distinct": "count(distinct {})",
    "sum_boolean": "sum(case when {} then 1 else 0 end)",
    "median": "percentile_cont(0.5) within group (order by {})",
}


def write_measure(tables: Tables, name: str, measure: Aggregation) -> Keys:
    table = measure.semantic_model
    if table not in tables.models:
        raise Unsupported(f"it needs the semantic model `{table}`")
    keys: Keys = {"table": table, "sql": _write_aggregate(measure, tables.read(measure.expr, name))}
    time = measure.agg_time_dimension or tables.models[table].defaults.agg_time_dimension
    grain = tables.dimension(table, time).type_params.time_granularity if time else "day"
    if time != tables.imported.tables[table]["time"]:
        keys["time"] = time
    if grain in COARSE_GRAINS[1:]:  # weeks do not add up to months
        keys["grains"] = [grain] if grain == "week" else list(COARSE_GRAINS[COARSE_GRAINS.index(grain) :])
    if balance := measure.non_additive_dimension:
        if balance.name != time or balance.window_choice not in ("min", "max"):
            raise Unsupported("a balance is taken on the first or last value of its own date, and of no other")
        keys["over_time"] = "first" if balance.window_choice == "min" else "last"
        keys["over_time_per"] = [tables.column(table, entity) for entity in balance.window_groupings]
    return keys


def _write_aggregate(measure: Aggregation, operand: exp.Expr) -> str:
    sql, params = write(operand, "row"), measure.agg_params
    if measure.agg in ("sum", "count") and sql in ("1", "CASE WHEN 1 IS NOT NULL THEN 1 ELSE 0 END"):
        return "count(*)"
    if params and params.use_approximate_percentile and measure.agg != "median":
        raise Unsupported("approximate percentiles differ between warehouses")
    if params and params.percentile is not None and measure.agg == "percentile":
        kind = "disc" if params.use_discrete_percentile else "cont"
        return f"percentile_{kind}({params.percentile}) within group (order by {sql})"
    if measure.agg not in _TEMPLATES:
        raise Unsupported(f"there is no aggregation `{measure.agg}` with these parameters")
    return _TEMPLATES[measure.agg].format(sql)
