"""The question's period, and the one that it is compared with."""

from agent.calendar import DAY, Against
from agent.plan import Period, Relative
from agent.understand.draft import Draft, tangled
from agent.understand.periods import AllTime, Anchored, anchor
from agent.understand.rules.spans import read_several, start_of
from agent.understand.sentence import NOUN, UNIT, Sentence, Tag, use

_LAST_YEAR = Relative(unit="year", ago=1)


def read_periods(draft: Draft) -> None:
    tags = draft.tags
    _drop_repeated_base(tags)
    said = tags.take("period")
    named = {tag.period: tag for tag in said if tag.period}
    everything = [tag for tag in said if tag.when and isinstance(tag.when.meaning, AllTime)]
    if (
        named
        and any(not tag.has("weak") for tag in everything)
        and len(draft.figures) + tags.mentions("versus and") > 1
    ):
        raise tangled(*said)
    inherited = _inherited_period(draft)
    draft.period = next(iter(named), None if everything else inherited)
    if inherited and len(named) == 1 and not draft.figures and tags.mentions("beside"):
        draft.period, draft.compare = inherited, draft.period  # "put May next to it"
        return
    comparing = tags.mentions("versus change") and not _compares_other_things(draft)
    if _read_anchored(said, len(named), comparing, draft):
        return
    if len(named) == 2 and comparing:
        _compare_two(named, draft)
    elif len(named) > 1:
        read_several(list(named.values()), list(named), draft)
    elif named and comparing:
        _compare_one(*next(iter(named.items())), inherited, draft)


def _drop_repeated_base(tags: Sentence) -> None:
    """同比去年 says it twice."""
    for word in tags.find("yoy"):
        base = tags.after(word, "period", skip="versus")
        if base and base.period == _LAST_YEAR and len(list(tags.find("period"))) > 1:
            use(base)


def _inherited_period(draft: Draft) -> Period | None:
    present = draft.measures_levels and any(word is not draft.tags[0] for word in draft.tags.find("now"))
    return draft.last.period if draft.last and not present and not draft.tags.mentions("ever") else None


def _read_anchored(said: list[Tag], named: int, comparing: bool, draft: Draft) -> bool:
    """Reads "the week before" and its like. Returns whether one was the base of a comparison."""
    for tag in said:
        meaning = tag.when.meaning if tag.when else None
        if not isinstance(meaning, Anchored):
            continue
        other = anchor(meaning, draft.period, draft.context.calendar)
        if meaning.relation == "same" and other and other == draft.period:
            continue
        if other is None or named > 1:
            raise tangled(*said)
        if comparing or named:
            unit = meaning.size or meaning.unit
            draft.period = draft.period or (Relative(unit=unit) if unit else None)
            _compare(draft, "year" if meaning.relation == "year" and meaning.count == 1 and draft.period else other)
            return True
        draft.period = other
    return False


def _compares_other_things(draft: Draft) -> bool:
    """Whether every "vs" stands between values or figures, and so says nothing about periods."""
    tags = draft.tags
    listed = any(len(condition.tags) > 1 and condition.tag.has("value segment") for condition in draft.conditions)
    timed = tags.mentions("change") or any(_points_at_period(word, tags) for word in tags if word.has("versus"))
    return (
        bool(len(draft.measures) > 1 or listed or draft.groupings)
        and not timed
        and sum(tag.has("period") for tag in tags) < 2
    )


def _points_at_period(word: Tag, tags: Sentence) -> bool:
    """ "Revenue vs last year", 和去年相比."""
    if word.chinese and (period := tags.before(word, "period")) and tags.before(period, "and"):
        return True
    leads = tags.after(word, "period", skip="prep that de") and not word.has("comparative or_equal")
    return bool(leads and tags.before(word, f"period figure be that value and {NOUN} {UNIT}", skip="de verb"))


def _compare(draft: Draft, against: Against) -> None:
    draft.compare = against
    if not any(condition.is_versus(draft.tags) for condition in draft.conditions):
        draft.tags.take("versus")
    draft.tags.take("up down")


def _compare_one(period: Period, tag: Tag, inherited: Period | None, draft: Draft) -> None:
    """One period is named: a range from one end to the other, or else the base."""
    tags = draft.tags
    opener = tags.before(tag, "versus", skip="prep that") or (tags.before(tag, "and") and tags.after(tag, "versus"))
    ends = tag.when.ends if tag.when else ()
    if ends and not draft.axis and not tags.mentions("trend yoy previous"):
        draft.period = ends[1]
        _compare(draft, ends[0])
    elif opener and inherited and inherited != period:
        draft.period = inherited
        _compare(draft, _like(period, inherited, draft))
    elif (
        opener and isinstance(period, Relative) and (opener.chinese or draft.last or _is_previous(period, opener, tags))
    ):
        draft.period = Relative(unit=period.unit)
        _compare(draft, period)
    elif opener and not opener.chinese and _points_at_period(opener, tags) and not tags.mentions("yoy previous"):
        raise tangled(opener, tag)  # a base, and nothing to set against it


def _is_previous(period: Relative, opener: Tag, tags: Sentence) -> bool:
    """ "Revenue vs last month" is about this month, where "compare last month's revenue" is not."""
    return period.ago == period.count == 1 and opener is not tags[0]


def _compare_two(named: dict[Period, Tag], draft: Draft) -> None:
    """The later period is set against the earlier, unless "than" says which."""
    tags = draft.tags
    than = tags.between(*named.values()).mentions("than") and tags.mentions("change comparative")
    first, second = named
    if _like(second, first, draft) == "year":
        than = True  # "March 2020 vs last year"
    main, base = named if than else sorted(named, key=lambda period: start_of(period, draft), reverse=True)
    draft.period = main
    _compare(draft, _like(base, main, draft))


def _like(base: Period, period: Period, draft: Draft) -> Against:
    """A month "vs last year" is against that month of last year."""
    window = draft.context.calendar.whole(period)
    if draft.context.calendar.whole(base) == window:
        return "previous"  # "April vs last month", asked in May
    short = window.start and window.end and window.end - window.start < 200 * DAY
    return "year" if base == _LAST_YEAR and short else base
