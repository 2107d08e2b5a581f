"""One message, from a claimed chat to its answer, whole or as a stream."""

import asyncio
from collections.abc import AsyncIterator
from dataclasses import replace
from time import perf_counter

import structlog
from fastapi import HTTPException
from fastapi.sse import KEEPALIVE_COMMENT, format_sse_event
from pydantic import BaseModel

from agent.frozen import Frozen
from bot.adapters.jsonl import tell_rows
from bot.adapters.web.chats import TURN_LIMIT, Attachment, Chats
from bot.adapters.web.shapes import Answered, Problem, Shown
from bot.conversation.desk import Desk
from bot.conversation.visit import Request

log = structlog.get_logger()

TURNS_AT_ONCE = 32
KEEPALIVE = 15  # seconds


class Step(Frozen):
    step: str


class Turns:
    def __init__(self, desk: Desk, chats: Chats) -> None:
        self._desk, self._chats = desk, chats
        self._room = asyncio.Semaphore(TURNS_AT_ONCE)

    async def answer(self, request: Request, max_rows: int | None) -> Answered:
        """Releases the chat, which must have been claimed."""
        began, chat = perf_counter(), request.place.channel
        try:
            async with asyncio.timeout(TURN_LIMIT), self._room:
                exchange = await self._desk.converse(request)
            assert exchange.reply is not None
            attached: list[Attachment] = []
            reply = Shown.of(exchange.reply, attached)
            await self._chats.attach(chat, attached)
            told = await tell_rows(exchange, reply.chart.url if reply.chart else None, began, max_rows)
            return Answered.model_construct(**dict(told), id=request.id, reply=reply)
        except TimeoutError:
            raise HTTPException(504, f"There was no answer within {TURN_LIMIT} seconds.") from None
        except Exception:
            log.exception("could not answer a call")
            raise HTTPException(500, "Something went wrong. The cause is in the log.") from None
        finally:
            await asyncio.shield(self._chats.release(chat))

    def stream(self, request: Request, max_rows: int | None) -> AsyncIterator[bytes]:
        """The turn starts now, so that the chat is released even if nobody reads the events."""
        steps: asyncio.Queue[str | None] = asyncio.Queue()
        turn = asyncio.create_task(self.answer(replace(request, on_step=steps.put_nowait), max_rows))
        turn.add_done_callback(lambda _: steps.put_nowait(None))
        return _events(turn, steps)


async def _events(turn: asyncio.Task[Answered], steps: asyncio.Queue[str | None]) -> AsyncIterator[bytes]:
    try:
        while True:
            try:
                async with asyncio.timeout(KEEPALIVE):
                    step = await steps.get()
            except TimeoutError:
                yield KEEPALIVE_COMMENT
                continue
            if step is None:
                break
            yield _event("step", Step(step=step))
        yield _event("answer", await turn)
    except HTTPException as error:
        yield _event("error", Problem(detail=error.detail))
    finally:
        turn.cancel()  # a caller who hangs up stops the query


def _event(name: str, data: BaseModel) -> bytes:
    return format_sse_event(event=name, data_str=data.model_dump_json())
