"""Segments by recency, frequency and money (RFM)."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from agent.analysis.queries import bracketed, edit, moment, nothing_fits, number, run_whole
from agent.analysis.stats.rfm import SEGMENTS, segment
from agent.analysis.stats.surprise import divide
from agent.analysis.subjects import Activity, find_activity
from agent.answer import Answer
from agent.intent import Analyse
from agent.naming import name_scope
from agent.phrase import Figure, Phrase, Stored, say
from agent.plan import Aggregate, Named
from agent.refusal import Refusal
from agent.result import Column, Result
from agent.semantic.model import Format
from agent.turn import Scope
from charts.alt import add_alt
from charts.spec import ChartSpec, Series

MIN_SUBJECTS = 12  # two for each segment
MAX_NAMED = 3


async def answer_segments(intent: Analyse, scope: Scope) -> Answer:
    activity = find_activity(intent, scope)
    who, worth, events = activity.subject, activity.worth, scope.view.model.tables[activity.events]
    figures = (
        Named(metric=worth.name),
        Aggregate(fn="count", field=events.name),
        Aggregate(fn="max", field=activity.date, over=events.name),
    )
    result = await run_whole(edit(intent.plan, measures=figures, groups=(who,), time=activity.date), scope)
    rows = [row for row in result.rows if row[3] is not None and row[0] is not None]
    if not rows:
        raise nothing_fits(result)
    if len(rows) < MIN_SUBJECTS:
        raise Refusal(say("segments.too_few", who=who, count=len(rows), needed=MIN_SUBJECTS))

    money, count = (np.nan_to_num([number(row[at]) for row in rows]) for at in (1, 2))
    days = np.array([moment(row[3]).toordinal() for row in rows], float)
    idle = days.max() - days
    found = np.array(segment(idle, count, money))
    members: dict[str, NDArray[np.bool_]] = {name: found == name for name in SEGMENTS if name in found}
    shares = {
        name: (float(held.mean()), float(divide(money[held].sum(), money.sum()))) for name, held in members.items()
    }

    def describe(name: str) -> Phrase:
        people, part = (Figure(share, "percent") for share in shares[name])
        names = [Stored(who.field, rows[at][0]) for at in np.flatnonzero(members[name])[:MAX_NAMED]]
        size = Figure(int(members[name].sum()), "integer")
        return say(f"segments.about.{name}", count=size, share=people, part=part, worth=worth, names=names)

    table = [
        (
            scope.words(say(f"segments.name.{name}")),
            int(held.sum()),
            float(money[held].sum()),
            shares[name][1],
            float(idle[held].mean()),
            float(count[held].mean()),
        )
        for name, held in members.items()
    ]
    headline = say(
        "segments.found",
        who=who,
        scope=bracketed(name_scope(result)),
        count=Figure(len(rows), "integer"),
        segments=len(members),
    )
    return Answer(
        "answered",
        "analytics",
        (headline, *(describe(name) for name in ("champions", "at_risk") if name in members)),
        result=replace(result, columns=_columns(activity, scope), rows=list(table), total=None),
        chart=_draw(shares, activity, result, scope),
        notes=(say("segments.method", last=max(moment(row[3]) for row in rows).date(), events=events, worth=worth),),
        intent=intent.model_copy(update={"plan": edit(intent.plan, measures=figures[:1])}),
    )


def _columns(activity: Activity, scope: Scope) -> tuple[Column, ...]:
    formats: dict[str, Format | None] = {
        "segment": None, "count": "integer", "worth": activity.worth.format,
        "part": "percent", "idle": "integer", "frequency": "decimal",
    }  # fmt: skip
    names = {"who": activity.subject, "worth": activity.worth, "events": scope.view.model.tables[activity.events]}
    return tuple(
        Column(scope.words(say(f"segments.column.{key}", **names)), format=format) for key, format in formats.items()
    )


def _draw(shares: dict[str, tuple[float, float]], activity: Activity, result: Result, scope: Scope) -> ChartSpec:
    words, names = scope.words, {"who": activity.subject, "worth": activity.worth}
    return add_alt(
        ChartSpec(
            kind="grouped",
            title=words(say("segments.title", **names)),
            subtitle=words(say("scope", parts=name_scope(result))),
            language=scope.context.language,
            labels=tuple(words(say(f"segments.name.{name}")) for name in shares),
            series=tuple(
                Series(name=words(say(f"segments.column.{key}", **names)), values=values, format="percent")
                for key, values in zip(("share", "part"), zip(*shares.values(), strict=True), strict=True)
            ),
        )
    )
