"""What is to be measured: metrics, counted nouns, and numbers that the model holds as dimensions."""

from itertools import pairwise

from agent.phrase import say
from agent.plan import Aggregate, Measure, Named
from agent.semantic.model import Metric
from agent.understand.draft import Draft, Figure, Unclear, narrow, tangled
from agent.understand.meaning import Meaning
from agent.understand.names import words_of
from agent.understand.sentence import ADJECTIVE, JOINER, NOUN, UNIT, Sentence, Tag, use
from agent.understand.vocabulary import listed

_RELATING = "share ratio divided top most sort bound per each versus"
_CURRENCIES = ("usd", "eur", "gbp", "cny")


def mark_dimensions(draft: Draft) -> None:
    """Gives dimensions the roles of their types, so that later rules can tell them apart."""
    for tag in draft.tags.find("dimension"):
        types = {found.type for meaning in tag.meant("dimension") if (found := draft.model.dimension(meaning.ref))}
        if types <= {"date", "timestamp"}:
            tag.mark("dated")
        elif types == {"boolean"} or (types == {"number"} and tag.text.lower().endswith("ed")):
            tag.mark("flag")
        elif types == {"number"}:
            tag.mark("numeric")


def read_metrics(draft: Draft) -> None:
    tags = draft.tags
    named = [tag for tag in tags.find("metric") if not tag.has("table verbal") and not _is_absent(tag, tags)]
    for tag in named:
        cuts = tag.has("dimension") and tags.before(tag, "by each") and not tags.mentions("top most sort")
        if tag.has("segment value") and tags.after(tag, "table metric"):
            tag.keep(tag.meant("segment value"))
        elif cuts and len(list(tags.find("metric"))) + len(draft.figures) > 1:
            tag.keep(tag.meant("dimension"))
        elif tag.has("goods") and (
            len(named) > 1 or tags.mentions("money") or not tags.beside(tag, "how_many most bound")
        ):
            tag.keep(())
        else:
            add_figure(draft, tag, Named(metric=pick_metric(draft, tag).name))


def read_counts(draft: Draft) -> None:
    tags = draft.tags
    for tag in tags.find("table dimension"):
        if tag.has("in_clause"):
            continue
        if tag.has("table") and tag.has("wants_money"):
            add_figure(draft, tag, _worth_of(draft, tag))
        elif not tag.has("verbal dated flag numeric") and _is_counted(tag, draft):
            count_noun(draft, tag)
    count_neighbours(draft)


def count_neighbours(draft: Draft) -> None:
    """ "Revenue, orders and customers": each noun is counted once its neighbour is."""
    nouns = list(draft.tags.find("table"))
    for tag in (*nouns, *reversed(nouns)):
        if not tag.used and not tag.has("verbal") and _is_listed_with_figure(tag, draft):
            count_noun(draft, tag)


def read_numbers(draft: Draft) -> None:
    """ "The average list price": a number that is a dimension, summarised."""
    tags = draft.tags
    for tag in tags.find("numeric"):
        word = tags.beside(tag, "average total most", skip="of de be value segment table")
        if not word or word.has("bound") or tags.beside(tag, "bound", skip="be of"):
            continue
        if word.has("most") and any(
            not noun.has("qualified") or tags.before(noun, "which") for noun in tags.find("table")
        ):
            continue  # a ranking of records
        function = "avg" if word.has("average") else "sum" if word.has("total") else "min" if word.has("low") else "max"
        use(word)
        add_figure(draft, tag, Aggregate(fn=function, field=draft.ref_of(tag, "dimension")))  # type: ignore[arg-type]


def read_verbs(draft: Draft) -> None:
    """A verb stands for its metric, unless it only says what was done with another figure: "units sold"."""
    tags = draft.tags
    for tag in tags.find("verbal"):
        if not tag.has("metric table") or _is_absent(tag, tags) or tag.has("segment value"):
            continue
        listed_beside = tags.before(tag, "and versus", skip="how_much how_many we") and _is_unlike(tag, draft)
        listed_beside = listed_beside or tags.after(tag, "per") or _ranks_by_other(tag, draft)
        if not tag.has("metric"):
            if not draft.figures and tags.mentions("how_many times") and not tags.mentions("money bound"):
                add_figure(draft, tag, _count_of_verb(draft, tag))
        elif draft.figures and not listed_beside:
            _attach_verb(tag, draft)
        elif not _lists_doers(tag, draft):
            add_figure(draft, tag, _measure_of_verb(draft, tag))
            _take_counted_noun(tag, draft)


