"""Slack's Web API, with its failures turned into ours."""

from collections.abc import AsyncIterator
from functools import cached_property, partial
from typing import Any

import aiohttp
from slack_sdk.errors import SlackApiError
from slack_sdk.web.async_client import AsyncWebClient
from slack_sdk.web.async_slack_response import AsyncSlackResponse

from bot.adapters.chat.degrade import Refused
from bot.adapters.chat.draft import Json
from bot.adapters.chat.http import NETWORK_ERRORS, open_session
from bot.adapters.chat.memo import Memo
from bot.adapters.chat.patience import patiently
from bot.adapters.platform import PlatformError, TryAgain, may_post
from bot.settings import Settings

_PASSING = {"internal_error", "fatal_error", "service_unavailable", "request_timeout", "ratelimited", "rate_limited"}
_LAYOUT = {"invalid_blocks", "invalid_blocks_format", "msg_blocks_too_long", "msg_too_long", "invalid_attachments"}


class SlackError(PlatformError):
    def __init__(self, code: str, cause: str) -> None:
        super().__init__(cause)
        self.code = code


class SlackApi:
    def __init__(self, settings: Settings) -> None:
        self._token = settings.slack_bot_token and settings.slack_bot_token.get_secret_value()
        self._url = settings.slack_api_url
        self._identity: Memo[None, AsyncSlackResponse] = Memo(lambda _: self.call("auth.test"), float("inf"))

    @cached_property
    def _session(self) -> aiohttp.ClientSession:
        hooks = aiohttp.TraceConfig()
        hooks.on_request_chunk_sent.append(_stop_late_post)
        return open_session(hooks)

    @cached_property
    def client(self) -> AsyncWebClient:
        # The SDK's own retry after a dropped connection would post twice.
        return AsyncWebClient(self._token or None, base_url=self._url, session=self._session, retry_handlers=[])

    async def identity(self) -> AsyncSlackResponse:
        """The bot's `user_id`, `bot_id` and `team_id`."""
        return await self._identity.get(None)

    async def call(self, method: str, **arguments: Any) -> AsyncSlackResponse:
        arguments = {name: value for name, value in arguments.items() if value is not None}
        try:
            if method.startswith("chat."):
                return await self.client.api_call(method, json=arguments)
            return await self.client.api_call(method, params=arguments)
        except SlackApiError as error:
            raise _translate(method, error.response) from None
        except NETWORK_ERRORS as error:
            raise TryAgain(f"Slack {method}: no answer ({type(error).__name__})") from error

    async def read(self, method: str, **arguments: Any) -> AsyncSlackResponse:
        return await patiently(partial(self.call, method, **arguments))

    async def read_all(self, method: str, field: str, **arguments: Any) -> AsyncIterator[Any]:
        cursor = None
        while True:
            page = await self.read(method, cursor=cursor, limit=999, **arguments)
            for item in page[field]:
                yield item
            if not (cursor := (page["response_metadata"] or {}).get("next_cursor")):
                return

    async def upload(self, name: str, content: bytes, *, alt: str | None = None, **destination: str | None) -> str:
        """With no `channel_id`, the file stays private until a message shows it."""
        slot = await self.call("files.getUploadURLExternal", filename=name, length=len(content), alt_txt=alt)
        try:
            async with self._session.post(slot["upload_url"], data=content, proxy=self.client.proxy) as response:
                response.raise_for_status()
        except NETWORK_ERRORS as error:
            raise TryAgain(f"Slack upload failed ({type(error).__name__})") from error
        await self.call("files.completeUploadExternal", files=f'[{{"id": "{slot["file_id"]}"}}]', **destination)
        return slot["file_id"]

    async def close(self) -> None:
        await self._session.close()


async def _stop_late_post(_session: object, _context: object, chunk: aiohttp.TraceRequestChunkSentParams) -> None:
    """Despite the hook's name, it runs just before the bytes are written."""
    if chunk.url.name == "chat.postMessage" and not may_post.get()():
        raise aiohttp.ClientConnectionError


def _translate(method: str, response: Any) -> PlatformError:
    if not isinstance(response, AsyncSlackResponse):
        return TryAgain(f"Slack {method}: the answer was not JSON")
    body: Json = response.data if isinstance(response.data, dict) else {}
    code = body.get("error") or f"HTTP {response.status_code}"
    cause = " ".join(map(str, [f"Slack {method}: {code}", body.get("needed", ""), *body.get("errors", ())])).strip()
    if response.status_code == 429:
        return TryAgain(cause, after=float(response.headers.get("Retry-After", 1)))
    if response.status_code >= 500 or code in _PASSING:
        return TryAgain(cause)
    if code in _LAYOUT:
        return Refused("image" if "slack_file" in cause else "layout", cause)
    return SlackError(code, cause)
