"""Many digests due in one minute, on a real worker against emulators that enforce the platforms' rate limits.

python -m benchmarks.digests [--digests 1000] [--workers 1] [--sqlite] [--distinct]
"""

import argparse
import asyncio
import itertools
import json
import random
import statistics
import time
from collections import Counter
from datetime import datetime
from zoneinfo import ZoneInfo

from agent.plan import Match, Named, Plan, Relative
from agent.schedule import Schedule
from benchmarks.fleet.rig import NOW, open_rig
from benchmarks.fleet.talk import MONTHS
from bot.adapters.feishu.platform import FeishuPlatform
from bot.adapters.slack.platform import SlackPlatform
from bot.digests import book
from bot.digests.subscription import Entry, Subscription
from bot.message import Place

METRICS = ("revenue", "order_count", "gmv", "aov", "units", "return_rate")
REGIONS = ("华东", "华南", "华北")
CONTENTS = 10  # in two languages, and one owner in 50 sees one region alone
IN_CHANNELS = 20  # one digest in so many goes to a channel
QUIET_SECONDS = 8
ASK_EVERY = 0.4


def list_contents(count):
    """Up to three KPIs each, for yesterday or last week, and for the company or one region."""
    filters = [(), *((Match(field="regions", values=(region,)),) for region in REGIONS)]
    plans = [
        Plan(measures=tuple(Named(metric=name) for name in names), where=where, period=Relative(unit=unit, ago=1))
        for size in (2, 3)
        for names, where, unit in itertools.product(itertools.permutations(METRICS, size), filters, ("day", "week"))
    ]
    return random.Random(0).sample(plans, min(count, len(plans)))


def subscribe(chat, number, plan, due):
    """A subscription for a new person, and where its digest is to appear."""
    user = chat.add_user(f"reader{number}", **({"email": "east@example.com"} if number % 100 < 2 else {}))
    if number // 2 % IN_CHANNELS == 1:
        where = chat.add_channel(f"team{number}", [user])
        place = Place(platform=chat.name, channel=where.id)
    else:
        where = chat.direct_channel(user)
        place = Place(platform=chat.name, channel=where.id if chat.name == "slack" else user.id, direct=True)
    language, schedule = ("en", "zh")[number % 2], Schedule(every="day")
    it = Subscription(number=1, owner=user.id, place=place, language=language, plans=(plan,), schedule=schedule)
    return Entry(f"bench{number}", it, next_run=due), where


async def keep_asking(chats, latencies):
    """One question at a time, from people who take turns so that no channel's own limit is met."""
    choose = random.Random(1).choice
    askers = [(chat, chat.add_user(f"asker{at}")) for at in range(4) for chat in chats]
    for chat, user in itertools.cycle(askers):
        said = await chat.direct(user, f"revenue by region in {choose(MONTHS)} {choose((2024, 2025))} as a table")
        latencies.append(((await chat.next_post(user, timeout=120)).at - said.at) * 1000)
        await asyncio.sleep(ASK_EVERY)


def describe(latencies):
    p95 = statistics.quantiles(latencies, n=20, method="inclusive")[18]
    return {"questions": len(latencies), "p50_ms": round(statistics.median(latencies)), "p95_ms": round(p95)}


async def run(count, workers, *, sqlite, distinct, seconds):
    due = datetime.fromisoformat(NOW).replace(tzinfo=ZoneInfo("Asia/Shanghai"))
    async with open_rig(workers, sqlite=sqlite) as rig:
        contents, latencies = list_contents(count if distinct else CONTENTS), []
        made = [subscribe(rig.chats[at % 2], at, contents[at // 2 % len(contents)], due) for at in range(count)]
        for chat in rig.chats:
            chat.rate_limits = True
        asking = asyncio.create_task(keep_asking(rig.chats, latencies))
        while len(latencies) < 8:  # noqa: ASYNC110
            await asyncio.sleep(0.1)
        latencies.clear()  # each asker has been looked up once
        await asyncio.sleep(QUIET_SECONDS)
        quiet = describe(latencies)

        async with rig.database.begin() as transaction:
            for entry, _ in made:
                await transaction.execute(book.add(rig.database, entry, due))
        latencies.clear()
        began, cpu = time.monotonic(), sum(worker.cpu_seconds() for worker in rig.workers)
        inboxes = [rig.chats[at % 2].posts_in(where) for at, (_, where) in enumerate(made)]
        while not all(inboxes) and time.monotonic() - began < seconds:  # noqa: ASYNC110
            await asyncio.sleep(0.2)
        asking.cancel()
        cpu = sum(worker.cpu_seconds() for worker in rig.workers) - cpu
        await asyncio.sleep(2)  # for any duplicate
        return {
            "digests": count,
            "posts_each": dict(Counter(map(len, inboxes))),
            "with_picture": sum(bool(posts[0].image) for posts in inboxes if posts),
            "with_figures": sum("%" in posts[0].text for posts in inboxes if posts),
            "seconds": {
                chat.name: round(max(posts[0].at for posts in inboxes[at::2] if posts) - began, 1)
                for at, chat in enumerate(rig.chats)
            },
            "floor_seconds": {
                "slack": count / 2 / SlackPlatform.posts_per_second,
                "feishu": count / 2 / FeishuPlatform.posts_per_second,
            },
            "calls": {chat.name: dict(chat.calls) for chat in rig.chats},
            "worker_cpu_seconds": round(cpu, 1),
            "live_quiet": quiet,
            "live_during": describe(latencies),
        }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--digests", type=int, default=1000, help="half on each platform")
    parser.add_argument("--workers", type=int, default=1)
    parser.add_argument("--sqlite", action="store_true")
    parser.add_argument("--distinct", action="store_true", help="hardly any two are alike, so no picture is shared")
    parser.add_argument("--seconds", type=float, default=300, help="stop waiting after this long")
    given = parser.parse_args()
    print(
        json.dumps(
            asyncio.run(
                run(given.digests, given.workers, sqlite=given.sqlite, distinct=given.distinct, seconds=given.seconds)
            ),
            indent=1,
        )
    )
