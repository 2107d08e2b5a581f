"""Writes an approved candidate into the model's YAML, and leaves every other character as it was."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path

import yaml

from agent.frozen import Frozen
from agent.planner.candidates import Candidate
from agent.planner.check.check import is_in_model
from agent.semantic.load import ModelError, parse_model, read_folder
from agent.semantic.problems import Problem

EXAMPLES_FILE = "approved-examples.yaml"


def approve(candidate: Candidate, folder: Path) -> Path:
    """Returns the file that changed. Raises ModelError, and changes nothing, if the model would not load."""
    files = read_folder(folder)
    name, text = amend(candidate, files, folder.name if folder.is_file() else EXAMPLES_FILE)
    model = parse_model({**files, name: text})
    if candidate.plan and not is_in_model(candidate.plan, model):
        raise ModelError(
            [Problem(str(folder), "This example names something that the model no longer has. Reject it.")]
        )
    path = folder if folder.is_file() else folder / name
    scratch = path.with_name(f".{path.name}.new")
    try:
        scratch.write_text(text, encoding="utf-8")
        scratch.replace(path)
    except OSError as error:
        raise ModelError([Problem(str(path), f"Cannot write this file: {error.strerror}.")]) from None
    return path


def amend(candidate: Candidate, files: Mapping[str, str], examples_file: str) -> tuple[str, str]:
    """A file's name, and its new text."""
    if candidate.asset is None:
        answer = {"plan": _dump(candidate.plan)} if candidate.plan else {"sql": candidate.sql}
        example = {"examples": [{"question": candidate.words, **answer}]}
        before = files.get(examples_file, "")
        text = yaml.safe_dump(example, allow_unicode=True, sort_keys=False, default_flow_style=None, width=120)
        return examples_file, f"{before.rstrip()}\n---\n{text}" if before.strip() else text
    kind, _, name = candidate.asset.partition(":")
    table, _, dimension = name.partition(".")
    path = ("tables", table, "dimensions", dimension) if kind == "dimension" else (f"{kind}s", name)
    keys = ("synonyms",) if candidate.value is None else ("values", candidate.value)
    for file, text in files.items():
        for document in yaml.compose_all(text, yaml.SafeLoader):
            if node := _descend(document, path):
                return file, _insert(text, node, keys, candidate.words)
    raise ModelError([Problem("", f"The model's files no longer define `{name}`. Reject this suggestion.")])


def _dump(value: object) -> object:
    """Without defaults, except the kinds that tell a plan's parts apart."""
    if isinstance(value, Frozen):
        fields = type(value).model_fields
        return {name: _dump(each) for name, each in value if name == "kind" or each != fields[name].default}
    return [_dump(each) for each in value] if isinstance(value, tuple) else value


def _descend(node: yaml.Node | None, path: Sequence[str]) -> yaml.Node | None:
    for step in path:
        entries = node.value if isinstance(node, yaml.MappingNode) else ()
        node = next((value for key, value in entries if key.value == step), None)
    return node


def _insert(text: str, node: yaml.Node, keys: Sequence[str], word: str) -> str:
    """Adds a word to the list under these keys, which may be missing, or one bare word."""
    while keys and (child := _descend(node, keys[:1])):
        node, keys = child, keys[1:]
    if not node.value:
        return _splice(
            text, node, f" {_nest(keys, [word])}" if isinstance(node, yaml.ScalarNode) else _nest(keys, [word])
        )
    if isinstance(node, yaml.ScalarNode):
        return _splice(text, node, _nest((), [node.value, word]))
    first = node.value[0][0] if keys else node.value[0]
    entry = _nest(keys, [word])[1:-1]
    at = first.start_mark.index
    if getattr(node, "flow_style", False):
        return f"{text[:at]}{entry}, {text[at:]}"
    margin = text[text.rfind("\n", 0, at) + 1 : at]  # the indent, with a list's dash
    return f"{text[:at]}{entry}\n{margin}{text[at:]}"


def _nest(keys: Sequence[str], words: list[str]) -> str:
    if not keys:
        return json.dumps(words, ensure_ascii=False)
    key = keys[0] if keys[0] in ("synonyms", "values") else json.dumps(keys[0], ensure_ascii=False)
    return f"{{{key}: {_nest(keys[1:], words)}}}"


def _splice(text: str, node: yaml.Node, new: str) -> str:
    return text[: node.start_mark.index] + new + text[node.end_mark.index :]
