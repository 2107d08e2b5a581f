"""Receiving events: a socket kept alive by a watchdog, or a webhook with a bounded body."""

import asyncio
import random
import time
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING

import structlog

from bot.tasks import cancel_all

if TYPE_CHECKING:
    from collections.abc import Mapping

    from fastapi import APIRouter

log = structlog.get_logger()

PING_SECONDS = 10.0
FIRST_PAUSE, LONGEST_PAUSE = 0.2, 30.0
MAX_EVENT_BYTES = 2**20


class Receiver:
    def __init__(self, name: str) -> None:
        self.connected = False
        self._name = name
        self._watchdog: asyncio.Task[None] | None = None

    def keep_socket(self, hold: Callable[[], Awaitable[None]]) -> None:
        """`hold` opens a socket, sets `connected`, and ends when the socket is dead. It is then called afresh."""
        self._watchdog = asyncio.create_task(self._watch(hold))

    def open_webhook(self, handle: "Callable[[bytes, Mapping[str, str]], Awaitable[tuple[int, str]]]") -> "APIRouter":
        from fastapi import APIRouter, Request, Response

        async def receive(request: Request) -> Response:
            if not self.connected:
                return Response(status_code=503)
            body = b""
            async for chunk in request.stream():
                body += chunk
                if len(body) > MAX_EVENT_BYTES:
                    return Response(status_code=413)
            status, answer = await handle(body, request.headers)
            return Response(answer, status, media_type="application/json")

        self.connected = True
        router = APIRouter()
        router.add_api_route(f"/{self._name}/events", receive, methods=["POST"], include_in_schema=False)
        return router

    async def stop(self) -> None:
        self.connected = False
        if self._watchdog:
            await cancel_all(self._watchdog)

    async def _watch(self, hold: Callable[[], Awaitable[None]]) -> None:
        pause = FIRST_PAUSE
        while True:
            began = time.monotonic()
            try:
                await hold()
            except Exception as error:  # whatever ended this socket, the bot must not stay deaf
                log.warning("socket failed", platform=self._name, cause=repr(error))
            finally:
                self.connected = False
            pause = FIRST_PAUSE if time.monotonic() - began > LONGEST_PAUSE else min(pause * 2, LONGEST_PAUSE)
            await asyncio.sleep(pause * random.uniform(0.25, 0.5))
