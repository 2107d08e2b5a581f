"""Period comparisons: the base is read from its own window, so it survives date filters and gaps."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime

from agent.calendar import Window
from agent.compiler.axis import walk_steps
from agent.compiler.errors import BadPeriod, BadShape
from agent.compiler.expand import Scope, expand
from agent.compiler.figures import Earlier, Figure, Rows, find_axis, leaves
from agent.compiler.job import Job
from agent.phrase import say
from agent.plan import (
    By,
    ByTime,
    Dates,
    During,
    Filter,
    Grain,
    Logic,
    Match,
    Measure,
    Only,
    Period,
    Plan,
    Running,
    walk,
)


def compared_windows(job: Job, plan: Plan, period: Period | None) -> tuple[Window, Window]:
    """A period's window and its base's, in a plan that has a comparison."""
    calendar = job.calendar
    if lag := _lag(job, plan):
        window = calendar.window(period or Dates())
        end = calendar.shift_window(replace(window, start=None), *lag).end
        return window, Window(window.start and calendar.shift(window.start, *lag), end)
    if period is None or plan.compare is None or (plan.compare == "previous" and not calendar.window(period).start):
        raise BadPeriod(say("compiler.compare_needs_period"))
    return calendar.compare(period, plan.compare)


def compares_neighbours(plan: Plan) -> bool:
    """Whether each step's base is the step before it. A running total is set against the whole period before."""
    is_running = any(isinstance(node, Running) for measure in plan.measures for node in walk(measure))
    return plan.compare == "previous" and find_axis(plan.groups) is not None and not is_running


def _lag(job: Job, plan: Plan) -> tuple[Grain, int] | None:
    """The shift from each step to its like, where it is a fixed one."""
    axis = find_axis(plan.groups)
    if axis and compares_neighbours(plan):
        return axis.grain, -1
    if axis and plan.compare == "year":
        return ("week", -52) if axis.grain == "week" else job.calendar.lag(plan.period or Dates(), "year")
    return None


def expand_base(job: Job, plan: Plan, measure: Measure, scope: Scope) -> Figure:
    base = expand(job, measure, replace(scope, window_of=lambda period: compared_windows(job, plan, period)[1]))
    if any(_pins_date(leaf.rows, plan) for leaf in leaves(base)):
        raise BadShape(say("compiler.compare_pinned"))
    axes = [group for group in plan.groups if isinstance(group, ByTime)]
    if not axes:
        return base
    has_own_period = any(isinstance(node, Only) and node.period for node in walk(measure))
    if len(axes) > 1 or has_own_period or any(axes[0].field not in (None, leaf.rows.time) for leaf in leaves(base)):
        raise BadShape(say("compiler.one_axis"))
    return Earlier(base, *compared_windows(job, plan, plan.period), _lag(job, plan))


def _pins_date(rows: Rows, plan: Plan) -> bool:
    """Whether a filter or group holds the date still, so that the base would be empty and look like a rise from 0."""
    dates = [each.field or rows.time for each in _date_ranges(rows.filters)]
    return rows.time in (*dates, *(group.field for group in plan.groups if isinstance(group, By)))


def _date_ranges(filters: tuple[Filter, ...]) -> Iterator[During | Match]:
    for each in filters:
        if isinstance(each, Logic) and each.kind != "none":
            yield from _date_ranges(each.of)
        elif isinstance(each, During) or (isinstance(each, Match) and each.op != "not_in"):
            yield each


def pair_steps(job: Job, earlier: Earlier, axis: ByTime) -> list[tuple[datetime, datetime]]:
    """Each step that the data covers, with its like, where the data covers that too."""
    dates = {leaf.rows.time for leaf in leaves(earlier) if leaf.rows.time}

    def covered(window: Window) -> set[datetime]:
        parts = filter(None, (job.clip(date, window) for date in dates))
        return {step for part in parts for step in walk_steps(job, part, axis.grain)}

    steps, bases = covered(earlier.window), covered(earlier.base)
    if earlier.lag:
        likes = {step: job.calendar.shift(step, *earlier.lag) for step in steps}
    elif earlier.window.start and earlier.base.start:
        ours, theirs = (walk_steps(job, window, axis.grain) for window in (earlier.window, earlier.base))
        likes = dict(zip(ours, theirs, strict=False))
    else:
        raise BadPeriod(say("compiler.compare_needs_period"))
    return sorted((step, like) for step, like in likes.items() if step in steps and like in bases)
