"""Short ways to write plans."""

from datetime import date

from agent.plan import By, ByTime, Dates, Logic, Match, Named, Plan


def plan(measures="", *groups, **rest):
    """Measures are metric names in one string, or a list. A group is a Ref, a grain or a Group."""
    measures = [metric(each) for each in (measures.split() if isinstance(measures, str) else measures)]
    return Plan(measures=measures, groups=[group(each) for each in groups], **rest)


def metric(name):
    return Named(metric=name) if isinstance(name, str) else name


def group(name):
    if not isinstance(name, str):
        return name
    is_grain = name.removeprefix("fiscal_") in ("hour", "day", "week", "month", "quarter", "year")
    return ByTime(grain=name) if is_grain else By(field=name)


def is_in(field, *values):
    return Match(field=field, values=values)


def none(*filters):
    return Logic(kind="none", of=filters)


def days(start, end=None):
    return Dates(start=start and date.fromisoformat(start), end=end and date.fromisoformat(end))
