"""Starting a worker, and watching it. Conversations are in tests/end_to_end."""

import httpx
import pytest

from bot.adapters.platform import PlatformError
from bot.http import listen
from bot.serve import serving
from bot.settings import Settings, SettingsError
from tests.emulators import emulate
from tests.end_to_end import conftest as end_to_end

shop_settings = end_to_end.shop_settings


@pytest.fixture
def settings(shop_settings):
    def build(*chats, **more):
        tokens = {name: value for chat in chats for name, value in chat.settings().items()}
        return Settings(**shop_settings | {"port": 0} | tokens | more)

    return build


async def test_both_platforms_at_once_with_health_and_metrics(settings):
    async with (
        emulate("slack-http") as slack,
        emulate("feishu-socket") as feishu,
        serving(settings(slack, feishu)) as server,
        httpx.AsyncClient(base_url=server.url) as http,
    ):
        for chat in (slack, feishu):
            await chat.attach(server.url)
            ann = chat.add_user("ann")
            await chat.direct(ann, "revenue in 2024")
            await chat.next_post(ann)
        await feishu.until(lambda: server.platforms["feishu"].is_connected())

        assert (await http.get("/readyz")).json() == {"store": True, "slack": True, "feishu": True}
        metrics = (await http.get("/metrics")).text
        assert 'threadcount_node_seconds_count{node="understand",route="lookup"}' in metrics

        await server.platforms["feishu"].stop_receiving()
        assert [(await http.get(path)).status_code for path in ("/healthz", "/readyz")] == [200, 503]


async def test_a_taken_port_and_a_missing_secret_are_named(settings):
    with listen("127.0.0.1", 0) as taken, pytest.raises(SettingsError, match="--port"):
        async with serving(settings(port=taken.getsockname()[1])):
            pass
    async with emulate("slack-http") as slack:
        with pytest.raises(PlatformError, match="SIGNING_SECRET"):
            async with serving(settings(slack, slack_signing_secret=None)):
                pass
