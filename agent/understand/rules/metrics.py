"""Which metric a word stands for, given the kind of number that the question asks for."""

from agent.phrase import say
from agent.plan import Measure, Named
from agent.semantic.model import Metric
from agent.understand.draft import Draft, Unclear, narrow, tangled
from agent.understand.meaning import Meaning
from agent.understand.names import words_of
from agent.understand.sentence import NOUN, UNIT, Sentence, Tag
from agent.understand.vocabulary import listed, paraphrases


def pick_metric(draft: Draft, tag: Tag) -> Metric:
    metrics, wanted = draft.model.metrics, wanted_format(tag, draft.tags)
    inherited = draft.context.last.measures if draft.context.last else ()
    named = tag.meant("metric")
    alike = draft.context.lexicon.heads(words_of(tag.text)) if all(meaning.loose for meaning in named) else ()
    found = narrow(
        list(dict.fromkeys([*named, *alike])),
        lambda meaning: _reaches_values(meaning.name, draft),
        lambda meaning: meaning in named,
        lambda meaning: draft.tags.mentions("duration") and draft.schema.is_duration(metrics[meaning.name]),
        lambda meaning: draft.schema.format_of(metrics[meaning.name]) == wanted,
        lambda meaning: not meaning.loose,
        lambda meaning: Named(metric=meaning.name) in (*draft.measures, *inherited),
    )
    if tag.has("verbal") and wanted == "integer":
        summed = counts_goods(draft.tags)
        found = narrow(found, lambda meaning: (draft.schema.call_of(metrics[meaning.name])[0] == "sum") == summed)
    elif tag.has("verbal") and tag.chinese:  # 销售 means what the model says that 卖 does
        plain = [m for verb in paraphrases().get(tag.text, ()) for m in draft.context.lexicon.terms(words_of(verb))]
        found = narrow(found, lambda meaning: any(meaning == own and not own.loose for own in plain))
    metric = metrics[draft.choose(tag.text, found).name]
    if tag.has("wants_percent") and metric.format != "percent" and not draft.schema.is_mean(metric):
        raise tangled(tag)
    if tag.has("wants_money") and metric.format == "integer" and (tag.chinese or tag.has("valued")):
        raise tangled(tag)
    counter = draft.tags.before(tag, "how_many", skip="value segment") if tag.has("plural") else None
    if counter and not counter.has("amount_of how_much") and draft.schema.format_of(metric) == "currency":
        return _count_instead(draft, tag, metric)
    if tag.has("wants_count") and draft.schema.format_of(metric) == "currency":
        table = draft.schema.metric_tables(metric.name)[0]
        return metrics[getattr(quantity_of(draft, tag, table), "metric", metric.name)]
    if metric.format == "percent" and not draft.tags.mentions("change versus yoy previous"):
        draft.tags.take("percent")
    return metric


def _count_instead(draft: Draft, tag: Tag, money: Metric) -> Metric:
    """ "How many sales" is no sum of money. It counts the deals, or else the pieces."""
    table = draft.schema.metric_tables(money.name)[0]
    counts = (draft.schema.counter(draft.schema.header_of(table)), quantity_of(draft, tag, table))
    named = [Meaning("metric", count.metric) for count in counts if isinstance(count, Named)]
    return draft.model.metrics[draft.choose(tag.text, named).name]


def _reaches_values(metric: str, draft: Draft) -> bool:
    schema = draft.schema
    return all(
        any(schema.reaches(own, schema.table_of(meaning)) for meaning in tag.meanings)
        for tag in draft.tags
        if tag.has("value segment")
        for own in schema.metric_tables(metric)
    )


def wanted_format(tag: Tag, tags: Sentence) -> str | None:
    """The kind of number that the words around a metric ask for."""
    bounds = {number.kind for bound in tags for _, number in bound.tests}
    if tag.has("wants_percent"):
        return "percent"
    if not tag.has("wants_money") and tags.mentions("numeric") and any(_asks_pieces(word, tags) for word in tags):
        return "integer"  # the money is a price that picks the rows
    if tag.has("wants_money") or any(word.has("money") and not word.meanings for word in tags) or "money" in bounds:
        return "currency"
    if (tags.mentions("percent") and not tags.mentions("change of takes")) or "percent" in bounds:
        return "percent"
    if tag.has("wants_count counted") or any(_asks_pieces(word, tags) for word in tags):
        return "integer"
    return "currency" if tags.mentions("pay") or (tags.mentions("how_much") and not tag.chinese) else None


