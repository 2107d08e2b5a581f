"""What can be asked, drawn from the model as the asker may see it."""

from collections.abc import Sequence
from typing import Any

from agent.answer import Answer
from agent.compiler.errors import PlanError
from agent.intent import Option, Query
from agent.phrase import say
from agent.plan import By, ByTime, Group, Named, Plan, Relative
from agent.suggest import groupings, workable
from agent.turn import Scope
from agent.warehouse.base import WarehouseError

MAX_NAMES = 12
LAST_MONTH = Relative(unit="month", ago=1)


async def introduce(scope: Scope) -> Answer:
    metrics = [Named(metric=name) for name, metric in scope.view.model.metrics.items() if metric.status != "deprecated"]
    groups = groupings(metrics[0], scope.view) if metrics else ()
    lists = [
        say(key, names=some(names)) for key, names in (("help.metrics", metrics), ("help.groups", groups)) if names
    ]
    examples = workable(await _examples(metrics, groups, scope) if metrics else (), scope)
    return Answer("answered", "knowledge", (say("help.hello"), *lists, say("help.how")), options=tuple(examples))


def some(names: Sequence[object]) -> list[object]:
    more = len(names) - MAX_NAMES
    return [*names[:MAX_NAMES], *([say("help.more", count=more)] if more > 0 else [])]


async def sample_figure(metric: Named, scope: Scope) -> Option:
    """Last month's, unless the data ends before it."""
    plan = Plan(measures=(metric,))
    if await _is_current(metric, scope):
        return Option(say("help.figure", metric=metric), Query(plan=plan.model_copy(update={"period": LAST_MONTH})))
    return Option(say("help.total", metric=metric), Query(plan=plan))


async def _is_current(metric: Named, scope: Scope) -> bool:
    try:
        compiled = await scope.view.runner.compile(Plan(measures=(metric,), period=LAST_MONTH), scope.calendar)
    except (PlanError, WarehouseError):
        return False
    start = compiled.window and compiled.window.start
    return bool(compiled.covered and start and compiled.covered[1] >= start.date())


async def _examples(metrics: list[Named], groups: Sequence[By], scope: Scope) -> list[Option]:
    def example(key: str, metric: Named, group: Group, **parts: Any) -> Option:
        return Option(
            say(key, metric=metric, group=group), Query(plan=Plan(measures=(metric,), groups=(group,), **parts))
        )

    first, second = metrics[0], metrics[:2][-1]
    trend = example("help.breakdown", second, ByTime(grain="year"))
    if await _is_current(second, scope):
        trend = example("help.trend", second, ByTime(grain="month"), period=Relative(unit="month", ago=1, count=12))
    return [
        await sample_figure(first, scope),
        *(example("help.breakdown", first, group) for group in groups[:1]),
        *(example("help.top", first, group, limit=5) for group in groups[-1:]),
        trend,
    ]
