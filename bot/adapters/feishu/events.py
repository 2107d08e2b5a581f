"""Feishu's events as Messages. A direct chat is named by its person, as its own id cannot be looked up."""

import hashlib
import json
import re

from bot.adapters.chat.draft import Json
from bot.adapters.chat.text import tidy
from bot.message import Message, Place

_MENTION = re.compile(r"@_(?:user_\d+|all)")
_LINK = re.compile(r"\[([^\[\]]*)\]\((?:https?://|mailto:)[^()\s]*\)")


def direct_place(user_id: str, thread: str | None = None) -> Place:
    return Place(platform="feishu", channel=user_id, thread=thread, direct=True)


def read_message(event: Json, bot_id: str) -> Message | None:
    message, sender = event["message"], event["sender"]["sender_id"].get("open_id")
    if event["sender"].get("sender_type") != "user":
        return None
    mentions = {mention["key"]: mention for mention in message.get("mentions") or ()}
    own = {key for key, mention in mentions.items() if mention["id"].get("open_id") == bot_id}
    place, text = _place(message, sender), _typed(message)
    addressed = place.direct or bool(own)
    if not addressed and (text is None or not message.get("root_id")):
        return None

    def resolve(key: re.Match[str]) -> str:
        return " " if key[0] in own else f" @{''.join(mentions.get(key[0], {}).get('name', 'all').split())} "

    # A resend can come under a new message_id and a new event_id, but these stay the same.
    identity = [message["chat_id"], message.get("root_id"), sender, message["create_time"], message["content"]]
    return Message(
        key=f"feishu:{hashlib.sha256(json.dumps(identity).encode()).hexdigest()[:32]}",
        place=place,
        sender=sender,
        text=tidy(_LINK.sub(r"\1", _MENTION.sub(resolve, text or ""))),
        addressed=addressed,
        mentions_others=bool(set(_MENTION.findall(text or "")) - own),
    )


def read_click(event: Json, event_id: str) -> Message | None:
    value, context, user = event["action"].get("value"), event["context"], event["operator"]["open_id"]
    if not isinstance(value, dict) or not isinstance(value.get("button"), str):
        return None
    card, thread = context["open_message_id"], value.get("thread")
    if value.get("channel") == context["open_chat_id"]:
        quote = bool(value.get("quote"))
        place = Place(platform="feishu", channel=value["channel"], thread=thread or card, quote=quote)
    else:  # a direct chat, or a card forwarded out of its chat: only the person who clicked hears back
        place = direct_place(user, thread if value.get("channel") == user else None)
    return Message(key=f"feishu:{event_id}", place=place, sender=user, button=value["button"], card=card)


def read_users(event: Json) -> list[str]:
    return [user["user_id"]["open_id"] for user in event["users"]]


def greet(place: Place, user_id: str) -> Message:
    return Message(key=f"feishu:{place.channel}:greeting", place=place, sender=user_id)


def _place(message: Json, sender: str) -> Place:
    root, in_topic = message.get("root_id"), bool(message.get("thread_id"))
    if message["chat_type"] == "p2p":
        return direct_place(sender, root if in_topic else None)
    thread = root or message["message_id"]
    return Place(platform="feishu", channel=message["chat_id"], thread=thread, quote=bool(root) and not in_topic)


def _typed(message: Json) -> str | None:
    """None for a picture, a sticker or a file."""
    if message["message_type"] not in ("text", "post"):
        return None
    content = json.loads(message["content"])
    if message["message_type"] == "text":
        return content["text"]
    lines = ("".join(map(_node_text, nodes)) for nodes in content.get("content", ()))
    return "\n".join([content.get("title") or "", *lines])


def _node_text(node: Json) -> str:
    return f"{node['user_id']} " if node["tag"] == "at" else node.get("text", "")