def _count_of_verb(draft: Draft, tag: Tag) -> Measure:
    """A verb that names only a table: how many times, how many pieces, or else how much money."""
    table = draft.resolve(tag, "table").name
    if draft.tags.mentions("times"):
        return draft.schema.counter(table)
    return quantity_of(draft, tag, table) if wanted_format(tag, draft.tags) == "integer" else _worth_of(draft, tag)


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


def _is_unlike(tag: Tag, draft: Draft) -> bool:
    return not tag.has("table") and all(
        Named(metric=meaning.name) not in draft.measures for meaning in tag.meant("metric")
    )


def _lists_doers(tag: Tag, draft: Draft) -> bool:
    """ "Who ordered tea?" asks for names, where "who ordered most?" needs a figure."""
    tags = draft.tags
    denied = tags.mentions("table") and any(not word.has("except prefix") for word in tags.find("not"))
    measured = tags.mentions("how_much how_many most top bound sort times money duration by share")
    return (tag.has("table") or denied) and not measured


def _ranks_by_other(verb: Tag, draft: Draft) -> bool:
    """ "Streams of the best-selling artist" ranks by sales."""
    own = {draft.schema.table_of(meaning) for meaning in verb.meant("metric")}
    return bool(draft.tags.before(verb, "most top", skip="dash")) and own.isdisjoint(draft.tables_of(draft.measures))


def _measure_of_verb(draft: Draft, tag: Tag) -> Measure:
    tags = draft.tags
    metric = pick_metric(draft, tag)
    table = draft.schema.metric_tables(metric.name)[0]
    if tags.mentions("times") and tag.has("table"):
        return draft.schema.counter(tag.meant("table")[0].name)
    if wanted_format(tag, tags) == "integer" and draft.schema.format_of(metric) == "currency":
        return quantity_of(draft, tag, table)
    if (
        tag.has("table")
        and draft.schema.format_of(metric) != "currency"
        and (wanted_format(tag, tags) == "currency" or (tag.has("buy") and not tag.chinese))
    ):
        return _worth_of(draft, tag)
    if _counts_goods(tags) and draft.schema.call_of(metric)[0] == "count":
        return quantity_of(draft, tag, table)
    if tags.mentions("duration speed") and metric.format in ("currency", "integer"):
        raise tangled(*tags.find("duration speed"))
    return Named(metric=metric.name)


def _counts_goods(tags: Sentence) -> bool:
    """ "How many lamps were returned" counts lamps, not returns."""
    return any(tags.after(word, "pieces goods value") for word in tags.find("how_many")) and not tags.mentions("times")


def quantity_of(draft: Draft, tag: Tag, table: str) -> Measure:
    """ "How many did we sell" is not the money that "sell" names, but the number kept beside it."""
    schema, metrics = draft.schema, draft.model.metrics
    if draft.tags.mentions("times"):
        dated = draft.model.tables[table].time
        return schema.counter(dated.partition(".")[0] if dated else table)
    counts = [
        Meaning("metric", metric.name)
        for metric in schema.metrics_reaching([table])
        if metric.format == "integer" and metric.table and not metric.where and not metric.over_time
    ]
    found = narrow(
        [meaning for meaning in counts if not schema.counts_people(meaning)],
        lambda meaning: table in (metrics[meaning.name].table, (metrics[meaning.name].time or "").partition(".")[0]),
        lambda meaning: schema.call_of(metrics[meaning.name])[0] == "sum",
    )
    if not found:
        raise tangled(tag)
    return Named(metric=draft.choose(tag.text, found).name)


def join_compounds(draft: Draft) -> None:
    """Two metrics with nothing between them may be one name that the model lacks: "profit margin"."""
    for left, right in pairwise(list(draft.figures)):
        gap = draft.tags.between(left.tag, right.tag)
        if gap and gap.only("contain") and not right.tag.has("counted"):
            raise tangled(*gap)  # "revenue including freight"
        linked = (
            gap and gap.mentions("de prep of possessive") and gap.only("de prep of possessive period value segment")
        )
        whose = left if left.tag.chinese or gap.mentions("possessive") else right
        if linked and not gap.mentions("rel") and not draft.tags.mentions(_RELATING) and left.measure != right.measure:
            raise tangled(whose.tag)  # "revenue from new customers" is one figure, not two
        if left.tag.end != right.tag.start:
            continue
        built = draft.model.metrics[right.measure.metric].inputs if isinstance(right.measure, Named) else ()
        if isinstance(left.measure, Named) and left.measure.metric in built[:1]:
            draft.figures.remove(left)
        elif draft.tags.before(left.tag, "how_many") and left.measure != right.measure:
            raise tangled(left.tag)


