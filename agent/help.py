"""What can be asked, drawn from the model as the asker may see it."""

from collections.abc import Iterator, Sequence
from itertools import islice

from agent.answer import Answer
from agent.intent import Option, Query
from agent.phrase import Phrase, say
from agent.plan import By, ByTime, Named, Plan, Relative
from agent.suggest import groupings, workable
from agent.turn import Scope

MAX_NAMES = 12
MAX_EXAMPLES = 4


def introduce(scope: Scope) -> Answer:
    metrics = [Named(metric=name) for name, metric in scope.view.model.metrics.items() if metric.status != "deprecated"]
    groups = groupings(metrics[0], scope.view) if metrics else ()
    lists = [
        say(key, names=some(names)) for key, names in (("help.metrics", metrics), ("help.groups", groups)) if names
    ]
    examples = islice(workable(_examples(metrics, groups), scope), MAX_EXAMPLES)
    return Answer("answered", "knowledge", (say("help.hello"), *lists, say("help.how")), options=tuple(examples))


def some(names: Sequence[object]) -> list[object]:
    more = len(names) - MAX_NAMES
    return [*names[:MAX_NAMES], *([say("help.more", count=more)] if more > 0 else [])]


def _examples(metrics: list[Named], groups: Sequence[By]) -> Iterator[Option]:
    def example(label: Phrase, metric: Named, **parts: object) -> Option:
        return Option(label, Query(plan=Plan(measures=(metric,)).model_copy(update=parts)))

    for metric in metrics[:1]:
        yield example(say("help.figure", metric=metric), metric, period=Relative(unit="month", ago=1))
        for group in groups[:1]:
            yield example(say("help.breakdown", metric=metric, group=group), metric, groups=(group,))
        for group in groups[-1:]:
            yield example(say("help.top", metric=metric, group=group), metric, groups=(group,), limit=5)
    for metric in metrics[1:] or metrics:
        year = Relative(unit="month", ago=1, count=12)
        yield example(say("help.trend", metric=metric), metric, groups=(ByTime(grain="month"),), period=year)
