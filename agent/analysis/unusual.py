"""Unusual steps in a figure's series: as an answer, and as a verdict on the latest step for digests and alerts."""

from dataclasses import dataclass, replace
from datetime import datetime

from agent.analysis.queries import attempt_all, bare, bracketed, dates, edit, find_axis, moment
from agent.analysis.series import Series, fetch_series
from agent.analysis.stats.anomalies import MIN_STEPS, Anomaly, find_anomalies
from agent.analysis.units import days_in, length, unit_of
from agent.answer import Answer
from agent.calendar import Window
from agent.charting import to_chart_table
from agent.intent import Analyse, Option
from agent.naming import name_scope
from agent.phrase import Phrase, Step, say
from agent.plan import ByTime, Grain, Plan
from agent.refusal import Refusal
from agent.turn import Scope
from charts.choose import choose

MAX_NAMED = 5
MAX_EXAMINED = 1100
RECENT: dict[Grain, int] = {"hour": 48, "day": 90, "week": 26}  # steps examined when no period is named; else 12


@dataclass(frozen=True)
class Verdict:
    unusual: bool
    step: Step  # the one that was judged
    says: Phrase
    high: bool = False  # above what was expected


async def judge_latest(plan: Plan, scope: Scope) -> Verdict | None:
    """The period itself if it is one finished calendar unit, or else its last whole day (or step of its axis).

    None when that cannot be told: too little history, or the data has not arrived.
    """
    calendar, axis = scope.calendar, find_axis(plan)
    window = calendar.window(plan.period)
    grain = axis.grain if axis else (not window.running and unit_of(window, calendar)) or "day"
    end = calendar.truncate(min(window.end or calendar.now, calendar.now), grain)
    (series,) = await attempt_all([fetch_series(plan, grain, scope, end)])
    if series is None or series.starts[-1:] != [calendar.shift(end, grain, -1)]:
        return None
    found = find_anomalies(series.values, 1, series.season, series.year)
    if found is None:
        return None
    step = Step(series.starts[-1], grain)
    if not found:
        return Verdict(False, step, say("anomaly.usual", when=step))
    return Verdict(not found[0].recurs, step, _describe(found[0], series), high=found[0].surprise > 0)


async def answer_anomalies(intent: Analyse, scope: Scope) -> Answer:
    plan, calendar = intent.plan, scope.calendar
    window, axis = calendar.window(plan.period), find_axis(plan)
    grain = axis.grain if axis else "day" if window.start is None or length(window) <= 366 else "week"
    wanted = int(min(length(window) / days_in(grain) + 1, MAX_EXAMINED)) if window.start else 0
    series = await fetch_series(plan, grain, scope, window.end, wanted)
    first = calendar.truncate(window.start, grain) if window.start else datetime.min
    examined = min(sum(start >= first for start in series.starts), wanted or RECENT.get(grain, 12))
    found = find_anomalies(series.values, max(examined, 1), series.season, series.year)
    if found is None and len(series.values) >= MIN_STEPS:
        raise Refusal(say("anomaly.sparse", name=series.column, grain=ByTime(grain=grain)))
    if found is None:
        raise Refusal(say("analysis.short", needed=MIN_STEPS, grain=ByTime(grain=grain), count=len(series.values)))
    if not examined:
        raise Refusal(say("anomaly.unfinished", last=Step(series.starts[-1], grain)))

    span = Window(series.starts[-examined], calendar.shift(series.starts[-1], grain, 1))
    assert series.result.plan and span.start and span.end
    shown = edit(series.result.plan, period=dates(span.start, span.end))
    result = await scope.run(shown)
    odd = sorted(found, key=lambda anomaly: (anomaly.recurs, -abs(anomaly.surprise)))
    count = sum(not anomaly.recurs for anomaly in odd)
    headline = say(
        "anomaly.found" if count else "anomaly.none",
        name=series.column,
        scope=bracketed(name_scope(result)),
        count=count,
        examined=examined,
        grain=shown.groups[0],
    )
    chart = choose(to_chart_table(result, scope), "line")
    starts = {series.starts[each.at] for each in found}
    if chart and chart.timeline:
        marked = tuple(at for at, start in enumerate(chart.timeline.starts) if start in starts)
        chart = chart.model_copy(update={"marked": marked})
    result = replace(result, rows=[row for row in result.rows if row[0] and moment(row[0]) in starts], total=None)
    return Answer(
        "answered",
        "analytics",
        (headline, *(_describe(anomaly, series) for anomaly in odd[:MAX_NAMED])),
        result=result,
        chart=chart,
        options=tuple(_ask_why(anomaly, series, shown, scope) for anomaly in odd[:2] if grain != "hour"),
        intent=intent.model_copy(update={"plan": shown}),
    )


def _describe(anomaly: Anomaly, series: Series) -> Phrase:
    return say(
        "anomaly.recurs" if anomaly.recurs else "anomaly.high" if anomaly.surprise > 0 else "anomaly.low",
        when=Step(series.starts[anomaly.at], series.grain),
        value=series.figure(series.values[anomaly.at]),
        expected=series.figure(anomaly.expected),
    )


def _ask_why(anomaly: Anomaly, series: Series, plan: Plan, scope: Scope) -> Option:
    start, grain = series.starts[anomaly.at], series.grain
    why = edit(bare(plan), period=dates(start, scope.calendar.shift(start, grain, 1)))
    return Option(say("anomaly.why", when=Step(start, grain)), Analyse(method="why", plan=why))
