"""One worker with both adapters, kept fully busy: its acknowledgements, its rate and its memory."""

import asyncio
import itertools
import random
import statistics
import time

from benchmarks.fleet.rig import open_rig
from benchmarks.fleet.talk import MONTHS

PEOPLE = 8  # each asks again as soon as the answer comes
THREAD_LENGTH = 10
CHART_EVERY = 20
SAMPLES = 10


async def run_load(turns, *, sqlite=False, logs=None):
    async with open_rig(1, sqlite=sqlite, logs=logs, pace_posts=False) as rig:
        [worker], acks, memory, numbers = rig.workers, [], [], itertools.count(1)

        async def keep_asking(person):
            chat, choose = rig.chats[person % 2], random.Random(person).choice
            user = chat.add_user(f"user{person}")
            channel = chat.add_channel(f"team{person}", [user])
            for turn in itertools.count():
                if (number := next(numbers)) > turns:
                    return
                if turn % THREAD_LENGTH == 0:
                    where = channel
                subject = choose(("revenue", "orders", "GMV")) + (" by region" if number % CHART_EVERY == 0 else "")
                text = f"{subject} on {choose(range(1, 29))} {choose(MONTHS)} {choose((2024, 2025))}"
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
