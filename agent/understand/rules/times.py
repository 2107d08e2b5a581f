"""Periods: which days count, on which date, and what they are compared with."""

import itertools
from datetime import date

from agent.calendar import DAY
from agent.phrase import say
from agent.plan import ByTime, Dates, During, Grain, Logic, Match, Named, Only, Period, Relative, Target
from agent.understand.draft import Condition, Draft, Figure, Unclear, tangled, unspoken
from agent.understand.periods import AllTime, Anchored, Problem, When, anchor, in_context
from agent.understand.rules.groups import grain_of, suitable_grain
from agent.understand.sentence import JOINER, Tag, use

_STEPS: tuple[Grain, ...] = ("day", "week", "month", "quarter")
_WHOLE_UNITS: tuple[Grain, ...] = ("year", "fiscal_year", "quarter", "fiscal_quarter", "month", "week", "day")


def read_whole_units(draft: Draft) -> None:
    """ "The month of May" is May, and "for the month" is this one."""
    tags = draft.tags
    for unit in tags.find("whole_unit"):
        if tags.beside(unit, "period", skip="of de"):
            tags.drop([unit])
        elif not tags.mentions("period most top") and not tags.before(unit, "by"):
            unit.when, unit.roles = When(Relative(unit=grain_of(unit))), frozenset({"period"})


def check_periods(draft: Draft) -> None:
    """Leaves each period tag with fixed days, a relative period, all time, or an anchor."""
    calendar = draft.context.calendar
    _drop_appositions(draft)
    for tag in draft.tags.find("period"):
        when = tag.when
        if tag.text.lower().startswith("thr") and period_of(tag) == Dates(end=date(calendar.today.year, 12, 31)):
            when = tag.when = When(Relative(unit="year"))  # "through this year" would otherwise be all time
        if when and isinstance(when.meaning, Problem):
            tag.when = When(_settle_problem(tag, when.meaning, draft))
        elif when and draft.last:
            tag.when = in_context(when, draft.last.period, calendar)
        if when and when.as_of:
            _read_moment(tag, draft)


def _drop_appositions(draft: Draft) -> None:
    """In "the summer, June to August" and "last month (May)" the second phrase only spells out the first."""
    tags, calendar = draft.tags, draft.context.calendar
    for unit in tags.find("period"):  # 最高的那一天 is the day that is asked for
        meaning = unit.when.meaning if unit.when else None
        if (
            isinstance(meaning, Anchored)
            and meaning.relation == "same"
            and meaning.unit
            and tags.before(unit, "most", skip="de")
        ):
            unit.when, unit.roles = None, frozenset({meaning.unit})
    for first in tags.find("period"):
        second = tags.after(first, "period", skip="comma open dash be so")
        if not second or not (exact := period_of(second)) or not first.when:
            continue
        vague = first.when.meaning == Problem("vague")
        if vague or ((own := period_of(first)) and calendar.window(own) == calendar.window(exact)):
            tags.drop([first])


def _settle_problem(tag: Tag, problem: Problem, draft: Draft) -> Period:
    if problem.kind == "impossible":
        raise Unclear(say("understand.impossible_date", words=tag.text))
    if not problem.readings:
        raise Unclear(say("understand.unclear_period", words=tag.text), unknown=[tag.text])
    choices = {str(at): say("understand.period_option", period=found) for at, found in enumerate(problem.readings)}
    return problem.readings[int(draft.decide(tag.text, choices))]


def _read_moment(tag: Tag, draft: Draft) -> None:
    """ "At the end of March" reads a balance. Of a flow it could mean that day, that month or all before."""
    period = period_of(tag)
    leaves = [leaf for m in draft.measures if isinstance(m, Named) for leaf in draft.schema.leaves(m.metric)]
    if period is None or any(leaf.time is None for leaf in leaves):
        return
    if any(leaf.over_time for leaf in leaves):
        end = draft.context.calendar.window(period).end
        tag.when = When(Dates(end=(end - DAY).date() if end else None))
    elif not isinstance(period, Dates) or period.start is not None:
        raise Unclear(say("understand.unclear_period", words=tag.text), unknown=[tag.text])


def period_of(tag: Tag | None) -> Period | None:
    meaning = tag.when.meaning if tag and tag.when else None
    return meaning if isinstance(meaning, Dates | Relative) else None


