"""The noun that a question is about, and what to do when it names no figure."""

from agent.intent import Option, Reword
from agent.phrase import say
from agent.plan import Aggregate, By, Match, Named, Target
from agent.understand.draft import Draft, Figure, Grouping, Unclear, tangled, unspoken
from agent.understand.meaning import Meaning
from agent.understand.rules.figures import add_figure, assume_metric, count_noun, lacks_figure, money_word
from agent.understand.sentence import ADJECTIVE, NOUN, UNIT, Tag, use

_PICKING = "which list top most sort first last"


def find_subject(draft: Draft) -> None:
    tags = draft.tags
    nouns = [tag for tag in tags.find(NOUN) if not tag.has("verbal dated flag numeric")]
    free = [tag for tag in nouns if not tags.before(tag, "by", skip=f"classifier all of and comma {NOUN} {UNIT}")]
    counted = [
        figure.tag
        for figure in draft.figures
        if figure.tag.has("counted") and not tags.before(figure.tag, "bound most by", skip="classifier")
    ]
    described = [
        tag for tag in free if tags.after(tag, "rel bound none", skip="prep value segment") or tags.before(tag, "de")
    ]
    picked = [tag for tag in free if tags.before(tag, _PICKING, skip=f"{ADJECTIVE} number be")]
    lookups = [tag for tag in free if tag.has("table") and not draft.schema.is_fact(tag.meant("table")[0].name)]
    if (counted and len(counted) == len(draft.figures)) or (counted and tags.mentions("bound")):
        draft.subject = counted[0]
    elif draft.figures:
        draft.subject = next(iter([tag for tag in nouns if tag.has("described")] + picked + described), None)
    else:
        heads = free[::-1] if free and free[0].chinese else free
        draft.subject = next(
            iter(
                picked
                + [tag for tag in heads if tag in described and tag.has("table")]
                + [
                    tag
                    for tag in heads
                    if tag.has("table") and (not tag.has("qualified") or tag not in lookups or len(free) == 1)
                ]
                + heads
            ),
            None,
        )
        if draft.subject and _is_counted_unasked(draft.subject, draft):
            count_noun(draft, draft.subject)
    inherited = draft.last.measures if draft.last and not draft.figures else ()
    draft.anchors = draft.tables_of(draft.measures or inherited)
    if not draft.anchors and draft.subject and draft.subject.has("table") and not tags.mentions("top most sort bound"):
        draft.anchors = [draft.subject.meant("table")[0].name]
    elif not draft.anchors and draft.model.metrics and tags.mentions("top most sort bound money"):
        draft.anchors = draft.schema.metric_tables(next(iter(draft.model.metrics)))


def _is_counted_unasked(noun: Tag, draft: Draft) -> bool:
    """ "Orders last week" and "customers by country" are counts, though nothing says so."""
    tags = draft.tags
    if not noun.has("table"):
        return False
    fact = draft.schema.is_fact(noun.meant("table")[0].name)
    if draft.last:
        return (
            fact
            and noun.has("metric")
            and not noun.has("qualified")
            and not tags.before(noun, _PICKING, skip="number classifier")
            and not tags.mentions("list")
        )
    ranked_elsewhere = fact and any(
        tag is not noun for tag in tags.find(f"{NOUN} {UNIT} who") if not tag.has("verbal qualified numeric dated")
    )
    asked = any(
        tag.has("which") and not (tag.has("be") and not noun.chinese and (fact or tags.mentions("total")))
        for tag in tags
    )
    if tags.mentions("top most sort") or asked or tags.mentions("who"):
        return (
            ranked_elsewhere
            and not tags.before(noun, _PICKING, skip=f"{ADJECTIVE} number")
            and tags.mentions("most top sort")
        )
    if tags.mentions("list first last bound when numeric") or tags.after(noun, "number"):
        return tags.mentions("how_many by") and not tags.mentions("list first last")
    if tags.mentions(f"by {UNIT} total trend versus change yoy previous average how_many share new split running"):
        return True
    plain = not tags.mentions("value segment not verb verbal dimension")
    return not any(tag.has("dimension") and not tag.has("flag label") for tag in tags) and (
        fact or (plain and noun.has("metric"))
    )


def read_dates_of_deeds(draft: Draft) -> None:
    """ "When did Acme last order?", "first order date by customer"."""
    tags = draft.tags
    word = tags.first("first last") or next(
        (tag for tag in tags.find("most") if tags.beside(tag, "dated", skip="de") and not tags.beside(tag, "plural")),
        None,
    )
    word = word or _when_of_one_row(draft)
    day = next((tag for tag in tags.find("day") if tags.before(tag, "which") or not tags.before(tag, "by")), None)
    if not word or not (
        tags.mentions("when") or day or tags.beside(word, "dated", skip="de") or tags.mentions("time_word")
    ):
        return
    named = [
        tag
        for tag in tags
        if tag.has("dated event")
        or (tag.has("table metric") and draft.schema.is_fact(draft.schema.table_of(tag.meanings[0])))
    ]
    dates = [meaning for tag in named for meaning in _dates_of(tag, draft)]
    if not named:
        dates = [
            Meaning("dimension", table.time)
            for table in draft.model.tables.values()
            if table.time and draft.schema.is_fact(table.name)
        ]
    if not dates:
        return
    ref = draft.choose(named[0].text if named else word.text, dates).ref
    use(day, *named, *tags.find("when time_word times"), tags.before(day, "which") if day else None)
    tags.drop(tag for tag in list(tags) if tag.has("which") and tag.used)
    add_figure(draft, word, Aggregate(fn="min" if word.has("first low when") else "max", field=ref))


