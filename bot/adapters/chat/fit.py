"""Shorten a draft until its payload is within a platform's limits, and say what was cut."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple, TypeVar

from agent.frozen import Language
from bot.adapters.chat.draft import Draft, clip, walk, word
from bot.replies.reply import Reply, Table

Payload = TypeVar("Payload")


class Budget(NamedTuple):
    rows: int
    columns: int
    cell: int  # characters
    text: int  # characters, in each headline, line, footer or piece of code
    items: int  # lines, sections and buttons


# Rows go first, as an export still has them all. The last budget fits any platform.
BUDGETS = (
    Budget(99, 20, 500, 20_000, 100),
    Budget(50, 20, 200, 10_000, 50),
    Budget(25, 20, 120, 6_000, 25),
    Budget(10, 20, 80, 3_000, 25),
    Budget(5, 12, 60, 1_500, 16),
    Budget(5, 8, 40, 600, 10),
    Budget(3, 6, 30, 300, 5),
    Budget(1, 3, 20, 100, 2),
)


def fit(draft: Draft, lay_out: Callable[[Draft], Payload], fits: Callable[[Payload], bool]) -> Payload:
    for budget in BUDGETS:
        payload = lay_out(_shorten(draft, budget))
        if fits(payload):
            break
    return payload


def _shorten(draft: Draft, budget: Budget) -> Draft:
    """Nested sections come out flat."""
    reply, *sections = walk(draft.reply)
    parts = [_shorten_prose(part, budget) for part in (reply, *sections[: budget.items])]
    if parts != [reply, *sections]:
        draft = draft.noting("cut")
    first, *rest = (
        part.model_copy(update={"table": _shorten_table(part.table, budget, reply.language), "sections": ()})
        for part in parts
    )
    return replace(draft, reply=first).editing(sections=tuple(rest))


def _shorten_prose(part: Reply, budget: Budget) -> Reply:
    shortened = {
        "headline": clip(part.headline, budget.text),
        "lines": tuple(clip(line, budget.text) for line in part.lines[: budget.items]),
        "code": part.code and clip(part.code, budget.text),
        "footer": clip(part.footer, min(budget.text, 2_000)),
        "buttons": part.buttons[: budget.items],
        "mentions": part.mentions[: budget.items],
    }
    return part.model_copy(update=shortened)


def _shorten_table(table: Table | None, budget: Budget, language: Language) -> Table | None:
    if not (table and table.header and table.rows):
        return None
    header, *rows = (
        tuple(clip(cell, budget.cell) for cell in row[: budget.columns])
        for row in (table.header, *table.rows[: budget.rows])
    )
    caption = clip(table.caption, min(budget.text, 2_000))
    if len(rows) < len(table.rows) or len(header) < len(table.header):
        caption = f"{caption} {word('table_cut', language).format(rows=len(rows), columns=len(header))}".strip()
    numeric, has_total = table.numeric[: budget.columns], table.has_total and len(rows) == len(table.rows)
    return Table(header=header, rows=tuple(rows), numeric=numeric, has_total=has_total, caption=caption)
