import json
import subprocess

import duckdb
import pytest
from typer.testing import CliRunner

from agent.demo import DEMO_MODEL
from bot.cli.main import app

MODEL = """\
model: {version: 1.2.3}
tables:
  stores: {key: id, title: name}
  sales:
    time: sold_on
    joins:
      store: {to: stores, via: store_id}
metrics:
  takings: {table: sales, sql: sum(amount), label: takings}
  visits: {table: sales, sql: count(*), label: visits}
segments:
  large: {table: sales, where: amount > 10}
examples:
  - {question: takings, plan: {measures: [{kind: metric, metric: takings}]}}
"""


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture
def shop(tmp_path):
    with duckdb.connect(tmp_path / "shop.duckdb") as connection:
        connection.execute("""
            create table stores as from (values (1, 'Oslo', 1), (2, 'Lima', 1)) t (id, name, floor);
            create table sales as from (values (1, 5, date '2023-01-01'), (1, 20, date '2024-01-01'),
                                               (2, 7, date '2024-02-01')) t (store_id, amount, sold_on)""")
    return tmp_path / "shop.duckdb"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "model").mkdir()
    (tmp_path / "model" / "model.yaml").write_text(MODEL)
    return tmp_path / "model"


def test_a_draft_passes_check_and_answers_unedited(shop, tmp_path):
    assert run("init", tmp_path / "new", "--warehouse", shop).exit_code == 0
    assert run("check", tmp_path / "new", "--warehouse", shop, "--strict").exit_code == 0
    asked = run("ask", "amount by store in 2024", "--jsonl", "--semantic", tmp_path / "new", "--warehouse", shop)
    assert json.loads(asked.stdout)["rows"] == [["Oslo", 20], ["Lima", 7]]


def test_init_never_overwrites(shop, folder):
    result = run("init", folder, "--warehouse", shop)
    assert (result.exit_code, (folder / "model.yaml").read_text()) == (1, MODEL)
    assert "never overwrites" in result.output


def test_the_demo_passes_check(demo_settings):
    result = run("check", DEMO_MODEL, "--warehouse", demo_settings["warehouse"], "--now", demo_settings["now"])
    assert "Errors: 0, warnings: 2." in result.output  # its one ambiguous word, in two languages


@pytest.mark.parametrize(
    ("old", "new", "code", "expected"),
    [
        ("", "", 0, "Errors: 0, warnings: 0."),
        ("segments:", "  before: {formula: takings, offset: 1 month}\nsegments:", 0, "Errors: 0"),
        ("title:", "titel:", 1, "model.yaml:3: Unknown key `titel`"),
        ("label: visits", "label: takings", 1, "model.yaml:10: “takings” names both"),
        ("label: visits", "synonyms: [Taking]", 0, "model.yaml:10: warning: “Taking” names both"),
        ("metric: takings", "metric: profit", 1, "model.yaml:14: “takings” no longer answers"),
        ("key: id", "source: store, key: id", 1, "the warehouse has no `store`. Did you mean `stores`?"),
        ("sum(amount)", "sum(amont)", 1, "model.yaml:9: `sales` has no column `amont`. Did you mean `amount`?"),
        ("sum(amount)", "sum(sold_on)", 1, "model.yaml:9: `takings` does not run"),
        ("amount > 10", "no_such(amount)", 1, "model.yaml:12: `large` does not run"),
        ("key: id", "key: floor", 1, "model.yaml:7: `sales.store` is not many-to-one"),
        ("key: id", "sql: select * from stores where id = 1, key: id", 0, "1 of 3 rows find no row in `stores`"),
        ("via: store_id", "via: amount", 1, "3 of 3 rows find no row in `stores`. Check `via`."),
    ],
)
def test_check_names_each_fault(shop, folder, old, new, code, expected):
    (folder / "model.yaml").write_text(MODEL.replace(old, new))
    result = run("check", folder, "--warehouse", shop)
    assert expected in result.output
    assert result.exit_code == code


@pytest.mark.parametrize(
    ("old", "new", "needed"),
    [
        ("sum(amount)", "SUM( amount )", "1.2.4"),
        ("segments:", "segments:\n  small: {table: sales, where: amount < 2}", "1.3.0"),
        ("sum(amount)", "sum(amount) / 100", "2.0.0"),
        ("  visits: {table: sales, sql: count(*), label: visits}\n", "", "2.0.0"),
        ("segments:", "rules: [{table: sales, where: amount > 0, reason: refunds}]\nsegments:", "2.0.0"),
    ],
)
def test_a_change_needs_a_fitting_version(folder, old, new, needed):
    for command in ("init", "add model", "-c user.name=t -c user.email=t@example.com -c commit.gpgsign=0 commit -m a"):
        subprocess.run(["git", *command.split()], cwd=folder.parent, check=True, capture_output=True)
    assert run("check", folder, "--against", "HEAD").exit_code == 0
    (folder / "model.yaml").write_text(MODEL.replace(old, new))
    assert f"Raise the version to {needed}." in run("check", folder, "--against", "HEAD").output
    (folder / "model.yaml").write_text(MODEL.replace(old, new).replace("1.2.3", needed))
    assert run("check", folder, "--against", "HEAD").exit_code == 0
    assert "Cannot read `nowhere` from git" in run("check", folder, "--against", "nowhere").output
