"""Times one tool, in the environment that has it: python -m benchmarks.peers.worker TOOL FOLDER TABLES"""

import json
import statistics
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from types import SimpleNamespace

ROUNDS = 15
BUDGET_MS = 500  # a slow tool gets fewer rounds

# The tables whose `net` is asked for, the fields to group by, and the field to filter on. A field is a path.
SHAPES = {
    "simple": (["sales"], ["sales/kind"], "sales/status"),
    "three joins": (["sales"], ["stores/cities/name", "items/kind"], "stores/status"),
    "two facts": (["sales", "returns"], ["stores/name"], "stores/status"),
}

Field = tuple[list[str], str]
Compile = Callable[[list[str], list[Field], Field, str], str]
Load = Callable[[Path], Compile]


def threadcount() -> Load:
    from datetime import datetime

    from agent import plan as p
    from agent.calendar import Calendar
    from agent.compiler.compile import compile_plan
    from agent.compiler.schema import Schema
    from agent.semantic.load import load_model

    calendar, types = Calendar(datetime.now()), dict.fromkeys(("name", "status", "kind"), "VARCHAR")

    def write(schema: Schema, facts: list[str], groups: list[Field], tested: Field, value: str) -> str:
        plan = p.Plan(
            measures=tuple(p.Named(metric=f"{fact}_net") for fact in facts),
            groups=tuple(p.By(field=f"{path[-1]}.{name}") for path, name in groups),
            where=(p.Match(field=f"{tested[0][-1]}.{tested[1]}", op="not_in", values=(value,)),),
        )
        return compile_plan(plan, schema, calendar, {}).sql

    def load(folder: Path) -> Compile:
        model = load_model(folder)
        return partial(write, Schema(model, dict.fromkeys(model.tables, types), "duckdb"))

    return load


def sidemantic(engine: str) -> Load:
    from sidemantic import SemanticLayer
    from sidemantic.adapters.sidemantic import SidemanticAdapter

    layer = SemanticLayer(engine=engine)

    def write(facts: list[str], groups: list[Field], tested: Field, value: str) -> str:
        metrics, dimensions = [f"{fact}.{fact}_net" for fact in facts], [f"{path[-1]}.{name}" for path, name in groups]
        return str(layer.compile(metrics, dimensions, [f"{tested[0][-1]}.{tested[1]} <> '{value}'"]))

    def load(folder: Path) -> Compile:
        layer.graph = SidemanticAdapter().parse(folder / "model.yaml")  # quicker than from_yaml, which reads it twice
        return write

    return load


def metricflow() -> Load:
    from metricflow.engine.metricflow_engine import MetricFlowEngine, MetricFlowQueryRequest
    from metricflow.protocols.sql_client import SqlEngine
    from metricflow.sql.render.duckdb_renderer import DuckDbSqlPlanRenderer
    from metricflow_semantic_interfaces.parsing.dir_to_model import parse_directory_of_yaml_files_to_semantic_manifest
    from metricflow_semantics.model.semantic_manifest_lookup import SemanticManifestLookup

    client = SimpleNamespace(sql_engine_type=SqlEngine.DUCKDB, sql_plan_renderer=DuckDbSqlPlanRenderer())

    def load(folder: Path) -> Compile:
        manifest = parse_directory_of_yaml_files_to_semantic_manifest(str(folder)).semantic_manifest
        engine = MetricFlowEngine(SemanticManifestLookup(manifest), client)

        def write(facts: list[str], groups: list[Field], tested: Field, value: str) -> str:
            request = MetricFlowQueryRequest.create(
                metric_names=[f"{fact}_net" for fact in facts],
                group_by_names=["__".join([*path, name]) for path, name in groups],
                where_constraints=[f"{{{{ Dimension('{tested[0][-1]}__{tested[1]}') }}}} <> '{value}'"],
            )
            return str(engine.explain(request).sql_statement.sql)

        return write

    return load


TOOLS: dict[str, Callable[[], Load]] = {
    "threadcount": threadcount,
    "sidemantic (Python)": partial(sidemantic, "python"),
    "sidemantic (Rust)": partial(sidemantic, "rust"),
    "metricflow": metricflow,
}


def ask(write: Compile, shape: str, star: int, value: str) -> str:
    def locate(field: str) -> Field:
        *path, name = field.split("/")
        return [f"{table}{star}" for table in path], name

    facts, groups, tested = SHAPES[shape]
    return write([f"{fact}{star}" for fact in facts], list(map(locate, groups)), locate(tested), value)


def time_ms(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return (time.process_time() - start) * 1000


def main(tool: str, folder: Path, tables: int) -> None:
    start, name = time.process_time(), tool.split()[0]
    load = TOOLS[tool]()
    load(folder / "small" / name)  # some tools set themselves up when imported, and others on first use
    ready = time.process_time()
    write = load(folder / name)
    times = {"import, and load five tables": (ready - start) * 1000, "load": (time.process_time() - ready) * 1000}
    queries = {shape: ask(write, shape, 0, "s0") for shape in SHAPES}
    for index, shape in enumerate(SHAPES):
        stars = [(1 + index * ROUNDS + turn) % (tables // 5) for turn in range(ROUNDS)]
        for name in (f"{shape}, first use of its tables", shape):
            timed: list[float] = []
            for turn, star in enumerate(stars):
                if sum(timed) < BUDGET_MS:
                    timed.append(time_ms(partial(ask, write, shape, star, f"{name} {turn}")))
            times[name] = statistics.median(timed)
    fresh = tables // 5 > len(SHAPES) * ROUNDS
    print(
        json.dumps({"times": {name: ms for name, ms in times.items() if fresh or "first" not in name}, "sql": queries})
    )


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), int(sys.argv[3]))
