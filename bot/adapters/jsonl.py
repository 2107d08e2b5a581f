"""A turn as JSON, for programs: `ask --jsonl`, and what the other programmatic interfaces build on."""

import math
from datetime import date
from typing import Annotated, Self

from pydantic import Field, JsonValue, model_validator

from agent.answer import Route, Status
from agent.frozen import Frozen
from agent.intent import Intent, Query, RawSql
from agent.person import Person
from agent.plan import Plan
from agent.warehouse.base import Cell
from bot.conversation.visit import Exchange, Request
from bot.message import Place


class Said(Frozen):
    """One of these."""

    text: str | None = None
    choice: Annotated[int, Field(strict=True)] | None = None  # an index into the last options
    plan: Plan | None = None
    sql: str | None = None

    @model_validator(mode="after")
    def _holds_one(self) -> Self:
        if sum(part is not None for part in (self.text, self.choice, self.plan, self.sql)) != 1:
            raise ValueError("give exactly one of text, choice, plan and sql")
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


def _raw(cell: Cell) -> JsonValue:
    if isinstance(cell, float) and not math.isfinite(cell):
        return None
    return cell.isoformat() if isinstance(cell, date) else cell
