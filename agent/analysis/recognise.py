"""Which analysis a message asks for, if any, and which of its words do the asking."""

from agent.analysis.cues import METHODS, Cued, Method, overlaps
from agent.calendar import Calendar
from agent.understand.sentence import TERM, Tag


def pick_method(cued: Cued, calendar: Calendar) -> Method | None:
    return next(
        (method for method in METHODS if cued.cues.mentions(method) and _is_meant(method, cued, calendar)), None
    )


def _is_meant(method: Method, cued: Cued, calendar: Calendar) -> bool:
    tags, cues = cued.tags, cued.cues
    found = list(cues.find(method))
    strong = any(not cue.has("weak") for cue in found)
    others = [word for word in tags if not overlaps(word, cues)]
    named = any(word.has(TERM) for word in others)
    on_topic = named or all(word.harmless or word.has("period periodic") for word in others)
    match method:
        case "why":  # not "why was it discontinued?", nor "which reason grew most?"
            is_noun = any(tags.before(cue, "by which top", skip="metric table") for cue in found if cue.has("noun"))
            asked = strong or not (is_noun or tags.mentions("most"))
            return asked and on_topic and (cues.mentions("move") or (strong and not named))
        case "forecast":
            periods = [period for word in tags.find("period") if (period := word.period)]
            running = cues.mentions("rest_of") or any(calendar.window(period).running for period in periods)
            implied = any(map(calendar.is_future, periods)) or (running and cues.mentions("expectation"))
            return on_topic and (strong or (implied and named))
        case "segments":  # not "segment customers by city"
            regroups = any(word.has("by metric dimension most top") and not word.has("table") for word in others)
            return strong or (not regroups and any(tags.beside(cue, "table", skip="filler de all") for cue in found))
        case "report":  # not "revenue, for the monthly report"
            return on_topic and not (named and (cues.mentions("purpose") or tags.mentions("how_much how_many asking")))
    return on_topic and not cues.mentions("remark")


def own_words(method: Method, cued: Cued) -> list[Tag]:
    """A claimed movement goes too, with its size: the answer states the real one."""
    tags = cued.tags
    own = list(cued.cues.find(f"{method} for_{method}" + (" move degree" if method == "why" else "")))
    if method == "anomalies":  # "unusual days" are what is looked for anyway
        own += [day for day in tags.find("day") if not day.has("periodic by") and not tags.before(day, "by")]
    if method == "retention":
        own += [by for cue in own if (by := tags.before(cue, "by"))]
    if method == "why":
        own += negations(cued)
        for move in cued.cues.find("move"):
            size = tags.after(move, "number", skip="by of aspect")
            if size and size.number and size.number.kind == "percent":
                own += [*tags.between(move, size), size]
    return own


def negations(cued: Cued) -> list[Tag]:
    """Those of the movement: "why didn't it grow", "why is it not growing". Not that of "not in the East"."""
    moves, whys = {cue.start for cue in cued.cues.find("move")}, {cue.end for cue in cued.cues.find("why")}
    return [word for word in cued.cues.find("negation") if word.end in moves or word.start in whys]


def find_subject(cued: Cued) -> Tag | None:
    """The customers of "segment the North region's customers": the table that is no filter and no group."""
    tables = [word for word in cued.tags.find("table") if not cued.tags.before(word, "by")]
    beside = (
        word for word in tables if cued.cues.beside(word, "segments retention") and not cued.tags.before(word, "value")
    )
    return next(beside, tables[-1] if tables else None)
