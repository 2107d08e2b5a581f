"""Slack's events as Messages."""

import re

from bot.adapters.chat.draft import Json
from bot.adapters.chat.text import tidy
from bot.message import Message, Place

_TYPED = {None, "file_share", "thread_broadcast"}  # the subtypes that hold a person's own message
_TOKEN = re.compile(r"<([^<>|]+)(?:\|([^<>]*))?>")
_EMOJI = re.compile(r"(?<![A-Za-z0-9]):(?:[a-z][a-z0-9_+'-]*|[+-]1|100):")
_STYLED = re.compile(r"(?<!\w)(```|[*_`])(?=\S)([^\n]{1,500}?)(?<=\S)\1(?!\w)")


def read_message(event: Json, bot_user: str) -> Message | None:
    """A mention comes as both `message` and `app_mention`; the two give equal Messages."""
    if event.get("bot_id") or event.get("subtype") not in _TYPED or event.get("user") in (None, bot_user):
        return None
    channel, text, thread = event["channel"], event.get("text") or "", event.get("thread_ts")
    direct = _is_direct(channel)
    named = {target for target, _ in _TOKEN.findall(text) if target[0] == "@" or _is_group(target)}
    addressed = direct or f"@{bot_user}" in named
    if not (addressed or thread):
        return None
    return Message(
        key=f"slack:{channel}:{event['ts']}" + ("" if addressed else ":remark"),  # an edit may yet add the mention
        place=Place(
            platform="slack", channel=channel, thread=thread if direct else thread or event["ts"], direct=direct
        ),
        sender=event["user"],
        text=_plain(text, bot_user),
        addressed=addressed,
        mentions_others=bool(named - {f"@{bot_user}"}),
    )


def read_click(body: Json) -> Message | None:
    action, container, user = body["actions"][0], body["container"], body["user"]["id"]
    if "value" not in action or "message_ts" not in container:
        return None
    channel, card = body["channel"]["id"], container["message_ts"]
    direct = _is_direct(channel)
    thread = container.get("thread_ts") or body.get("message", {}).get("thread_ts") or (None if direct else card)
    return Message(
        key=f"slack:{channel}:{card}:{user}:{action['action_ts']}",
        place=Place(platform="slack", channel=channel, thread=thread, direct=direct),
        sender=user,
        button=action["value"],
        card=card,
    )


def greet(channel: str, user: str) -> Message:
    place = Place(platform="slack", channel=channel, direct=_is_direct(channel))
    return Message(key=f"slack:{channel}:greeting", place=place, sender=user)


def _is_direct(channel: str) -> bool:
    """Neither a click nor `app_mention` names the kind of channel, but its id does."""
    return channel.startswith("D")


def _is_group(target: str) -> bool:
    return target in ("!here", "!channel", "!everyone") or target.startswith("!subteam")


def _plain(text: str, bot_user: str) -> str:
    def resolve(token: re.Match[str]) -> str:
        target, label = token.groups()
        if target == f"@{bot_user}":
            return " "
        if target[0] == "@" or _is_group(target):
            return f"@{(label or target).lstrip('@!')}"
        return label or target

    text = _STYLED.sub(r"\2", _EMOJI.sub(" ", _TOKEN.sub(resolve, text)))
    return tidy(text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&"))
