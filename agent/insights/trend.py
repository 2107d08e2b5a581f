"""Sentences about a time axis: the latest change, the peak, an outlier."""

from collections.abc import Iterator
from datetime import datetime
from statistics import median

from agent.calendar import Calendar
from agent.insights.figures import (
    as_figure,
    bracket_scope,
    count_rows,
    describe_move,
    numbered_rows,
    tell_overall,
    value_columns,
)
from agent.insights.span import keep_whole
from agent.naming import name_row
from agent.phrase import Phrase, say
from agent.plan import ByTime, Plan, Running
from agent.result import Result
from agent.warehouse.base import Row

OUTLIER_DEVIATIONS = 6  # median absolute deviations: about four standard ones
OUTLIER_MIN_STEPS = 8


def is_trend(plan: Plan) -> bool:
    ranked = plan.limit or plan.having or any(not isinstance(sort.by, ByTime) for sort in plan.sort)
    return len(plan.groups) == 1 and isinstance(plan.groups[0], ByTime) and not ranked


def is_unfinished(result: Result, calendar: Calendar) -> bool:
    """Whether the time axis ends on a step that is still running."""
    for at, column in enumerate(result.columns):
        if isinstance(column.group, ByTime):
            current = calendar.truncate(calendar.now, column.group.grain)
            return any(row[at] and datetime.fromisoformat(str(row[at])) >= current for row in result.rows)
    return False


def tell_trend(result: Result, calendar: Calendar) -> Iterator[Phrase]:
    at = value_columns(result)[0]
    column, steps = result.columns[at], numbered_rows([row for row in result.rows if row[0]], at)
    steps.sort(key=lambda step: str(step[1][0]))
    if not steps:
        yield count_rows(result)
        return

    def point(step: tuple[float, Row]) -> dict[str, object]:
        return {"when": name_row(result, step[1]), "value": as_figure(column, step[0])}

    yield tell_overall(result, at) or say(
        "insight.latest", name=column, scope=bracket_scope(result), **point(steps[-1])
    )
    whole = numbered_rows(keep_whole([row for _, row in steps], result, calendar), at)
    if len(whole) < 2 or isinstance(column.measure, Running):
        return
    (before, before_row), (last, _) = whole[-2:]
    yield say(
        "insight.step", movement=describe_move(column, last, before, name_row(result, before_row)), **point(whole[-1])
    )
    if len(whole) > 2 and len({value for value, _ in whole}) > 1:
        peak = max(steps, key=lambda step: step[0])
        odd, usual = _outlier(whole)
        if odd != peak:
            yield say("insight.peak", **point(peak))
        if odd:
            yield say("insight.outlier", usual=as_figure(column, usual), **point(odd))


def _outlier(steps: list[tuple[float, Row]]) -> tuple[tuple[float, Row] | None, float]:
    usual = median(value for value, _ in steps)
    spread = median(abs(value - usual) for value, _ in steps)
    furthest = max(steps, key=lambda step: abs(step[0] - usual))
    stands_out = len(steps) >= OUTLIER_MIN_STEPS and spread and abs(furthest[0] - usual) > OUTLIER_DEVIATIONS * spread
    return furthest if stands_out else None, usual
