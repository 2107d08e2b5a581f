"""Retries for calls that the outbox cannot repeat by itself: a page of a long list, a chart after its text."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

from bot.adapters.platform import TryAgain

T = TypeVar("T")
PAUSES = (0.1, 0.5, 2.0)


async def patiently(call: Callable[[], Awaitable[T]]) -> T:
    """Only for calls that are safe to repeat."""
    for pause in PAUSES:
        try:
            return await call()
        except TryAgain as fault:
            await asyncio.sleep(fault.after or pause)
    return await call()
