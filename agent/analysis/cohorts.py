"""Cohort retention: of those first active in a step, the share active again in each later one."""

import asyncio
from dataclasses import replace
from datetime import datetime

from agent.analysis.queries import bracketed, dates, edit, find_axis, moment, number
from agent.analysis.series import find_span
from agent.analysis.subjects import Activity, find_activity
from agent.answer import Answer
from agent.calendar import DAY, Window
from agent.intent import Analyse
from agent.naming import in_brief
from agent.phrase import Figure, Phrase, Step, say
from agent.plan import Aggregate, ByTime, Dates, During, Grain, Has, Logic, Named, Plan
from agent.refusal import Refusal
from agent.result import Column
from agent.turn import Scope
from charts.alt import add_alt
from charts.spec import ChartSpec, Series

MAX_COHORTS = 12
MAX_AGE = 10  # steps after the first, which is all that a table has room for

Cohorts = dict[datetime, list[float]]  # by first step: its size, then how many were active in each later step


async def answer_retention(intent: Analyse, scope: Scope) -> Answer:
    activity, calendar, axis = find_activity(intent, scope), scope.calendar, find_axis(intent.plan)
    grain = axis.grain if axis and axis.grain != "hour" else "month"
    plan = edit(intent.plan, measures=(Named(metric=activity.worth.name),), time=activity.date)
    span, window = await find_span(plan, scope), calendar.window(plan.period)
    assert span.start and span.end
    end = calendar.truncate(span.end, grain)  # an unfinished step would read as people leaving
    born = Window(max(window.start or span.start, span.start), min(window.end or end, calendar.shift(end, grain, -1)))
    starts = calendar.steps(born, grain)
    if not starts:
        raise Refusal(say("retention.too_soon", grain=ByTime(grain=grain)))
    notes = [say("retention.latest", count=MAX_COHORTS)] if window.start and len(starts) > MAX_COHORTS else []
    starts = starts[-MAX_COHORTS:]
    if starts[0] <= span.start:
        notes.append(say("retention.first_cohort", when=Step(starts[0], grain)))

    plans = [_follow(activity, plan, start, grain, end, scope) for start in starts]
    results = await asyncio.gather(*map(scope.run, plans))
    counts = ({moment(row[0]): number(row[1]) for row in result.rows if row[0]} for result in results)
    cohorts = {
        start: [active.get(step, 0) for step in calendar.steps(Window(start, end), grain)[: MAX_AGE + 1]]
        for start, active in zip(starts, counts, strict=True)
        if active.get(start)
    }
    first_active = Window(starts[0], calendar.shift(starts[-1], grain, 1))
    where = [*map(in_brief, plan.where), first_active]
    if not cohorts:
        raise Refusal(say("insight.nothing", scope=bracketed(where)))

    unit, who, ages = ByTime(grain=grain), activity.subject, range(1, max(map(len, cohorts.values())))
    rows = [
        (start.date(), int(sizes[0]), *(sizes[age] / sizes[0] if age < len(sizes) else None for age in ages))
        for start, sizes in cohorts.items()
    ]
    columns = (
        results[0].columns[0],
        Column(scope.words(say("retention.column.size", who=who)), format="integer"),
        *(Column(scope.words(say("retention.column.age", age=age)), format="percent") for age in ages),
    )
    shown = edit(results[0].plan or plan, measures=(_count(activity),), where=plan.where, period=dates(starts[0], end))
    events = scope.view.model.tables[activity.events]
    everyone = Figure(sum(sizes[0] for sizes in cohorts.values()), "integer")
    return Answer(
        "answered",
        "analytics",
        (
            say(
                "retention.found",
                who=who,
                scope=bracketed(where),
                grain=unit,
                share=_pooled(cohorts, 1),
                count=everyone,
            ),
            *_compare(cohorts, unit),
        ),
        result=replace(results[0], plan=shown, columns=columns, rows=list(rows), total=None, notes=(), empty=False),
        chart=_draw(cohorts, ages, activity, unit, where, scope),
        notes=(say("retention.method", events=events, grain=unit), *notes),
        intent=intent.model_copy(update={"plan": plan}),
    )


def _count(activity: Activity) -> Aggregate:
    return Aggregate(fn="count", field=activity.subject.field, over=activity.events)


def _follow(activity: Activity, plan: Plan, start: datetime, grain: Grain, end: datetime, scope: Scope) -> Plan:
    def active(period: Dates) -> Has:
        assert activity.worth.table
        where = (*plan.where, During(period=period, field=activity.date))
        return Has(
            subject=activity.subject.field, table=activity.worth.table if plan.where else activity.events, where=where
        )

    shift = scope.calendar.shift
    joined = active(dates(start, shift(start, grain, 1)))
    new = Logic(kind="none", of=(active(Dates(end=(start - DAY).date())),))
    return Plan(
        measures=(_count(activity),),
        groups=(ByTime(grain=grain),),
        where=(*plan.where, joined, new),
        period=dates(start, min(end, shift(start, grain, MAX_AGE + 1))),
        time=activity.date,
    )


def _pooled(cohorts: Cohorts, age: int) -> Figure:
    """Over the cohorts that are old enough."""
    grown = [sizes for sizes in cohorts.values() if len(sizes) > age]
    return Figure(sum(sizes[age] for sizes in grown) / sum(sizes[0] for sizes in grown), "percent")


def _compare(cohorts: Cohorts, unit: ByTime) -> list[Phrase]:
    oldest = max(map(len, cohorts.values()))
    later = [
        say("retention.at_age", age=age, grain=unit, share=_pooled(cohorts, age)) for age in (3, 6) if age < oldest
    ]
    return [say("retention.later", ages=later)] if later else []


def _draw(
    cohorts: Cohorts, ages: range, activity: Activity, unit: ByTime, where: list[object], scope: Scope
) -> ChartSpec:
    words = scope.words
    return add_alt(
        ChartSpec(
            kind="heatmap",
            title=words(say("retention.title", who=activity.subject, grain=unit)),
            subtitle=words(say("scope", parts=where)),
            language=scope.context.language,
            labels=tuple(words(say("retention.column.age", age=age)) for age in ages),
            series=tuple(
                Series(
                    name=words(Step(start, unit.grain)),
                    values=tuple(sizes[age] / sizes[0] if age < len(sizes) else None for age in ages),
                    format="percent",
                )
                for start, sizes in cohorts.items()
            ),
        )
    )
