import json

import pytest
import typer
from typer.testing import CliRunner

from bot.cli.setup import setup
from tests.bot.adapters.chat.conftest import all_transports, both_platforms, build, slack_only
from tests.emulators import feishu_api, slack_api


async def problems(chat, **overrides):
    platform = build(chat, **overrides)
    findings = await platform.diagnose()
    await platform.close()
    return " ".join(f"{finding.problem} {finding.fix}" for finding in findings if finding.problem)


def run_setup(*arguments):
    app = typer.Typer()
    app.command()(setup)
    return CliRunner().invoke(app, arguments)


@all_transports
async def test_a_sound_set_up_has_no_problems(rig):
    assert not await problems(rig.chat)


@both_platforms
async def test_a_wrong_secret_names_its_setting_and_not_its_value(rig):
    found = await problems(rig.chat, slack_bot_token="xoxb-mistyped", feishu_app_secret="mistyped")
    assert "SLACK_BOT_TOKEN" in found or "FEISHU_APP_SECRET" in found
    assert "mistyped" not in found


@slack_only
async def test_a_wrong_app_token_is_named(rig):
    assert "SLACK_APP_TOKEN" in await problems(rig.chat, slack_app_token="xapp-mistyped")


@both_platforms
async def test_a_missing_scope_is_named(rig):
    rig.chat.faults.missing_scopes = {"files:write", "im:resource"}
    assert {"slack": "files:write", "feishu": "im:resource"}[rig.chat.name] in await problems(rig.chat)


def test_setup_prints_the_scopes_that_the_platforms_ask_for():
    slack, feishu = run_setup("slack"), run_setup("feishu")
    assert set(json.loads(slack.stdout)["oauth_config"]["scopes"]["bot"]) == slack_api.SCOPES
    assert set(json.loads(feishu.stdout)["scopes"]["tenant"]) == feishu_api.SCOPES
    assert "channels:" in slack.stderr
    assert "card.action.trigger" in feishu.stderr


@pytest.mark.parametrize("platform", ["slack", "feishu"])
def test_setup_for_http_names_the_route(platform):
    assert f"https://bot.example/{platform}/events" in run_setup(platform, "--url", "https://bot.example/").output
    assert run_setup(platform, "--url", "bot.example").exit_code == 2