def read_events(draft: Draft) -> None:
    """A date that the question names takes its period: "shipped in March", "by delivery date"."""
    tags = draft.tags
    for tag in tags.find("event dated"):
        if tags.beside(tag, "first last most when", skip="de") or (
            tags.mentions("list") and tag.has("dated") and not tags.beside(tag, "period", skip="prep be")
        ):
            continue
        found = draft.likeliest(tag.meant("event dimension"))
        own = _own_dates(draft)
        if any(
            meaning.ref in own
            or (meaning.target.table == draft.fact and meaning.ref == draft.model.tables[draft.fact or ""].time)
            for meaning in found
        ):
            if not tags.before(tag, "not", skip="be verb") and not (tag.has("dated") and not draft.figures):
                tag.keep(meaning for meaning in tag.meanings if meaning.kind == "table")
                tag.mark("verb")
                draft.time = next((meaning.ref for meaning in found if draft.last and draft.last.time), None)
            continue
        if (tag.has("verb") and not any(meaning.target.table in draft.anchors for meaning in found)) or (
            draft.fact and tag.has("table")
        ):
            continue
        if not tag.has("dated") or draft.figures or tags.beside(tag, "period", skip="prep be"):
            _bind_date(tag, draft.choose(tag.text, found).ref, draft)


def _own_dates(draft: Draft) -> set[str | None]:
    leaves = [leaf for m in draft.measures if isinstance(m, Named) for leaf in draft.schema.leaves(m.metric)]
    dates = {leaf.time for leaf in leaves} or {draft.model.tables[table].time for table in draft.anchors}
    return dates if len(dates) == 1 else set()


def _bind_date(tag: Tag, ref: str, draft: Draft) -> None:
    tags = draft.tags
    periods = [found for found in tags.find("period") if period_of(found)]
    near = tags.before(tag, "period", skip="prep be de not") if tag.chinese else None
    near = near or tags.after(tag, "period", skip="prep be") or tags.before(tag, "period", skip="prep be de")
    negation = tags.before(tag, "not", skip="be verb")
    period = period_of(near)
    own_tables = {
        *draft.anchors,
        *((draft.model.tables[table].time or "").partition(".")[0] for table in draft.anchors),
    }
    foreign = Target.of(ref).table not in own_tables
    compared = tags.mentions("versus change")
    use(tag)
    if near and period and ((len(periods) > 1 and not compared) or foreign or (negation and not tag.chinese)):
        draft.conditions.append(
            Condition(use(near, negation), During(period=period, field=ref), negated=bool(negation))
        )
    elif negation or not (periods or draft.axis or tags.mentions("trend") or tag.has("dated") or draft.last):
        draft.conditions.append(Condition(use(tag, negation), Match(field=ref, op="is_null"), negated=not negation))
    elif (foreign and draft.axis and not tag.has("dated")) or (foreign and not periods and draft.axis):
        next(g for g in draft.groupings if g.group == draft.axis).group = ByTime(grain=draft.axis.grain, field=ref)
    elif len(draft.measures) > 1 and not tag.has("dated") and (figure := draft.figure_at(tags.beside(tag, "figure"))):
        raise tangled(figure.tag, tag)
    else:
        draft.time = ref


def read_periods(draft: Draft) -> None:
    tags, calendar = draft.tags, draft.context.calendar
    for word in tags.find("yoy"):
        base = tags.after(word, "period", skip="versus")
        if period_of(base) == Relative(unit="year", ago=1) and len(list(tags.find("period"))) > 1:
            use(base)  # 同比去年 says it twice
    said = tags.take("period")
    inherited = draft.last.period if draft.last else None
    named = list({period: tag for tag in said if (period := period_of(tag))}.items())
    anchored = [(tag, tag.when.meaning) for tag in said if tag.when and isinstance(tag.when.meaning, Anchored)]
    everything = [tag for tag in said if tag.when and isinstance(tag.when.meaning, AllTime)]
    if (
        named
        and any(not tag.has("weak") for tag in everything)
        and len(draft.figures) + tags.mentions("versus and") > 1
    ):
        raise tangled(*said)
    draft.period = named[0][0] if named else None if everything else inherited
    comparing = tags.mentions("versus change") and not _compares_other_things(draft)
    for tag, meaning in anchored:
        other = anchor(meaning, draft.period, calendar)
        if other is None:
            raise tangled(tag)
        if meaning.relation == "same" and other == draft.period:
            continue
        if comparing or named:
            draft.period = draft.period or _current(other, meaning)
            _compare(
                draft,
                "year" if meaning.relation == "year" and meaning.count == 1 and draft.period else other,
                len(named) > 1,
            )
            return
        draft.period = other
    if len(named) > 1:
        _read_several([period for period, _ in named], [tag for _, tag in named], draft, comparing)
    elif named and comparing:
        _read_one_compared(named[0][1], named[0][0], inherited, draft)


