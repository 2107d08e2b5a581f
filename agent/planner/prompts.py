"""What a language model is sent. The part that is the same for every question comes first, for providers' caches."""

import json
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path

import yaml

from agent.llm import Message
from agent.planner.check.check import is_in_model
from agent.planner.question import Question
from agent.planner.shorthand import abbreviate
from agent.semantic.model import Example, Model
from agent.understand.meaning import Meaning
from agent.understand.sentence import Tag

MOST_MEANINGS = 6


@cache
def instructions(task: str) -> str:
    return yaml.safe_load(Path(__file__).with_name("instructions.yaml").read_bytes())[task]


def as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=str)


def write_messages(task: str, catalogue: str, lines: Iterable[str], *, whole: bool) -> list[Message]:
    stable, varying = (
        ([instructions(task), catalogue], [*lines]) if whole else ([instructions(task)], [catalogue, *lines])
    )
    return [{"role": "system", "content": "\n".join(stable)}, {"role": "user", "content": "\n".join(varying)}]


def ask_for_plan(question: Question, model: Model, examples: Sequence[Example]) -> Iterator[str]:
    for example in examples:
        if example.plan:
            said = {period: tag.text for tag, period in Question.of(example.question, question.context).periods.items()}
            yield f"APPROVED {as_json(example.question)} {as_json(abbreviate(example.plan, said))}"
    yield from _describe(question, model)
    if periods := [tag.text for tag in question.periods]:
        yield f"PERIODS {as_json(periods)}"
    yield f"UNKNOWN {as_json([tag.text for tag in question.unknown])}"


def ask_for_sql(question: Question, model: Model, examples: Sequence[Example], dialect: str) -> Iterator[str]:
    yield f"DIALECT {dialect}"
    yield from (f"APPROVED {as_json(each.question)} {as_json(each.sql)}" for each in examples if each.sql)
    yield from _describe(question, model)
    for tag, period in question.periods.items():
        window = question.context.calendar.window(period)
        ends = {"from": window.start, "before": window.end}
        yield f"PERIOD {as_json(tag.text)} {as_json({name: end.date() for name, end in ends.items() if end})}"


def _describe(question: Question, model: Model) -> Iterator[str]:
    if question.last and is_in_model(question.last, model):
        yield f"LAST PLAN {as_json(abbreviate(question.last, {}))}"
    yield f"QUESTION {as_json(question.text)}"
    if found := {tag.text: names for tag in question.tags if (names := _list_meanings(tag, question, model))}:
        yield f"FOUND {as_json(found)}"


def _list_meanings(tag: Tag, question: Question, model: Model) -> list[str]:
    shown = [meaning for meaning in question.meanings(tag) if _may_show(meaning, model)]
    return [it.id.replace(":", " ", 1) + "".join(f"@{join}" for join in tag.via) for it in shown[:MOST_MEANINGS]]


def _may_show(meaning: Meaning, model: Model) -> bool:
    """The asker may see personal data, but a language model never does."""
    if meaning.kind in ("metric", "segment"):
        return meaning.name in model.metrics or meaning.name in model.segments
    return meaning.kind in ("table", "role") or (meaning.kind != "withheld" and bool(model.dimension(meaning.ref)))
