"""Next questions, each known to compile under the asker's rights."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice

from agent.compiler.compile import check_plan
from agent.compiler.errors import PlanError
from agent.compiler.reach import base_tables, reach
from agent.edition import View
from agent.intent import Analyse, Option, Query
from agent.phrase import Phrase, Stored, say
from agent.plan import By, ByTime, Grain, Match, Measure, Named, Plan, Target, walk
from agent.result import Result
from agent.turn import Scope

MAX_SUGGESTIONS = 3
HANDFUL = 12  # groups that one glance takes in
# The coarsest step that a period of so many days still shows a shape in.
TREND_GRAINS: tuple[tuple[int, Grain], ...] = ((120, "month"), (42, "week"), (3, "day"))


def suggest_next(result: Result, scope: Scope) -> tuple[Option, ...]:
    plan = result.plan
    if plan is None or result.empty or not plan.measures:
        return ()
    return tuple(islice(workable(_candidates(plan, result, scope.view), scope), MAX_SUGGESTIONS))


def workable(options: Iterable[Option], scope: Scope) -> Iterator[Option]:
    for option in options:
        try:
            if isinstance(option.intent, Query | Analyse):
                check_plan(option.intent.plan, scope.view.model, scope.calendar)
        except PlanError:
            continue
        yield option


@lru_cache(maxsize=512)
def groupings(measure: Measure, view: View) -> tuple[By, ...]:
    """What a figure can be broken down by without overlap, the most readable first."""
    ranked, tables = [], base_tables(view.model, measure)
    for ref, count in view.value_counts.items():
        dimension = view.model.dimension(ref)
        if (
            dimension
            and count > 1
            and dimension.status != "deprecated"
            and all(reach(view.model, table, ref) == "one" for table in tables)
        ):
            table = view.model.tables[dimension.table]
            is_title = table.title == dimension.name
            if (dimension.name,) == tuple(table.key) and (not is_title or table.name in tables):
                continue  # an id repeats its title, and a figure by its own rows is a list
            ranked.append(((count > HANDFUL, not dimension.preferred, count < 3), dimension.table if is_title else ref))
    return tuple(By(field=ref) for _, ref in sorted(ranked, key=lambda pair: pair[0]))


def _candidates(plan: Plan, result: Result, view: View) -> Iterator[Option]:
    def edit(label: Phrase, **changes: object) -> Option:
        return Option(label, Query(plan=plan.model_copy(update=changes)))

    used = {_dimension(node.field, view) for node in walk(plan) if isinstance(node, By | Match)}
    fresh = [group for group in groupings(plan.measures[0], view) if _dimension(group.field, view) not in used]
    simple = all(isinstance(measure, Named) for measure in plan.measures) and not (plan.having or plan.limit_per)
    if not simple:
        return
    regroup = {"sort": (), "limit": None}
    if plan.period and len(plan.measures) == 1 and (plan.compare or not plan.groups):
        yield Option(say("next.why"), Analyse(method="why", plan=plan.model_copy(update={"groups": (), **regroup})))
    if (
        len(plan.groups) == 1
        and isinstance(first := plan.groups[0], By)
        and isinstance(leader := result.rows[0][0], str)
        and (inner := next((group for group in fresh if _splits(group, first, view)), None))
    ):
        only = (*plan.where, Match(field=first.field, values=(leader,)))
        drill = say("next.drill", value=Stored(first.field, leader), group=inner)
        yield edit(drill, where=only, groups=(inner,), **regroup)
    elif fresh:
        yield edit(say("next.by", group=fresh[0]), groups=(fresh[0],), **regroup)
    if (grain := _trend_grain(result)) and not any(isinstance(group, ByTime) for group in plan.groups):
        axis = ByTime(grain=grain)
        yield edit(say("next.trend", grain=axis), groups=(axis,), **regroup)
    if plan.period and not plan.compare:
        yield edit(say("next.year"), compare="year")
    for group in fresh[1:2]:
        yield edit(say("next.by", group=group), groups=(group,), **regroup)


def _splits(inner: By, outer: By, view: View) -> bool:
    """One customer by region would be one row."""
    table, dimension, _ = Target.of(outer.field)
    return bool(dimension) or reach(view.model, table, inner.field) != "one"


def _dimension(ref: str, view: View) -> str:
    dimension = view.model.dimension(ref)
    return dimension.ref if dimension else Target.of(ref).table


def _trend_grain(result: Result) -> Grain | None:
    window = result.window
    if not (window and window.start and window.end):
        return "month"
    return next((grain for days, grain in TREND_GRAINS if (window.end - window.start).days >= days), None)
