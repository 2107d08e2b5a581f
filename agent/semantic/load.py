"""A folder of YAML files in, a Model out; or a ModelError that lists every problem with its file, line and fix."""

import hashlib
import json
import os
import re
from collections.abc import Mapping
from pathlib import Path

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from agent.semantic.build import build_model
from agent.semantic.document import MAX_BYTES, read_files
from agent.semantic.model import Model
from agent.semantic.problems import ModelError, Problem, suggest
from agent.semantic.references import find_problems
from agent.semantic.spec import ModelSpec

__all__ = ["ModelError", "is_model_file", "list_files", "load_model", "parse_model", "read_folder"]

_TOO_LARGE = f"The model's files exceed {MAX_BYTES // 1_000_000} MB. Keep only the model's YAML in its folder."
_EXPECTED = {
    "string_type": "one piece of text. Put it in quotes",
    "tuple_type": 'a list such as [a, b], or text. Put quotes around text in braces, as in "{user.region}"',
    "dict_type": "a mapping, with one `name: value` a line",
    "model_type": "a mapping, with one `key: value` a line",
    "bool_parsing": "true or false",
    "int_parsing": "a whole number",
}


def load_model(folder: Path | str) -> Model:
    return parse_model(read_folder(Path(folder)))


def is_model_file(name: Path) -> bool:
    """Whether a path, relative to the model's folder, is part of the model."""
    return name.suffix.lower() in (".yaml", ".yml") and not any(part.startswith(".") for part in name.parts)


def list_files(folder: Path) -> list[Path]:
    if folder.is_file():
        return [folder]
    paths = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        paths += [Path(parent, name) for name in names if is_model_file(Path(name))]
    return sorted(filter(Path.is_file, paths))


def read_folder(folder: Path) -> dict[str, str]:
    """The text of each YAML file in a folder and below it, by relative name. A single file will do too."""
    paths = list_files(folder)
    if not paths:
        raise ModelError([Problem(str(folder), "No .yaml file is here. Draft a model with `threadcount init`.")])
    if sum(path.stat().st_size for path in paths) > MAX_BYTES:
        raise ModelError([Problem(str(folder), _TOO_LARGE)])
    root = folder.parent if folder.is_file() else folder
    return {path.relative_to(root).as_posix(): read_text(path) for path in paths}


def parse_model(files: Mapping[str, str]) -> Model:
    if not files:
        raise ModelError([Problem("", "The model has no files.")])
    if sum(map(len, files.values())) > MAX_BYTES:
        raise ModelError([Problem("", _TOO_LARGE)])
    problems: list[Problem] = []
    root = read_files(files, problems)
    try:
        spec = ModelSpec.model_validate(root, context=problems)
    except ValidationError as error:
        problems += [Problem(root.locate(fault["loc"]), _explain(fault)) for fault in error.errors()]
        raise ModelError(problems) from None
    if problems and not spec.tables:  # they were in an unreadable file, so every reference would fail too
        raise ModelError(problems)
    model = build_model(spec, root, _digest(files), problems)
    problems += find_problems(model, root)
    if problems:
        raise ModelError(problems)
    return model


def read_text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        raise ModelError([Problem(f"{path}:{line}", "This is not UTF-8 text. Save the file as UTF-8.")]) from None
    except OSError as error:
        raise ModelError([Problem(str(path), f"Cannot read this file: {error.strerror}.")]) from None


def _digest(files: Mapping[str, str]) -> str:
    texts = {name: text.removeprefix("\ufeff").replace("\r\n", "\n") for name, text in files.items()}
    return hashlib.sha256(json.dumps(texts, sort_keys=True).encode()).hexdigest()[:16]


def _explain(fault: ErrorDetails) -> str:
    key = next((step for step in reversed(fault["loc"]) if isinstance(step, str)), "")
    if fault["type"] == "missing":
        return f"`{key}` is missing here. Add it."
    if fault["type"] == "literal_error":
        choices = re.findall(r"'(\w+)'", fault["ctx"]["expected"])
        return f"`{key}` cannot be `{fault['input']}`. {suggest(str(fault['input']), choices)}"
    if expected := _EXPECTED.get(fault["type"]):
        return f"`{key}` takes {expected}."
    return f"`{key}`: {fault['msg']}."