def _compares_other_things(draft: Draft) -> bool:
    """Whether every "vs" stands between values or figures, and so says nothing about periods."""
    tags = draft.tags
    words = [word for word in tags if word.has("versus")]
    timed = tags.mentions("change") or any(
        (
            tags.after(word, "period", skip="prep that de")
            and not word.has("comparative")
            and tags.before(word, "period figure be that value and", skip="de verb") is not None
        )
        or (tags.before(word, "period") and word.chinese and tags.before(tags.before(word, "period") or word, "and"))
        for word in words
    )
    sides = (
        len(draft.measures) > 1
        or any(len(c.tags) > 1 and c.tag.has("value segment") for c in draft.conditions)
        or draft.groupings
    )
    return bool(sides) and not timed and sum(tag.has("period") for tag in tags) < 2


def _current(other: Period, meaning: Anchored) -> Period | None:
    unit = meaning.size or meaning.unit
    return Relative(unit=unit) if unit else None


def _compare(draft: Draft, against: "Period | str", crowded: bool = False) -> None:
    if crowded:
        raise tangled(*(tag for tag in draft.tags if tag.has("period")))
    draft.compare = against  # type: ignore[assignment]
    if not any(len(c.tags) > 1 and draft.tags.between(c.tag, c.tags[-1]).mentions("versus") for c in draft.conditions):
        draft.tags.take("versus")
    draft.tags.take("up down")


def _read_one_compared(tag: Tag, period: Period, inherited: Period | None, draft: Draft) -> None:
    tags = draft.tags
    opener = tags.before(tag, "versus", skip="prep that") or (
        tags.after(tag, "versus") if tags.before(tag, "and") else None
    )
    opener = opener or (tags.before(tag, "since_word") if tags.mentions("change") else None)
    ends = tag.when.ends if tag.when else ()
    if ends and not draft.axis and not tags.mentions("trend yoy previous"):
        draft.period = ends[1]
        _compare(draft, ends[0])
    elif opener and inherited and inherited != period:
        draft.period = inherited
        _compare(draft, _like(period, inherited))
    elif (
        opener and isinstance(period, Relative) and period.ago == 1 and period.count == 1 and opener is not tags[0]
    ) or (opener and opener.chinese and isinstance(period, Relative)):
        draft.period = Relative(unit=period.unit)
        _compare(draft, period)


def _like(base: Period, period: Period) -> "Period | str":
    """A month "vs last year" is against that month of last year."""
    last_year = base == Relative(unit="year", ago=1)
    return "year" if last_year and not (isinstance(period, Relative) and period.unit == "year") else base


def _read_several(periods: list[Period], tags: list[Tag], draft: Draft, comparing: bool) -> None:
    calendar = draft.context.calendar
    ordered = sorted(periods, key=lambda period: _start(period, draft))
    listed = all(draft.tags.between(a, b).only(f"{JOINER} prep versus de") for a, b in itertools.pairwise(tags))
    if len(periods) == 2 and comparing:
        than = draft.tags.between(tags[0], tags[1]).mentions("than") and draft.tags.mentions("change comparative")
        main, base = periods if than else ordered[::-1]
        inside = (
            (calendar.whole(base).end or calendar.now) - _start(base, draft) > 300 * DAY
            and (calendar.whole(main).end or calendar.now) - _start(main, draft) < 200 * DAY
            and isinstance(base, Relative)
            and getattr(main, "unit", "") != "year"
        )
        draft.period = main
        _compare(draft, "year" if inside and base == Relative(unit="year", ago=1) else base)
    elif not listed:
        raise tangled(*tags)
    elif (
        draft.tags.mentions("combined or")
        or draft.axis
        or (draft.tags.mentions("total") and not draft.tags.mentions("respectively each versus"))
    ):
        _read_union(ordered, tags[0], draft)
    elif (grain := _shared_unit(ordered, draft)) and not draft.tags.mentions("top most bound"):
        _read_union(ordered, tags[0], draft)
        draft.group_by(unspoken(), ByTime(grain=grain))
        draft.tags.take("versus")
    elif draft.figures and not draft.tags.mentions("top most bound"):
        draft.figures = [Figure(f.tag, Only(of=f.measure, period=period)) for f in draft.figures for period in periods]
        draft.period = None
        draft.tags.take("versus")
    else:
        raise tangled(*tags)