def _attach_verb(tag: Tag, draft: Draft) -> None:
    schema = draft.schema
    figure = min(draft.figures, key=lambda figure: abs(figure.tag.start - tag.start))
    tables = draft.tables_of([figure.measure])
    metrics = [draft.model.metrics[meaning.name] for meaning in tag.meant("metric")]
    if figure.tag.has("table counted"):
        counts = [metric for metric in metrics if metric.table in tables and schema.call_of(metric)[0] == "count"]
        if counts:  # "orders shipped" is the count that the verb names
            tag.keep(Meaning("metric", metric.name) for metric in counts)
            figure.measure = Named(metric=pick_metric(draft, tag).name)
            figure.tag.mark("narrowed")
            use(tag)
            return
        if any(
            table in schema.below(tables[0]) for metric in metrics for table in schema.metric_tables(metric.name)
        ) and not schema.is_fact(tables[0]):
            return  # what the counted things did
    own = schema.leaves(figure.measure.metric) if isinstance(figure.measure, Named) else []
    times = {leaf.time for leaf in own} | {draft.model.tables[table].time for table in tables}
    plain = any(all(not leaf.where and leaf.time in times for leaf in schema.leaves(metric.name)) for metric in metrics)
    if (
        plain
        or (tag.has("verb pay") and not tag.has("event"))
        or any(Named(metric=metric.name) == figure.measure for metric in metrics)
    ):
        tag.keep(())
        tag.mark("verb")
    elif tag.has("event"):
        tag.keep(tag.meant("event"))
    else:
        draft.figures.insert(0, Figure(*use(tag), Named(metric=pick_metric(draft, tag).name)))


def add_figure(draft: Draft, tag: Tag, measure: Measure) -> None:
    tag.mark("figure")
    draft.figures.append(Figure(*use(tag), measure))
    draft.figures.sort(key=lambda figure: figure.tag.start)


def count_noun(draft: Draft, tag: Tag) -> None:
    """Prefers the metric that shares the noun's name."""
    if tag.has("metric"):
        measure: Measure = Named(metric=pick_metric(draft, tag).name)
    elif tag.has("table"):
        measure = draft.schema.counter(draft.resolve(tag, "table").name)
    else:
        measure = Aggregate(fn="count", field=draft.ref_of(tag, "dimension"))
    tag.mark("counted")
    add_figure(draft, tag, measure)


def pick_metric(draft: Draft, tag: Tag) -> Metric:
    metrics, wanted = draft.model.metrics, wanted_format(tag, draft.tags)
    inherited = draft.context.last.measures if draft.context.last else ()
    named = tag.meant("metric")
    alike = draft.context.lexicon.heads(words_of(tag.text)) if all(meaning.loose for meaning in named) else ()
    found = narrow(
        list(dict.fromkeys([*named, *alike])),
        lambda meaning: _reaches_values(meaning.name, draft),
        lambda meaning: meaning in named,
        lambda meaning: draft.schema.format_of(metrics[meaning.name]) == wanted,
        lambda meaning: not meaning.loose,
        lambda meaning: Named(metric=meaning.name) in (*draft.measures, *inherited),
    )
    if tag.has("verbal") and wanted == "integer":
        summed = _counts_goods(draft.tags)
        found = narrow(found, lambda meaning: (draft.schema.call_of(metrics[meaning.name])[0] == "sum") == summed)
    metric = metrics[draft.choose(tag.text, found).name]
    if tag.has("wants_percent") and metric.format != "percent" and not draft.schema.is_mean(metric):
        raise tangled(tag)
    if tag.has("wants_money") and metric.format == "integer" and tag.chinese:
        raise tangled(tag)
    if tag.has("wants_count") and draft.schema.format_of(metric) == "currency":
        table = draft.schema.metric_tables(metric.name)[0]
        return metrics[getattr(quantity_of(draft, tag, table), "metric", metric.name)]
    if metric.format == "percent" and not draft.tags.mentions("change versus yoy previous"):
        draft.tags.take("percent")
    return metric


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
    if tag.has("wants_money") or any(word.has("money") and not word.meanings for word in tags) or "money" in bounds:
        return "currency"
    if (tags.mentions("percent") and not tags.mentions("change of takes")) or "percent" in bounds:
        return "percent"
    counting = any(word.has("how_many") and not word.has("how_much") for word in tags)
    if (
        tag.has("wants_count counted")
        or counting
        or tags.mentions("tally")
        or (tags.mentions("classifier times") and _asks_pieces(tags))
    ):
        return "integer"
    return "currency" if tags.mentions("pay") or (tags.mentions("how_much") and not tag.chinese) else None


