"""A stored message, and letters about it that go to where its sender is looking."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import Row

from bot.delivery.job import Handler, Notice, Send
from bot.delivery.outbox import Letter
from bot.message import Message, Place


@dataclass(frozen=True)
class Received:
    message: Message  # its place is the chat
    shown_at: Place

    @classmethod
    def read(cls, row: Row[Any]) -> "Received":
        message = Message.model_validate_json(row.body)
        return cls(message, Place.model_validate_json(row.shown_at) if row.shown_at else message.place)

    @property
    def progress_key(self) -> str:
        return f"{self.message.key}:working"

    @property
    def expects_reply(self) -> bool:
        return self.message.addressed or not self.message.mentions_others

    def address(self, send: Send) -> Letter:
        if send.place.chat_id != self.message.place.chat_id or self.shown_at == self.message.place:
            return Letter(send=send)
        return Letter(send=send.model_copy(update={"place": self.shown_at}), chat=self.message.place)

    def notice(self, handler: Handler, kind: Notice) -> Letter:
        """It takes the place of the progress message, if there is one."""
        letter = self.address(Send(place=self.message.place, reply=handler.notice(self.message, kind)))
        return letter if kind == "working" else letter.model_copy(update={"over": self.progress_key})
