"""One server, on loopback, that takes both its own token and JWTs. Tests on it must use `shared_loop`."""

import json
from contextlib import asynccontextmanager

import httpx
import pytest
import pytest_asyncio

from bot.serve import serving
from bot.settings import Settings
from tests.bot.adapters.web.provider import providing

shared_loop = pytest.mark.asyncio(loop_scope="module")
module_fixture = pytest_asyncio.fixture(scope="module", loop_scope="module")


class Client:
    def __init__(self, http, token):
        self.http, self.headers = http, {"Authorization": f"Bearer {token}"} if token else {}

    async def call(self, method, path, headers=None, **options):
        return await self.http.request(method, path, headers=self.headers | (headers or {}), **options)

    async def get(self, path, **options):
        return await self.call("GET", path, **options)

    async def open_chat(self):
        return (await self.call("POST", "/v1/chats")).json()["id"]

    async def send(self, chat, **message):
        return await self.call("POST", f"/v1/chats/{chat}/messages", json=message)

    async def ask(self, text):
        return (await self.send(await self.open_chat(), text=text)).json()

    async def press(self, answer, label):
        [value] = [button["value"] for button in answer["reply"]["buttons"] if button["label"] == label]
        return (await self.send(answer["chat_id"], button=value)).json()

    @asynccontextmanager
    async def stream(self, chat, **message):
        headers = self.headers | {"Accept": "text/event-stream"}
        async with self.http.stream("POST", f"/v1/chats/{chat}/messages", json=message, headers=headers) as response:
            yield _events(response)


async def _events(response):
    async for line in response.aiter_lines():
        if line.startswith("event: "):
            name = line.removeprefix("event: ")
        elif line.startswith("data: "):
            yield name, json.loads(line.removeprefix("data: "))


class Site:
    def __init__(self, server, http, provider):
        self.server, self.http, self.provider = server, http, provider
        self.nobody = Client(http, None)
        self.page_url = server.door and server.door.page_url
        self.local = Client(http, (self.page_url or "").partition("#token=")[2])

    def user(self, name, **changes):
        return Client(self.http, self.provider.token(name, **changes))


@asynccontextmanager
async def open_site(provider=None, **settings):
    async with serving(Settings(port=0, **(provider.settings if provider else {}), **settings)) as server:
        url = server.url.replace("0.0.0.0", "127.0.0.1")
        async with httpx.AsyncClient(
            base_url=url, timeout=60, verify=False, trust_env=False
        ) as http:  # no TLS, so no CA list to load
            yield Site(server, http, provider)


@module_fixture
async def provider():
    async with providing() as provider:
        yield provider


@module_fixture
async def site(shop, provider, tmp_path_factory):
    async with open_site(provider, home=tmp_path_factory.mktemp("home"), **shop) as site:
        yield site
