"""Outbox keys, from which a refused post or a reply under one leads back to its subscription."""

from typing import Literal, NamedTuple, cast

Purpose = Literal["post", "owner", "others"]  # the digest or alert itself, a word to its owner, and anything else


class Key(NamedTuple):
    id: str
    purpose: Purpose
    number: int
    copy: str = ""

    def __str__(self) -> str:
        return f"digest:{self.purpose}:{self.number}:{self.copy}:{self.id}"


def read_key(text: str) -> Key | None:
    if not text.startswith("digest:"):
        return None
    _, purpose, number, copy, id = text.split(":", 4)
    return Key(id, cast(Purpose, purpose), int(number), copy)
