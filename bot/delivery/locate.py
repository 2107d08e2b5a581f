"""Which chat a message belongs to."""

import asyncio
from typing import NamedTuple

from sqlalchemy import bindparam, exists, select

from agent.store.database import Database
from agent.store.tables.delivery import chats, outbox
from bot.delivery.outbox import channel_of
from bot.message import Message, Place

# A click in a direct chat may name the chat differently from its messages, which go by the sender's id.
_in_channel = (outbox.c.channel == bindparam("channel")) | (outbox.c.channel == bindparam("sender"))
_post = select(outbox).where(_in_channel, outbox.c.message_id == bindparam("post")).limit(1)
_posting = exists().where(_in_channel, outbox.c.done_at.is_(None), outbox.c.attempts.between(1, 3))
_LOOK_UP = select(
    exists().where(chats.c.id == bindparam("chat")).label("is_chat"),
    _post.with_only_columns(outbox.c.chat).scalar_subquery().label("chat"),
    _post.with_only_columns(outbox.c.shown_at).scalar_subquery().label("shown_at"),
    _posting.label("posting"),
    _posting.where(outbox.c.chat_id == bindparam("top")).label("posting_at_top"),
)


class Location(NamedTuple):
    chat: Place
    shown_at: Place  # where the sender is looking


async def locate(database: Database, message: Message) -> Location | None:
    """None for a remark that is not in one of the bot's threads.

    A click or a reply can overtake the record of the post it is about. Then this waits, so call it with a timeout.
    """
    place = message.place
    names_its_chat = bool(place.thread) != place.direct  # a thread in a channel, or a direct chat's top level
    if message.addressed and names_its_chat and not (message.card and place.direct):
        return Location(place, place)
    if not (post := message.card or place.thread):
        return Location(place, place) if message.addressed else None
    channel, sender = channel_of(place), f"{place.platform}:{message.sender}"
    parameters = {"channel": channel, "sender": sender, "post": post, "chat": place.chat_id, "top": f"{channel}:"}
    while True:
        [found] = await database.fetch(_LOOK_UP, parameters)
        if found.chat and message.card:
            return Location(Place.model_validate_json(found.chat), Place.model_validate_json(found.shown_at))
        if found.is_chat and not message.card:
            return Location(place, place)
        if found.chat:
            chat = Place.model_validate_json(found.chat)
            return Location(place if chat.chat_id == place.chat_id else chat, place)
        if not (found.posting if message.card else found.posting_at_top and not message.addressed):
            break
        await asyncio.sleep(0.05)
    if message.card and not place.direct:
        place = place.model_copy(update={"thread": message.card})
    return Location(place, place) if message.addressed else None
