"""A forecast as an answer. The plan's period is the one to be forecast; history is whatever came before."""

import asyncio
from dataclasses import replace
from datetime import datetime

import numpy as np

from agent.analysis.queries import bare, bracketed, edit, find_axis
from agent.analysis.series import Series, fetch_series
from agent.analysis.stats.forecast import LEVEL, MIN_STEPS, Forecast, forecast, longest_horizon
from agent.analysis.units import length, unit_of
from agent.answer import Answer
from agent.calendar import Calendar, Window
from agent.intent import Analyse
from agent.naming import in_brief
from agent.phrase import Figure, Phrase, Step, say
from agent.plan import ByTime, Grain, Plan
from agent.refusal import Refusal
from agent.result import Column
from agent.turn import Scope
from agent.warehouse.base import Row
from charts import analysis as charted
from charts.spec import ChartSpec

HORIZONS: dict[Grain, int] = {"hour": 24, "day": 14, "week": 8, "month": 3}  # when none is asked for; else 2
MAX_STEPS = 366
MAX_DAYS_RUNNING = 92
MAX_BLANK = 0.2  # of the history; fewer gaps are bridged
ROUGH = 0.25  # a backtest error above which the reader is warned
SHOWN_STEPS = 36


async def answer_forecast(intent: Analyse, scope: Scope) -> Answer:
    plan, calendar = intent.plan, scope.calendar
    target = calendar.whole(plan.period) if plan.period else Window()
    if target.end and target.end <= calendar.now:
        raise Refusal(say("forecast.past", period=target))
    axis = find_axis(plan)
    grain = axis.grain if axis else await _pick_grain(plan, target, scope)
    series = await fetch_series(plan, grain, scope)
    known = np.isfinite(series.values)
    if known.sum() < max(MIN_STEPS, (1 - MAX_BLANK) * len(known)):
        raise Refusal(say("analysis.short", needed=MIN_STEPS, grain=ByTime(grain=grain), count=int(known.sum())))

    following = calendar.shift(calendar.truncate(calendar.now, grain), grain, 1)
    end = target.end or calendar.shift(following, grain, intent.horizon or HORIZONS.get(grain, 2))
    first, most = calendar.shift(series.starts[-1], grain, 1), min(longest_horizon(len(known)), MAX_STEPS)
    if end > (limit := calendar.shift(first, grain, most)):
        last = Step(calendar.shift(limit, grain, -1), grain)
        raise Refusal(say("forecast.too_far", last=last, data=Step(series.starts[-1], grain)))
    starts = calendar.steps(Window(first, end), grain)
    values = np.interp(np.arange(len(known)), np.flatnonzero(known), series.values[known])
    found = await asyncio.to_thread(forecast, values, len(starts), series.season, series.year)

    bands = np.stack([found.expected, found.low, found.high], 1).tolist()
    rows: list[Row] = [
        (start if grain == "hour" else start.date(), *(series.figure(value).value for value in band))
        for start, band in zip(starts, bands, strict=True)
    ]
    figures = [
        Column(scope.words(say(f"forecast.column.{key}")), format=series.column.format)
        for key in ("expected", "low", "high")
    ]
    result = replace(series.result, columns=(series.result.columns[0], *figures), rows=rows, total=None, notes=())
    where: list[object] = [in_brief(condition) for condition in plan.where]
    opening = calendar.truncate(target.start or (calendar.now if target.end else following), grain)
    error, naive = Figure(found.error, "percent"), Figure(found.naive_error, "percent")
    how = "forecast.by_naive" if "naive" in found.method else "forecast.by_model"
    return Answer(
        "answered",
        "analytics",
        (
            *_conclude(series, starts, found, opening, where, calendar),
            say(how, method=say(f"forecast.method.{found.method}"), error=error, naive=naive),
        ),
        result=result,
        chart=_draw(series, starts, found, where, scope),
        notes=(say("forecast.rough" if found.error > ROUGH else "forecast.caveat"),),
        intent=intent.model_copy(
            update={
                "plan": plan
                if plan.period
                else edit(plan, groups=(ByTime(grain=grain),), time=(axis and axis.field) or plan.time)
            }
        ),
    )


async def _pick_grain(plan: Plan, target: Window, scope: Scope) -> Grain:
    """The longest step, up to a month, of which the period holds a whole number.

    A sum over a short period that has begun goes by day, so that what has already happened counts.
    """
    calendar = scope.calendar
    if target.start and target.start <= calendar.now and length(target) <= MAX_DAYS_RUNNING:
        daily = await scope.view.runner.compile(edit(bare(plan), groups=(ByTime(grain="day"),)), calendar)
        if daily.columns[1].additive:
            return "day"
    edges = [edge for edge in (target.start, target.end) if edge]
    units: tuple[Grain, ...] = ("month", "week") if length(target) > 7 or unit_of(target, calendar) else ()
    return next((unit for unit in units if all(calendar.truncate(edge, unit) == edge for edge in edges)), "day")


def _conclude(
    series: Series, starts: list[datetime], found: Forecast, opening: datetime, where: list[object], calendar: Calendar
) -> list[Phrase]:
    """A sum is given for the whole period, with the steps that are already known. Any other figure, at its end."""
    when: object = Step(starts[-1], series.grain)
    figures, actual = np.array([found.expected[-1], found.low[-1], found.high[-1]]), 0.0
    if series.column.additive and opening < starts[-1]:
        actual = series.values[np.array(series.starts) >= opening].sum()
        figures = actual + found.total(sum(start < opening for start in starts))
        when = Window(opening, calendar.shift(starts[-1], series.grain, 1))
    expected, low, high = map(series.figure, figures)
    scope, level = bracketed([*where, when]), say("forecast.level", percent=round(100 * LEVEL))
    headline = say(
        "forecast.total", name=series.column, scope=scope, expected=expected, low=low, high=high, level=level
    )
    if actual:
        last, rest = Step(series.starts[-1], series.grain), series.figure(figures[0] - actual)
        return [headline, say("forecast.actual", actual=series.figure(actual), last=last, rest=rest)]
    if opening < starts[-1] and not series.column.additive:
        return [headline, say("forecast.last_step", grain=ByTime(grain=series.grain))]
    return [headline]


def _draw(series: Series, starts: list[datetime], found: Forecast, where: list[object], scope: Scope) -> ChartSpec:
    actual = [None if np.isnan(value) else value for value in series.values.tolist()]
    model = scope.view.model
    return charted.forecast(
        list(zip(series.starts, actual, strict=True))[-max(SHOWN_STEPS, 2 * len(starts)) :],
        list(zip(starts, found.expected.tolist(), found.low.tolist(), found.high.tolist(), strict=True)),
        series.grain,
        level=LEVEL,
        title=scope.words(say("forecast.title", name=series.column, grain=ByTime(grain=series.grain))),
        subtitle=scope.words(say("scope", parts=where)),
        format=series.column.format or "decimal",
        language=scope.context.language,
        currency=model.currency,
        fiscal_year_starts=model.fiscal_year_starts,
    )
