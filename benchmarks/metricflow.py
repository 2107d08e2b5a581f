"""Import MetricFlow's test models and run its cases as plans: python -m benchmarks.metricflow FOLDER [--show]

FOLDER holds manifests/, tables/, schema.sql and cases.jsonl.gz, from dbt Labs' MetricFlow (Apache-2.0).

same      The expected rows, and no others.
filled    The same, but for gaps. A row that only one side has holds nothing but zeros and blanks, and a missing sum is
          0 rather than null, also inside a formula: such a cell must equal that of the case's SQL with nulls made 0.
differs   By a convention that docs/importing.md states, in the cases that CONVENTIONS names.
refused   The importer, the plan or the compiler said what it cannot do.
"""

import argparse
import asyncio
import gzip
import json
import math
import tempfile
from collections import Counter, defaultdict
from datetime import date, datetime
from pathlib import Path
from typing import Any

import duckdb
import sqlglot
from sqlglot import exp

from agent.compiler.errors import PlanError
from agent.runner import Runner
from agent.semantic.importing.dbt import Metrics, import_dbt
from agent.semantic.importing.output import Unsupported
from agent.semantic.load import parse_model
from agent.warehouse.registry import open_warehouse
from benchmarks.metricflow_plans import CALENDAR, Case, write_plan

MANIFESTS = {
    "SIMPLE_MODEL": "simple",
    "SIMPLE_MODEL_NON_DS": "non_sm",
    "EXTENDED_DATE_MODEL": "extended_date",
    "SCD_MODEL": "scd",
    "UNPARTITIONED_MULTI_HOP_JOIN_MODEL": "multi_hop_join",
    "PARTITIONED_MULTI_HOP_JOIN_MODEL": "partitioned_multi_hop_join",
}
CONVENTIONS = {
    "nested_derived_metric_with_input_metric_with_constraint": "a filled day's sum is 0, so `sum + 10` is 10",
    "order_limit": "filled days are among the lowest",
    "derived_fill_nulls_for_one_input_metric": "past the end of its data a figure is blank, not 0",
    "fill_nulls_with_0_multi_metric_query_with_nesting": "past the end of its data a figure is blank, not 0",
    "derived_metric_with_offset_window_and_offset_to_grain_and_granularity": "a month's offset loses no 31st",
    "cumulative_time_offset_metric_with_time_constraint": "a period cuts no history from an offset metric",
    "semi_additive_measure_query_with_where_filter": "a question's filter does not move a balance's date",
    "multihop_join_two_dims_different_sources": "a declared key is not unique, and MetricFlow joins on it twice",
    "mixed_length_joins": "a declared key is not unique, and MetricFlow joins on it twice",
}
VERDICTS = ("same", "filled", "differs", "refused", "wrong")

Table = dict[tuple[Any, ...], tuple[Any, ...]]  # groups to figures


def load_tables(folder: Path, location: Path) -> None:
    with duckdb.connect(location) as connection:
        connection.execute((folder / "schema.sql").read_text())
        for file in (folder / "tables").glob("*.csv"):
            connection.execute(f"copy mf.{file.stem} from '{file}' (header, allow_quoted_nulls false)")


def plain(cell: Any, column: str) -> Any:
    if isinstance(cell, date):
        moment = cell if isinstance(cell, datetime) else datetime(cell.year, cell.month, cell.day)
        return moment.year if column.endswith("extract_year") else str(moment)
    return cell if cell is None or isinstance(cell, str | int) else float(cell)


def tabulate(rows: list[Any], columns: list[str], names: list[str], width: int) -> Table:
    """In the order of `names`, whose first `width` are groups. Upstream's SQL may add a grain to a name, or rename."""
    free = [column for column in columns if column not in names]
    order = []
    for name in names:
        column = name if name in columns else next((c for c in free if c.startswith(name)), None) or free[0]
        free = [each for each in free if each != column]
        order.append(columns.index(column))
    cells = [tuple(plain(row[index], name) for index, name in zip(order, names, strict=True)) for row in rows]
    table = {row[:width]: row[width:] for row in cells}
    return table if len(table) == len(cells) else {**table, ("a group is repeated",): (1,)}


def equal(one: Any, other: Any) -> bool:
    numbers = isinstance(one, int | float) and isinstance(other, int | float)
    return math.isclose(one, other, rel_tol=1e-6, abs_tol=1e-9) if numbers else bool(one == other)


