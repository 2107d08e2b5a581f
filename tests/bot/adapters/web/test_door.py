from time import time

import pytest

from bot.adapters.web import door
from bot.settings import SettingsError
from tests.bot.adapters.web.conftest import Client, open_site, shared_loop
from tests.bot.adapters.web.provider import new_key, providing
from tests.emulators import emulate

pytestmark = shared_loop

NOT_DIRECT = [
    {"Host": "rebound.invalid"},
    {"Host": "127.0.0.1.rebound.invalid"},
    {"Origin": "https://other.invalid"},
    {"Origin": "http://127.0.0.1:1"},
    {"Origin": "null"},
    {"X-Forwarded-For": "192.0.2.1"},
    {"Forwarded": "for=192.0.2.1"},
]


async def test_on_loopback_only_direct_calls_with_the_token_get_in(shop):
    async with open_site(**shop, local_user="Greta@example.com") as site:
        assert (await site.local.ask("revenue in 2024"))["rows"] == [[412]]
        for client in (site.nobody, Client(site.http, "wrong")):
            assert (await client.get("/v1/catalogue")).status_code == 401
        for headers in NOT_DIRECT:
            paths = ("/v1/catalogue", "/", "/steward", "/docs", "/openapi.json", "/static/chat.js", "/metrics")
            responses = [await site.local.get(path, headers=headers) for path in paths]
            assert [response.status_code for response in responses] == [403] + [404] * 6
            assert not any("access-control-allow-origin" in response.headers for response in responses)
        assert (await site.nobody.get("/static/..%2Fdoor.py")).status_code == 404


async def test_a_configured_token_works_and_is_not_printed(shop):
    token = "t" * 32
    async with open_site(**shop, api_token=token) as site:
        assert site.page_url == f"{site.server.url}/"
        assert (await Client(site.http, token).get("/v1/catalogue")).status_code == 200


async def test_through_a_proxy_only_a_jwt_gets_in(site):
    proxied = {"Host": "data.invalid", "X-Forwarded-For": "192.0.2.1"}
    assert (await site.local.get("/v1/catalogue", headers=proxied)).status_code == 401
    assert (await site.user("ann").get("/v1/catalogue", headers=proxied)).status_code == 200
    assert (await site.nobody.get("/", headers=proxied)).status_code == 404


@pytest.mark.parametrize(
    "fault",
    [
        {"iss": "https://elsewhere.invalid"},
        {"aud": "another-app"},
        {"aud": None},
        {"exp": time() - 120},
        {"exp": None},
        {"nbf": time() + 3600},
        {"sub": None},
        {"sub": ""},
        {"key": new_key()},
        {"key_id": "unknown"},
        {"algorithm": "none"},
        {"algorithm": "HS256", "key": "s" * 32},
        {"algorithm": "RS512"},
    ],
    ids=lambda fault: "-".join(fault),
)
async def test_a_faulty_jwt_is_refused(site, fault):
    assert (await site.user("ann", **fault).get("/v1/catalogue")).status_code == 401


async def test_only_a_verified_email_carries_rights(site):
    for claims in (
        {"email_verified": False},
        {"email_verified": "false"},
        {"email": None, "sub": "stella@example.com"},
    ):
        caller = site.user("stella", **claims)
        assert [(await caller.get(path)).status_code for path in ("/v1/steward", "/v1/catalogue")] == [403, 403]
        assert (await caller.ask("revenue"))["rows"] is None


async def test_off_loopback_with_keys_that_rotate(shop, monkeypatch):
    monkeypatch.setattr(door, "KEY_REFETCH_PAUSE", 0)
    token = "t" * 32
    async with providing() as provider, open_site(provider, host="0.0.0.0", api_token=token, **shop) as site:
        assert site.page_url is None and (await site.nobody.get("/")).status_code == 404
        assert (await Client(site.http, token).get("/v1/chats")).status_code == 401

        provider.down = True
        old = site.user("ann")
        assert (await old.get("/v1/chats")).status_code == 503
        provider.down, provider.fetches = False, 0
        assert [(await old.get("/v1/chats")).status_code for _ in range(3)] == [200] * 3
        assert provider.fetches == 1
        provider.rotate()
        assert (await site.user("ann").get("/v1/chats")).status_code == 200
        assert (await old.get("/v1/chats")).status_code == 401


async def test_off_loopback_for_a_platform_there_is_no_api(shop):
    async with emulate("slack-http") as slack, open_site(host="0.0.0.0", **shop, **slack.settings()) as site:
        for path, status in {"/readyz": 200, "/metrics": 200, "/": 404, "/v1/chats": 404, "/openapi.json": 404}.items():
            assert (await site.nobody.get(path)).status_code == status
        await slack.attach(str(site.http.base_url).rstrip("/"))
        ann = slack.add_user("ann")
        await slack.direct(ann, "revenue in 2024")
        await slack.next_post(ann)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({}, "Off loopback .* THREADCOUNT_JWKS_URL"),
        ({"jwks_url": "https://login.invalid", "jwt_issuer": "i"}, "also needs THREADCOUNT_JWT_AUDIENCE"),
        ({"jwks_url": "http://login.invalid", "jwt_issuer": "i", "jwt_audience": "a"}, "https://"),
    ],
)
async def test_it_does_not_start_unguarded(shop, settings, cause):
    with pytest.raises(SettingsError, match=cause):
        async with open_site(host="0.0.0.0", **shop, **settings):
            pass
