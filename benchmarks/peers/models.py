"""One model in three formats. Each five tables are a star: sales and returns → stores → cities, and sales → items."""

from pathlib import Path
from typing import Any

import yaml

# MetricFlow walks two joins at most, so the third join is a branch.
PARENTS = {"sales": ["stores", "items"], "returns": ["stores"], "stores": ["cities"], "cities": [], "items": []}
FIELDS = ("name", "status", "kind")
AGGREGATES = {"total": ("sum", "amount"), "net": ("sum", "amount * (1 - discount)"), "most": ("max", "amount")}

Star = list[tuple[str, list[str]]]  # each table, and its parents


def list_tables(count: int) -> Star:
    return [
        (f"{name}{n}", [f"{it}{n}" for it in parents]) for n in range(count // 5) for name, parents in PARENTS.items()
    ]


def write_models(count: int, folder: Path) -> None:
    tables = list_tables(count)
    formats = {
        "threadcount": [_threadcount(tables)],
        "sidemantic": [_sidemantic(tables)],
        "metricflow": _metricflow(tables),
    }
    for tool, documents in formats.items():
        (folder / tool).mkdir(parents=True)
        (folder / tool / "model.yaml").write_text(yaml.safe_dump_all(documents, sort_keys=False))


def _threadcount(tables: Star) -> dict[str, Any]:
    return {
        "tables": {
            table: {
                "key": "id",
                "time": "created_on",
                "joins": {it: {"to": it, "via": f"{it}_id"} for it in parents},
                "dimensions": {**{name: {"type": "string"} for name in FIELDS}, "created_on": {"type": "date"}},
            }
            for table, parents in tables
        },
        "metrics": {
            f"{table}_{name}": {"table": table, "sql": f"{function}({sql})"}
            for table, _ in tables
            for name, (function, sql) in AGGREGATES.items()
        },
    }


def _sidemantic(tables: Star) -> dict[str, Any]:
    return {
        "models": [
            {
                "name": table,
                "table": table,
                "primary_key": "id",
                "relationships": [{"name": it, "type": "many_to_one", "foreign_key": f"{it}_id"} for it in parents],
                "dimensions": [
                    *({"name": name, "type": "categorical"} for name in FIELDS),
                    {"name": "created_on", "type": "time", "granularity": "day"},
                ],
                "metrics": [
                    {"name": f"{table}_{name}", "agg": fn, "sql": sql} for name, (fn, sql) in AGGREGATES.items()
                ],
            }
            for table, parents in tables
        ]
    }


def _metricflow(tables: Star) -> list[dict[str, Any]]:
    spine = {
        "node_relation": {"alias": "days", "schema_name": "main"},
        "primary_column": {"name": "day", "time_granularity": "day"},
    }
    models = [
        {
            "name": table,
            "node_relation": {"alias": table, "schema_name": "main"},
            "defaults": {"agg_time_dimension": "created_on"},
            "entities": [
                {"name": table, "type": "primary", "expr": "id"},
                *({"name": it, "type": "foreign", "expr": f"{it}_id"} for it in parents),
            ],
            "dimensions": [
                *({"name": name, "type": "categorical"} for name in FIELDS),
                {"name": "created_on", "type": "time", "type_params": {"time_granularity": "day"}},
            ],
            "measures": [
                {"name": f"{table}_{name}", "agg": fn, "expr": sql, "create_metric": True}
                for name, (fn, sql) in AGGREGATES.items()
            ],
        }
        for table, parents in tables
    ]
    return [{"project_configuration": {"time_spines": [spine]}}, *({"semantic_model": model} for model in models)]
