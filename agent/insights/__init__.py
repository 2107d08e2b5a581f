"""What a result says, in a sentence or three. Every figure is in the rows or worked out from them."""

from collections.abc import Iterator

from agent.calendar import Calendar
from agent.insights.figures import bracket_scope, count_rows, describe_move, tell_figures
from agent.insights.ranking import tell_ranking
from agent.insights.span import find_counted, tell_part_steps
from agent.insights.trend import is_trend, is_unfinished, tell_trend
from agent.phrase import Phrase, say
from agent.result import Result

__all__ = ["conclude", "describe_move", "find_counted", "is_trend", "is_unfinished"]


def conclude(result: Result, calendar: Calendar, change: Result | None = None) -> list[Phrase]:
    """The conclusion first."""
    plan = result.plan
    if result.empty or not result.rows:
        return list(_nothing(result))
    if plan is None and len(result.rows) == len(result.columns) == 1:
        return [say("insight.figure", name=result.columns[0], scope="", value=result.rows[0][0])]
    if plan is None or not plan.measures:
        return [count_rows(result)]
    if not plan.groups:
        says = tell_figures(result, change)
    else:
        says = (tell_trend if is_trend(plan) else tell_ranking)(result, calendar)
    return [*says, *tell_part_steps(result, calendar)]


def _nothing(result: Result) -> Iterator[Phrase]:
    yield say("insight.nothing", scope=bracket_scope(result))
    if result.covered and not any(note.key == "compiler.period_not_covered" for note in result.notes):
        yield say("insight.covered", first=result.covered[0], last=result.covered[1])
