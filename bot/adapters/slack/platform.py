"""Slack as a Platform."""

import time
from collections.abc import AsyncIterator, Collection
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from agent.person import Person
from bot.adapters.chat.draft import Draft, Json
from bot.adapters.chat.poster import Poster
from bot.adapters.chat.receiver import Receiver
from bot.adapters.platform import Accept, Finding, PlatformError, TryAgain
from bot.adapters.slack.api import SlackApi
from bot.adapters.slack.blocks import build_message
from bot.adapters.slack.directory import SlackDirectory
from bot.adapters.slack.doctor import check_secrets, diagnose
from bot.adapters.slack.listener import Listener
from bot.message import Place
from bot.replies.reply import File
from bot.settings import Settings

if TYPE_CHECKING:
    from fastapi import APIRouter

LOOK_BACK_SECONDS = 24 * 3600


class SlackPlatform(Poster):
    name = "slack"
    channel_interval = 1.0
    posts_per_second = 10.0
    image_waits = (1.0, 2.0, 4.0)

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._settings = settings
        self._api = SlackApi(settings)
        self._directory = SlackDirectory(self._api)
        self._receiver = Receiver(self.name)

    async def start(self, accept: Accept) -> "APIRouter | None":
        if missing := check_secrets(self._settings):
            raise PlatformError(f"{missing.subject}: {missing.problem} {missing.fix}")
        with suppress(TryAgain):  # a bad token stops the start; an outage does not
            await self._api.identity()
        listener = Listener(self._api, self._directory, accept)
        if token := self._settings.slack_app_token:
            self._receiver.keep_socket(partial(listener.hold_socket, token.get_secret_value(), self._receiver))
        elif secret := self._settings.slack_signing_secret:
            return self._receiver.open_webhook(partial(listener.handle_request, secret.get_secret_value()))
        return None

    async def stop_receiving(self) -> None:
        await self._receiver.stop()

    async def close(self) -> None:
        await self.stop_receiving()
        await self._finish_uploads()
        await self._api.close()

    def is_connected(self) -> bool:
        return self._receiver.connected

    async def person(self, user_id: str) -> Person:
        return await self._directory.person(user_id)

    async def find(self, email_or_id: str) -> Person | None:
        return await self._directory.find(email_or_id)

    async def look_up(self, user_ids: Collection[str]) -> None:
        await self._directory.look_up(user_ids)

    async def readers(self, place: Place) -> frozenset[Person]:
        return await self._directory.readers(place.channel)

    async def has_joined(self, place: Place, user_id: str) -> bool:
        return not place.direct and user_id in await self._directory.members(place.channel)

    async def direct_place(self, user_id: str) -> Place:
        opened = await self._api.read("conversations.open", users=user_id)
        return Place(platform=self.name, channel=opened["channel"]["id"], direct=True)

    async def diagnose(self) -> list[Finding]:
        return await diagnose(self._api, self._settings)

    async def _post(self, place: Place, draft: Draft, key: str) -> str:
        posted = await self._api.call(
            "chat.postMessage",
            channel=place.channel,
            thread_ts=place.thread,
            metadata={"event_type": "threadcount_reply", "event_payload": {"key": key}},
            unfurl_links=False,
            unfurl_media=False,
            **build_message(draft),
        )
        return posted["ts"]

    async def _edit(self, place: Place, message_id: str, draft: Draft) -> None:
        await self._api.call("chat.update", channel=place.channel, ts=message_id, **build_message(draft))

    async def _upload_image(self, png: bytes, alt: str) -> str:
        return await self._api.upload("chart.png", png, alt=alt[:300] or None)  # it travels in the URL

    async def _share_file(self, place: Place, message_id: str, file: File) -> None:
        async for message in self._own_messages(place, message_id):
            if any(shared.get("name") == file.name for shared in message.get("files", ())):
                return
        await self._api.upload(file.name, file.content, channel_id=place.channel, thread_ts=place.thread)

    async def _find_post(self, place: Place, key: str) -> str | None:
        async for message in self._own_messages(place, f"{time.time() - LOOK_BACK_SECONDS:.6f}"):
            if message.get("metadata", {}).get("event_payload", {}).get("key") == key:
                return message["ts"]
        return None

    async def _own_messages(self, place: Place, after: str) -> AsyncIterator[Json]:
        me = await self._api.identity()
        method = "conversations.replies" if place.thread else "conversations.history"
        arguments = {"channel": place.channel, "ts": place.thread, "oldest": after, "include_all_metadata": True}
        async for message in self._api.read_all(method, "messages", **arguments):
            if message.get("user") == me["user_id"] or message.get("bot_id") == me["bot_id"]:
                yield message
