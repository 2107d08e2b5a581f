"""Posting a reply: text first, then its file, and its charts added in place once they are uploaded."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TypeVar

import structlog

from bot.adapters.chat.degrade import Refused, degrade
from bot.adapters.chat.draft import Draft
from bot.adapters.chat.memo import Memo
from bot.adapters.chat.patience import patiently
from bot.adapters.platform import PlatformError, TryAgain
from bot.message import Place
from bot.replies.reply import File, Reply
from charts.render import render
from charts.spec import ChartSpec

T = TypeVar("T")
log = structlog.get_logger()

MAX_PENDING_CHARTS = 500  # messages waiting for charts; past it, answers go without
MAX_PENDING_BULK = 20  # and past this, digests do, so that answers keep theirs
PICTURE_WAIT_SECONDS = 5
PICTURE_KEPT_SECONDS = 600
CLOSE_SECONDS = 10

# Drawing holds the interpreter's lock: more threads would draw no faster, and each would slow the event loop.
_easel = ThreadPoolExecutor(1, thread_name_prefix="chart")


class Poster(ABC):
    image_waits: tuple[float, ...] = ()  # between tries to show an image that may still be in processing

    def __init__(self) -> None:
        self._pending: dict[tuple[str, str], asyncio.Task[None]] = {}
        self._pictures = Memo(self._draw, PICTURE_KEPT_SECONDS)

    @abstractmethod
    async def _post(self, place: Place, draft: Draft, key: str) -> str: ...

    @abstractmethod
    async def _edit(self, place: Place, message_id: str, draft: Draft) -> None: ...

    @abstractmethod
    async def _upload_image(self, png: bytes, alt: str) -> str: ...

    @abstractmethod
    async def _share_file(self, place: Place, message_id: str, file: File) -> None:
        """Put the file after the message, once however often it is called."""

    async def _find_post(self, place: Place, key: str) -> str | None:
        """Needed only where the platform cannot drop a repeated post itself."""
        return None

    async def send(self, place: Place, reply: Reply, *, key: str, resend: bool = False, bulk: bool = False) -> str:
        draft = self._begin(reply)
        message_id = await self._find_post(place, key) if resend else None
        if message_id is None and bulk and draft.charts:
            if posted := await self._post_whole(place, Draft(reply), key):
                return posted
            draft = draft.noting("image") if len(self._pending) >= MAX_PENDING_BULK else draft
        if message_id is None:
            message_id, draft = await _offer(draft, lambda form: self._post(place, form, key))
        await self._complete(place, message_id, draft)
        return message_id

    async def update(self, place: Place, message_id: str, reply: Reply) -> None:
        if outdated := self._pending.get((place.channel, message_id)):
            outdated.cancel()
            await asyncio.wait([outdated])
        _, draft = await _offer(self._begin(reply), partial(self._edit, place, message_id))
        await self._complete(place, message_id, draft)

    async def _post_whole(self, place: Place, draft: Draft, key: str) -> str | None:
        """With its pictures, each drawn once for all posts that hold it. Slack allows few updates to add them later."""
        drawn = all(map(self._pictures.peek, draft.charts))
        if draft.reply.file or not (drawn or len(self._pending) < MAX_PENDING_BULK):
            return None
        try:
            images = await asyncio.wait_for(
                asyncio.gather(*map(self._pictures.get, draft.charts)), PICTURE_WAIT_SECONDS
            )
        except Exception:  # the usual way reports it, and posts the text
            return None
        whole = replace(draft, images=dict(zip(draft.charts, images, strict=True)))
        with suppress(Refused):
            return await self._show_when_ready(lambda form: self._post(place, form, key), whole)
        return None

    async def _finish_uploads(self) -> None:
        if self._pending:
            _, late = await asyncio.wait(self._pending.values(), timeout=CLOSE_SECONDS)
            for task in late:
                task.cancel()

    def _begin(self, reply: Reply) -> Draft:
        draft = Draft(reply)
        return draft.noting("image") if len(self._pending) >= MAX_PENDING_CHARTS and draft.charts else draft

    async def _complete(self, place: Place, message_id: str, draft: Draft) -> None:
        try:
            draft = await self._add_file(place, message_id, draft)
        except TryAgain as fault:  # with no wait named, the next try looks for the text that is already there
            raise TryAgain(str(fault)) from fault
        slot = (place.channel, message_id)
        if draft.charts and "image" not in draft.notes and slot not in self._pending:
            self._pending[slot] = asyncio.create_task(self._add_charts(place, message_id, draft))
            self._pending[slot].add_done_callback(lambda _: self._pending.pop(slot))

    async def _add_file(self, place: Place, message_id: str, draft: Draft) -> Draft:
        try:
            if draft.reply.file:
                await patiently(partial(self._share_file, place, message_id, draft.reply.file))
        except TryAgain:
            raise
        except PlatformError as error:
            log.warning("file refused", cause=str(error))
            _, draft = await _offer(draft.noting("file"), partial(self._edit, place, message_id))
        return draft

    async def _add_charts(self, place: Place, message_id: str, draft: Draft) -> None:
        async def show(form: Draft) -> None:
            await patiently(partial(self._edit, place, message_id, form))

        try:
            images = await asyncio.gather(*map(self._draw, draft.charts))
            await self._show_when_ready(show, replace(draft, images=dict(zip(draft.charts, images, strict=True))))
        except Exception as error:  # nobody awaits this task, and the text is already out
            log.warning("chart not shown", cause=repr(error))
            with suppress(PlatformError):
                await _offer(draft.noting("image"), show)

    async def _draw(self, chart: ChartSpec) -> str:
        png = await asyncio.get_running_loop().run_in_executor(_easel, render, chart)
        return await patiently(partial(self._upload_image, png, chart.alt))

    async def _show_when_ready(self, show: Callable[[Draft], Awaitable[T]], draft: Draft) -> T:
        for wait in self.image_waits:
            with suppress(Refused):
                return (await _offer(draft, show))[0]
            await asyncio.sleep(wait)
        return (await _offer(draft, show))[0]


async def _offer(draft: Draft, deliver: Callable[[Draft], Awaitable[T]]) -> tuple[T, Draft]:
    """Deliver the fullest form that the platform takes. A refused image is the caller's to handle."""
    while True:
        try:
            return await deliver(draft), draft
        except Refused as refusal:
            if refusal.part == "image" or not (plainer := degrade(draft, refusal.part)):
                raise
            log.warning("part of a reply refused", part=refusal.part, cause=str(refusal))
            draft = plainer
