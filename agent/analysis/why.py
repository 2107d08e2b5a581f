"""Why did it change? The change, how usual it is, the segments that contributed, and a waterfall."""

import asyncio
from dataclasses import replace

import numpy as np

from agent.analysis import narrate
from agent.analysis.change import Change, fetch_panel, measure_change
from agent.analysis.queries import attempt_all, edit, number
from agent.analysis.search import Finding, Search, drill, search
from agent.analysis.shape import list_dimensions, parts_of
from agent.analysis.stats.surprise import MIN_CHANGES, judge_change
from agent.answer import Answer
from agent.insights import describe_move
from agent.intent import Analyse, Option, Query
from agent.naming import name_scope
from agent.phrase import Phrase, Stored, say
from agent.plan import By, ByTime, Plan, Relative, Sort
from agent.result import Column, Result
from agent.turn import Scope
from charts.analysis import waterfall
from charts.spec import ChartSpec

WATERFALL_STEPS = 7
MAX_PARTS = 4


async def main_drivers(plan: Plan, scope: Scope) -> tuple[Phrase, ...]:
    """For a digest: the segments that stand out in the change of a plan's first figure. Often there are none."""
    (change,) = await attempt_all([measure_change(plan, scope)])
    if change is None or not change.splits:
        return ()
    found = await search(change, scope)
    return tuple(narrate.name_drivers(change, found)) if found.findings and found.findings[0].stands_out else ()


async def answer_why(intent: Analyse, scope: Scope) -> Answer:
    change = await measure_change(intent.plan, scope)
    asked = [group for group in intent.plan.groups if isinstance(group, By)]
    verdict, parts, found = await asyncio.gather(
        _weigh(change, scope),
        _state_parts(change, scope),
        search(change, scope, asked) if change.splits else asyncio.sleep(0, Search([], [], [])),
    )
    says = [narrate.state_change(change, intent.premise), verdict, *parts]
    notes = [say("why.period", period=change.result.window)] if change.plan.period != intent.plan.period else []
    if found.skipped:
        notes.append(say("why.skipped", groups=found.skipped[:MAX_PARTS], count=len(found.skipped)))
    answer = Answer("answered", "deep_analysis", intent=intent.model_copy(update={"plan": change.plan}))
    if not found.findings:
        says.append(say("why.nothing_to_split" if change.splits else "why.unsplittable", name=change.column))
        return replace(answer, says=tuple(says), notes=tuple(notes), result=change.result)

    first = found.findings[0]
    if not first.stands_out:
        first = next(iter(narrate.list_largest(change, first)), first)
        found = replace(found, findings=[first, *found.findings[1:]])
        says.append(
            say("why.none" if len(change.earlier) >= MIN_CHANGES else "why.unjudged", count=len(found.searched))
        )
    inner, table = await asyncio.gather(drill(change, found, scope), _tabulate(change, first, scope))
    drivers = narrate.name_drivers(change, found)
    if inner:
        drivers.insert(1, narrate.describe_drill(change, first, inner))
    return replace(
        answer,
        says=(*says, *drivers, *narrate.account(change, first)),
        notes=(*notes, say("why.caveat")),
        result=table,
        chart=_draw(change, first, scope),
        options=_suggest(change, found, scope),
    )


async def _weigh(change: Change, scope: Scope) -> Phrase:
    _, whole = await fetch_panel(change, change.plan, None, scope)
    pairs = whole.values.sum(axis=0)
    if whole.weights is not None:
        pairs[whole.weights.sum(axis=0) == 0] = np.nan
    return narrate.weigh_change(change, pairs, judge_change(pairs))


async def _state_parts(change: Change, scope: Scope) -> list[Phrase]:
    """How the inputs of a formula moved."""
    parts = parts_of(change.plan.measures[0], scope.view.model)
    if not 1 < len(parts) <= MAX_PARTS:
        return []
    result = await scope.run(edit(change.plan, measures=parts))
    row = result.rows[0]
    moves = [
        say("why.part", name=column, value=describe_move(column, row[at], row[at + 1], result.base_window))
        for at, column in enumerate(result.columns)
        if column.part == "value"
    ]
    return [say("why.parts", moves=moves)]


async def _tabulate(change: Change, first: Finding, scope: Scope) -> Result:
    """The comparison by the leading dimension. A ratio's changes do not add up, so its contributions go beside them."""
    split, falling = first.split, change.size < 0
    by_change = Sort(by=change.plan.measures[0], part="change", descending=not falling)
    result = await scope.run(edit(change.plan, groups=(split.group,), sort=() if change.weight else (by_change,)))
    if not change.weight:
        return result
    parts = split.contributions
    added = dict(zip(split.names, np.stack([parts.total, parts.own, parts.mix], axis=1).tolist(), strict=True))
    columns = [
        Column(scope.words(say(f"why.column.{key}")), part="change", format=change.column.format)
        for key in ("contribution", "own", "mix")
    ]
    rows = [(*row[:3], *added.pop(row[0], (0.0, 0.0, 0.0))) for row in result.rows]
    total = (*(result.total or (None,) * 3)[:3], *(float(part.sum()) for part in (parts.total, parts.own, parts.mix)))
    rows.sort(key=lambda row: number(row[3]), reverse=not falling)
    return replace(result, columns=(*result.columns[:3], *columns), rows=rows, total=total)


def _draw(change: Change, first: Finding, scope: Scope) -> ChartSpec:
    split, words, result = first.split, scope.words, change.result
    sizes = split.contributions.total
    largest = sorted(np.flatnonzero(sizes), key=lambda at: (at != first.at, -abs(sizes[at])))
    shown = largest if len(largest) <= WATERFALL_STEPS + 1 else largest[:WATERFALL_STEPS]
    steps = [(words(Stored(split.group.field, split.names[at])), float(sizes[at])) for at in shown]
    if left := narrate.remainder(change, first):
        steps.append((words(say("why.unattributed")), left))
    return waterfall(
        (words(result.base_window), change.before),
        steps,
        (words(result.window), change.after),
        title=words(say("why.title", name=change.column, group=split.group)),
        subtitle=words(say("why.subtitle", scope=name_scope(result), base=result.base_window)),
        format=change.column.format or "decimal",
        better=change.column.better,
        language=scope.context.language,
        currency=scope.view.model.currency,
    )


def _suggest(change: Change, found: Search, scope: Scope) -> tuple[Option, ...]:
    first, plan = found.findings[0], change.plan
    who, inside = Stored(first.split.group.field, first.name), edit(plan, where=(*plan.where, first.condition))
    trend = edit(inside, groups=(ByTime(grain=change.grain),), compare=None, period=None)
    if isinstance(plan.period, Relative) and plan.period.unit == change.grain:
        trend = edit(trend, period=plan.period.model_copy(update={"count": 12}))
    options = [Option(say("why.next.trend", who=who), Query(plan=trend))]
    if list_dimensions(inside, scope.view):
        options.insert(0, Option(say("why.next.inside", who=who), Analyse(method="why", plan=inside)))
    others = [finding.split.group for finding in found.findings if finding.split is not first.split]
    options += [
        Option(say("next.by", group=by), Analyse(method="why", plan=edit(plan, groups=(by,)))) for by in others[:1]
    ]
    return tuple(options)
