"""Whether a period's data has arrived. A load that is late must never read as a fall."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime

from agent.analysis.queries import moment, number
from agent.calendar import DAY, Window, midnight
from agent.compiler.reach import base_tables
from agent.plan import Aggregate, ByTime, Dates, Grain, Named, Plan, Ref, walk
from agent.semantic.model import Model
from agent.turn import Scope

WEEKS = 8  # of history, which shows the weekdays that usually have rows
USUALLY = 0.85
MAX_DAYS = 400
TODAY_DUE_AT = 12  # by this hour, a day that usually has rows should have some

Source = tuple[str, Ref | None]  # a table and its date


@dataclass(frozen=True)
class Gap:
    last: date | None  # the last day with rows up to the period's end, if there was one lately
    late: bool  # rows were due; otherwise such days often have none


async def find_gap(plan: Plan, scope: Scope) -> Gap | None:
    """It counts all of a table's rows that the reader may see, so that a filter which matches nothing is no gap."""
    window = scope.calendar.window(plan.period)
    if not (window.start and window.end) or window.empty:
        return None
    sources = dict.fromkeys(_list_sources(plan, scope.view.model))
    gaps = [await _find_gap(source, window, scope) for source in sources]
    if late := [gap for gap in gaps if gap and gap.late]:
        return min(late, key=lambda gap: gap.last or date.min)
    return gaps[0] if gaps and all(gaps) else None


def in_whole_days(window: Window) -> bool:
    return bool(
        window.start and window.end and (window.start, window.end) == (midnight(window.start), midnight(window.end))
    )


def _list_sources(plan: Plan, model: Model) -> Iterator[Source]:
    """A formula is late if any of its inputs is."""
    pending = [node for measure in plan.measures for node in walk(measure)]
    while pending:
        node = pending.pop()
        if isinstance(node, Aggregate):
            yield base_tables(model, node)[0], plan.time
        elif isinstance(node, Named) and (metric := model.metrics.get(node.metric)):
            pending += [Named(metric=name) for name in metric.inputs]
            if metric.table:
                yield metric.table, plan.time or metric.time


async def _find_gap(source: Source, window: Window, scope: Scope) -> Gap | None:
    assert window.start and window.end
    first, last = window.start.date(), (window.end - DAY / 86400).date()
    if not in_whole_days(window):
        hours = await _steps_with_rows(source, "hour", first, scope)
        return None if any(hour >= window.start for hour in hours) else Gap(None, late=False)
    since = min(last - (WEEKS + 1) * 7 * DAY, max(first, last - MAX_DAYS * DAY))
    days = {step.date() for step in await _steps_with_rows(source, "day", since, scope)}
    return _judge(days, first, last, scope.calendar.now)


async def _steps_with_rows(source: Source, grain: Grain, since: date, scope: Scope) -> list[datetime]:
    table, time = source
    count = Aggregate(fn="count", field=table)
    result = await scope.run(
        Plan(measures=(count,), groups=(ByTime(grain=grain),), time=time, period=Dates(start=since))
    )
    return [moment(row[0]) for row in result.rows if row[0] and number(row[1]) > 0]


def _judge(days: set[date], first: date, last: date, now: datetime) -> Gap | None:
    latest = max((day for day in days if day <= last), default=None)
    if latest is None:
        return None if first < last - MAX_DAYS * DAY else Gap(None, late=True)
    today = now.date()
    due_through = min(last, today if first == today and now.hour >= TODAY_DUE_AT else today - DAY)
    after = max(first, latest + DAY)
    due = [after + at * DAY for at in range((due_through - after).days + 1)]
    missed = any(_is_usual(day, days, latest) for day in due[:7])
    empty, moved_on = latest < first, max(days) > last
    if moved_on:  # with later rows, a last day without any was a holiday
        return Gap(latest, late=True) if empty and missed else None
    if empty:
        return Gap(latest, late=missed or len(due) >= 7)
    return Gap(latest, late=True) if missed else None


def _is_usual(day: date, days: set[date], latest: date) -> bool:
    """Judged by the same weekday in the weeks before the rows stop."""
    newest = latest - (latest - day).days % 7 * DAY
    before = [each for back in range(WEEKS) if (each := newest - 7 * back * DAY) >= min(days)]
    return len(before) >= 2 and sum(each in days for each in before) >= USUALLY * len(before)
