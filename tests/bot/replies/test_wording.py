import ast
from pathlib import Path
from string import Formatter

import yaml

from bot.replies.speaker import WORDING, load_wording

ROOT = Path(__file__).parents[3]


def slots(template):
    return {name.partition("[")[0] for _, name, _, _ in Formatter().parse(template) if name}


def phrases_in_source():
    for path in (path for package in ("agent", "bot") for path in (ROOT / package).rglob("*.py")):
        for call in ast.walk(ast.parse(path.read_text())):
            is_say = isinstance(call, ast.Call) and getattr(call.func, "id", "") == "say"
            if is_say and isinstance(call.args[0], ast.Constant):
                yield call.args[0].value, {keyword.arg for keyword in call.keywords}


def test_both_languages_have_the_same_keys():
    assert load_wording("en").keys() == load_wording("zh").keys()


def test_no_key_stands_in_two_files():
    keys = [key for file in (WORDING / "en").glob("*.yaml") for key in yaml.load(file.read_bytes(), yaml.BaseLoader)]
    assert len(keys) == len(set(keys))


def test_every_phrase_in_the_source_has_wording_that_its_arguments_fill():
    phrases = list(phrases_in_source())
    assert len(phrases) > 100
    for wording in map(load_wording, ("en", "zh")):
        assert [key for key, _ in phrases if key not in wording] == []
        assert not [key for key, given in phrases if None not in given and not slots(wording[key]) <= given]
