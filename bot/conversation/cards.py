"""Buttons. A card is stored with its asker and intents, and each button holds only a signed pointer to it."""

from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any, Literal
from uuid import uuid4

import jwt
from pydantic import Field
from sqlalchemy import Executable, Row, bindparam, select

from agent.frozen import Frozen, Language
from agent.intent import Intent
from agent.phrase import say
from agent.refusal import Refusal
from agent.store.database import Database
from agent.store.schema import utc_now
from agent.store.tables.cards import cards
from bot.message import Place
from bot.replies.reply import Button

QUESTION_LIFE = timedelta(days=1)
CARD_LIFE = timedelta(days=14)  # Feishu stops taking clicks then
TYPED_REPLY_WAIT = timedelta(hours=2)

_BY_ID = select(cards).where(cards.c.id == bindparam("id"))
_LATEST = (
    select(cards)
    .where(cards.c.chat_id == bindparam("chat_id"), cards.c.asker == bindparam("asker"))
    .order_by(cards.c.created_at.desc())
    .limit(1)
)


class Choice(Frozen):
    label: str
    intent: Intent
    kind: Literal["choice", "next", "tool"]
    words: tuple[str, ...] = ()


class Card(Frozen):
    """A question is answered once, by its asker. Other cards serve anyone, each with their own rights."""

    id: str = Field(default_factory=lambda: uuid4().hex)
    place: Place
    asker: str
    language: Language
    choices: tuple[Choice, ...]
    question: str | None = None
    checkpoint: str | None = None  # where the graph waits for the answer


class Cards:
    def __init__(self, database: Database, secret: str) -> None:
        self._database, self._key = database, jwt.Key.load(secret, "HS256")

    def sign(self, claims: dict[str, Any], life: timedelta) -> str:
        return jwt.encode(claims | {"exp": utc_now() + life}, self._key, "HS256")

    def verify(self, token: str) -> dict[str, Any]:
        try:
            return jwt.decode(token, self._key, ["HS256"], options={"require": ["exp"]})
        except jwt.ExpiredSignatureError:
            raise Refusal(say("card.expired")) from None
        except (jwt.InvalidTokenError, UnicodeError):
            raise Refusal(say("card.invalid")) from None

    def buttons(self, card: Card) -> tuple[Button, ...]:
        life = QUESTION_LIFE if card.question else CARD_LIFE
        return tuple(
            Button(label=choice.label, value=self.sign({"card": card.id, "at": at}, life), kind=choice.kind)
            for at, choice in enumerate(card.choices)
        )

    async def clicked(self, token: str, place: Place, sender: str) -> tuple[Card, Choice]:
        claims = self.verify(token)
        rows = await self._database.fetch(_BY_ID, {"id": claims.get("card", "")})
        if rows and rows[0].used:
            raise Refusal(say("card.used"))
        card = _load(rows[0]) if rows else None
        if card is None or (card.place.platform, card.place.channel) != (place.platform, place.channel):
            raise Refusal(say("card.invalid"))
        if card.question and card.asker != sender:
            raise Refusal(say("card.not_yours"))
        return card, card.choices[claims["at"]]

    async def latest(self, place: Place, asker: str) -> Card | None:
        """The last card that someone was given in a chat, while they might still be replying to it."""
        with suppress(IndexError):
            row = (await self._database.fetch(_LATEST, {"chat_id": place.chat_id, "asker": asker}))[0]
            if not row.used and utc_now() - row.created_at < TYPED_REPLY_WAIT:
                return _load(row)
        return None


def save(card: Card) -> Executable:
    chat, body = card.place.chat_id, card.model_dump_json()
    return cards.insert().values(id=card.id, chat_id=chat, asker=card.asker, body=body, asks=bool(card.question))


def use_up(card: Card) -> Executable:
    """A question holds its asker's words unmasked, so it is erased as soon as it has served."""
    return cards.update().where(cards.c.id == card.id).values(used=True, body="")


def prune(now: datetime) -> Executable:
    return cards.delete().where(
        (cards.c.created_at < now - CARD_LIFE) | (cards.c.asks & (cards.c.created_at < now - QUESTION_LIFE))
    )


def _load(row: Row[Any]) -> Card:
    return Card.model_validate_json(row.body)
