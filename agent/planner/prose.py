"""A sentence about a result, written by a language model. One number that is not in the result drops it."""

import re
from collections.abc import Iterator
from datetime import date

from agent.llm import LanguageModel, ModelFailed, Tab
from agent.plan import walk
from agent.planner.prompts import as_json, instructions
from agent.result import Result
from agent.turn import Scope
from agent.understand.numbers import find_numbers
from agent.understand.text import normalise, tokenise

MAX_ROWS = 50
MAX_CHARACTERS = 400
_LINK = re.compile(r"://|www\.|[@<>\[\]]|[a-z]\.[a-z]{2}")  # a stored value may ask for one


async def write_prose(result: Result, scope: Scope, llm: LanguageModel, tab: Tab) -> str | None:
    if not 1 < len(result.rows) <= MAX_ROWS or _may_be_personal(result, scope):
        return None
    table = {"columns": [scope.words(column) for column in result.columns], "rows": result.rows}
    content = f"LANGUAGE {scope.context.language}\nTABLE {as_json(table)}"
    try:
        prose = await llm.complete(
            [{"role": "system", "content": instructions("prose")}, {"role": "user", "content": content}], tab
        )
    except ModelFailed:
        return None  # the answer stands without it
    prose = " ".join(prose.rpartition("</think>")[2].split())
    return prose if 0 < len(prose) <= MAX_CHARACTERS and is_faithful(prose, result) else None


def is_faithful(prose: str, result: Result) -> bool:
    """A number may be rounded, to the digits that it shows."""
    if _LINK.search(normalise(prose)):
        return False
    tokens, known = tokenise(prose), set(_list_numbers(result))
    spans = find_numbers(tokens)
    read = {at for span in spans for at in range(span.start, span.end)}
    stray = [float(token.text) for at, token in enumerate(tokens) if token.text.isdecimal() and at not in read]
    for span in spans:
        typed = prose[tokens[span.start].start : tokens[span.end - 1].end]
        slack = _half_step(typed, span.value.value)
        if not span.value.weak and not any(abs(abs(span.value.value) - each) <= slack for each in known):
            return False
    return known.issuperset(stray)


def _half_step(typed: str, value: float) -> float:
    """Half a unit of the last digit: 50 for "1.2k"."""
    digits = re.sub(r"\D", "", typed).lstrip("0")
    return abs(value) / int(digits) * 0.5001 if digits else 0


def _list_numbers(result: Result) -> Iterator[float]:
    yield len(result.rows)
    for cell in (cell for row in result.rows for cell in row):
        if isinstance(cell, date):
            yield from (cell.year, cell.month, cell.day, (cell.month + 2) // 3)
        elif isinstance(cell, int | float):
            yield abs(cell)
        elif isinstance(cell, str):
            yield from map(float, re.findall(r"\d+", cell))


def _may_be_personal(result: Result, scope: Scope) -> bool:
    if result.plan is None:
        return True
    fields = (getattr(node, "field", None) for node in walk(result.plan))
    return any(getattr(scope.view.model.dimension(field), "pii", False) for field in fields if field)