def _asks_pieces(tags: Sentence) -> bool:
    return any(
        tag.has("classifier times") and tags.before(tag, "how_many bound") and not tags.after(tag, f"{NOUN} {UNIT}")
        for tag in tags
    )


def _worth_of(draft: Draft, tag: Tag) -> Measure:
    """What a table's rows are worth: the first sum of money that they can be grouped by."""
    named = [
        meaning
        for meaning in tag.meant("metric")
        if draft.schema.format_of(draft.model.metrics[meaning.name]) == "currency"
    ]
    if named:
        return Named(metric=draft.choose(tag.text, named).name)
    return assume_metric(draft, tag, [draft.resolve(tag, "table").name], "currency")


def money_word(tags: Sentence) -> Tag | None:
    """The word that asks for a sum of money without naming it: "in dollars", "how much did they spend"."""
    amount = tags.mentions("how_much") and not tags.mentions("classifier")
    verbs = (tag for tag in tags.find("pay earn buy") if amount and not (tag.has("buy") and tag.chinese))
    return tags.first("money") or next(verbs, None) or (tags.first("pay") if tags.mentions("most top bound") else None)


def lacks_figure(draft: Draft) -> bool:
    """Whether the question needs a figure, and names none."""
    tags = draft.tags
    ranked = tags.mentions("top most sort") or (tags.mentions("rise fall growth") and tags.mentions("which"))
    named = draft.figures or tags.first("numeric price")
    return not named and bool(money_word(tags) or (ranked and not tags.mentions("by_date")))


def assume_metric(draft: Draft, tag: Tag, tables: list[str], wanted: str | None = None) -> Measure:
    found = [
        metric for metric in draft.schema.metrics_reaching(tables) if wanted in (None, draft.schema.format_of(metric))
    ]
    if not found:
        raise Unclear(say("understand.no_metric"), unknown=[tag.text] if tag.text else [])
    draft.notes.append(say("understand.assumed_metric", metric=found[0]))
    return Named(metric=found[0].name)


def _is_absent(tag: Tag, tags: Sentence) -> bool:
    """ "Products with no sales" measures nothing, nor does a word in a relative clause."""
    if tag.has("in_clause"):
        return True
    negation = tags.before(
        tag, "not", skip="verb be ever prep period" if tag.has("verbal") or tag.chinese else "verb ever"
    )
    return bool(negation and not negation.has("except prefix instead_of") and tags.mentions("table who"))


def _is_counted(tag: Tag, draft: Draft) -> bool:
    tags = draft.tags
    if tag.has("counted"):
        return True
    if (tags.after(tag, "figure", skip="") and not tag.has("plural")) or (
        tags.after(tag, "table") and not tag.has("plural") and not tags.after(tag, "verbal")
    ):
        return False
    if tags.before(tag, "how_many", skip=ADJECTIVE + " period possessive not") or (
        tags.before(tag, "bound", skip=ADJECTIVE)
        and not _is_money(tags.before(tag, "bound", skip=ADJECTIVE), tag, tags)
    ):
        return True
    if (
        tags.before(tag, "each by which", skip="classifier all distinct") and not _is_ranking_basis(tag, draft)
    ) or not tag.has("table"):
        return False
    asked = tags.after(tag, "how_many", skip="be verb total period")
    if (
        asked
        and (not draft.figures or tags.mentions("bound"))
        and not tags.after(asked, "table metric money", skip=ADJECTIVE)
        and not tags.between(tag, asked).mentions("verbal pay")
    ):
        return True
    most = tags.before(tag, "most", skip=ADJECTIVE.replace(" de ", " "))
    if (
        most
        and not most.has("size best busy speed price")
        and not tag.chinese
        and (tag.has("plural") and not draft.figures and not tags.between(most, tag).mentions("verbal"))
    ):
        return True
    if (
        (tag.chinese or (tag.has("plural") and tags.before(tag, NOUN)))
        and (most := tags.after(tag, "most"))
        and not most.has("size price")
        and not draft.figures
    ):
        return len(list(tags.find(f"table dimension who {UNIT}"))) > 1
    shared = tags.before(tag, "share", skip=ADJECTIVE + " period possessive") or tags.after(tag, "share", skip="de")
    return _is_ranking_basis(tag, draft) or bool(shared and not draft.figures)


