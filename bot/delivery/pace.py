"""Rate limits, shared by all workers through the store.

Each limit is one time: how far ahead its posts are booked. A post books the next interval and waits for it.
An answer may go a burst ahead of its booking, and a bulk post may not, so digests never use up that room.
"""

from sqlalchemy import Double, Text, bindparam, select, true, union_all

from agent.store.clock import NOW, later
from agent.store.database import Database
from agent.store.tables.delivery import rate_limits
from bot.adapters.platform import Platform

CHANNEL_BURST = 3  # posts
PLATFORM_BURST = 1.0  # seconds' worth of posts

_HELD_FOR = select(rate_limits.c.held_until - NOW).where(rate_limits.c.name == bindparam("channel"))


class Pace:
    def __init__(self, database: Database) -> None:
        self._database = database
        limit = rate_limits.c
        # SQLAlchemy does not cache a VALUES list, and SQLite wants a WHERE between a SELECT and ON CONFLICT.
        rows = [
            select(
                bindparam(scope, type_=Text),
                NOW + bindparam(f"{scope}_interval", type_=Double),
                NOW + bindparam("hold", type_=Double),
            ).where(true())
            for scope in ("channel", "platform")
        ]
        insert = database.insert(rate_limits).from_select(list(limit), union_all(*rows))
        new = insert.excluded
        self._book = insert.on_conflict_do_update(
            index_elements=[limit.name],
            set_={
                "booked_until": later(limit.booked_until, NOW) + (new.booked_until - NOW),
                "held_until": later(limit.held_until, new.held_until),
            },
        ).returning(limit.name, limit.booked_until - NOW, limit.held_until - NOW)

    async def book(self, platform: Platform, channel: str, *, bulk: bool) -> float:
        """Book a post, and return how long it must wait."""
        in_channel, overall = platform.channel_interval, 1 / platform.posts_per_second
        limits = await self._update(platform, channel, intervals=(in_channel, overall))
        (channel_booked, channel_held), (platform_booked, platform_held) = limits
        channel_wait, platform_wait = channel_booked - in_channel, platform_booked - overall
        if bulk:
            return max(channel_wait, platform_wait, channel_held, platform_held)
        return max(channel_wait - (CHANNEL_BURST - 1) * in_channel, platform_wait - PLATFORM_BURST, channel_held)

    async def held_for(self, channel: str) -> float:
        """What is left of a Retry-After, for a call that needs no booking."""
        rows = await self._database.fetch(_HELD_FOR, {"channel": channel})
        return rows[0][0] if rows else 0

    async def hold(self, platform: Platform, channel: str, seconds: float) -> None:
        """Heed a Retry-After. It does not say which limit was hit, so it stops this channel and all bulk posts."""
        await self._update(platform, channel, hold=seconds)

    async def _update(
        self, platform: Platform, channel: str, *, intervals: tuple[float, float] = (0, 0), hold: float = 0
    ) -> tuple[tuple[float, float], tuple[float, float]]:
        parameters = {"channel": channel, "platform": platform.name, "hold": hold}
        parameters |= {"channel_interval": intervals[0], "platform_interval": intervals[1]}
        rows = {row[0]: tuple(row)[1:] for row in await self._database.execute(self._book, parameters)}
        return rows[channel], rows[platform.name]
