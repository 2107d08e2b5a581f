"""What a reader must know about a result: how much of its period the data covers, and whether its groups overlap."""

from collections.abc import Iterator
from datetime import date, timedelta

from agent.calendar import Window, midnight
from agent.compiler.figures import Leaf, Smoothed, leaves
from agent.compiler.job import Job
from agent.compiler.outline import Outline
from agent.compiler.scan import overlapping
from agent.compiler.spans import find_span
from agent.phrase import Phrase, say
from agent.plan import By, During, Ref

_TICK = timedelta(microseconds=1)


def find_covered(outline: Outline) -> tuple[date, date] | None:
    """The first and last day on which any of the plan's figures has data."""
    dates = {date for figure in outline.figures for leaf in leaves(figure) for date in _dates(leaf)}
    if not outline.plan.measures and not outline.plan.period:
        return None  # a plain list is not about time, and is not worth a second query
    spans = [days for date in sorted(dates) if (days := _days(outline.job.covered(date)))]
    # Targets that reach into the future say nothing of how far the figures beside them have come.
    lasts = [last for _, last in spans if last <= outline.job.calendar.today] or [last for _, last in spans]
    return (min(first for first, _ in spans), max(lasts)) if spans else None


def _dates(leaf: Leaf) -> tuple[Ref, ...]:
    return leaf.rows.dated or ((leaf.rows.time,) if leaf.rows.time else ())


def _days(span: Window | None) -> tuple[date, date] | None:
    return (span.start.date(), (span.end - _TICK).date()) if span and span.start and span.end else None


def list_notes(outline: Outline) -> tuple[Phrase, ...]:
    job, notes = outline.job, []
    for figure in outline.figures[:1] if not outline.shown else []:
        notes += [note for leaf in leaves(figure) for note in _on_coverage(job, leaf, "period")]
    for _, part, figure in outline.shown:
        if part not in ("value", "base"):
            continue
        for leaf in leaves(figure):
            is_smoothed = leaf not in leaves(figure, stop=(Smoothed,))
            notes += _on_coverage(job, leaf, "base" if part == "base" else "lead_in" if is_smoothed else "period")
            notes += [
                say("compiler.overlap", group=group) for group in overlapping(job, leaf.rows, outline.plan.groups)
            ]
    return tuple(note for index, note in enumerate(notes) if note not in notes[:index])


def _on_coverage(job: Job, leaf: Leaf, what: str) -> Iterator[Phrase]:
    rows = leaf.rows
    periods = [(rows.time, find_span(job, rows) if rows.timing else rows.window)]
    what = "base" if any(not step.is_cumulative for step in rows.timing) else what
    periods += [(f.field or rows.time, job.calendar.window(f.period)) for f in rows.filters if isinstance(f, During)]
    for field, window in periods:
        if not field or not (window.start or window.end) or not (days := _days(job.covered(field))):
            continue
        first, last = days
        start = window.start or midnight(first)
        end = min((window.end - _TICK).date(), job.calendar.today) if window.end else last
        names = {"field": By(field=field), "first": first, "last": last}
        if start.date() > last or end < first:
            yield say(f"compiler.{what}_not_covered", **names)
        elif not rows.snapshot and (start.date() < first or end > last):
            yield say(f"compiler.{what}_partly_covered", **names)
