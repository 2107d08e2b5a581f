"""Checks of the Feishu set-up, each with its fix."""

from bot.adapters.feishu.api import FeishuApi
from bot.adapters.feishu.scopes import FOLLOW_UP_SCOPE, SCOPES
from bot.adapters.platform import Finding, PlatformError, TryAgain
from bot.settings import Settings

_CREDENTIALS = (
    "Copy THREADCOUNT_FEISHU_APP_ID and THREADCOUNT_FEISHU_APP_SECRET from Credentials & Basic Info, and enable "
    "the Bot feature. For Lark, set THREADCOUNT_FEISHU_DOMAIN=https://open.larksuite.com."
)


def check_secrets(settings: Settings) -> Finding | None:
    if not (settings.feishu_app_id and settings.feishu_app_secret):
        return Finding("Feishu credentials", "The app id or secret is not set.", _CREDENTIALS)
    signed = settings.feishu_encrypt_key and settings.feishu_verification_token
    if settings.feishu_transport == "webhook" and not signed:
        fix = (
            "Set THREADCOUNT_FEISHU_ENCRYPT_KEY and THREADCOUNT_FEISHU_VERIFICATION_TOKEN, "
            "from Events & Callbacks > Encryption Strategy."
        )
        return Finding("Feishu webhook", "Without both of its secrets, anyone could forge an event.", fix)
    return None


async def diagnose(api: FeishuApi, settings: Settings) -> list[Finding]:
    if missing := check_secrets(settings):
        return [missing]
    try:
        await api.bot_id()
    except TryAgain as fault:
        return [Finding("Feishu", str(fault), f"Check that this machine can reach {settings.feishu_domain}.")]
    except PlatformError as error:
        return [Finding("Feishu credentials", str(error), _CREDENTIALS)]
    findings = [Finding("Feishu credentials"), await _check_scopes(api)]
    if settings.feishu_transport == "socket":
        try:
            await api.open_endpoint()
            findings.append(Finding("Feishu long connection"))
        except PlatformError as error:
            fix = "Only a self-built app can use it. Check the domain, or set THREADCOUNT_FEISHU_TRANSPORT=webhook."
            findings.append(Finding("Feishu long connection", str(error), fix))
    return findings


async def _check_scopes(api: FeishuApi) -> Finding:
    fix = "Import the list from `threadcount setup feishu` under Permissions & Scopes, then publish a new version."
    try:
        scopes = (await api.read("application/v6/scopes")).get("scopes", ())
    except PlatformError as error:
        return Finding("Feishu scopes", str(error), fix)
    granted = {scope["scope_name"] for scope in scopes if scope["grant_status"] == 1}
    if missing := [scope for scope in SCOPES if scope not in granted and scope != FOLLOW_UP_SCOPE]:
        return Finding("Feishu scopes", f"Missing: {', '.join(missing)}.", fix)
    if FOLLOW_UP_SCOPE not in granted:
        return Finding(f"Feishu scopes (without {FOLLOW_UP_SCOPE}, a follow-up in a group needs a mention)")
    return Finding("Feishu scopes")
