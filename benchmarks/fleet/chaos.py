"""Conversations on both platforms while things break."""

import asyncio
import itertools
import random
import time
from collections import Counter

from benchmarks.fleet.digests import Digests
from benchmarks.fleet.faults import ALL, PLATFORM_FAULTS, RUSHES, Faults
from benchmarks.fleet.rig import open_rig
from benchmarks.fleet.talk import Thread, count_faults, longest_failover, mark_of

KINDS = ("figures", "click", "figures", "charts", "figures")
RUSH = 4  # conversations begun just before each fault
MOST_OPEN = 16  # unanswered conversations: on a slow machine the run takes longer, and is no test of overload
DIGEST_EVERY = 3  # conversations
PATIENCE_SECONDS = 120
SPACING_SECONDS = 24  # between faults. At half this, two cores fall behind, and the failover time measures the backlog.


class Crowd:
    def __init__(self, rig, seed):
        self.threads, self.tasks, self.digests = [], [], Digests(rig)
        self._chats, self._random, self._numbers = rig.chats, random.Random(seed), itertools.count()

    def begin_one(self):
        number = next(self._numbers)
        chat = self._chats[number % 2]
        user = chat.add_user(f"user{number}")
        where = user if number % 7 == 0 else chat.add_channel(f"team{number}", [user])
        self.threads.append(thread := Thread(chat, user, where, random.Random(self._random.random())))
        self.tasks.append(asyncio.create_task(thread.converse(KINDS[number % len(KINDS)])))
        if number % DIGEST_EVERY == 0:
            self.tasks.append(asyncio.create_task(self.digests.add_one()))

    async def trickle(self, conversations, seconds):
        for _ in range(conversations):
            give_way_until = time.monotonic() + 5  # lost answers must not stop the run
            while self._count_open() >= MOST_OPEN and time.monotonic() < give_way_until:  # noqa: ASYNC110
                await asyncio.sleep(0.1)
            self.begin_one()
            await asyncio.sleep(seconds / conversations)

    async def rush(self):
        for _ in range(RUSH):
            self.begin_one()
        await asyncio.sleep(0.1)

    def _count_open(self):
        return sum(len(thread.posts) < len(thread.asked) for thread in self.threads)

    def is_answered(self):
        finished = all(task.done() for task in self.tasks) and self.digests.have_come()
        return finished and all(thread.answer_to(mark) for thread in self.threads for mark in thread.asked)


async def run_chaos(questions=1000, faults=ALL, *, spacing=SPACING_SECONDS, seed=0, logs=None, resend_delays=None):
    """`resend_delays` replaces the platforms' own, which give up after a few tries."""
    async with open_rig(3, logs=logs) as rig:
        for chat in rig.chats:
            chat.faults.rates = PLATFORM_FAULTS
            chat.resend_delays = resend_delays or chat.resend_delays
        crowd = Crowd(rig, seed)
        trouble, began = Faults(rig, crowd.rush), time.monotonic()
        rushed = RUSH * sum(RUSHES.get(name, 1) for name in faults)
        trickle = asyncio.create_task(crowd.trickle(questions // 4 - rushed, spacing * len(faults)))
        for name in faults:
            await asyncio.sleep(spacing / 6)
            print(f"{time.monotonic() - began:5.1f} s  {name.replace('_', ' ')}", flush=True)
            await asyncio.gather(getattr(trouble, name)(), asyncio.sleep(spacing * 5 / 6))
        await trickle

        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (crowd.is_answered() and await rig.is_idle()) and time.monotonic() < deadline:  # noqa: ASYNC110
            await asyncio.sleep(0.25)
        for task in crowd.tasks:
            task.result() if task.done() else task.cancel()
        return _tally(crowd.threads, crowd.digests, rig.chats, trouble.worker_lost_at)


def _tally(threads, digests, chats, worker_lost_at):
    total = Counter(lost=0, duplicated=0, out_of_order=0)
    total.update(digests.count_faults())
    for thread in threads:
        asked, answered = list(thread.asked), [mark_of(post.content) for post in thread.posts]
        faults = count_faults(asked, answered, thread.extra_clicks)
        if faults.total():
            print(f"{thread.chat.name} {thread.user.name}: expected {asked}, got {answered}")
        total.update(faults)
    # A post outside every conversation went to the wrong place.
    in_place = sum(len(each.posts) for each in (*threads, *digests.due))
    total["duplicated"] += sum(len(chat.posts) for chat in chats) - in_place
    marks = [mark for thread in threads for mark in thread.asked]
    clicks = sum("card" in list(thread.asked)[:-1] for thread in threads)
    failover = round(longest_failover(threads, worker_lost_at), 1)
    counts = {"questions": len(marks) - clicks, "clicks": clicks, "digests": len(digests.due)}
    return {**counts, **total, "failover_s": failover, "slowest_digest_s": round(digests.longest_wait(), 1)}
