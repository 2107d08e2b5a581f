from contextlib import asynccontextmanager

import pytest

from bot.adapters.chat import patience, receiver
from bot.adapters.feishu.platform import FeishuPlatform
from bot.adapters.slack.platform import SlackPlatform
from bot.message import Place
from bot.replies.reply import Reply, Table
from bot.settings import Settings
from charts.spec import ChartSpec, Series
from tests.emulators import TRANSPORTS, emulate
from tests.emulators.hosting import host

CHART = ChartSpec(kind="bar", alt="North leads.", labels=("N", "S"), series=(Series(name="Sales", values=(2, 1)),))
TABLE = Table(header=("Region", "Sales"), rows=(("North", "2"), ("South", "1")), numeric=(False, True))

slack_only = pytest.mark.parametrize("transport", ["slack-socket"])
feishu_only = pytest.mark.parametrize("transport", ["feishu-socket"])
both_platforms = pytest.mark.parametrize("transport", ["slack-socket", "feishu-socket"])
webhooks = pytest.mark.parametrize("transport", ["slack-http", "feishu-http"])
all_transports = pytest.mark.parametrize("transport", TRANSPORTS)


def reply(headline="Sales were 3.", **fields):
    return Reply(**{"language": "en", "headline": headline} | fields)


def build(chat, **overrides):
    kind = SlackPlatform if chat.name == "slack" else FeishuPlatform
    return kind(Settings(_env_file=None, **chat.settings() | overrides))


class Rig:
    """One adapter on one emulator, with a person in a private channel, and a list in place of the inbox."""

    def __init__(self, chat):
        self.chat, self.platform = chat, build(chat)
        self.ann = chat.add_user("ann")
        self.sales = chat.add_channel("sales", [self.ann])
        self.place = Place(platform=chat.name, channel=self.sales.id)
        self.accepted, self.store_failures = [], 0

    async def accept(self, message):
        if self.store_failures:
            self.store_failures -= 1
            raise ConnectionError("the store is down")
        self.accepted.append(message)

    @property
    def messages(self):
        """What an inbox keeps: the first of each key."""
        kept = {}
        for message in self.accepted:
            kept.setdefault(message.key, message)
        return list(kept.values())

    async def ask(self, text="sales"):
        said = await self.chat.mention(self.ann, self.sales, text)
        return said, self.accepted[-1].place

    async def post(self, content, place=None):
        await self.platform.send(place or self.place, content, key=f"key-{len(self.chat.posts)}")
        return self.chat.posts[-1]


@asynccontextmanager
async def rigged(transport):
    async with emulate(transport, time_scale=0.001) as chat:
        rig = Rig(chat)
        try:
            async with host(await rig.platform.start(rig.accept)) as rig.url:
                await chat.attach(rig.url)
                yield rig
        finally:
            await rig.platform.close()


@pytest.fixture
async def rig(transport):
    async with rigged(transport) as rig:
        yield rig


@pytest.fixture(autouse=True)
def _short_waits(monkeypatch):
    monkeypatch.setattr(patience, "PAUSES", (0.01,) * 3)
    monkeypatch.setattr(receiver, "FIRST_PAUSE", 0.01)
    monkeypatch.setattr(SlackPlatform, "image_waits", (0.05, 0.1, 0.2))


@pytest.fixture
def quick_heartbeat(monkeypatch):
    monkeypatch.setattr(receiver, "PING_SECONDS", 0.15)
