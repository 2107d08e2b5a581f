"""What people say to the fleet, and the count of what came back. Only the emulators' records are consulted."""

import asyncio
import re
from collections import Counter
from dataclasses import dataclass, field

from tests.emulators.records import Content, Post, Said

MONTHS = "January February March April May June July August September October November December".split()  # noqa: SIM905
MONTH = re.compile(rf"\b({'|'.join(month[:3] for month in MONTHS)})[a-z]* 20\d\d")
CARD_USED = "That question has already been answered."
REPEATED = 0.1  # the share of events that are delivered twice


def mark_of(content: Content) -> str:
    """Which question a post answers: no two in a thread ask about the same month. A table shows what was remembered."""
    text = "\n".join(content.texts)
    if "✓" in text or content.texts[0].endswith("?"):
        return "card"
    month = MONTH.search(text)
    return f"{month[1]}{' table' if content.tables else ''}" if month else text[:80]


@dataclass
class Thread:
    """One person's conversation. Each message is sent once the last is acknowledged, without waiting for its answer."""

    chat: object
    user: object
    where: object  # a channel, or the user for a direct chat; then the first message
    random: object
    asked: dict[str, Said] = field(default_factory=dict)  # by the mark of the answer due, in order
    extra_clicks: int = 0

    @property
    def posts(self) -> list[Post]:
        return self.chat.posts_in(self.where) if self.asked else []

    def answer_to(self, mark):
        return next((post for post in self.posts if mark_of(post.content) == mark), None)

    def answered_at(self, mark):
        """When the answer itself was there to read, and not a progress notice in its place."""
        post = self.answer_to(mark)
        return post and next(at for at, content in post.versions if mark_of(content) == mark)

    async def ask(self, text, mark, *, mention=True):
        if self.where is self.user:
            said = await self.chat.direct(self.user, text)
        else:
            said = await (self.chat.mention if mention else self.chat.say)(self.user, self.where, text)
            self.where = self.where if self.asked else said
        self.asked[mark] = said
        await self.chat.until(lambda: said.acked_at, None)
        if self.random.random() < REPEATED:
            await self.chat.redeliver(said)

    async def click(self, mark):
        while not (card := self.answer_to("card")):  # noqa: ASYNC110
            await asyncio.sleep(0.05)
        self.asked[mark] = await self.chat.click(self.user, card)
        while not self.asked[mark].acked_at:  # the person saw an error
            await asyncio.sleep(0.5)
            self.extra_clicks += 1
            self.asked[mark] = await self.chat.click(self.user, card)
        if self.random.random() < REPEATED:
            await self.chat.redeliver(self.asked[mark])

    async def converse(self, kind):
        """Four questions. `kind` is "figures", "charts" or "click"."""
        months, year = self.random.sample(MONTHS, 4), self.random.choice((2024, 2025))
        first, table = ("revenue by region", " table") if kind == "charts" else ("orders", "")
        await self.ask(f"{first} in {months[0]} {year}", months[0][:3] + table)
        await self.ask(f"and {months[1]} {year}?", months[1][:3] + table, mention=False)
        await self.ask(f"revenue in {months[2]} {year}", months[2][:3])
        if kind == "click":
            await self.ask(f"margin in {months[3]} {year}", "card")
            await self.click(months[3][:3])
        else:
            await self.ask(f"and {months[3]} {year}?", months[3][:3], mention=False)


def count_faults(asked: list[str], answered: list[str], extra_clicks: int = 0) -> Counter:
    """Any post beyond those due is a duplicate, except one word for each repeated click that the card is used."""
    due = [mark for mark in dict.fromkeys(answered) if mark in asked]
    excused = min(extra_clicks, answered.count(CARD_USED))
    positions = [asked.index(mark) for mark in due]
    return Counter(
        lost=len(asked) - len(due),
        duplicated=len(answered) - len(due) - excused,
        out_of_order=sum(position < max(positions[:at], default=0) for at, position in enumerate(positions)),
    )


def longest_failover(threads, lost_at):
    """The longest that a question had to wait after a worker was lost, if it was acknowledged by a second later."""
    return max(
        (
            answered_at - max(moment, said.acked_at)
            for thread in threads
            for mark, said in thread.asked.items()
            if said.acked_at and (answered_at := thread.answered_at(mark))
            for moment in lost_at
            if said.acked_at < moment + 1
        ),
        default=0,
    )
