"""One item of a digest: a KPI with its context, or a table. It is in no language yet, so that readers share it."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime

from agent.analysis.pace import ending_at, state_pace
from agent.analysis.queries import attempt_all, bracketed, dates, edit
from agent.analysis.units import unit_of
from agent.analysis.unusual import judge_latest
from agent.analysis.why import main_drivers
from agent.calendar import DAY, Window, midnight
from agent.insights import conclude, describe_move
from agent.naming import name_scope
from agent.phrase import Figure, Phrase, say
from agent.plan import ByTime, Dates, Plan
from agent.result import Result
from agent.turn import Scope
from bot.digests.arrival import Gap, find_gap

SPARKLINE_STEPS = 12
SPARKLINE_DAYS = 28
DRIVER_SECONDS = 30
MAX_DRIVERS = 2


@dataclass(frozen=True, eq=False)
class Item:
    result: Result
    says: tuple[Phrase, ...]
    gap: Gap | None = None
    has_figures: bool = True
    change: Result | None = None  # of a finished period
    history: Result | None = None
    pace: tuple[Phrase, Result] | None = None
    drivers: tuple[Phrase, ...] = ()


def is_kpi(plan: Plan) -> bool:
    return bool(plan.measures) and not (plan.groups or plan.having)


def split(plan: Plan) -> list[Plan]:
    return [edit(plan, measures=(measure,)) for measure in plan.measures] if is_kpi(plan) else [plan]


async def read_item(plan: Plan, scope: Scope) -> Item:
    result = await scope.run(edit(plan, compare=None) if is_kpi(plan) else plan)
    if gap := await find_gap(plan, scope):
        return await _as_far_as_it_goes(plan, result, gap, scope)
    window = result.window
    if not (is_kpi(plan) and window and window.start and window.end and result.columns[0].format):
        return Item(result, tuple(conclude(result, scope.calendar)))
    # Today is incomplete, so a period that is still running is compared by its whole days.
    end = midnight(scope.calendar.today) if window.running else window.end
    if end <= window.start:
        return Item(result, (_state(result), say("digest.so_far")))
    return await _in_context(plan, result, end, ending_at(scope, end) if window.running else scope, scope)


async def _in_context(plan: Plan, result: Result, end: datetime, whole: Scope, scope: Scope) -> Item:
    running = whole is not scope
    against = dict.fromkeys((plan.compare or "previous", "previous", "year"))
    found = await attempt_all([whole.run(edit(plan, compare=each)) for each in against])
    changes = list({each.base_window: each for each in reversed(found) if each and _has_base(each)}.values())
    changes.sort(key=found.index)
    moves = [describe_move(each.columns[0], each.rows[0][0], each.rows[0][1], each.base_window) for each in changes]

    says = [_state(result, moves.pop(0) if moves and not running else None)]
    if running and changes:
        value = Figure(_value(changes[0]), result.columns[0].format or "decimal")
        says.append(say("digest.whole_days", last=end - DAY, value=value, movement=moves.pop(0)))
    for move, each in zip(moves, changes[1:], strict=True):
        yearly = each.plan and each.plan.compare == "year"
        says.append(say("digest.year_on_year", movement=move) if yearly else say("insight.sentence", it=move))
    if (verdict := await judge_latest(plan, scope)) and verdict.unusual:
        says.append(say("digest.unusual", it=verdict.says))
    (pace,) = await attempt_all([state_pace(plan, end, scope)])
    (history,) = await attempt_all([scope.run(_trend(plan, result, end, scope))])
    drivers: tuple[Phrase, ...] = ()
    with suppress(TimeoutError):
        drivers = await asyncio.wait_for(main_drivers(plan, whole), DRIVER_SECONDS) if changes else ()
    change = changes[0] if changes and not running else None
    return Item(result, tuple(says), change=change, history=history, pace=pace, drivers=drivers[:MAX_DRIVERS])


async def _as_far_as_it_goes(plan: Plan, result: Result, gap: Gap, scope: Scope) -> Item:
    """With no comparison, which the missing days would turn into a fall."""
    start = result.window and result.window.start
    notes = [say("digest.late" if gap.late else "digest.quiet", last=gap.last)] if gap.last else []
    notes += [say("digest.late_long")] if gap.late and not gap.last else []
    if gap.last and start and gap.last >= start.date():
        sort = tuple(each for each in plan.sort if each.part == "value")
        if all(each.part == "value" for each in plan.having):
            result = await scope.run(
                edit(plan, period=Dates(start=start.date(), end=gap.last), compare=None, sort=sort)
            )
            return Item(replace(result, notes=()), (*conclude(result, scope.calendar), *notes), gap)
    key = "digest.no_data_yet" if gap.late else "digest.no_data"
    return Item(
        result, (say(key, name=plan.measures, scope=bracketed(name_scope(result))), *notes), gap, has_figures=False
    )


def _value(result: Result) -> float | None:
    return cell if isinstance(cell := result.rows[0][0], int | float) else None


def _state(result: Result, movement: Phrase | None = None) -> Phrase:
    column, scope = result.columns[0], bracketed(name_scope(result))
    value = Figure(_value(result), column.format or "decimal")
    return say(
        "insight.compared" if movement else "insight.figure", name=column, scope=scope, value=value, movement=movement
    )


def _has_base(change: Result) -> bool:
    """A base that began before the data did would make any period look good."""
    base, covered = change.base_window, change.covered
    if not (base and base.start and base.end and covered):
        return False
    whole = midnight(covered[0]) <= base.start + (base.end - base.start) / 10
    return whole and None not in change.rows[0][:2]


def _trend(plan: Plan, result: Result, end: datetime, scope: Scope) -> Plan:
    window = result.window or Window()
    unit = None if window.running else unit_of(window, scope.calendar)
    start = scope.calendar.shift(end, unit or "day", -SPARKLINE_DAYS if unit in (None, "day") else -SPARKLINE_STEPS)
    while result.covered and start.date() < result.covered[0] and start < end - DAY:
        start = scope.calendar.shift(start, unit or "day", 1)
    return edit(plan, period=dates(min(start, end - DAY), end), groups=(ByTime(grain=unit or "day"),), compare=None)
