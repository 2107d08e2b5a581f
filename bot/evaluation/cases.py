"""Questions with what each should get, from YAML or JSON-lines files or from a model's examples."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import ConfigDict, Field, JsonValue, ValidationError, model_validator

from agent.frozen import Frozen
from agent.intent import Query, RawSql
from agent.plan import Plan
from agent.semantic.document import MAX_BYTES, Block, read_documents, type_scalars
from agent.semantic.model import Model
from agent.semantic.problems import ModelError, Problem
from bot.adapters.jsonl import describe_faults
from bot.evaluation.compare import Match, Table

Text = Annotated[str, Field(pattern=r"\S")]
Expected = Query | RawSql | str | Table  # what the bot is to run, SQL for the warehouse itself, or the rows


@dataclass(frozen=True)
class Case:
    name: str  # its id, or else its file and line
    turns: tuple[str, ...]
    accepted: tuple[Expected, ...]  # any one will do; with none, it must get no figures
    user: str | None = None
    match: Match = "rows"
    tolerance: float = 0
    tier: str | None = None


class _Gold(Frozen):
    plan: Plan | None = None
    sql: Text | None = None
    rows: list[Annotated[list[JsonValue], Field(min_length=1)]] | None = None

    @model_validator(mode="after")
    def _is_square(self) -> Self:
        if len(set(map(len, self.rows or ()))) > 1:
            raise ValueError("all rows must have the same number of cells")
        return self

    def expected(self) -> Expected | None:
        if self.rows is not None:
            return self.rows
        return self.sql or (Query(plan=self.plan, confirmed=True) if self.plan else None)


class _Entry(_Gold):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    id: str | None = None
    question: Text | None = None
    turns: tuple[Text, ...] = ()
    user: str | None = None
    expect: Literal["answer", "no_answer"] = "answer"
    gold: tuple[_Gold, ...] = ()
    match: Match = "rows"
    tolerance: float = Field(0, ge=0, allow_inf_nan=False)
    tier: str | None = None
    lang: str | None = None
    tags: tuple[str, ...] = ()
    why: str | None = None

    def case(self, origin: str) -> Case:
        accepted = tuple(it for gold in (self, *self.gold) if (it := gold.expected()) is not None)
        if bool(self.question) == bool(self.turns):
            raise ValueError("Give either `question` or `turns`.")
        if bool(accepted) != (self.expect == "answer"):
            raise ValueError("Give either what to expect (`plan`, `sql` or `rows`) or `expect: no_answer`.")
        turns = (self.question,) if self.question else self.turns
        return Case(self.id or origin, turns, accepted, self.user, self.match, self.tolerance, self.tier)


def load_cases(files: Iterable[Path]) -> list[Case]:
    """Raises ModelError with every problem in every file."""
    cases, problems = list[Case](), list[Problem]()
    for file in files:
        before = len(cases) + len(problems)
        for origin, entry in _read_entries(file, problems):
            try:
                cases.append(_Entry.model_validate(entry).case(origin))
            except ValidationError as error:
                problems.append(Problem(origin, describe_faults(error.errors())))
            except ValueError as error:
                problems.append(Problem(origin, str(error)))
        if len(cases) + len(problems) == before:
            problems.append(Problem(str(file), "This file holds no questions."))
    if problems:
        raise ModelError(problems)
    return cases


def example_cases(model: Model) -> list[Case]:
    cases = []
    for it in model.examples:
        expected = Query(plan=it.plan, confirmed=True) if it.plan else RawSql(sql=it.sql or "", confirmed=True)
        cases.append(Case(it.origin, (it.question,), (expected,)))
    if not cases:
        raise ModelError([Problem("", "This model has no `examples`. Add some, or name a file of questions.")])
    return cases


def _read_entries(file: Path, problems: list[Problem]) -> Iterator[tuple[str, Any]]:
    try:
        if file.stat().st_size > MAX_BYTES:
            problems.append(Problem(str(file), f"This file is over {MAX_BYTES:,} bytes. Split it."))
            return
        text = file.read_text(encoding="utf-8-sig")
    except (OSError, UnicodeError) as error:
        problems.append(Problem(str(file), f"Cannot read it: {getattr(error, 'strerror', 'it is not UTF-8')}."))
        return
    yield from (_read_lines if file.suffix.lower() == ".jsonl" else _read_yaml)(str(file), text, problems)


def _read_lines(name: str, text: str, problems: list[Problem]) -> Iterator[tuple[str, Any]]:
    for number, line in enumerate(text.split("\n"), 1):
        try:
            if line.strip():
                yield f"{name}:{number}", json.loads(line)
        except (ValueError, RecursionError) as error:
            problems.append(Problem(f"{name}:{number}", f"This is not JSON: {getattr(error, 'msg', 'too deep')}."))


def _read_yaml(name: str, text: str, problems: list[Problem]) -> Iterator[tuple[str, Any]]:
    for document in filter(None, read_documents(name, text, problems)):
        for entry in document if isinstance(document, list) else [document]:
            if isinstance(entry, Block):
                yield entry.origin, type_scalars(entry)
            else:
                problems.append(Problem(name, "Each entry must be a mapping, such as `- question: ...`."))
