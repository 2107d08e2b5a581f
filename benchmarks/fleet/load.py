"""One worker with both adapters, kept busy: its acknowledgements, its rate and its memory."""

import asyncio
import itertools
import random
import statistics
import time

from benchmarks.fleet.rig import open_rig
from benchmarks.fleet.talk import MONTHS

PEOPLE = 8  # each asks again as soon as the answer comes, unless a rate is set
THREAD_LENGTH = 10
SAMPLES = 10


async def run_load(turns, *, rate=None, chart_every=20, sqlite=False, logs=None):
    async with open_rig(1, sqlite=sqlite, logs=logs, pace_posts=False) as rig:
        [worker], acks, memory, numbers = rig.workers, [], [], itertools.count(1)

        async def keep_asking(person):
            chat, dice, due = rig.chats[person % 2], random.Random(person), time.monotonic()
            choose = dice.choice
            user = chat.add_user(f"user{person}")
            channel = chat.add_channel(f"team{person}", [user])
            for turn in itertools.count():
                if (number := next(numbers)) > turns:
                    return
                due += dice.expovariate(rate / PEOPLE) if rate else 0
                await asyncio.sleep(max(due - time.monotonic(), 0))
                if turn % THREAD_LENGTH == 0:
                    where = channel
                subject = choose(("revenue", "orders", "GMV")) + choose(("", "", " by region"))
                text = f"{subject} on {choose(range(1, 29))} {choose(MONTHS)} {choose((2024, 2025))}"
                text += " as a table" if number % chart_every else ""
                where = said = await chat.mention(user, where, text)
                await chat.next_post(said, timeout=60)
                await chat.until(lambda said=said: said.acked_at, 60)
                acks.append((said.acked_at - said.at) * 1000)
                if number % max(turns // SAMPLES, 1) == 0:
                    memory.append(worker.megabytes())
                    print(f"{number:>7} turns  {memory[-1]} MB", flush=True)

        began, cpu_before = time.monotonic(), worker.cpu_seconds()
        await asyncio.gather(*map(keep_asking, range(PEOPLE)))
        percentiles = statistics.quantiles(acks, n=100)
        return {
            "turns": turns,
            "answers_per_s": round(turns / (time.monotonic() - began), 1),
            "cpu_ms_per_answer": round((worker.cpu_seconds() - cpu_before) / turns * 1000, 1),
            "ack_p50_ms": round(percentiles[49], 1),
            "ack_p99_ms": round(percentiles[98], 1),
            "memory_mb": memory,
        }
