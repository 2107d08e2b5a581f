"""Digests that fall due while things break. The workers' clock is fixed, so each is stored as due at that moment."""

import asyncio
import time
from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from zoneinfo import ZoneInfo

from asyncpg import CannotConnectNowError
from sqlalchemy.exc import DBAPIError

from benchmarks.digests import list_contents, subscribe
from benchmarks.fleet.rig import NOW
from bot.digests import book

DUE = datetime.fromisoformat(NOW).replace(tzinfo=ZoneInfo("Asia/Shanghai"))


@dataclass
class Due:
    posts: list  # all that its place has received
    since: float = 0


class Digests:
    def __init__(self, rig):
        self._rig, self._contents, self.due = rig, list_contents(5), []

    async def add_one(self):
        number = len(self.due)
        chat = self._rig.chats[number // 3 % 2]
        # Clear of the conversations' channel names, and of the readers who are kept to one region.
        reader = 1_000_000 + number * 1000 + 2 + number % 40
        entry, where = subscribe(chat, reader, self._contents[number % len(self._contents)], DUE)
        self.due.append(due := Due(chat.posts_in(where)))
        while not due.since:
            try:
                await self._rig.database.execute(book.add(self._rig.database, entry, DUE))
                due.since = time.monotonic()
            except (OSError, DBAPIError, CannotConnectNowError):  # Postgres is restarting
                await asyncio.sleep(0.2)

    def have_come(self):
        return all(due.posts for due in self.due)

    def count_faults(self):
        """A word that a digest failed is no digest: a real one shows a change."""
        return Counter(
            lost=sum(not any("%" in post.text for post in due.posts) for due in self.due),
            duplicated=sum(len(due.posts[1:]) for due in self.due),
        )

    def longest_wait(self):
        return max((due.posts[0].at - due.since for due in self.due if due.posts), default=0)
