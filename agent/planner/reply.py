"""What a language model may reply. None of its own words is ever shown unless the asker typed them or we know them."""

import json
from typing import Any, Literal

from pydantic import BaseModel, Field, ValidationError

from agent.llm import read_json


class Gloss(BaseModel):
    """Words of the question, and the known words that they stand for. None, if they change nothing."""

    words: str = Field(max_length=600)
    means: str | None = Field(None, max_length=100)


class Reply(BaseModel):
    kind: Literal["plan", "clarify", "refuse", "sql"]
    terms: list[Gloss] | None = Field(None, max_length=20)
    plan: dict[str, Any] | None = None
    choices: list[Gloss] | None = Field(None, max_length=20)  # of a clarification
    missing: str | None = None  # of a refusal: the words that the model does not cover
    sql: str | None = None  # the query that a later call wrote, once it has passed


def read_reply(text: str) -> Reply | None:
    try:
        return Reply.model_validate_json(json.dumps(read_json(text)))  # so that what passes can also be stored
    except ValidationError:
        return None


def _object(required: tuple[str, ...] = (), **properties: object) -> dict[str, object]:
    return {"type": "object", "properties": properties, "required": list(required), "additionalProperties": False}


def _list(items: object) -> dict[str, object]:
    return {"type": "array", "items": items, "maxItems": 8}


_TEXT = {"type": "string"}
_PART = {"anyOf": [_TEXT, {"type": "object"}]}  # the instructions give the shapes, in far fewer tokens than a schema
_GLOSSES = _list(_object(("words", "means"), words=_TEXT, means=_TEXT))
_PLAN = _object(
    ("measures",),
    measures=_list(_PART),
    groups=_list(_PART),
    where=_list(_PART),
    period=_PART,
    time=_TEXT,
    compare=_PART,
    having=_list({"type": "object"}),
    sort=_list({"type": "object"}),
    limit={"type": "integer"},
    limit_per=_list(_PART),
)
REPLY_SCHEMA = _object(
    ("terms", "kind"),
    terms=_GLOSSES,
    kind={"enum": ["plan", "clarify", "refuse", "sql"], "type": "string"},
    plan=_PLAN,
    choices=_GLOSSES,
    missing=_TEXT,
)
SQL_SCHEMA = _object(("sql",), sql=_TEXT)
