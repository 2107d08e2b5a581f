"""Running totals and moving averages."""

from collections.abc import Callable
from typing import get_args

from agent.plan import ByTime, Grain, Measure, Moving, Relative, Running
from agent.understand.draft import Draft, Figure, tangled, unspoken
from agent.understand.numbers import Number
from agent.understand.rules.groups import grain_of, suitable_grain
from agent.understand.sentence import UNIT, Sentence, Tag, use

_LONGEST = 1000


def read_window(draft: Draft) -> None:
    """Takes the length of a moving average before anything reads it as a period or a group."""
    tags = draft.tags
    for word in tags.take("moving"):
        unit = tags.before(word, UNIT, skip="de") or tags.after(word, UNIT, skip="number dash prep open classifier")
        size = tags.before(unit, "number", skip="dash classifier") if unit else None
        near = tags.before(word, "period") or tags.after(word, "period")
        if unit and size and size.number:
            word.number = size.number
            word.roles |= unit.roles - {"periodic"}
            use(unit, size, tags.after(unit, "average", skip="figure"))
        elif near and isinstance(near.period, Relative) and near.period.count > 1 and _is_mean(word, tags):
            word.number = Number(near.period.count)
            word.mark(near.period.unit)
            use(near)


def _is_mean(word: Tag, tags: Sentence) -> bool:
    """ "Rolling" alone may as well be a sum."""
    return not word.has("rolling") or tags.mentions("average")


def read_moving(draft: Draft) -> None:
    tags = draft.tags
    word = next((tag for tag in tags if tag.has("moving")), None)
    if not word or not draft.figures:
        return
    periods = int(word.number.value) if word.number and any(map(word.has, get_args(Grain))) else 0
    if not 2 <= periods <= _LONGEST or not _is_mean(word, tags) or (draft.axis and draft.axis.grain != grain_of(word)):
        raise tangled(word)
    draft.group_by(unspoken(), draft.axis or ByTime(grain=grain_of(word)))
    tags.take("average")
    _add_beside(draft, lambda measure: Moving(of=measure, periods=periods))


def read_running(draft: Draft) -> None:
    word = draft.tags.first("running")
    if word and draft.figures and (draft.axis or not word.has("total")):
        draft.group_by(use(word)[0], draft.axis or ByTime(grain=suitable_grain(draft)))
        _add_beside(draft, lambda measure: Running(of=measure))


def _add_beside(draft: Draft, derive: Callable[[Measure], Measure]) -> None:
    draft.figures = [found for plain in draft.figures for found in (Figure(plain.tag, derive(plain.measure)), plain)]
