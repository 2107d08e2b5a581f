"""The whole product, in this process, on an emulated platform and a five-row shop (see shop/data.sql)."""

from contextlib import AsyncExitStack
from datetime import datetime
from pathlib import Path

import duckdb
import pytest

from bot.serve import serving
from bot.settings import Settings
from tests.emulators import TRANSPORTS, emulate

SHOP = Path(__file__).with_name("shop")

all_transports = pytest.mark.parametrize("transport", TRANSPORTS)
both_platforms = pytest.mark.parametrize("transport", ["slack-socket", "feishu-http"])


class Bot:
    """Ann and Bob may see everything and share the private channel `sales`. Greta may see only Germany."""

    def __init__(self, chat, **settings):
        self.chat, self.settings = chat, settings
        self.ann, self.bob, self.greta = map(chat.add_user, ("ann", "bob", "greta"))
        self.sales = chat.add_channel("sales", [self.ann, self.bob])
        self._stack = AsyncExitStack()

    async def start(self):
        settings = Settings(port=0, pace_posts=False, **self.chat.settings() | self.settings)
        self.server = await self._stack.enter_async_context(serving(settings))
        await self.chat.attach(self.server.url)

    async def stop(self):
        await self._stack.aclose()
        await self.chat.until(lambda: not self.chat.sockets)

    async def restart(self):
        await self.stop()
        await self.start()

    async def ask(self, user, where, text):
        """Mention the bot, and return what it then posts in that thread."""
        return await self.answer_to(await self.chat.mention(user, where, text))

    async def click(self, user, post, button, **options):
        return await self.answer_to(await self.chat.click(user, post, button, **options))

    async def answer_to(self, where):
        """The next post, once it is past any progress notice, which a slow machine may cause."""
        post = await self.chat.next_post(where)
        await self.chat.until(lambda: post.buttons not in (["Cancel"], ["取消"]))
        return post


@pytest.fixture(scope="session")
def shop_settings(tmp_path_factory):
    path = tmp_path_factory.mktemp("shop") / "shop.duckdb"
    with duckdb.connect(path) as connection:
        connection.execute((SHOP / "data.sql").read_text())
    return {"semantic": str(SHOP), "warehouse": str(path), "now": datetime(2025, 1, 15)}


@pytest.fixture
async def chat(transport):
    async with emulate(transport) as chat:
        yield chat
    assert not chat.violations


@pytest.fixture
async def bot(chat, shop_settings):
    bot = Bot(chat, **shop_settings)
    try:
        await bot.start()
        yield bot
    finally:
        await bot.stop()
