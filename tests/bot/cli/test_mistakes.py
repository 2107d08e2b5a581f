"""Wrong usage names its cause, with no traceback."""

from importlib.metadata import version

import pytest

from tests.bot.cli.test_init_and_check import run


@pytest.mark.parametrize(
    ("name", "value", "said"),
    [
        ("NOW", "tomorrow", "such as 2025-08-20"),
        ("ACTION_SECRETS", "abc", "must be JSON"),
        ("MAX_ROWS", "0", "greater than or equal to 1"),
    ],
)
def test_a_bad_setting_is_named(monkeypatch, name, value, said):
    monkeypatch.setenv(f"THREADCOUNT_{name}", value)
    result = run("ask", "revenue")
    assert result.exit_code == 1
    assert f"THREADCOUNT_{name}" in result.output
    assert said in result.output


def test_a_warehouse_without_its_model_is_not_read_as_the_demo(tmp_path):
    (tmp_path / "sales.csv").write_text("day,amount\n2024-01-31,5\n")
    result = run("ask", "revenue", "--warehouse", tmp_path)
    assert result.exit_code == 1
    assert "needs its own model" in result.output


def test_version():
    assert run("--version").output.strip() == version("threadcount")
