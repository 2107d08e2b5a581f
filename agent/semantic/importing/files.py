"""Another tool's YAML or JSON files, as validated values."""

import json
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from agent.semantic.document import MAX_BYTES, read_documents
from agent.semantic.importing.output import Unsupported
from agent.semantic.load import read_text
from agent.semantic.problems import ModelError, Problem

MAX_FILE_BYTES = 5 * MAX_BYTES  # a manifest is several times as long as the model that comes of it

T = TypeVar("T", bound=BaseModel)


class Foreign(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _drop_nulls(cls, data: Any) -> Any:
        return {key: value for key, value in data.items() if value is not None} if isinstance(data, dict) else data


def refuse(path: Path, cause: str) -> ModelError:
    return ModelError([Problem(str(path), cause)])


def read_file(path: Path) -> list[dict[str, Any]]:
    """The documents that are mappings."""
    if path.is_file() and path.stat().st_size > MAX_FILE_BYTES:
        raise refuse(path, f"This file exceeds {MAX_FILE_BYTES // 1_000_000} MB.")
    text = read_text(path)
    problems: list[Problem] = []
    try:
        is_json = path.suffix.lower() == ".json"
        documents = [json.loads(text)] if is_json else read_documents(str(path), text, problems)
    except (ValueError, RecursionError) as error:
        raise refuse(path, f"Cannot read this JSON: {error}.") from None
    if problems:
        raise ModelError(problems)
    return [document for document in documents if isinstance(document, dict)]


def list_entries(document: dict[str, Any], *keys: str) -> list[dict[str, Any]]:
    """The mappings under these keys, whether listed or single."""
    found = [document.get(key) for key in keys]
    return [it for each in found for it in (each if isinstance(each, list) else [each]) if isinstance(it, dict)]


def read_as(kind: type[T], entry: dict[str, Any]) -> T:
    try:
        return kind.model_validate(entry)
    except ValidationError as error:
        fault = error.errors()[0]
        raise Unsupported(f"`{'.'.join(map(str, fault['loc']))}` is not valid ({fault['msg']})") from None
