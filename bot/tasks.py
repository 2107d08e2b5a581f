"""Stopping background tasks."""

import asyncio


async def cancel_all(*tasks: asyncio.Task[None]) -> None:
    """Insists: a clean-up that fails turns a cancellation into an error, which a task that retries would outlive."""
    while running := [task for task in tasks if not task.done()]:
        for task in running:
            task.cancel()
        await asyncio.wait(running, timeout=1)
