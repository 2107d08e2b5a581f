"""Reads a request for an analysis: its own words are taken out, and the grammar reads the rest."""

from collections.abc import Callable
from dataclasses import replace
from typing import Literal

from agent.analysis.cues import Cued, Method, find_cues, overlaps
from agent.analysis.queries import edit, find_axis
from agent.analysis.recognise import find_subject, negations, own_words, pick_method
from agent.analysis.shape import headline_metrics
from agent.analysis.units import UNITS, unit_of
from agent.calendar import DAY, Calendar
from agent.intent import Analyse, Option, Query, Reading, Reword, Understood, Unsure
from agent.phrase import say
from agent.plan import By, Dates, Named, Period, Plan, Relative
from agent.understand import grammar
from agent.understand.context import Context
from agent.understand.sentence import TERM, Tag
from agent.understand.tagging import tag

ABOUT_A_FIGURE: tuple[Method, ...] = ("why", "forecast", "anomalies")  # so they can follow up on an answer
PLAIN = "request how_much how_many list trend total share"  # roles of words that ask for figures themselves


def read_analysis(text: str, context: Context) -> Reading | None:
    cued = find_cues(text, context) if len(text) <= grammar.MAX_CHARACTERS else None
    method = cued and pick_method(cued, context.calendar)
    if not (cued and method):
        return _follow_up(text, context)
    subject = find_subject(cued) if method in ("segments", "retention") else None
    times, changes = _take_period(method, cued, context.calendar)
    taken = sorted({*own_words(method, cued), *times, *filter(None, [subject])}, key=lambda word: word.start)
    reading = _read_rest(cued.without(taken), method, context)
    who = subject.meant("table")[0].ref if subject else None
    if method not in ABOUT_A_FIGURE and not any(not overlaps(word, taken) for word in cued.tags.find("metric")):
        changes["measures"] = ()  # the analysis picks its own

    def analyse(plan: Plan) -> Analyse:
        premise = _premise(cued, plan, context) if method == "why" else None
        return Analyse(method=method, plan=edit(plan, **changes), premise=premise, subject=who)

    if isinstance(reading, Unsure):
        words = " ".join(word.text for word in taken)
        return replace(reading, options=tuple(_restore(option, words, analyse) for option in reading.options))
    if not isinstance(reading.intent, Query) or (method == "report" and reading.intent.plan.groups):
        return None  # "a weekly report of revenue by region" is a breakdown
    intent = analyse(reading.intent.plan)
    if method == "why" and _compares(cued) and not intent.plan.compare:
        return Unsure(say("why.only_over_time"), (Option(say("plan", plan=intent.plan), reading.intent),))
    return Understood(intent, reading.notes)


def _follow_up(text: str, context: Context) -> Reading | None:
    """After an analysis, "and in the North?" asks for the same again. A whole question, or a ranking, does not."""
    method = next((each for each in ABOUT_A_FIGURE if each == context.last_method), None)
    if not (context.last_method and context.last):
        return None
    reading = grammar.read(text, context)
    if not (isinstance(reading, Understood) and isinstance(reading.intent, Query)):
        return None
    tags, plan = tag(text, context).tags, reading.intent.plan
    show = reading.intent.show
    if show in ("csv", "xlsx") and plan == context.last:
        if method and _is_one_table(method, plan):
            return Understood(Analyse(method=method, plan=plan, show=show))
        if reading != grammar.read(text, replace(context, last=None)):
            plain = (Option(say("plan", plan=plan), reading.intent),) if plan.measures else ()
            return Unsure(say("analysis.no_export"), plain)
    if not method:
        return None
    if tags.mentions(PLAIN) or reading.intent != Query(plan=plan) or plan == context.last or plan.limit or plan.having:
        return None
    if reading == grammar.read(text, replace(context, last=None)):
        return None
    if method == "why" and find_axis(plan):
        return None
    if method == "forecast" and plan.period:
        yearless = any(word.when and not word.when.year_stated for word in tags.find("period"))
        period = _coming(plan.period, context.calendar) if yearless else plan.period
        if _is_over(period, context.calendar):
            return None
        plan = edit(plan, period=period)
    return Understood(Analyse(method=method, plan=plan), reading.notes)


