"""A change and its drivers, in sentences. They speak of contribution: nothing here can know a cause."""

from collections.abc import Iterator
from math import isnan
from typing import Literal

from agent.analysis.change import Change
from agent.analysis.queries import bracketed
from agent.analysis.search import Finding, Search
from agent.analysis.stats.surprise import Array, Swing
from agent.insights import describe_move
from agent.naming import name_scope
from agent.phrase import Figure, Phrase, Stored, say

MAX_LARGEST = 2
OTHER_VIEW = 0.7  # of the first contribution


def state_change(change: Change, premise: Literal["rose", "fell"] | None) -> Phrase:
    movement = describe_move(change.column, change.after, change.before, change.result.base_window)
    holds = premise is None or (change.size > 0 if premise == "rose" else change.size < 0)
    return say(
        "insight.compared" if holds else f"why.never_{premise}",
        name=change.column,
        scope=bracketed(name_scope(change.result)),
        value=change.figure(change.after),
        movement=movement,
    )


def weigh_change(change: Change, pairs: Array, swing: Swing | None) -> Phrase:
    """`pairs` holds the whole figure before and after each earlier change."""
    if not change.settled:
        return say("why.unsettled")
    if swing is None:
        return say("why.short_history")
    year = {"month": 12, "quarter": 4, "fiscal_quarter": 4}.get(change.grain, 0) if change.steps else 0
    if 0 < year < len(pairs) and abs(change.size) > 2 * swing.typical and change.before > 0 < pairs[-1 - year, 0]:
        before, after = pairs[-1 - year]
        if 2 / 3 < (after / before - 1) / (change.size / change.before) < 3 / 2:
            return say("why.seasonal", change=change.figure(after - before, signed=True))
    typical: object = change.figure(swing.typical)
    if change.column.format == "percent":
        typical = say("insight.points", size=Figure(swing.typical * 100))
    return say("why.unusual" if swing.unusual else "why.notable" if swing.notable else "why.ordinary", typical=typical)


def name_drivers(change: Change, found: Search) -> list[Phrase]:
    """Those that stand out, or else the largest contributions, said to be no more than that."""
    first = found.findings[0]
    if not first.stands_out:
        return [
            say("why.also" if at else "why.largest", it=_describe(change, each))
            for at, each in enumerate(list_largest(change, first))
        ]
    clear = [finding for finding in found.findings if finding.stands_out and finding.split is first.split]
    # Another dimension tells the same story again, which is worth one line if it tells most of it.
    views = (each for each in found.findings if each.stands_out and each.split is not first.split)
    clear += [each for each in views if each.contribution / first.contribution > OTHER_VIEW][:1]
    return [say(_role(change, finding, first), it=_describe(change, finding)) for finding in clear]


def list_largest(change: Change, first: Finding) -> list[Finding]:
    peers = (Finding(first.split, at, stands_out=False) for at in range(len(first.split.names)))
    way = -1 if change.size < 0 else 1
    ranked = sorted(peers, key=lambda finding: -way * finding.contribution)
    return [finding for finding in ranked[:MAX_LARGEST] if way * finding.contribution > 0]


def _role(change: Change, finding: Finding, first: Finding) -> str:
    if finding.contribution * change.size < 0:
        return "why.offset"
    return "why.driver" if finding is first else "why.also" if finding.split is first.split else "why.other_view"


def _describe(change: Change, finding: Finding) -> Phrase:
    share = finding.contribution / change.size if change.size else 0
    return say(
        "why.contribution",
        who=name(finding),
        contribution=change.figure(finding.contribution, signed=True),
        share=say("why.share", share=Figure(share, "percent")) if 0 < share < 1.005 else "",
        move=_move(change, finding),
    )


def name(finding: Finding) -> Phrase:
    group = finding.split.group
    return say("why.segment", group=group, value=Stored(group.field, finding.name))


def _move(change: Change, finding: Finding) -> Phrase:
    if finding.by_mix:
        before, after = (Figure(share, "percent") for share in finding.shares)
        return say("why.mix_moved", weight=change.weight, before=before, after=after)
    before, after = map(change.figure, finding.values)
    return say("why.moved", before=before, after=after)


def describe_drill(change: Change, outer: Finding, inner: Finding) -> Phrase:
    within = Stored(outer.split.group.field, outer.name)
    key = "why.drill" if inner.stands_out else "why.drill_even"
    return say(key, within=within, who=name(inner), move=_move(change, inner))


def account(change: Change, first: Finding) -> Iterator[Phrase]:
    """Rate and mix, and whatever the contributions leave over."""
    parts = first.split.contributions
    if change.weight:
        own, mix = (change.figure(part.sum(), signed=True) for part in (parts.own, parts.mix))
        yield say("why.rate_and_mix", group=first.split.group, own=own, mix=mix)
    if left := remainder(change, first):
        yield say("why.remainder" if change.weight else "why.overlap", size=change.figure(left, signed=True))


def remainder(change: Change, first: Finding) -> float:
    left = change.size - float(first.split.contributions.total.sum())
    return 0 if isnan(left) or abs(left) <= 1e-9 * max(abs(change.before), abs(change.after)) else left
