"""A turn as JSON, for programs: `ask --jsonl`, and what the other programmatic interfaces build on."""

import asyncio
import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from time import perf_counter
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field, JsonValue, model_validator

from agent.answer import Route, Status
from agent.frozen import Frozen
from agent.intent import Intent, Query, RawSql
from agent.person import Person
from agent.plan import Plan
from agent.warehouse.base import Cell
from bot.conversation.visit import Exchange, Request
from bot.message import Place

MANY_ROWS = 1000


def person_at(email: str | None) -> Person:
    email = (email or "").strip().lower() or "local@localhost"  # an address that no model lists
    return Person(email, email)


class Said(Frozen):
    """One of these."""

    KINDS: ClassVar[tuple[str, ...]] = ("text", "choice", "plan", "sql")

    text: str | None = None
    choice: Annotated[int, Field(strict=True)] | None = None  # an index into the last options
    plan: Plan | None = None
    sql: str | None = None

    @model_validator(mode="after")
    def _holds_one(self) -> Self:
        if sum(getattr(self, name) is not None for name in self.KINDS) != 1:
            raise ValueError(f"give exactly one of {', '.join(self.KINDS[:-1])} and {self.KINDS[-1]}")
        return self

    def request(self, place: Place, asker: Person) -> Request:
        intent: Intent | None = Query(plan=self.plan) if self.plan else None
        if self.sql is not None:
            intent = RawSql(sql=self.sql)
        return Request(place, asker, text=self.text or "", intent=intent, choice=self.choice)


class Told(Frozen):
    status: Status
    route: Route = "none"
    text: str
    columns: list[str] | None = None
    rows: list[list[JsonValue]] | None = None
    sql: str | None = None
    plan: Plan | None = None
    options: list[str] = Field(default_factory=list)
    chart: str | None = None
    model_calls: int = 0
    ms: float = 0


class Counted(Told):
    chat_id: str
    row_count: int | None  # in the whole result, of which `rows` may be only the first


def tell(exchange: Exchange, chart: str | None, ms: float) -> Told:
    answer, reply, response = exchange.answer, exchange.reply, exchange.response
    assert answer is not None and reply is not None
    result = answer.result
    return Told(
        status=answer.status,
        route=answer.route,
        text=reply.plain_text(),
        columns=[column.name for column in result.columns] if result else None,
        rows=[[_raw(cell) for cell in row] for row in result.rows] if result else None,
        sql=result.sql if result else None,
        plan=result.plan if result else None,
        options=[button.label for button in reply.buttons if button.kind != "tool"],
        chart=chart,
        model_calls=response.trace.model_calls if response else 0,
        ms=round(ms, 2),
    )


async def tell_rows(exchange: Exchange, chart: str | None, began: float, max_rows: int | None) -> Counted:
    """For a server, whose other callers must not wait while a large result is copied."""
    answer, count, sent = exchange.answer, None, 0
    if answer and answer.result:
        count, rows = len(answer.result.rows), answer.result.rows[:max_rows]
        exchange, sent = replace(exchange, answer=replace(answer, result=replace(answer.result, rows=rows))), len(rows)
    arguments = (exchange, chart, (perf_counter() - began) * 1000)
    told = await asyncio.to_thread(tell, *arguments) if sent > MANY_ROWS else tell(*arguments)
    return Counted.model_construct(**dict(told), chat_id=exchange.place.channel, row_count=count)


def describe_faults(faults: Sequence[Mapping[str, Any]]) -> str:
    return "; ".join(f"{'.'.join(map(str, fault['loc'])) or 'line'}: {fault['msg']}" for fault in faults[:5])


def _raw(cell: Cell) -> JsonValue:
    if isinstance(cell, float) and not math.isfinite(cell):
        return None
    return cell.isoformat() if isinstance(cell, date) else cell
