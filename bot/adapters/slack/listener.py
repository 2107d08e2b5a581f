"""The Bolt app: each event is stored before it is acknowledged, on either transport."""

import asyncio
import re
from collections.abc import Mapping
from contextlib import suppress

from slack_bolt.adapter.socket_mode.aiohttp import AsyncSocketModeHandler
from slack_bolt.async_app import AsyncAck, AsyncApp, AsyncBoltRequest
from slack_bolt.authorization import AuthorizeResult
from slack_sdk.signature import SignatureVerifier
from slack_sdk.web.async_client import AsyncWebClient

from bot.adapters.chat import receiver
from bot.adapters.chat.draft import Json
from bot.adapters.platform import Accept
from bot.adapters.slack.api import SlackApi
from bot.adapters.slack.directory import SlackDirectory
from bot.adapters.slack.events import greet, read_click, read_message
from bot.message import Message

_ANY = re.compile("")  # Bolt leaves an event with no listener unacknowledged, and Slack would resend it


class Listener:
    def __init__(self, api: SlackApi, directory: SlackDirectory, accept: Accept) -> None:
        self._api, self._directory, self._accept = api, directory, accept

        async def authorize() -> AuthorizeResult:  # Bolt's own would acknowledge an event when auth.test fails
            me = await api.identity()
            return AuthorizeResult(enterprise_id=me["enterprise_id"], team_id=me["team_id"], bot_user_id=me["user_id"])

        self._app = AsyncApp(
            name="threadcount",
            client=AsyncWebClient(base_url=api.client.base_url, session=api.client.session),
            authorize=authorize,
            process_before_response=True,
            request_verification_enabled=False,  # `handle_request` checks first, before Bolt parses anything
        )
        self._app.event(_ANY)(self._on_event)
        self._app.action(_ANY)(self._on_click)

    async def handle_request(self, secret: str, body: bytes, headers: Mapping[str, str]) -> tuple[int, str]:
        signed = False
        with suppress(ValueError, TypeError):  # a timestamp that is no number, or bytes that are no text
            signed = SignatureVerifier(secret).is_valid_request(body, headers)
        if not signed:
            return 401, '{"error": "bad or stale signature"}'
        response = await self._app.async_dispatch(AsyncBoltRequest(body=body.decode(), headers=dict(headers)))
        return response.status, response.body

    async def hold_socket(self, app_token: str, state: receiver.Receiver) -> None:
        """Ends once the SDK has failed to mend the connection: left alone, it retries a spent URL for ever."""
        ping = receiver.PING_SECONDS
        handler = AsyncSocketModeHandler(self._app, app_token, proxy=self._api.client.proxy, ping_interval=ping)
        try:
            handler.client.wss_uri = (await self._api.read("apps.connections.open", token=app_token))["url"]
            async with asyncio.timeout(ping):
                await handler.client.connect()
            misses = 0
            while misses < 10:
                state.connected = await handler.client.is_connected()
                misses = 0 if state.connected else misses + 1
                await asyncio.sleep(ping / 50)
        finally:
            await handler.client.close()

    async def _on_click(self, ack: AsyncAck, body: Json) -> None:
        if message := read_click(body):
            await self._accept(message)
        await ack()

    async def _on_event(self, event: Json) -> None:
        if message := await self._read(event):
            await self._accept(message)

    async def _read(self, event: Json) -> Message | None:
        bot_user = (await self._api.identity())["user_id"]
        match event["type"]:
            case "message" | "app_mention":
                return read_message(event, bot_user)
            case "member_left_channel":
                self._directory.note_members(event["channel"], left=[event["user"]])
            case "member_joined_channel":
                self._directory.note_members(event["channel"], joined=[event["user"]])
                if event["user"] == bot_user and event.get("inviter"):
                    return greet(event["channel"], event["inviter"])
            case "team_join" | "user_change":
                await self._directory.note_user(event["user"])
            case "app_home_opened" if event.get("tab") == "messages":
                if not (await self._api.call("conversations.history", channel=event["channel"], limit=1))["messages"]:
                    return greet(event["channel"], event["user"])
        return None
