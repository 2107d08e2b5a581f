"""Sums over the audit log, made in the store so that they cover every turn however many there are."""

from collections import Counter
from datetime import date, datetime, timedelta

from sqlalchemy import case, func, select

from agent.calendar import midnight
from agent.frozen import Frozen
from agent.store.database import Database
from agent.store.tables.audit import audit, votes


class Day(Frozen):
    day: date
    turns: int
    unanswered: int


class Usage(Frozen):
    turns: int
    people: int
    statuses: dict[str, int]
    routes: dict[str, int]
    median_ms: float | None
    model_calls: int
    cost: float
    helpful: int
    unhelpful: int
    days: list[Day]


UNANSWERED = audit.c.status.in_(("declined", "error"))


def list_midnights(now: datetime, days: int) -> list[datetime]:
    """From the start of the first day to the end of today, in the zone of `now`."""
    today = midnight(now).replace(tzinfo=now.tzinfo)
    return [today + timedelta(days=ahead) for ahead in range(1 - days, 2)]


async def measure_usage(database: Database, midnights: list[datetime]) -> Usage:
    """Votes and other commands are no questions, so they do not count."""
    row = audit.c
    asked = (row.at >= midnights[0], row.route != "command")
    day = case(*((row.at < end, at) for at, end in enumerate(midnights[1:]))).label("day")
    sums = (func.count().label("turns"), func.sum(row.model_calls).label("calls"), func.sum(row.cost).label("cost"))
    groups = await database.fetch(
        select(day, row.status, row.route, UNANSWERED.label("missed"), *sums)
        .where(*asked)
        .group_by("day", row.status, row.route)
    )

    def count(key: str, *, missed: bool = False) -> Counter:
        counts: Counter = Counter()
        for group in groups:
            counts[getattr(group, key)] += group.turns if group.missed or not missed else 0
        return counts

    by_day, missed_by_day = count("day"), count("day", missed=True)
    turns = by_day.total()
    middle = await database.fetch(select(row.ms).where(*asked).order_by(row.ms).offset(turns // 2).limit(1))
    [(people,)] = await database.fetch(select(func.count(row.asker.distinct())).where(*asked))
    cast = await database.fetch(
        select(votes.c.helpful, func.count().label("number"))
        .where(votes.c.at >= midnights[0])
        .group_by(votes.c.helpful)
    )
    verdicts = {each.helpful: each.number for each in cast}
    return Usage(
        turns=turns,
        people=people,
        statuses=count("status"),
        routes=dict(count("route").most_common()),
        median_ms=middle[0].ms if middle else None,
        model_calls=sum(group.calls for group in groups),
        cost=sum(group.cost for group in groups),
        helpful=verdicts.get(True, 0),
        unhelpful=verdicts.get(False, 0),
        days=[
            Day(day=start.date(), turns=by_day[at], unanswered=missed_by_day[at])
            for at, start in enumerate(midnights[:-1])
        ],
    )
