"""What each date phrase means here, before it is given to a figure."""

from collections.abc import Sequence
from datetime import date

from agent.calendar import DAY
from agent.phrase import Phrase, say
from agent.plan import Dates, Period, Relative
from agent.understand.draft import Draft, Unclear
from agent.understand.periods import Anchored, Problem, When, in_context
from agent.understand.rules.groups import grain_of
from agent.understand.sentence import Tag


def read_whole_units(draft: Draft) -> None:
    """ "The month of May" is May, and "for the month" is this one."""
    tags = draft.tags
    for unit in tags.find("whole_unit"):
        if tags.beside(unit, "period", skip="of de"):
            tags.drop([unit])
        elif not tags.mentions("period most top") and not tags.before(unit, "by"):
            unit.when, unit.roles = When(Relative(unit=grain_of(unit))), frozenset({"period"})


def drop_appositions(draft: Draft) -> None:
    """In "the summer, June to August" and "last month (May)" the second phrase only spells out the first."""
    tags, window = draft.tags, draft.context.calendar.window
    for first in tags.find("period"):
        second = tags.after(first, "period", skip="comma open dash be so")
        if second and second.period and first.when:
            same = first.period and window(first.period) == window(second.period)
            tags.drop([first] if same or first.when.meaning == Problem("vague") else [])


def settle_pointers(draft: Draft) -> None:
    """In 最高的那一天 the day is the one that is asked for, and no period."""
    for tag in draft.tags.find("period"):
        meaning = tag.when.meaning if tag.when else None
        unit = meaning.unit if isinstance(meaning, Anchored) and meaning.relation == "same" else None
        if unit and draft.tags.before(tag, "most", skip="de"):
            tag.when, tag.roles = None, frozenset({unit})


def check_periods(draft: Draft) -> None:
    """Leaves each period tag with fixed days, a relative period, all time, or an anchor."""
    calendar = draft.context.calendar
    for tag in draft.tags.find("period"):
        when = tag.when
        if tag.text.lower().startswith("thr") and tag.period == Dates(end=date(calendar.today.year, 12, 31)):
            when = tag.when = When(Relative(unit="year"))  # "through this year" would otherwise be all time
        if when and isinstance(when.meaning, Problem):
            tag.when = When(_settle_problem(tag, when.meaning, draft))
        elif when and draft.last:
            tag.when = in_context(when, draft.last.period, calendar)
        if when and when.as_of:
            _read_moment(tag, draft)


def _settle_problem(tag: Tag, problem: Problem, draft: Draft) -> Period:
    if problem.kind == "impossible":
        raise Unclear(say("understand.impossible_date", words=tag.text))
    if not problem.readings:
        raise Unclear(say("understand.unclear_period", words=tag.text), unknown=[tag.text])
    return ask_period(tag.text, problem.readings, draft)


def ask_period(words: str, readings: Sequence[Period], draft: Draft, reason: Phrase | None = None) -> Period:
    choices = {str(at): say("understand.period_option", period=found) for at, found in enumerate(readings)}
    return readings[int(draft.decide(words, choices, reason))]


def _read_moment(tag: Tag, draft: Draft) -> None:
    """ "At the end of March" reads a balance. Of a flow it could mean that day, that month or all before."""
    period = tag.period
    leaves = draft.leaves
    if period is None or any(leaf.time is None for leaf in leaves):
        return
    if any(leaf.over_time for leaf in leaves):
        end = draft.context.calendar.window(period).end
        tag.when = When(Dates(end=(end - DAY).date() if end else None))
    elif not isinstance(period, Dates) or period.start is not None:
        raise Unclear(say("understand.unclear_period", words=tag.text), unknown=[tag.text])