def _asks_pieces(word: Tag, tags: Sentence) -> bool:
    """ "How many" does, but 多少 only with a measure word: 多少件."""
    if word.has("goods") and word.chinese and not word.meanings and tags.before(word, "how_many"):
        return True
    if word.has("tally") or (word.has("how_many") and not word.has("how_much")):
        return True
    counting = word.has("classifier times") and not word.has("kinds") and tags.before(word, "how_many bound")
    return bool(counting) and not tags.after(word, f"{NOUN} {UNIT}")


def counts_goods(tags: Sentence) -> bool:
    """ "How many lamps were returned" counts lamps, not returns."""
    return any(tags.after(word, "pieces goods value") for word in tags.find("how_many")) and not tags.mentions("times")


def quantity_of(draft: Draft, tag: Tag, table: str) -> Measure:
    """ "How many did we sell" is not the money that "sell" names, but the number kept beside it."""
    schema, metrics = draft.schema, draft.model.metrics
    if draft.tags.mentions("times deals"):
        return schema.counter(schema.header_of(table))
    counts = [
        Meaning("metric", metric.name)
        for metric in schema.metrics_reaching([table])
        if metric.format == "integer" and metric.table and not metric.where and not metric.over_time
    ]
    found = narrow(
        [meaning for meaning in counts if not schema.counts_people(meaning)],
        lambda meaning: table in (metrics[meaning.name].table, (metrics[meaning.name].time or "").partition(".")[0]),
        lambda meaning: schema.call_of(metrics[meaning.name])[0] == "sum",
        lambda meaning: meaning in tag.meanings,
    )
    if not found:
        raise tangled(tag)
    return Named(metric=draft.choose(tag.text, found).name)


def worth_of(draft: Draft, tag: Tag) -> Measure:
    """What a table's rows are worth: the first sum of money that they can be grouped by."""
    named = [found for found in tag.meant("metric") if draft.format_of(Named(metric=found.name)) == "currency"]
    if named:
        return Named(metric=draft.choose(tag.text, named).name)
    return assume_metric(draft, tag, [draft.resolve(tag, "table").name], "currency")


def money_word(tags: Sentence) -> Tag | None:
    """The word that asks for a sum of money without naming it: "in dollars", "how much did they spend"."""
    amount = tags.mentions("how_much amount") and not any(
        word.has("classifier") and tags.before(word, "how_many") for word in tags
    )
    verbs = (
        tag
        for tag in tags.find("pay earn buy")
        if amount and not (tag.has("buy") and (tag.chinese or tags.mentions("amount")))
    )
    spenders = tags.first("pay") if tags.mentions("most top bound average") else None
    return tags.first("money takings") or next(verbs, spenders)


def lacks_figure(draft: Draft) -> bool:
    """Whether the question needs a figure, and names none."""
    tags = draft.tags
    moved = any(tags.mentions("which") or tags.after(word, "de") for word in tags if word.has("rise fall growth"))
    ranked = tags.mentions("top most sort") or moved
    named = draft.figures or tags.first("numeric price")
    return not named and bool(money_word(tags) or (ranked and not tags.mentions("by_date")))


def assume_metric(draft: Draft, tag: Tag, tables: list[str], wanted: str | None = None) -> Measure:
    found = [
        metric for metric in draft.schema.metrics_reaching(tables) if wanted in (None, draft.schema.format_of(metric))
    ]
    if not found:
        raise Unclear(say("understand.no_metric"), unknown=[tag.text] if tag.text else [])
    # What was earned is all of it, where the first metric is only one part of a sum.
    wholes = [metric for metric in found if found[0].name in (metric.formula or "").replace(" ", "").split("+")]
    metric = wholes[0] if wholes and tag.has("earn takings") else found[0]
    outgoing = metric.better == "lower" or any(word in metric.name for word in listed("outgoings"))
    if tag.has("pay") and not tag.chinese and not outgoing and _is_paid_by_us(tag, draft.tags):
        raise tangled(tag)
    draft.notes.append(say("understand.assumed_metric", metric=metric))
    return Named(metric=metric.name)


def _is_paid_by_us(verb: Tag, tags: Sentence) -> bool:
    payer = tags.before(verb, "we", skip="have")
    return bool(payer and not payer.has("they") and not verb.has("charge"))
