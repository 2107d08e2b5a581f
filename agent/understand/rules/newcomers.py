"""New things are counted on their own date, or else on the date of their first deed."""

from agent.plan import Named, Occurrence
from agent.understand.draft import Condition, Draft, Figure
from agent.understand.rules.facts import tables_named
from agent.understand.sentence import ADJECTIVE, Tag, use


def read_new(draft: Draft) -> None:
    tags = draft.tags
    for word in tags.find("new debut"):
        noun = tags.after(word, "table", skip=f"{ADJECTIVE} how_many verb") if word.has("new") else draft.subject
        if not noun or not noun.has("table"):
            continue
        table, figure = draft.resolve(noun, "table").name, draft.figure_at(noun)
        if (draft.model.tables[table].time and (figure or not draft.figures or draft.schema.is_fact(table))) or (
            figure and (_count_on_own_date(figure, table, draft) or _count_debuts(figure, word, table, draft))
        ):
            use(word)


def _count_on_own_date(figure: Figure, table: str, draft: Draft) -> bool:
    dated = [metric for metric in draft.model.metrics.values() if metric.table == table and metric.time]
    counts = [metric for metric in dated if not metric.where and draft.schema.call_of(metric) == ("count", "*")]
    if draft.fact or len(counts) != 1:
        return False
    figure.measure = Named(metric=counts[0].name)
    return True


def _count_debuts(figure: Figure, word: Tag, table: str, draft: Draft) -> bool:
    schema, tables = draft.schema, draft.model.tables
    dated = [name for name in schema.below(table) if tables[name].time]
    facts = [name for name in dated if not any(schema.reaches(name, other) for other in dated if other != name)]
    has_dates = any(dimension.type in ("date", "timestamp") for dimension in tables[table].dimensions.values())
    if not draft.fact and (has_dates or len(facts) != 1):
        return False
    fact = draft.fact = draft.fact or facts[0]
    figure.measure = schema.distinct_counter(table, fact)
    draft.conditions.append(Condition([word], Occurrence(which="first", table=fact, per=table)))
    use(*draft.tags.find("first"), *(tag for tag in draft.tags.find("table") if fact in tables_named(tag, draft)))
    return True