def _is_one_table(method: Method, plan: Plan) -> bool:
    return len(plan.measures) == 1 and (method == "why" or not any(isinstance(group, By) for group in plan.groups))


def _restore(option: Option, words: str, analyse: Callable[[Plan], Analyse]) -> Option:
    """Whatever is picked, it is still the analysis that was asked for."""
    match option.intent:
        case Query(plan=plan):
            return replace(option, intent=analyse(plan))
        case Reword(text=text, settled=settled):
            return replace(option, intent=Reword(text=f"{words} {text}", settled=settled))
    return option


def _take_period(method: Method, cued: Cued, calendar: Calendar) -> tuple[list[Tag], dict[str, object]]:
    """The periods that mean something else here than in a plain question, and what they set in the plan."""
    own = list(cued.cues.find(f"{method} for_{method}"))
    times = [word for word in cued.tags.find("period") if not overlaps(word, own)]
    unit = next((unit for unit in UNITS if any(cue.has(unit) for cue in own)), None)
    if unit and not times:
        return [], {"period": Relative(unit=unit, ago=int(method == "report"))}
    when, period = (times[0].when, times[0].period) if len(times) == 1 else (None, None)
    if not (when and period) or _is_opposed(times[0], cued):
        return [], {}
    if method == "forecast":
        return times, {"period": period if when.year_stated else _coming(period, calendar)}
    units = {unit_of(calendar.whole(end), calendar) for end in when.ends}
    if (
        method == "why"
        and len(units) == 1
        and not units & {None, "day"}
        and not (_compares(cued) or cued.tags.mentions("yoy previous"))
    ):
        return times, {"compare": when.ends[0], "period": when.ends[1]}  # it fell from March to April
    return [], {}


def _is_opposed(period: Tag, cued: Cued) -> bool:
    word = cued.tags.before(period, "not versus")
    return bool(word and not overlaps(word, cued.cues))


def _is_over(period: Period, calendar: Calendar) -> bool:
    end = calendar.whole(period).end
    return end is not None and end <= calendar.now


def _coming(period: Period, calendar: Calendar) -> Period:
    """In a forecast, December is the next one."""
    past = calendar.whole(period)
    if not (past.end and _is_over(period, calendar)):
        return period
    start = calendar.shift(past.start, "year", 1).date() if past.start else None
    return Dates(start=start, end=(calendar.shift(past.end, "year", 1) - DAY).date())


def _read_rest(rest: str, method: Method, context: Context) -> Reading:
    """With no figure named, it is the thread's, or else the model's first."""
    tags, last = tag(rest, context).tags, context.last
    bare = all(word.harmless and not word.has(TERM) for word in tags)
    if last and last.measures and method in ABOUT_A_FIGURE:
        last = edit(last, period=None, compare=None) if method == "forecast" else last
        return Understood(Query(plan=last)) if bare else grammar.read(rest, replace(context, last=last))
    context = replace(context, last=None)
    if tags.mentions("metric withheld") or (
        method in ABOUT_A_FIGURE and tags.mentions("table") and not tags.mentions("value by")
    ):
        return grammar.read(rest, context)
    first = next(iter(headline_metrics(context.model)), None)
    if first is None or (bare and method == "why"):
        return Unsure(say("analysis.needs_figure"), chatter=bare)
    if bare:
        return Understood(Query(plan=Plan(measures=(Named(metric=first.name),))))
    name = first.label(context.language)
    return grammar.read(f"{rest} {name}" if context.language == "zh" else f"{name} {rest}", context)


def _compares(cued: Cued) -> bool:
    return cued.cues.mentions("than") or any(not overlaps(word, cued.cues) for word in cued.tags.find("versus"))


def _premise(cued: Cued, plan: Plan, context: Context) -> Literal["rose", "fell"] | None:
    ways = [way for way in ("rose", "fell", "better", "worse") if cued.cues.mentions(way)]
    if len(ways) != 1 or negations(cued):
        return None
    measure, up = plan.measures[0] if plan.measures else None, ways[0] in ("rose", "better")
    if ways[0] in ("better", "worse"):
        if not isinstance(measure, Named):
            return None
        up = up == (context.model.metrics[measure.metric].better == "higher")
    return "rose" if up else "fell"