def _is_money(bound: Tag | None, noun: Tag, tags: Sentence) -> bool:
    """In "5万以上的客户" and "over $500 orders" the bound is not a count of the noun."""
    return bool(
        bound
        and (tags.between(bound, noun).mentions("de") or bound.has("mean_bound") or bound.tests[0][1].kind == "money")
    )


def _is_ranking_basis(tag: Tag, draft: Draft) -> bool:
    """ "Top customers by orders"."""
    tags = draft.tags
    marker = tags.before(tag, "by")
    if not marker or marker.has("each per") or not tags.mentions("top most sort") or not tag.has("table"):
        return False
    return (
        tag.has("plural")
        and not draft.figures
        and len(list(tags.find(f"{NOUN} {UNIT} that"))) + bool(draft.context.last) > 1
    )


def _is_listed_with_figure(tag: Tag, draft: Draft) -> bool:
    tags = draft.tags
    grouped = tags.before(tag, "by each", skip=f"{JOINER} {NOUN} {UNIT}") and not tags.before(
        tag, "figure", skip=JOINER
    )
    if grouped and (not tags.beside(tag, "figure", skip="and") or tags.before(tag, "by each")):
        return False
    if not (tag.has("plural") or tag.chinese) or tags.before(tag, "top most which list", skip=f"number {ADJECTIVE}"):
        return False
    left = tags.before(tag, f"{JOINER} versus", skip=ADJECTIVE.replace(" de ", " ").replace(" of ", " "))
    right = tags.after(tag, f"{JOINER} versus", skip="verb verbal")
    earlier = left and tags.before(left, "figure", skip=f"{JOINER} verb verbal event")
    later = right and tags.after(right, "figure", skip=f"{JOINER} total average")
    if later and right and right.has("comma") and (tag.has("qualified") or tags.before(tag, "prep de")):
        return False
    return bool(
        earlier
        or later
        or (
            tags.beside(tag, "figure")
            and tag.has("metric")
            and tag.has("plural")
            and draft.schema.is_fact(tag.meant("table")[0].name)
            and not tags.before(tag, "prep of value segment")
        )
    )


def check_units(draft: Draft) -> None:
    """A unit that the question names must be the figure's own: no other currency, no count in dollars."""
    own = draft.model.currency.upper()
    for tag in draft.tags:
        numbers = [tag.number, *(number for _, number in tag.tests)]
        named = {code.upper() for code in _CURRENCIES if tag.has(code)} | {
            n.currency for n in numbers if n and n.currency
        }
        if named - {own} and not (named == {"USD"} and own.endswith("D")):
            raise Unclear(say("understand.other_currency", currency=own))
    formats = {
        draft.schema.format_of(draft.model.metrics[m.metric]) if isinstance(m, Named) else None for m in draft.measures
    }
    if "currency" in formats or draft.tags.mentions("numeric") or None in formats:
        draft.tags.take("money pay")
    if formats - {"currency", "integer"}:
        use(*(word for word in draft.tags.find("duration") if _is_own_unit(word, draft)))
    use(*(word for word in draft.tags.find("pay") if _says_how_paid(word, draft.tags)))
    if draft.measures_levels:
        draft.tags.take("last")  # "the latest stock" is what a level gives anyway
    if "integer" in formats:
        draft.tags.take("times")
    if "percent" in formats:
        draft.tags.take("rate")


def _says_how_paid(word: Tag, tags: Sentence) -> bool:
    return bool(tags.before(word, "value") if word.chinese else tags.after(word, "value", skip="by prep rel request"))


def _is_own_unit(word: Tag, draft: Draft) -> bool:
    """ "How many hours" is not answered in minutes."""
    unit = next((unit for unit in ("days", "hours", "minutes") if word.has(f"in_{unit}")), None)
    metrics = [draft.model.metrics[m.metric] for m in draft.measures if isinstance(m, Named)]
    said = " ".join(f"{[*m.labels.values(), *m.synonyms, *m.description.values()]} {m.name} {m.sql}" for m in metrics)
    return unit is None or any(name in said.lower() for name in listed(f"unit_{unit}"))
