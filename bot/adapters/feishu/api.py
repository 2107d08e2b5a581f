"""Feishu's REST API on one pooled session.

lark-oapi's own client opens a new TLS context for every call, fetches tokens on the event loop with a blocking
call, and keeps a token that the platform has refused.
"""

import json
import re
from collections.abc import Callable
from functools import cached_property, partial
from typing import Any

import aiohttp

from bot.adapters.chat.degrade import Part, Refused
from bot.adapters.chat.draft import Json
from bot.adapters.chat.http import NETWORK_ERRORS, open_session
from bot.adapters.chat.memo import Memo
from bot.adapters.chat.patience import patiently
from bot.adapters.platform import PlatformError, TryAgain
from bot.settings import Settings

TOKEN_SECONDS = 25 * 60  # a token is handed out with at least 30 minutes left
_DEAD_TOKEN = {99991661, 99991663, 99991664, 99991665}
_THROTTLED = {99991400, 230020}
_PASSING = {1, 230049, 1000040343}
_PARTS: dict[int, Part] = {
    **dict.fromkeys((230022, 230028), "audit"),
    **dict.fromkeys((230025, 230099), "layout"),
    200570: "image",
    100290: "mention",
}


class FeishuError(PlatformError):
    def __init__(self, code: int, cause: str) -> None:
        super().__init__(cause)
        self.code = code


def encode(value: object) -> str:
    """Size limits count bytes, and an escaped Chinese character takes twice as many."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


class FeishuApi:
    def __init__(self, settings: Settings) -> None:
        self._domain = settings.feishu_domain.rstrip("/")
        self._app_id = settings.feishu_app_id
        self._secret = settings.feishu_app_secret and settings.feishu_app_secret.get_secret_value()
        self._token: Memo[None, str] = Memo(self._fetch_token, TOKEN_SECONDS)
        self._bot: Memo[None, Json] = Memo(lambda _: self.call("GET", "bot/v3/info"), float("inf"))

    @cached_property
    def session(self) -> aiohttp.ClientSession:
        return open_session()

    async def bot_id(self) -> str:
        return (await self._bot.get(None))["bot"]["open_id"]

    async def open_endpoint(self) -> Json:
        """The address and settings of a new long connection."""
        credentials = {"AppID": self._app_id, "AppSecret": self._secret}
        return await self._request("POST", "callback/ws/endpoint", json=credentials)

    async def call(self, verb: str, path: str, body: Json | None = None, **query: Any) -> Json:
        def payload() -> aiohttp.Payload | None:
            return aiohttp.JsonPayload(body, dumps=encode) if body else None

        return await self._authorised(verb, path, payload, query)

    async def read(self, path: str, **query: Any) -> Json:
        return await patiently(partial(self.call, "GET", path, **query))

    async def upload(self, path: str, field: str, content: bytes, **fields: str) -> Json:
        def form() -> aiohttp.FormData:  # a form can be sent only once
            data = aiohttp.FormData(fields)
            data.add_field(field, content, filename=field)
            return data

        return await self._authorised("POST", path, form, {})

    async def close(self) -> None:
        await self.session.close()

    async def _authorised(self, verb: str, path: str, payload: Callable[[], object], query: Json) -> Json:
        async def request(token: str) -> Json:
            headers = {"Authorization": f"Bearer {token}"}
            return await self._request(verb, f"open-apis/{path}", data=payload(), params=query, headers=headers)

        token = await self._token.get(None)
        try:
            return await request(token)
        except FeishuError as error:
            if error.code not in _DEAD_TOKEN:
                raise
        if self._token.peek(None) == token:  # or another call has replaced it already
            self._token.clear()
        return await request(await self._token.get(None))

    async def _fetch_token(self, _: None) -> str:
        credentials = {"app_id": self._app_id, "app_secret": self._secret}
        issued = await self._request("POST", "open-apis/auth/v3/tenant_access_token/internal", json=credentials)
        return issued["tenant_access_token"]

    async def _request(self, verb: str, path: str, **options: Any) -> Json:
        try:
            async with self.session.request(verb, f"{self._domain}/{path}", **options) as response:
                raw = await response.read()
        except NETWORK_ERRORS as error:
            raise TryAgain(f"Feishu {path}: no answer ({type(error).__name__})") from error
        try:
            body = json.loads(raw)
        except ValueError:
            body = {"code": 1, "msg": f"HTTP {response.status}"}
        if body.get("code") != 0:
            raise _translate(path, response, body)
        return body.get("data") or body


def _translate(path: str, response: aiohttp.ClientResponse, body: Json) -> PlatformError:
    code = body.get("code", 1)
    cause = f"Feishu {path}: {code} {body.get('msg', '')}"
    if code == 99991403:
        return FeishuError(code, f"{cause} (the tenant's monthly quota of API calls is used up)")
    if code in _THROTTLED or response.status == 429:
        return TryAgain(cause, after=float(response.headers.get("x-ogw-ratelimit-reset", 1)))
    if code in _PASSING or response.status >= 500:
        return TryAgain(cause)
    if code in _PARTS:
        inner = re.search(r"ErrCode: (\d+)", cause)
        return Refused(_PARTS.get(int(inner[1]) if inner else code, "layout"), cause)
    return FeishuError(code, cause)
