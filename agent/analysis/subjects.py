"""Who is segmented or retained, and what counts as their activity."""

from dataclasses import dataclass

from agent.analysis.shape import headline_metrics, is_total
from agent.compiler.reach import reach
from agent.intent import Analyse, Option
from agent.phrase import say
from agent.plan import By, Named, Ref, Target
from agent.refusal import Refusal
from agent.semantic.model import Metric
from agent.turn import Scope
from agent.understand.text import load_words, split

MAX_OFFERED = 5


@dataclass(frozen=True)
class Activity:
    subject: By
    worth: Metric
    events: str  # the table whose rows are counted: orders, where the money is on their lines
    date: Ref


def find_activity(intent: Analyse, scope: Scope) -> Activity:
    model = scope.view.model
    asked = [model.metrics.get(each.metric) if isinstance(each, Named) else None for each in intent.plan.measures]
    metrics = [
        metric
        for metric in asked or headline_metrics(model)
        if metric
        and metric.table
        and metric.time
        and not metric.over_time
        and is_total(Named(metric=metric.name), model)
    ]
    if not metrics or len(asked) > 1:
        raise Refusal(say("analysis.needs_total"))

    def find(subject: Ref) -> Activity | None:
        for metric in metrics:
            assert metric.table and metric.time
            date = intent.plan.time or metric.time
            for events in (Target.of(date).table, metric.table):
                if events != subject and reach(model, events, subject) == "one":
                    return Activity(By(field=subject), metric, events, date)
        return None

    if found := next(filter(None, map(find, [intent.subject] if intent.subject else _usual_subjects(scope))), None):
        return found
    groups = [By(field=table) for table in model.tables if find(table)][:MAX_OFFERED]
    options = (Option(say("plan", plan=by), intent.model_copy(update={"subject": by.field})) for by in groups)
    raise Refusal(say("analysis.which_subject" if groups else "analysis.no_subject"), *options)


def _usual_subjects(scope: Scope) -> list[Ref]:
    words = (word for language in load_words("analysis").values() for word in language["subjects"])
    meanings = (meaning for word in words for meaning in scope.view.lexicon.terms(split(word)))
    return [meaning.ref for meaning in meanings if meaning.kind == "table" and not meaning.loose]
