import json
import re
from pathlib import Path

import pytest
import yaml
from typer.testing import CliRunner

from agent.runner import Runner
from agent.semantic.load import load_model
from bot.cli.main import app
from tests.agent.compiler.conftest import examples_warehouse  # noqa: F401
from tests.agent.compiler.examples import check
from tests.agent.compiler.shorthand import days, plan

DBT, OSSIE = (Path(__file__).with_name(f"shop_{name}.yaml") for name in ("dbt", "ossie"))
MAY = days("2024-05-01", "2024-05-31")
TIERS = "left join customers c on c.id = customer_id"


def run_import(folder, *arguments):
    return CliRunner().invoke(app, ["import", *map(str, arguments), "--out", str(folder)])


def left_out(result):
    return set(re.findall(r"Not carried over: (.*?`[^:]*?): ", result.stderr.replace("period_agg: ", "")))


@pytest.fixture
def imported(request, tmp_path):
    def imported(*arguments):
        result = run_import(tmp_path / "model", *arguments)
        assert result.exit_code == 0, result.output
        warehouse = request.getfixturevalue("examples_warehouse")
        return Runner(load_model(tmp_path / "model"), warehouse, max_rows=1000, timeout=20), result

    return imported


async def test_dbt_metrics_give_the_rows_of_their_definitions(imported):
    runner, _ = imported("dbt", DBT)
    for asked, sql in [
        (
            plan("paid_orders", "customers.tier"),
            f"select tier, count(*) from o {TIERS} where status = 'paid' group by 1",
        ),
        (plan("other_fees"), f"select sum(fee) from o {TIERS} where tier != 'a'"),
        (
            plan("paid_fee typical_fee"),
            "select sum(fee) filter (status = 'paid') / countif(status = 'paid'), median(fee) from o",
        ),
        (
            plan("fee_growth", period=MAY),
            "select sum(if(month(d) = 5, fee, -fee)) from o where d between '2024-04-01' and '2024-05-31'",
        ),
        (plan("fees_ytd", period=MAY), "select sum(fee) from o where d between '2024-01-01' and '2024-05-31'"),
        (
            plan("big_spender_fees"),
            "select sum(fee) from o where customer_id in (select customer_id from o group by 1 having sum(fee) > 300)",
        ),
        (
            plan("repeat_rate"),
            "select countif(status = 'paid' and customer_id > 0 and d is not null) / count(*) from o",
        ),
    ]:
        await check(runner, asked, sql)
    assert runner.model.dimension("customers.tier").label("en") == "NO"


def test_what_dbt_has_and_we_lack_is_listed_and_left_out(imported, tmp_path):
    runner, result = imported("dbt", DBT)
    lost = {"rough_fee", "odd_filter", "on_odd_filter", "circular", "shapeless"}
    others = {"semantic model `tier_history`", "dimension `orders.half_fee`", "`first` of `fees_ytd`"}
    assert left_out(result) == others | {f"metric `{name}`" for name in lost}
    assert lost.isdisjoint(runner.model.metrics)
    assert runner.model.metrics["fees_ytd"].grains == ("day",)
    assert "# - metric `rough_fee`: approximate" in (tmp_path / "model" / "model.yaml").read_text()


async def test_division_keeps_the_meaning_that_it_has_in_the_named_dialect(imported):
    runner, _ = imported("dbt", DBT, "--dialect", "Snowflake", "--schema", "main")
    await check(runner, plan("fees", "orders.half_fee"), "select fee / 2, coalesce(sum(fee), 0) from o group by 1")


async def test_a_projects_manifest_is_preferred_to_its_yaml(imported, tmp_path):
    (model, *_), paid = yaml.safe_load(DBT.read_text())["semantic_models"], "{{ Dimension('order__status') }} = 'paid'"
    model |= {"node_relation": {"alias": "o", "schema_name": "main", "database": "x"}, "measures": [], "label": None}
    simple = {"expr": "fee", "metric_aggregation_params": {"semantic_model": "orders", "agg": "max"}}
    trailing = {"metric": {"name": "top"}, "window": {"count": 2, "granularity": "month"}, "period_agg": "last"}
    metrics = [
        {
            "name": "top",
            "type": "simple",
            "type_params": simple,
            "filter": {"where_filters": [{"where_sql_template": paid}]},
        },
        {"name": "recent", "type": "cumulative", "type_params": {"cumulative_type_params": trailing}, "filter": None},
    ]
    (target := tmp_path / "project" / "target").mkdir(parents=True)
    (target.parent / "stale.yml").write_text("{{ not YAML")
    (target / "semantic_manifest.json").write_text(
        "\ufeff" + json.dumps({"semantic_models": [model], "metrics": metrics})
    )
    runner, _ = imported("dbt", target.parent)
    sql = "select max(fee) from o where status = 'paid' and d between '2024-04-01' and '2024-05-31'"
    await check(runner, plan("recent", period=MAY), sql)


@pytest.mark.parametrize("listed", [False, True])
async def test_an_ossie_model_imports_from_either_layout(imported, tmp_path, listed):
    (wrapped := tmp_path / "shop.json").write_text(json.dumps({"semantic_model": [yaml.safe_load(OSSIE.read_text())]}))
    runner, result = imported("ossie", wrapped if listed else OSSIE)
    sql = f"""select tier, sum((coalesce(fee, 0) + 1) * 2) from o {TIERS} where d >= '2024-05-01' and d <
        '2024-06-01' group by 1"""
    await check(runner, plan("doubled", "customers.tier", period=MAY), sql)
    await check(runner, plan("units_per_fee"), "select (select sum(quantity) from lines) / (select sum(fee) from o)")
    assert runner.model.tables["customers"].synonyms == ("clients",)
    assert left_out(result) == {
        *(f"metric `{name}`" for name in ("mixed_rows", "some_rows", "running")),
        *("field `customers.rank`", "relationship `by_name`", "DBT extension of dataset `lines`"),
        "a default date for `lines`",
    }


def test_an_import_never_overwrites(tmp_path):
    (mine := tmp_path / "mine.yml").write_text("tables: {}")
    result = run_import(tmp_path, "ossie", OSSIE)
    assert (result.exit_code, list(tmp_path.iterdir()), mine.read_text()) == (1, [mine], "tables: {}")


@pytest.mark.parametrize(
    ("source", "name", "text", "message"),
    [
        ("dbt", "absent.yml", None, "Cannot read this file"),
        ("dbt", "m.json", "{", "Cannot read this JSON"),
        ("dbt", "m.yml", "a: [", "Cannot read this YAML"),
        ("dbt", "m.yml", "models: [{name: orders, semantic_model: {enabled: true}}]", "Run `dbt parse`"),
        ("ossie", "m.yml", "- 1", "No Ossie model"),
        ("ossie", "m.yml", "semantic_model: [{name: a}, {name: b}]", "--model. This file holds: a, b"),
        ("ossie", "m.yml", "datasets: [{name: a}]", "Nothing was written"),
    ],
)
def test_bad_input_is_named_and_writes_nothing(tmp_path, source, name, text, message):
    if text:
        (tmp_path / name).write_text(text)
    result = run_import(tmp_path / "model", source, tmp_path / name)
    assert result.exit_code == 1
    assert message in result.stderr
    assert not (tmp_path / "model").exists()