def _when_of_one_row(draft: Draft) -> Tag | None:
    """ "When did Acme sign up" needs no first or last, since the date is on Acme's own row."""
    tags, schema = draft.tags, draft.schema
    rows = {found.target.table for tag in tags for found in tag.meant("value") if schema.is_title(found.ref)}
    verbs = [tag for tag in tags if tag.has("verbal") and tag.has("event metric")]
    own = [tag for tag in verbs if any(date.target.table in rows for date in _dates_of(tag, draft))]
    for verb in own if tags.mentions("when") else ():
        verb.keep(Meaning("event", date.ref) for date in _dates_of(verb, draft))
    return tags.first("when") if own else None


def _dates_of(tag: Tag, draft: Draft) -> list[Meaning]:
    if tag.has("table"):
        times = [draft.model.tables[meaning.name].time for meaning in tag.meant("table")]
    elif tag.has("dated event"):
        times = [meaning.ref for meaning in tag.meant("dimension event")]
    else:
        times = [leaf.time for meaning in tag.meant("metric") for leaf in draft.schema.leaves(meaning.name)]
    return [Meaning("dimension", time) for time in times if time]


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
    counts = [metric for metric in draft.schema.metrics_reaching(tables) if metric.format == "integer" and metric.time]
    if not counts:
        raise tangled(*draft.tags.find("busy times"))
    counts.sort(key=lambda metric: draft.schema.call_of(metric)[0] != "count")
    plain = [
        metric for metric in counts if metric.table and Named(metric=metric.name) == draft.schema.counter(metric.table)
    ]
    sources = [
        m for m in plain if not any(o is not m and draft.schema.reaches(m.table or "", o.table or "") for o in plain)
    ]
    if len(sources) > 1:
        word = next(tag for tag in draft.tags if tag.has("busy times"))
        return Named(metric=draft.choose(word.text, [Meaning("metric", metric.name) for metric in sources]).name)
    draft.notes.append(say("understand.assumed_metric", metric=counts[0]))
    return Named(metric=counts[0].name)


def list_records(draft: Draft) -> None:
    """With no figure, the question lists rows: its subject's, or those of the thing that it names."""
    tags = draft.tags
    if draft.last and tags.first("list") and not tags.mentions("figure") and len(draft.measures) == 1:
        _list_counted(draft)
    if draft.figures:
        return
    if draft.last and tags.mentions("how_many") and draft.groups and isinstance(draft.groups[0], By):
        draft.figures = [Figure(unspoken(), draft.schema.counter(Target.of(draft.groups[0].field).table))]
        draft.groupings, draft.sort, draft.limit = [], [], None
        return
    subject = draft.subject
    shown = [
        tag
        for tag in tags.find(NOUN)
        if not tag.has("verbal") and (tag is subject or (not tag.has("qualified") and not tags.before(tag, "all")))
    ]
    for tag in sorted(shown, key=lambda tag: tag is not subject):
        draft.group_by(tag, By(field=draft.ref_of(tag)))
    draft.groupings.sort(key=lambda grouping: grouping.tag is not subject)
    use(*tags.find("qualified"))
    fields = [group.field for group in draft.groups if isinstance(group, By)]
    marked = any(grouping.tag.has("by_group each_group per_group") for grouping in draft.groupings) and not subject
    if not fields or len(fields) < len(draft.groups) or (marked and not draft.last):
        raise ask_for_metric(draft)
    _lead_with_rows(draft, fields)


def _list_counted(draft: Draft) -> None:
    """ "List them", after a count."""
    tables = draft.tables_of(draft.measures)
    if len(tables) == 1 and draft.measures[0] == draft.schema.counter(tables[0]):
        draft.figures, draft.sort, draft.compare = [], [], None
        draft.groupings = [
            Grouping(unspoken(), By(field=tables[0])),
            *(g for g in draft.groupings if isinstance(g.group, By)),
        ]
    elif not draft.groups:
        raise tangled(*draft.tags.find("list"))


def _lead_with_rows(draft: Draft, fields: list[str]) -> None:
    lead = Target.of(fields[0])
    named = [
        Target.of(c.test.field)
        for c in draft.conditions
        if isinstance(c.test, Match) and c.test.op == "in" and not c.negated
    ]
    owner = next(
        (
            t.table
            for t in named
            if t.dimension in (None, draft.model.tables[t.table].title)
            and not t.via
            and all(draft.schema.reaches(t.table, Target.of(f).table) for f in fields)
        ),
        None,
    )
    if owner and (lead.dimension or lead.via or lead.table != owner):
        draft.groupings.insert(0, Grouping(unspoken(), By(field=owner)))
    elif lead.dimension and len(fields) == 1 and not draft.tags.mentions("numeric dated"):
        draft.figures = [Figure(unspoken(), draft.schema.counter(lead.table))]  # the values of a dimension, once each
    elif lead.dimension:
        draft.groupings.insert(0, Grouping(unspoken(), By(field=lead.table)))
    elif len(fields) == 1 and draft.schema.is_fact(lead.table) and (time := draft.model.tables[lead.table].time):
        draft.groupings.append(Grouping(unspoken(), By(field=time)))
    for tag in draft.tags.find("table"):
        if tag.has("verbal") and any(meaning.name == lead.table for meaning in tag.meanings):
            use(tag)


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
