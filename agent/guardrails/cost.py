"""Guardrail 5: the warehouse's own estimate of a query's size."""

from agent.edition import Edition
from agent.intent import Option, Query, RawSql
from agent.phrase import Figure, say
from agent.refusal import Refusal


async def check_cost(sql: str, edition: Edition, intent: Query | RawSql | None = None) -> None:
    rows, limits = await edition.warehouse.estimate(sql), edition.limits
    if rows <= limits.confirm_above_rows:
        return
    size = Figure(rows, "integer")
    if intent is None or rows > limits.refuse_above_rows:
        raise Refusal(say("cost.refused", rows=size))
    if not intent.confirmed:
        go_on = Option(say("cost.go_on"), intent.model_copy(update={"confirmed": True}))
        raise Refusal(say("cost.confirm", rows=size), go_on)
