"""A verb stands for its metric, unless it only says what was done with another figure: "units sold"."""

from agent.plan import Measure, Named
from agent.semantic.model import Metric
from agent.understand.draft import Draft, Figure, tangled, unspoken
from agent.understand.inflection import is_verb_form
from agent.understand.meaning import Meaning
from agent.understand.rules.counts import count_neighbours
from agent.understand.rules.figures import add_figure, is_absent
from agent.understand.rules.metrics import counts_goods, pick_metric, quantity_of, wanted_format, worth_of
from agent.understand.sentence import Tag, use


def read_verbs(draft: Draft) -> None:
    tags = draft.tags
    for tag in tags.find("verbal"):
        if not tag.has("metric table") or is_absent(tag, tags) or tag.has("segment value"):
            continue
        if not tag.has("metric"):
            if not draft.figures and tags.mentions("how_many times") and not tags.mentions("money bound"):
                add_figure(draft, tag, _count_of_verb(draft, tag))
        elif draft.figures and not _is_another_figure(tag, draft):
            _attach_verb(tag, draft)
        elif not _lists_doers(tag, draft):
            add_figure(draft, tag, _measure_of_verb(draft, tag))
            _take_counted_noun(tag, draft)
            _add_pieces(tag, draft)


def _add_pieces(verb: Tag, draft: Draft) -> None:
    """卖了多少钱、多少件 asks twice."""
    measure = draft.figures[-1].measure
    if (
        verb.chinese
        and draft.format_of(measure) == "currency"
        and draft.tags.mentions("money")
        and counts_goods(draft.tags)
    ):
        draft.figures.append(Figure(unspoken(), quantity_of(draft, verb, draft.tables_of([measure])[0])))


def _count_of_verb(draft: Draft, tag: Tag) -> Measure:
    """A verb that names only a table: how many times, how many pieces, or else how much money."""
    table = draft.resolve(tag, "table").name
    if draft.tags.mentions("times") or any(draft.tags.before(word, "de") for word in draft.tags.find("how_many")):
        return draft.schema.counter(table)
    return quantity_of(draft, tag, table) if wanted_format(tag, draft.tags) == "integer" else worth_of(draft, tag)


def _take_counted_noun(verb: Tag, draft: Draft) -> None:
    """In "orders shipped" the verb's figure is a count of the noun."""
    noun = draft.tags.before(verb, "table", skip="be we")
    figure = draft.figure_at(verb)
    if not noun or noun.used or not figure or draft.tags.before(noun, "which list top most by", skip="number"):
        return
    if draft.tables_of([figure.measure]) == [meaning.name for meaning in noun.meant("table")]:
        use(noun)[0].mark("figure narrowed")
        figure.tag = noun
        count_neighbours(draft)


def _lists_doers(tag: Tag, draft: Draft) -> bool:
    """ "Who ordered tea?" asks for names, where "who ordered most?" needs a figure."""
    tags = draft.tags
    denied = tags.mentions("table") and any(not word.has("except prefix") for word in tags.find("not"))
    measured = tags.mentions("how_much how_many most top bound sort times money duration by share")
    return (tag.has("table") or denied) and not measured


def _is_another_figure(verb: Tag, draft: Draft) -> bool:
    """ "Orders and what we sold", "spend per buyer", "streams of the best-selling artist"."""
    tags, named = draft.tags, verb.meant("metric")
    if tags.before(verb, "most top", skip="dash"):
        return {draft.schema.table_of(meaning) for meaning in named}.isdisjoint(draft.tables_of(draft.measures))
    unlike = not verb.has("table") and all(Named(metric=meaning.name) not in draft.measures for meaning in named)
    return bool(tags.after(verb, "per") or (unlike and tags.before(verb, "and versus", skip="how_much how_many we")))


def _measure_of_verb(draft: Draft, tag: Tag) -> Measure:
    tags, metric = draft.tags, pick_metric(draft, tag)
    table, wanted = draft.schema.metric_tables(metric.name)[0], wanted_format(tag, tags)
    is_money = draft.schema.format_of(metric) == "currency"
    counted = tag.has("buy") and not tag.chinese and tags.before(tag, "how_many") and not is_verb_form(tag.text.lower())
    if (counted or tags.mentions("times")) and tag.has("table"):  # "how many purchases"
        return draft.schema.counter(tag.meant("table")[0].name)
    if wanted == "integer" and is_money:
        return quantity_of(draft, tag, table)
    if tag.has("table") and not is_money and (wanted == "currency" or (tag.has("buy") and not tag.chinese)):
        return worth_of(draft, tag)
    if counts_goods(tags) and draft.schema.call_of(metric)[0] == "count":
        return quantity_of(draft, tag, table)
    if tags.mentions("duration speed") and metric.format in ("currency", "integer"):
        raise tangled(*tags.find("duration speed"))
    return Named(metric=metric.name)


def _attach_verb(verb: Tag, draft: Draft) -> None:
    schema = draft.schema
    figure = min(draft.figures, key=lambda figure: abs(figure.tag.start - verb.start))
    tables = draft.tables_of([figure.measure])
    metrics = [draft.model.metrics[meaning.name] for meaning in verb.meant("metric")]
    counts = [metric for metric in metrics if metric.table in tables and schema.call_of(metric)[0] == "count"]
    sources = {table for metric in metrics for table in schema.metric_tables(metric.name)}
    is_noun = figure.tag.has("table counted")
    if verb.has("pay") and draft.format_of(figure.measure) == "integer" and draft.tags.before(verb, "average"):
        raise tangled(verb)
    if verb.has("remaining") and not is_noun:
        raise tangled(verb)  # "days left" are not the days of leave taken
    if is_noun and counts:  # "orders shipped" is the count that the verb names
        use(verb)[0].keep(Meaning("metric", metric.name) for metric in counts)
        figure.measure = Named(metric=pick_metric(draft, verb).name)
        figure.tag.mark("narrowed")
    elif is_noun and not schema.is_fact(tables[0]) and sources & set(schema.below(tables[0])):
        return  # what the counted things did
    elif (verb.has("verb pay") and not verb.has("event")) or any(_adds_nothing(m, figure, draft) for m in metrics):
        verb.keep(())
        verb.mark("verb")
    elif verb.has("event"):
        verb.keep(verb.meant("event"))
    else:
        draft.figures.insert(0, Figure(use(verb)[0], Named(metric=pick_metric(draft, verb).name)))


def _adds_nothing(metric: Metric, figure: Figure, draft: Draft) -> bool:
    """Whether a verb's metric covers the same rows, on the same date, as the figure does."""
    own = draft.metric_of(figure.measure)
    times = {draft.model.tables[table].time for table in draft.tables_of([figure.measure])}
    times |= {leaf.time for leaf in draft.schema.leaves(own.name)} if own else set()
    return metric == own or all(not leaf.where and leaf.time in times for leaf in draft.schema.leaves(metric.name))
