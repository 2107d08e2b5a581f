"""Whether a period's data has arrived. A load that is late must never read as a fall."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from agent.analysis.queries import moment, number
from agent.calendar import DAY, Window
from agent.compiler.reach import base_tables
from agent.plan import Aggregate, ByTime, Dates, Named, Plan, Ref, walk
from agent.semantic.model import Model
from agent.turn import Scope

WEEKS = 8  # of history, which shows the weekdays that usually have rows
USUALLY = 0.85


@dataclass(frozen=True)
class Gap:
    last: date | None  # the last day with rows up to the period's end, if there was one lately
    late: bool  # rows were due; otherwise such days often have none


async def find_gap(plan: Plan, scope: Scope) -> Gap | None:
    """It counts all of a table's rows that the reader may see, so that a filter which matches nothing is no gap."""
    window = scope.calendar.window(plan.period)
    if not (window.start and window.end) or window.empty:
        return None
    sources = list(dict.fromkeys(_list_sources(plan, scope.view.model)))
    gaps = [await _find_gap(table, time, window, scope) for table, time in sources]
    late = [gap for gap in gaps if gap and gap.late]
    if late:
        return min(late, key=lambda gap: gap.last or date.min)
    return gaps[0] if gaps and all(gaps) else None


def _list_sources(plan: Plan, model: Model) -> Iterator[tuple[str, Ref | None]]:
    """Each table that the figures come from, with its date. A formula is late if any input is."""
    pending = [node for measure in plan.measures for node in walk(measure)]
    while pending:
        node = pending.pop()
        if isinstance(node, Aggregate):
            yield base_tables(model, node)[0], plan.time
        elif isinstance(node, Named) and (metric := model.metrics.get(node.metric)):
            pending += [Named(metric=name) for name in metric.inputs]
            if metric.table:
                yield metric.table, plan.time or metric.time


async def _find_gap(table: str, time: Ref | None, window: Window, scope: Scope) -> Gap | None:
    assert window.start and window.end
    today = scope.calendar.today
    first, last = window.start.date(), min((window.end - DAY / 86400).date(), today)
    since = last - (WEEKS + 1) * 7 * DAY
    count = Aggregate(fn="count", field=table)
    by_day = Plan(
        measures=(count,),
        groups=(ByTime(grain="day"),),
        time=time,
        period=Dates(start=min(since, max(first, last - 400 * DAY)), end=today),
    )
    days = {moment(row[0]).date() for row in (await scope.run(by_day)).rows if row[0] and number(row[1]) > 0}
    latest = max((day for day in days if day <= last), default=None)
    if latest is None:
        return None if first < last - 400 * DAY else Gap(None, late=True)

    def is_usual(day: date) -> bool:
        """By the same weekday in the weeks before the rows stop."""
        before = [each for back in range(WEEKS + 2) if min(days) <= (each := day - 7 * back * DAY) <= latest][:WEEKS]
        return len(before) >= 2 and sum(each in days for each in before) >= USUALLY * len(before)

    due = [
        day
        for back in range(min((last - latest).days, 7 * WEEKS))
        if max(first, latest + DAY) <= (day := last - back * DAY) < today
    ]
    missed, empty, moved_on = any(map(is_usual, due)), latest < first, max(days) > last
    if not empty:  # with later rows, a last day without any was a holiday
        return Gap(latest, late=True) if missed and not moved_on else None
    if moved_on:
        return Gap(latest, late=True) if missed else None
    return Gap(latest, late=missed or len(due) >= 7)
