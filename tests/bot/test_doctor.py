import asyncio
import shutil

import duckdb
import pytest
from typer.testing import CliRunner

from bot.cli.main import app
from bot.doctor import diagnose
from bot.settings import Settings
from tests.end_to_end.conftest import SHOP, both_platforms, chat, shop_settings  # noqa: F401


async def problems(**settings):
    return {each.subject: f"{each.problem} {each.fix}" for each in await diagnose(Settings(**settings)) if each.problem}


@both_platforms
async def test_each_listed_user_must_exist(chat, shop_settings):  # noqa: F811
    assert list(await problems(**shop_settings, **chat.settings())) == ["User greta@example.com"]
    greta = chat.add_user("greta")
    assert not await problems(**shop_settings, **chat.settings())
    greta.standing = "departed"
    assert list(await problems(**shop_settings, **chat.settings())) == ["User greta@example.com"]


async def test_a_store_and_redis_that_answer_pass(shop_settings, postgres_url, redis_url):  # noqa: F811
    assert not await problems(**shop_settings, database_url=postgres_url, redis_url=redis_url)
    assert "Postgres" in (await problems(**shop_settings, redis_url=redis_url))["Redis"]


async def test_one_fault_does_not_hide_the_next(shop_settings, postgres_url, tmp_path):  # noqa: F811
    duckdb.connect(tmp_path / "empty.duckdb").close()
    broken = {"warehouse": str(tmp_path / "empty.duckdb"), "redis_url": f"unix://{tmp_path}/absent.sock"}
    found = await problems(**shop_settings | broken, database_url=f"{postgres_url}_absent")
    assert "THREADCOUNT_DATABASE_URL" in found["Store"]
    assert "THREADCOUNT_REDIS_URL" in found["Redis"]
    assert "orders" in found["Warehouse"]


@pytest.mark.parametrize(("addition", "code", "shown"), [("", 0, "✓ Warehouse"), ("metricz: {}", 1, "Fix:")])
async def test_the_command_fails_on_a_problem(shop_settings, tmp_path, addition, code, shown):  # noqa: F811
    shutil.copy(SHOP / "model.yaml", tmp_path)
    (tmp_path / "more.yaml").write_text(addition)
    arguments = ["doctor", "--semantic", str(tmp_path), "--warehouse", shop_settings["warehouse"]]
    result = await asyncio.to_thread(CliRunner().invoke, app, arguments)
    assert (result.exit_code, shown in result.output) == (code, True), result.output
