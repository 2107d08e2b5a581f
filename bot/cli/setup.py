"""`threadcount setup`: what to paste into Slack or Feishu, and the steps around it."""

import json
from enum import StrEnum
from typing import Annotated

import typer

from bot.adapters.feishu.scopes import EVENTS, FOLLOW_UP_SCOPE, SCOPES
from bot.adapters.slack.manifest import build_manifest

_CLEARING = """\
Who sees an answer
  An answer is posted in a channel only if all its readers may see it; otherwise it goes to the asker directly.
  A steward can clear a channel for a role in the semantic model's YAML ({where}):

    access:
      channels:
        {channel}: {{role: analyst}}
"""


class ChatPlatform(StrEnum):
    slack = "slack"
    feishu = "feishu"


def setup(
    platform: ChatPlatform,
    url: Annotated[str | None, typer.Option(help="The bot's public https address, to get events by HTTP.")] = None,
) -> None:
    """Print the app manifest or scope list, and the steps. Only the JSON goes to stdout, so it can be piped."""
    if url and not url.startswith("https://"):
        raise typer.BadParameter("The platforms send events to https:// addresses only.", param_hint="--url")
    request_url = url and f"{url.rstrip('/')}/{platform}/events"
    if platform is ChatPlatform.slack:
        pasted, steps = build_manifest(request_url), _slack_steps(request_url)
        clearing = _CLEARING.format(channel="C0123456789", where="the id is at the foot of the channel's details")
    else:
        pasted, steps = {"scopes": {"tenant": SCOPES, "user": []}}, _feishu_steps(request_url)
        clearing = _CLEARING.format(channel="oc_0123456789", where="the chat id is in the group's settings")
    typer.echo(json.dumps(pasted, indent=2))
    typer.echo("".join(f"\n{number}. {step}" for number, step in enumerate(steps, 1)) + f"\n\n{clearing}", err=True)


def _slack_steps(request_url: str | None) -> list[str]:
    secret = (
        "Under Basic Information, copy the Signing Secret into .env as THREADCOUNT_SLACK_SIGNING_SECRET."
        if request_url
        else "Under Basic Information > App-Level Tokens, make a token with the scope connections:write.\n"
        "   Put it in .env as THREADCOUNT_SLACK_APP_TOKEN."
    )
    return [
        "At https://api.slack.com/apps choose Create New App > From a manifest, and paste the JSON above.",
        "Install the app, and put its Bot User OAuth Token in .env as THREADCOUNT_SLACK_BOT_TOKEN.",
        secret,
        "Run `threadcount doctor`, then `threadcount serve`.",
        *([f"Under Event Subscriptions, have Slack verify {request_url}."] if request_url else []),
        "In a channel, type /invite @Threadcount, then mention it with a question.",
    ]


def _feishu_steps(request_url: str | None) -> list[str]:
    secrets = (
        "Under Events & Callbacks > Encryption Strategy, set an Encrypt Key. Add to .env\n"
        "   THREADCOUNT_FEISHU_TRANSPORT=webhook, THREADCOUNT_FEISHU_ENCRYPT_KEY and "
        "THREADCOUNT_FEISHU_VERIFICATION_TOKEN."
    )
    way = f"the request URL {request_url}" if request_url else "the long connection"
    return [
        "At https://open.feishu.cn/app create a custom app, and add the Bot feature.\n"
        "   For Lark, use https://open.larksuite.com, and set THREADCOUNT_FEISHU_DOMAIN to that address.",
        "Under Permissions & Scopes > Batch import, paste the JSON above. Let the contact range cover all staff.\n"
        f"   {FOLLOW_UP_SCOPE} is optional: without it, a follow-up in a group needs a mention.",
        "Put the credentials in .env as THREADCOUNT_FEISHU_APP_ID and THREADCOUNT_FEISHU_APP_SECRET.",
        *([secrets] if request_url else []),
        "Run `threadcount serve`. The console saves the next two steps only while it runs.",
        f"Under Events & Callbacks > Events, choose {way} and add:" + "".join(f"\n     {name}" for name in EVENTS),
        f"Under Callbacks, choose {way} too, and add card.action.trigger. Without it, buttons fail.",
        "Publish a version, run `threadcount doctor`, add the bot to a group and mention it with a question.",
    ]
