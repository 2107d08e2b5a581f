"""Uvicorn as one part of a process, which leaves signals and logging to the rest."""

import asyncio
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext
from typing import Any

import uvicorn
from fastapi import FastAPI

from bot.settings import SettingsError


class _Server(uvicorn.Server):
    def capture_signals(self) -> Any:
        return nullcontext()


def listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, OverflowError) as error:
        raise SettingsError(
            f"Cannot listen on {host}:{port} ({error}). Pass --port, or set THREADCOUNT_HOST."
        ) from error
    # Connections inherit this. Without it a response's body waits up to 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def address_of(listener: socket.socket) -> str:
    host, port, *_ = listener.getsockname()
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


@asynccontextmanager
async def answering(http: FastAPI, listener: socket.socket) -> AsyncIterator[None]:
    """The socket is listening already, so a request that comes early waits rather than fails."""
    # No access log: a URL may carry a token.
    config = uvicorn.Config(http, log_config=None, access_log=False, ws="none", timeout_graceful_shutdown=3)
    server = _Server(config)
    task = asyncio.create_task(server.serve([listener]))
    try:
        yield
    finally:
        server.should_exit = True
        await task
