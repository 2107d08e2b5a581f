"""Asks each case in a chat of its own, and judges the last answer."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Literal
from uuid import uuid4

from sqlalchemy import select

from agent.answer import Answer
from agent.intent import Query, RawSql
from agent.semantic.publish.shelves import STORE
from agent.store.database import open_database
from agent.store.tables.published import published
from agent.warehouse.base import WarehouseError
from bot.adapters.jsonl import person_at
from bot.app import App, open_app
from bot.conversation.visit import Exchange, Request
from bot.evaluation.cases import Case, Expected
from bot.evaluation.compare import Table, matches
from bot.message import Place
from bot.settings import Settings

Outcome = Literal["right", "asked", "declined", "wrong", "error"]

NO_RATE_LIMIT = 10**6
MODEL_DOWN = "planner.unavailable"


class BadExpectation(Exception):
    """What a case expects could not be worked out."""


@dataclass(frozen=True)
class Scored:
    case: Case
    outcome: Outcome
    reply: str  # for an error, its cause
    got: Table | None
    want: Table | None
    ms: tuple[float, ...]  # by turn
    model_calls: int
    tokens_in: int
    tokens_out: int
    cost: float


@asynccontextmanager
async def open_trial(settings: Settings) -> AsyncIterator[App]:
    """The product on a store that is thrown away: no audit record, cached plan or lesson passes either way."""
    with TemporaryDirectory() as folder:
        url = f"sqlite:///{Path(folder, 'store.sqlite')}"
        if settings.published == STORE:
            await _copy_versions(settings, url)
        apart = settings.model_copy(update={"database_url": url, "llm_calls_per_minute": NO_RATE_LIMIT})
        async with open_app(apart) as app:
            yield app


async def score(app: App, case: Case) -> Scored:
    place, exchanges, ms = _new_place(), [], []
    for text in case.turns:
        began = perf_counter()
        exchanges.append(await app.desk.converse(Request(place, person_at(case.user or app.settings.local_user), text)))
        ms.append((perf_counter() - began) * 1000)
    answer, reply = _read(exchanges[-1])
    wants: list[Table] = []
    try:
        wants = [await _rows_of(expected, case, app) for expected in case.accepted]
        outcome = _judge(case, answer, wants)
    except (BadExpectation, WarehouseError) as error:
        outcome, reply = "error", f"What this case expects did not run: {error}"
    traces = [exchange.response.trace for exchange in exchanges if exchange.response]
    return Scored(
        case,
        outcome,
        reply,
        got=answer.result.rows if answer.result else None,
        want=wants[0] if wants else None,
        ms=tuple(ms),
        model_calls=sum(trace.model_calls for trace in traces),
        tokens_in=sum(trace.tokens_in for trace in traces),
        tokens_out=sum(trace.tokens_out for trace in traces),
        cost=sum(trace.cost for trace in traces),
    )


def _judge(case: Case, answer: Answer, wants: list[Table]) -> Outcome:
    # A model that is down refuses everything, which must not pass for a right refusal.
    if answer.status == "error" or any(phrase.key == MODEL_DOWN for phrase in answer.says):
        return "error"
    if not wants:
        return "wrong" if answer.result or any(section.result for section in answer.sections) else "right"
    if not answer.result:
        return "asked" if answer.status == "clarify" else "declined"
    return "right" if any(matches(want, answer.result.rows, case.match, case.tolerance) for want in wants) else "wrong"


async def _rows_of(expected: Expected, case: Case, app: App) -> Table:
    settings = app.settings
    if isinstance(expected, str):
        warehouse = app.agent.edition.warehouse
        return (await warehouse.run(expected, max_rows=settings.max_rows, timeout=settings.query_timeout)).rows
    if isinstance(expected, Query | RawSql):
        request = Request(_new_place(), person_at(case.user or settings.local_user), intent=expected)
        answer, reply = _read(await app.desk.converse(request))
        if not answer.result:
            raise BadExpectation(reply)
        return answer.result.rows
    return expected


def _read(exchange: Exchange) -> tuple[Answer, str]:
    assert exchange.answer is not None and exchange.reply is not None
    return exchange.answer, " ".join(filter(None, (exchange.reply.headline, exchange.reply.footer)))


def _new_place() -> Place:
    return Place(platform="terminal", channel=uuid4().hex, thread="main", direct=True)


async def _copy_versions(settings: Settings, url: str) -> None:
    async with open_database(settings.database_url, settings.home) as live, open_database(url, settings.home) as trial:
        if rows := await live.fetch(select(published)):
            await trial.execute(published.insert(), [row._asdict() for row in rows])
