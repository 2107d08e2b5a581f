import asyncio
import json

import pytest
from typer.testing import CliRunner

from agent.audit import read_records
from agent.store.database import open_database
from bot.cli.main import app
from tests.agent.planner import conftest as planner
from tests.end_to_end import conftest as end_to_end

shop_settings, shop, provider = end_to_end.shop_settings, planner.shop, planner.provider

RIGHT = """
- {question: revenue in 2024, rows: [[733]]}
- {question: revenue in 2024, user: greta@example.com, rows: [[412.00]]}
- turns: [revenue by country in 2024, and in 2023?]
  sql: select sum(amount), country from orders where year(day) = 2023 group by all
- question: 销售额
  plan: {measures: [{kind: metric, metric: revenue}]}
- {question: delete all orders, expect: no_answer}
"""
UNANSWERED = """
- {id: 7, question: profit in 2024, rows: [[583]]}
- {id: 8, question: what is the weather, rows: [[1]]}
"""


@pytest.fixture
def evaluate(shop_settings, tmp_path):
    def evaluate(text, *flags, name="questions.yaml", settings=shop_settings):
        (file := tmp_path / name).write_text(text)
        given = [f"--{key}={value}" for key, value in settings.items()]
        return CliRunner().invoke(app, ["eval", str(file), *given, *map(str, flags)])

    return evaluate


def read(result):
    *cases, total = map(json.loads, result.stdout.splitlines())
    return [case["outcome"] for case in cases], total


async def test_each_kind_of_expectation_passes_and_the_live_store_stays_empty(evaluate, home):
    result = await asyncio.to_thread(evaluate, RIGHT, "--jsonl")
    assert (result.exit_code, read(result)[0]) == (0, ["right"] * 5)
    async with open_database(None, home) as live:
        assert not await read_records(live)


def test_unanswered_questions_fail_unless_allowed(evaluate):
    result = evaluate(RIGHT + UNANSWERED, "--jsonl")
    assert (result.exit_code, read(result)[0][-2:]) == (1, ["asked", "declined"])
    assert evaluate(RIGHT + UNANSWERED, "--min-right=70").exit_code == 0


@pytest.mark.parametrize(
    ("entry", "shown"),
    [
        ("rows: [[734]]", "expected: [[734]]"),
        ("expect: no_answer", "got:      [[733]]"),
        ("sql: select nothing from orders", "did not run"),
        ("sql: delete from orders", "did not run"),
        ("plan: {measures: [{kind: metric, metric: nothing}]}", "did not run"),
    ],
)
def test_a_wrong_answer_or_a_broken_expectation_always_fails(evaluate, entry, shown):
    result = evaluate(f"- {{question: revenue in 2024, {entry}}}", "--min-right=0")
    assert result.exit_code == 1
    assert shown in result.stdout
    assert "questions.yaml:1" in result.stdout


@pytest.mark.parametrize(
    ("name", "text", "shown"),
    [
        ("a.yaml", "", "holds no questions"),
        ("a.yaml", "- revenue", "must be a mapping"),
        ("a.yaml", "\n- question: revenue", "a.yaml:2: Give either what to expect"),
        ("a.yaml", "- {rows: [[1]]}", "either `question` or `turns`"),
        ("a.yaml", "- {question: revenue, row: [[1]]}", "row: Extra"),
        ("a.yaml", "- {question: revenue, rows: [[1], [1, 2]]}", "same number of cells"),
        ("a.jsonl", '\ufeff{"question": "revenue", "rows": []}\r\n\r\n{', "a.jsonl:3: This is not JSON"),
    ],
)
def test_a_bad_file_is_named_with_its_line(evaluate, name, text, shown):
    result = evaluate(text, name=name)
    assert (result.exit_code, result.stderr.count("\n")) == (1, 1)
    assert shown in result.stderr


def test_the_examples_of_a_model_published_to_the_store_are_the_default(shop_settings, tmp_path, monkeypatch):
    (folder := tmp_path / "model").mkdir()
    examples = "examples: [{question: revenue, plan: {measures: [{kind: metric, metric: revenue}]}}]"
    (folder / "model.yaml").write_text((end_to_end.SHOP / "model.yaml").read_text() + examples)
    monkeypatch.setenv("THREADCOUNT_PUBLISHED", "store")
    monkeypatch.setenv("THREADCOUNT_WAREHOUSE", shop_settings["warehouse"])
    assert CliRunner().invoke(app, ["publish", str(folder)]).exit_code == 0
    assert read(CliRunner().invoke(app, ["eval", "--jsonl"]))[0] == ["right"]


async def test_replies_are_recorded_and_replayed(evaluate, shop, provider, tmp_path, monkeypatch):
    async def run(text, flag):
        return read(await asyncio.to_thread(evaluate, text, "--jsonl", flag, tmp_path / "tape", settings=shop))

    question = "- {question: takings last month, rows: [[412]]}"
    provider.will(planner.TAKINGS)
    monkeypatch.setenv("THREADCOUNT_LLM_TRUSTED", "true")
    with monkeypatch.context() as live:
        for name, value in provider.settings().items():
            live.setenv(f"THREADCOUNT_{name.upper()}", value)
        assert (await run(question, "--record"))[0] == ["right"]

    outcomes, total = await run(question, "--replay")
    assert (outcomes, total["model_calls"], total["tokens_in"], len(provider.requests)) == (["right"], 1, 1000, 1)
    assert (await run("- {question: shrinkage last month, expect: no_answer}", "--replay"))[0] == ["error"]
