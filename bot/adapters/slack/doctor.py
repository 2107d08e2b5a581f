"""Checks of the Slack set-up, each with its fix."""

from bot.adapters.platform import Finding, PlatformError, TryAgain
from bot.adapters.slack.api import SlackApi
from bot.adapters.slack.manifest import SCOPES
from bot.settings import Settings

_BOT_TOKEN = "Set THREADCOUNT_SLACK_BOT_TOKEN to the xoxb- token under OAuth & Permissions."
_APP_TOKEN = "Set THREADCOUNT_SLACK_APP_TOKEN to an xapp- token with connections:write, made under Basic Information."


def check_secrets(settings: Settings) -> Finding | None:
    if not settings.slack_bot_token:
        return Finding("Slack bot token", "It is not set.", _BOT_TOKEN)
    if not (settings.slack_app_token or settings.slack_signing_secret):
        fix = f"{_APP_TOKEN} For HTTP events, set THREADCOUNT_SLACK_SIGNING_SECRET instead."
        return Finding("Slack events", "Neither an app token nor a signing secret is set.", fix)
    return None


async def diagnose(api: SlackApi, settings: Settings) -> list[Finding]:
    if missing := check_secrets(settings):
        return [missing]
    try:
        identity = await api.call("auth.test")
    except TryAgain as fault:
        return [Finding("Slack", str(fault), f"Check that this machine can reach {settings.slack_api_url}.")]
    except PlatformError as error:
        return [Finding("Slack bot token", str(error), _BOT_TOKEN)]
    findings = [Finding(f"Slack bot token ({identity['team']})"), _check_scopes(identity.headers)]
    if settings.slack_app_token:
        try:
            await api.call("apps.connections.open", token=settings.slack_app_token.get_secret_value())
            findings.append(Finding("Slack Socket Mode"))
        except PlatformError as error:
            findings.append(Finding("Slack Socket Mode", str(error), _APP_TOKEN))
    return findings


def _check_scopes(headers: dict[str, str]) -> Finding:
    granted = {scope.strip() for scope in headers.get("x-oauth-scopes", "").split(",")}
    if missing := [scope for scope in SCOPES if scope not in granted]:
        fix = "Add them under OAuth & Permissions, then reinstall the app."
        return Finding("Slack scopes", f"Missing: {', '.join(missing)}.", fix)
    return Finding("Slack scopes")
