"""Recognises a request for an analysis, takes its own words out, and has the grammar read the rest."""

from dataclasses import replace

from agent.analysis.cues import METHODS, Cued, Method, find_cues
from agent.analysis.queries import dates, edit
from agent.analysis.shape import headline_metrics
from agent.analysis.units import UNITS, unit_of
from agent.calendar import DAY, Calendar
from agent.intent import Analyse, Option, Query, Reading, Reword, Understood, Unsure
from agent.phrase import say
from agent.plan import Dates, Named, Period, Plan, Relative
from agent.understand import grammar
from agent.understand.context import Context
from agent.understand.sentence import TERM, Tag
from agent.understand.tagging import tag


def read_analysis(text: str, context: Context) -> Reading | None:
    cued = find_cues(text, context) if len(text) <= grammar.MAX_CHARACTERS else None
    method = cued and next((each for each in METHODS if _asks_for(each, cued, context)), None)
    if not (cued and method):
        return None
    own = _own_words(method, cued)
    subject = _find_subject(cued) if method in ("segments", "retention") else None
    own += [subject] if subject else []
    times, changes = _take_period(method, cued, context.calendar)
    reading = _read_rest(cued.without([*own, *times]), method, context)

    def analyse(plan: Plan) -> Analyse:
        plan = edit(plan, **changes)
        if method == "report" and not cued.tags.mentions("metric"):
            plan = edit(plan, measures=())
        who = subject.meant("table")[0].ref if subject else None
        return Analyse(
            method=method, plan=plan, premise=_premise(cued, plan, context) if method == "why" else None, subject=who
        )

    if isinstance(reading, Unsure):
        taken = " ".join(each.text for each in sorted([*own, *times], key=lambda each: each.start))
        options = tuple(
            replace(option, intent=analyse(option.intent.plan))
            if isinstance(option.intent, Query)
            else replace(option, intent=option.intent.model_copy(update={"text": f"{taken} {option.intent.text}"}))
            if isinstance(option.intent, Reword)
            else option
            for option in reading.options
        )
        return replace(reading, options=options)
    if not isinstance(reading.intent, Query):
        return None
    plan = reading.intent.plan
    if method == "report" and plan.groups:
        return None  # "a weekly report of revenue by region" is a breakdown
    if method == "why" and _compares_groups(cued) and not edit(plan, **changes).compare:
        return Unsure(say("why.only_over_time"), (Option(say("plan", plan=plan), reading.intent),))
    return Understood(analyse(plan), reading.notes)


def _asks_for(method: Method, cued: Cued, context: Context) -> bool:
    tags, cues = cued.tags, cued.cues
    found = list(cues.find(method))
    strong = any(not cue.has("weak") for cue in found)
    if not found:
        return False
    terms = [term for term in tags.find(TERM) if not _overlaps(term, list(cues))]
    match method:
        case "why":  # not "why was it discontinued?", nor "which return reasons grew?"
            if (
                not strong
                and any(_overlaps(term, found) for term in tags.find(TERM))
                and tags.mentions("by which top most")
            ):
                return False
            return (
                cues.mentions("move")
                or (strong and not terms)
                or any(len(cue.text.split()) > 2 for cue in found if not terms)
            )
        case "forecast":
            return (
                strong
                or (cues.mentions("rest_of") and bool(terms))
                or any(_is_ahead(each, context.calendar) for each in tags.find("period"))
            )
        case "segments":
            return strong or (
                any(tags.beside(cue, "table", skip="filler de all") for cue in found)
                and not tags.mentions("by metric dimension most top")
            )
        case "report":
            return not (terms and (cues.mentions("purpose") or tags.mentions("how_much how_many asking")))
    return True


def _overlaps(one: Tag, others: list[Tag]) -> bool:
    return any(one.start < other.end and other.start < one.end for other in others)


def _period_of(found: Tag) -> Period | None:
    meaning = found.when.meaning if found.when else None
    return meaning if isinstance(meaning, Dates | Relative) else None


def _is_ahead(found: Tag, calendar: Calendar) -> bool:
    period = _period_of(found)
    return bool(period and calendar.is_future(period))


