"""Feishu and Lark as a Platform."""

import hashlib
from collections.abc import Collection
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from agent.person import Person
from bot.adapters.chat.directory import stranger
from bot.adapters.chat.draft import Draft, Json
from bot.adapters.chat.poster import Poster
from bot.adapters.chat.receiver import Receiver
from bot.adapters.feishu import events, socket, webhook
from bot.adapters.feishu.api import FeishuApi, FeishuError, encode
from bot.adapters.feishu.cards import build_card
from bot.adapters.feishu.directory import FeishuDirectory
from bot.adapters.feishu.doctor import check_secrets, diagnose
from bot.adapters.platform import Accept, Finding, PlatformError, TryAgain
from bot.message import Message, Place
from bot.replies.reply import File
from bot.settings import Settings

if TYPE_CHECKING:
    from fastapi import APIRouter

_NO_TOPICS = 230071
_THREAD_GONE = {230011, 230019}


class FeishuPlatform(Poster):
    name = "feishu"
    channel_interval = 0.2
    posts_per_second = 16.0  # 1,000 a minute

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._settings = settings
        self._api = FeishuApi(settings)
        self._directory = FeishuDirectory(self._api)
        self._receiver = Receiver(self.name)

    async def start(self, accept: Accept) -> "APIRouter | None":
        if missing := check_secrets(self._settings):
            raise PlatformError(f"{missing.subject}: {missing.problem} {missing.fix}")
        with suppress(TryAgain):  # bad credentials stop the start; an outage does not
            await self._api.bot_id()
        dispatch = partial(self._dispatch, accept)
        key, token = self._settings.feishu_encrypt_key, self._settings.feishu_verification_token
        if self._settings.feishu_transport == "webhook" and key and token:
            secrets = key.get_secret_value(), token.get_secret_value()
            return self._receiver.open_webhook(partial(webhook.handle_request, *secrets, dispatch))
        self._receiver.keep_socket(partial(socket.hold_socket, self._api, dispatch, self._receiver))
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
        if place.direct:
            return frozenset({await self.person(place.channel)})
        return await self._directory.readers(place.channel)

    async def has_joined(self, place: Place, user_id: str) -> bool:
        return not place.direct and user_id in await self._directory.members(place.channel)

    async def direct_place(self, user_id: str) -> Place:
        return events.direct_place(user_id)

    async def diagnose(self) -> list[Finding]:
        return await diagnose(self._api, self._settings)

    async def _dispatch(self, accept: Accept, envelope: Json) -> None:
        if message := await self._read(envelope.get("header", {}), envelope.get("event", {})):
            await accept(message)

    async def _read(self, header: Json, event: Json) -> Message | None:
        match header.get("event_type"):
            case "im.message.receive_v1":
                message = events.read_message(event, await self._api.bot_id())
                if message and event["sender"].get("tenant_key") != header["tenant_key"]:
                    self._directory.remember(message.sender, stranger(message.sender))
                return message
            case "card.action.trigger":
                return events.read_click(event, header["event_id"])
            case "im.chat.member.user.added_v1":
                self._directory.note_members(event["chat_id"], joined=events.read_users(event))
            case "im.chat.member.user.deleted_v1":
                self._directory.note_members(event["chat_id"], left=events.read_users(event))
            case "im.chat.member.bot.added_v1":
                return events.greet(
                    Place(platform=self.name, channel=event["chat_id"]), event["operator_id"]["open_id"]
                )
            case "im.chat.access_event.bot_p2p_chat_entered_v1" if not event.get("last_message_id"):
                user_id = event["operator_id"]["open_id"]
                return events.greet(events.direct_place(user_id), user_id)
        return None

    async def _post(self, place: Place, draft: Draft, key: str) -> str:
        return await self._send(place, "interactive", build_card(draft, place), key)

    async def _edit(self, place: Place, message_id: str, draft: Draft) -> None:
        await self._api.call("PATCH", f"im/v1/messages/{message_id}", {"content": build_card(draft, place)})

    async def _upload_image(self, png: bytes, alt: str) -> str:
        return (await self._api.upload("im/v1/images", "image", png, image_type="message"))["image_key"]

    async def _share_file(self, place: Place, message_id: str, file: File) -> None:
        uploaded = await self._api.upload("im/v1/files", "file", file.content, file_type="stream", file_name=file.name)
        await self._send(place, "file", encode({"file_key": uploaded["file_key"]}), f"{message_id}:{file.name}")

    async def _send(self, place: Place, kind: str, content: str, key: str) -> str:
        body = {"msg_type": kind, "content": content, "uuid": hashlib.sha256(key.encode()).hexdigest()[:40]}
        if place.thread:
            try:
                return await self._reply(place.thread, body, in_topic=not place.quote)
            except FeishuError as error:
                if error.code not in _THREAD_GONE:  # the question was recalled: the chat's readers are the same
                    raise
        address = "open_id" if place.direct else "chat_id"
        sent = await self._api.call(
            "POST", "im/v1/messages", body | {"receive_id": place.channel}, receive_id_type=address
        )
        return sent["message_id"]

    async def _reply(self, parent: str, body: Json, *, in_topic: bool) -> str:
        try:
            sent = await self._api.call("POST", f"im/v1/messages/{parent}/reply", body | {"reply_in_thread": in_topic})
        except FeishuError as error:
            if error.code == _NO_TOPICS and in_topic:
                return await self._reply(parent, body, in_topic=False)
            raise
        return sent["message_id"]
