"""Several periods in one question that are not compared: a union, a time axis, or a figure for each."""

from datetime import datetime
from itertools import pairwise

from agent.calendar import DAY
from agent.plan import ByTime, Dates, During, Grain, Logic, Only, Period
from agent.understand.draft import Condition, Draft, Figure, tangled, unspoken
from agent.understand.sentence import JOINER, Tag

_WHOLE_UNITS: tuple[Grain, ...] = ("year", "fiscal_year", "quarter", "fiscal_quarter", "month", "week", "day")


def read_several(said: list[Tag], periods: list[Period], draft: Draft) -> None:
    tags, ordered = draft.tags, sorted(periods, key=lambda period: start_of(period, draft))
    if not all(tags.between(left, right).only(f"{JOINER} prep versus de") for left, right in pairwise(said)):
        raise tangled(*said)
    summed = tags.mentions("total") and not tags.mentions("respectively each versus")
    if tags.mentions("combined or") or draft.axis or summed:
        _read_union(ordered, said[0], draft)
        return
    grain = _shared_unit(ordered, draft)
    if tags.mentions("top most bound") or not (grain or draft.figures):
        raise tangled(*said)
    tags.take("versus")
    if grain:
        _read_union(ordered, said[0], draft)
        draft.group_by(unspoken(), ByTime(grain=grain))
    else:
        draft.figures = [Figure(f.tag, Only(of=f.measure, period=period)) for f in draft.figures for period in periods]
        draft.period = None


def start_of(period: Period, draft: Draft) -> datetime:
    window = draft.context.calendar.whole(period)
    return window.start or draft.context.calendar.now.min


def _adjoin(periods: list[Period], draft: Draft) -> bool:
    windows = [draft.context.calendar.whole(period) for period in periods]
    return all(left.end == right.start for left, right in pairwise(windows))


def _shared_unit(periods: list[Period], draft: Draft) -> Grain | None:
    """The unit of which these periods are neighbouring whole ones."""
    calendar = draft.context.calendar
    windows = [calendar.whole(period) for period in periods]
    for unit in _WHOLE_UNITS if _adjoin(periods, draft) else ():
        if all(
            w.start and calendar.truncate(w.start, unit) == w.start and calendar.shift(w.start, unit, 1) == w.end
            for w in windows
        ):
            return unit
    return None


def _read_union(periods: list[Period], tag: Tag, draft: Draft) -> None:
    first, last = (draft.context.calendar.whole(period) for period in (periods[0], periods[-1]))
    draft.period = Dates(start=first.start and first.start.date(), end=last.end and (last.end - DAY).date())
    if not _adjoin(periods, draft):
        draft.conditions.append(Condition([tag], Logic(kind="any", of=tuple(During(period=p) for p in periods))))