def _own_words(method: Method, cued: Cued) -> list[Tag]:
    """A claimed movement, with its size, goes too: the answer states the real one."""
    own = list(cued.cues.find(f"{method} for_{method}" + (" move degree" if method == "why" else "")))
    if method == "anomalies":  # "unusual days" names the grain, and "any unusual days" nothing more than the default
        own += [day for day in cued.tags.find("day") if not day.has("periodic by") and not cued.tags.before(day, "by")]
    if method == "retention":
        own += [by for cue in own if (by := cued.tags.before(cue, "by"))]
    if method == "why":
        own += _negations(cued)
        for move in cued.cues.find("move"):
            size = cued.tags.after(move, "number", skip="by of aspect")
            if size and size.number and size.number.kind == "percent":
                own += [*cued.tags.between(move, size), size]
    return own


def _negations(cued: Cued) -> list[Tag]:
    """Those of the movement: "why didn't it grow", "why is it not growing". Not that of "not in the East"."""
    moves, whys = {cue.start for cue in cued.cues.find("move")}, {cue.end for cue in cued.cues.find("why")}
    return [word for word in cued.cues.find("negation") if word.end in moves or word.start in whys]


def _find_subject(cued: Cued) -> Tag | None:
    return next(
        (found for found in cued.tags.find("table") if not cued.tags.before(found, "by value", skip="")), None
    ) or next((found for found in cued.tags.find("table") if not cued.tags.before(found, "by")), None)


def _take_period(method: Method, cued: Cued, calendar: Calendar) -> tuple[list[Tag], dict[str, object]]:
    """The periods that mean something else here than in a plain question, and what they set in the plan."""
    times = [found for found in cued.tags.find("period") if not _overlaps(found, list(cued.cues.find("rest_of")))]
    named = next(
        (unit for unit in UNITS if any(cue.has(unit) for cue in cued.cues.find(f"{method} for_{method}"))), None
    )
    if named and not times:
        current = Relative(unit=named, ago=int(method == "report"))
        end = calendar.whole(current).end
        return [], {
            "period": Dates(end=(end - DAY).date()) if end and method == "forecast" and named == "year" else current
        }
    when, period = (times[0].when, _period_of(times[0])) if len(times) == 1 else (None, None)
    if not (when and period):
        return [], {}
    if method == "forecast":
        end = calendar.whole(period).end
        if (
            isinstance(period, Dates) and not when.year_stated and end and end <= calendar.now
        ):  # December is the coming one
            start = calendar.whole(period).start
            period = Dates(
                start=start and calendar.shift(start, "year", 1).date(),
                end=dates(end, calendar.shift(end, "year", 1)).end,
            )
        return times, {"period": period}
    units = {unit_of(calendar.whole(end), calendar) for end in when.ends}
    if method == "why" and len(units) == 1 and None not in units and not cued.tags.mentions("versus yoy previous"):
        return times, {"compare": when.ends[0], "period": when.ends[1]}  # it fell from March to April
    return [], {}


def _read_rest(rest: str, method: Method, context: Context) -> Reading:
    """With no figure named, it is the thread's, or else the model's first."""
    tags = tag(rest, context).tags
    bare = not any(found.has(TERM) or not found.harmless for found in tags)
    follows = context.last and context.last.measures and method in ("why", "forecast", "anomalies")
    if follows and bare and context.last:
        return Understood(Query(plan=_carry_over(context.last, method)))
    if not follows:
        context = replace(context, last=None)
    if follows or (
        tags.mentions("metric table withheld")
        and not (method in ("segments", "retention", "report") and not tags.mentions("metric withheld"))
    ):
        return grammar.read(rest, context)
    first = next(iter(headline_metrics(context.model)), None)
    if first is None or (bare and method == "why"):
        return Unsure(say("analysis.needs_figure"), chatter=bare)
    if bare:
        return Understood(Query(plan=Plan(measures=(Named(metric=first.name),))))
    return grammar.read(
        f"{rest} {first.label(context.language)}" if context.language == "zh" else f"{first.label('en')} {rest}",
        context,
    )


def _carry_over(last: Plan, method: Method) -> Plan:
    """What was looked back on is no period to forecast."""
    return edit(last, period=None, compare=None) if method == "forecast" else last


def _compares_groups(cued: Cued) -> bool:
    return cued.cues.mentions("than") or any(not _overlaps(word, list(cued.cues)) for word in cued.tags.find("versus"))


def _premise(cued: Cued, plan: Plan, context: Context) -> str | None:
    ways = {way for way in ("rose", "fell", "better", "worse") if cued.cues.mentions(way)}
    if len(ways) != 1 or _negations(cued):
        return None
    (way,), measure = ways, plan.measures[0] if plan.measures else None
    if way in ("rose", "fell"):
        return way
    if not isinstance(measure, Named):
        return None
    return "rose" if (way == "better") == (context.model.metrics[measure.metric].better == "higher") else "fell"
