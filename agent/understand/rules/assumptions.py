"""What to do when a question needs a figure and names none."""

from agent.intent import Option, Reword
from agent.phrase import say
from agent.plan import Named
from agent.understand.draft import Draft, Unclear, tangled, unspoken
from agent.understand.meaning import Meaning
from agent.understand.rules.figures import add_figure
from agent.understand.rules.metrics import assume_metric, lacks_figure, money_word


def assume_figure(draft: Draft) -> None:
    """A ranking, or a question about money, takes the first metric that fits. The answer names it."""
    tags = draft.tags
    if not lacks_figure(draft) or (draft.last and not draft.last.measures and not tags.mentions("how_many")):
        return
    if tags.mentions("duration") or (tags.mentions("speed") and not tags.mentions("change")):
        raise tangled(*tags.find("speed duration"))
    kinds = "table dimension value segment"
    nouns = [tag for tag in tags if tag.has(kinds) and not tag.has("verbal")]
    tables = [draft.schema.table_of(draft.likeliest(tag.meant(kinds))[0]) for tag in nouns]
    tables += [draft.fact] if draft.fact else []
    if money := money_word(tags):
        measure = assume_metric(draft, money, tables, "currency")
    elif tags.mentions("busy times"):
        measure = _count_of_deeds(draft, tables)
    else:
        measure = assume_metric(draft, unspoken(), tables, "integer" if tags.mentions("pieces") else None)
    add_figure(draft, unspoken(), measure)
    draft.anchors = draft.tables_of(draft.measures)


def _count_of_deeds(draft: Draft, tables: list[str]) -> Named:
    """ "Busiest" counts what happens. Where two unrelated things do, the asker picks."""
    schema, word = draft.schema, next(tag for tag in draft.tags if tag.has("busy times"))
    counts = [metric for metric in schema.metrics_reaching(tables) if metric.format == "integer" and metric.time]
    if not counts:
        raise tangled(word)
    rows = {m.table: m for m in counts if m.table and Named(metric=m.name) == schema.counter(m.table)}
    sources = [m for table, m in rows.items() if not any(table in schema.below(other) for other in rows)]
    if len(sources) > 1:
        return Named(metric=draft.choose(word.text, [Meaning("metric", metric.name) for metric in sources]).name)
    metric = min(counts, key=lambda metric: schema.call_of(metric)[0] != "count")
    draft.notes.append(say("understand.assumed_metric", metric=metric))
    return Named(metric=metric.name)


def ask_for_metric(draft: Draft) -> Unclear:
    tables = [draft.schema.table_of(tag.meanings[0]) for tag in draft.tags if tag.has("table dimension value segment")]
    metrics = draft.schema.metrics_reaching(tables)[:4] if tables or draft.period or draft.groups else []
    language = draft.context.language
    options = [
        Option(
            say("understand.term_option", term=metric),
            Reword(text=f"{metric.label(language)}: {draft.text}", settled=dict(draft.context.settled)),
        )
        for metric in metrics
    ]
    return Unclear(say("understand.which_metric" if options else "understand.no_metric"), options)
