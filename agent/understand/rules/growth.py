"""Growth: "year over year", 环比 and "change" compare with a period that is not named."""

from agent.phrase import say
from agent.plan import ByTime, Dates, Grain, Period, Relative
from agent.understand.draft import Draft, Unclear, tangled, unspoken
from agent.understand.periods import Anchored, anchor
from agent.understand.rules.groups import suitable_grain
from agent.understand.rules.times import ask_period
from agent.understand.sentence import Tag, use

_STEPS: tuple[Grain, ...] = ("day", "week", "month", "quarter")


def read_growth(draft: Draft) -> None:
    tags = draft.tags
    words = tags.take("yoy previous")
    if words and draft.compare is None:
        _compare_unnamed(_pick_one(words, draft), draft)
    elif draft.compare is None and (word := tags.first("change")):
        _read_change(word, draft)
    if words or draft.compare:
        use(*(word for word in tags.find("change up down absolute comparative") if not word.has("most")))
        if not tags.mentions("takes") and not any(word.has("share") and not word.has("percent") for word in tags):
            tags.take("percent")
        if not any(len(condition.tags) > 1 for condition in draft.conditions):
            tags.take("versus")


def _pick_one(words: list[Tag], draft: Draft) -> Tag:
    kinds = {word.has("yoy"): word for word in words}
    named = {word.text: word for word in kinds.values()}
    choices = {text: say("understand.term_option", term=text) for text in named}
    return named[draft.decide(" ".join(named), choices, say("understand.one_comparison"))]


def _read_change(word: Tag, draft: Draft) -> None:
    if _asks_for_course(word, draft):
        use(word)[0].mark("trend")
    elif draft.last and draft.last.compare:
        draft.compare = draft.last.compare
    elif not draft.axis and _is_open_ended(draft.period):
        raise tangled(word)  # "growth since May" is against May, not against the months before it
    elif draft.period is None and not draft.axis:
        raise Unclear(say("understand.growth_period"), unknown=[word.text])
    else:
        draft.compare = "previous"


def _is_open_ended(period: Period | None) -> bool:
    if isinstance(period, Relative):
        return period.ago == 0 and period.count > 1
    return isinstance(period, Dates) and not period.end


def _asks_for_course(word: Tag, draft: Draft) -> bool:
    """ "How has it changed over the last 12 months" wants a trend, not one comparison."""
    tags = draft.tags
    long = draft.period is None or (isinstance(draft.period, Relative) and draft.period.count > 2)
    how = tags.mentions("how trend")
    if tags.mentions("percent"):
        return False
    aimless = not word.has("growth rise fall improve") and not tags.mentions("most top")
    return (how and long) or (aimless and bool(draft.axis or long or how))


def _compare_unnamed(word: Tag, draft: Draft) -> None:
    draft.compare = "year" if word.has("yoy") else "previous"
    step = next((grain for grain in _STEPS if word.has(f"step_{grain}")), None)
    if draft.axis:
        return
    if step:
        _compare_by_step(step, draft)
    elif draft.period is None and draft.tags.mentions("trend"):
        draft.group_by(unspoken(), ByTime(grain=suitable_grain(draft)))
    elif draft.period is None:
        unit: Grain = "year" if word.has("yoy") else "month"
        readings = [Relative(unit=unit), Relative(unit=unit, ago=1)]
        draft.period = ask_period(word.text, readings, draft, say("understand.growth_period"))


def _compare_by_step(step: Grain, draft: Draft) -> None:
    """ "Month over month" is by month over a longer period, and a month back for a shorter one."""
    calendar = draft.context.calendar
    window = calendar.whole(draft.period) if draft.period else None
    if not window or not window.start or not window.end or calendar.shift(window.start, step, 1) < window.end:
        draft.group_by(unspoken(), ByTime(grain=step))
    elif calendar.shift(window.start, step, 1) > window.end:
        draft.compare = anchor(Anchored("earlier", step), draft.period, calendar)