def with_zeros(query: str) -> str:
    tree = sqlglot.parse_one(query, "duckdb")
    for column in list(tree.find_all(exp.Column)):
        owner = column.find_ancestor(exp.AggFunc, exp.Join, exp.Where, exp.Select)
        if isinstance(owner, exp.Select) and column.find_ancestor(exp.Add, exp.Sub, exp.Mul, exp.Div):
            column.replace(exp.func("coalesce", column.copy(), "0"))
    return tree.sql("duckdb")


def differences(ours: Table, expected: Table, zeroed: Table) -> list[Any]:
    found = []
    for key in ours.keys() | expected.keys():
        if key in ours and key in expected:
            cells = zip(ours[key], expected[key], zeroed.get(key, expected[key]), strict=True)
            fits = all(equal(a, b) or (b is None and (a == 0 or equal(a, c))) for a, b, c in cells)
        else:
            figures = ours.get(key, expected.get(key))
            fits = bool(figures) and not any(figures or ())
        found += [] if fits else [(key, ours.get(key), expected.get(key))]
    return sorted(found, key=str)


async def judge(case: Case, project: Metrics, runner: Runner) -> tuple[str, object]:
    try:
        plan, names = write_plan(case, project)
        result = await runner.run(plan, CALENDAR)
    except Unsupported as cause:
        return "refused", cause
    except PlanError as error:
        return "refused", error.reason.key
    width = len(plan.groups)
    ours, expected = tabulate(result.rows, names, names, width), tabulate(case["rows"], case["columns"], names, width)
    if case.get("check_order") and [key for key in ours if key in expected] != list(expected):
        return _explain(case, "the order differs")
    if ours.keys() == expected.keys() and all(all(map(equal, ours[key], expected[key])) for key in ours):
        return "same", ""
    if not differences(ours, expected, {}):
        return "filled", ""
    zeroed = await runner.warehouse.run(with_zeros(case["check_query"]), max_rows=runner.max_rows, timeout=30)
    if not (found := differences(ours, expected, tabulate(zeroed.rows, case["columns"], names, width))):
        return "filled", ""
    return _explain(case, found[:3])


def _explain(case: Case, difference: object) -> tuple[str, object]:
    return ("differs", CONVENTIONS[case["name"]]) if case["name"] in CONVENTIONS else ("wrong", difference)


def feature_of(case: Case, project: Metrics) -> str:
    text = json.dumps([case.get(key) for key in ("group_bys", "group_by_objs", "where_filter", "metrics")])
    inputs = [each for name in case.get("metrics", []) for each in project.written[name].type_params.metrics]
    kinds = {project.written[name].type for name in case.get("metrics", [])}
    features = {
        "custom granularity": "alien" in text,
        "slowly changing dimension": case["model"] == "SCD_MODEL",
        "no metric": not kinds,
        "conversion": "conversion" in kinds,
        "offset": any(each.offset_window or each.offset_to_grain for each in inputs),
        "cumulative": "cumulative" in kinds,
        "semi-additive": case["file"].startswith("semi"),
        "metric in a filter": "Metric(" in text,
        "ratio or derived": bool(kinds & {"ratio", "derived"}),
        "multi-hop or partitioned join": case["file"].startswith(("multi_hop", "partition")),
    }
    return next((name for name, applies in features.items() if applies), "simple")


async def measure(folder: Path, scratch: Path, *, show: bool) -> None:
    load_tables(folder, scratch / "cases.duckdb")
    warehouse, opened = open_warehouse(scratch / "cases.duckdb"), {}
    for model, name in MANIFESTS.items():
        project = import_dbt(folder / "manifests" / f"{name}_manifest", name, dialect="duckdb", schema="mf")
        imported = parse_model({"model.yaml": project.imported.write_yaml("dbt")})
        opened[model] = project, Runner(imported, warehouse, max_rows=100_000, timeout=30)
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for line in gzip.decompress((folder / "cases.jsonl.gz").read_bytes()).splitlines():
        case = json.loads(line)
        verdict, detail = await judge(case, *opened[case["model"]])
        counts[feature_of(case, opened[case["model"]][0])][verdict] += 1
        if verdict == "wrong" or (show and detail):
            print(f"{verdict}: {case['name']}: {detail}")
    await warehouse.close()
    print(f"| Feature | {' | '.join(VERDICTS)} |\n|---|{'--:|' * len(VERDICTS)}")
    for feature, count in [*sorted(counts.items()), ("all", sum(counts.values(), Counter[str]()))]:
        print(f"| {feature} | {' | '.join(str(count[verdict]) for verdict in VERDICTS)} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--show", action="store_true", help="give the reason for each refusal")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(measure(args.folder, Path(scratch), show=args.show))


if __name__ == "__main__":
    main()