def _start(period: Period, draft: Draft) -> "date":
    window = draft.context.calendar.whole(period)
    return window.start or draft.context.calendar.now.min


def _adjoin(periods: list[Period], draft: Draft) -> bool:
    windows = [draft.context.calendar.whole(period) for period in periods]
    return all(left.end == right.start for left, right in itertools.pairwise(windows))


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


def read_growth(draft: Draft) -> None:
    """ "Year over year", 环比 and "growth" compare with a period that is not named."""
    tags = draft.tags
    words = tags.take("yoy previous")
    if len({word.has("yoy") for word in words}) > 1:
        choices = {word.text: say("understand.term_option", term=word.text) for word in words}
        picked = draft.decide(" ".join(choices), choices, say("understand.one_comparison"))
        words = [word for word in words if word.text == picked]
    if words and draft.compare is None:
        _compare_unnamed(words[0], draft)
    elif draft.compare is None and (word := tags.first("change")):
        span = draft.period.count if isinstance(draft.period, Relative) else 1
        wandering = not word.has("growth rise fall percent improve") and not tags.mentions("percent most top")
        drawn_out = tags.mentions("how trend") and not tags.mentions("percent") and (span > 2 or draft.period is None)
        if drawn_out or (wandering and (draft.axis or span > 2 or draft.period is None or tags.mentions("trend how"))):
            use(word)[0].mark("trend")
        elif draft.last and draft.last.compare:
            draft.compare = draft.last.compare
        elif not draft.axis and isinstance(draft.period, Dates) and not draft.period.end:
            raise tangled(word)  # "growth since May" is against May, not against the months before it
        elif draft.period is None and not draft.axis:
            raise Unclear(say("understand.growth_period"), unknown=[word.text])
        else:
            draft.compare = "previous"
    if words or draft.compare:
        use(*(word for word in tags.find("change up down absolute comparative") if not word.has("most")))
        if not tags.mentions("takes") and not any(word.has("share") and not word.has("percent") for word in tags):
            tags.take("percent")
        if not any(len(condition.tags) > 1 for condition in draft.conditions):
            tags.take("versus")


def _compare_unnamed(word: Tag, draft: Draft) -> None:
    draft.compare = "year" if word.has("yoy") else "previous"
    step = next((grain for grain in _STEPS if word.has(f"step_{grain}")), None)
    window = draft.context.calendar.whole(draft.period) if draft.period else None
    if draft.axis:
        return
    if step and (
        not window
        or not window.start
        or not window.end
        or draft.context.calendar.shift(window.start, step, 1) < window.end
    ):
        draft.group_by(unspoken(), ByTime(grain=step))
    elif (
        step
        and window
        and window.start
        and window.end
        and draft.context.calendar.shift(window.start, step, 1) > window.end
    ):
        draft.compare = anchor(Anchored("earlier", step), draft.period, draft.context.calendar)
    elif draft.period is None and draft.tags.mentions("trend"):
        draft.group_by(unspoken(), ByTime(grain=suitable_grain(draft)))
    elif draft.period is None:
        unit: Grain = "year" if word.has("yoy") else "month"
        readings = [Relative(unit=unit), Relative(unit=unit, ago=1)]
        choices = {str(at): say("understand.period_option", period=found) for at, found in enumerate(readings)}
        draft.period = readings[int(draft.decide(word.text, choices, say("understand.growth_period")))]
