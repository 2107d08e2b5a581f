import sys
from importlib import import_module

import pytest

from agent.imports import left_empty


@pytest.fixture(autouse=True)
def _package(tmp_path, monkeypatch):
    (tmp_path / "bulky").mkdir()
    for name, text in {"__init__": "from bulky.large import LARGE", "large": "LARGE = 2", "small": "SMALL = 1"}.items():
        (tmp_path / "bulky" / f"{name}.py").write_text(text)
    monkeypatch.syspath_prepend(tmp_path)
    yield
    for name in ("bulky", "bulky.large", "bulky.small"):
        sys.modules.pop(name, None)


def test_one_module_comes_without_the_rest_until_the_package_is_imported():
    with left_empty("bulky", "not_installed"):
        assert import_module("bulky.small").SMALL == 1
    assert "bulky.large" not in sys.modules
    assert import_module("bulky").LARGE == 2


def test_a_package_is_filled_if_it_turns_out_to_be_needed():
    with left_empty("bulky"):
        assert import_module("bulky").LARGE == 2
