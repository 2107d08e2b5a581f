"""Words that name no term, but point at one: "people", "how long", "against target", a verb of one character."""

from agent.phrase import say
from agent.plan import Named
from agent.semantic.model import Metric
from agent.understand.draft import Draft, Figure, narrow
from agent.understand.kinship import has_any, is_part_of
from agent.understand.meaning import Meaning
from agent.understand.rules.figures import add_figure
from agent.understand.sentence import TERM, Tag, implied
from agent.understand.vocabulary import listed

_DOING = "verbal verb pay event unknown"


def name_people(draft: Draft) -> None:
    """ "People" are the persons that the question's other words are nearest to."""
    tags, schema = draft.tags, draft.schema
    for tag in tags.find("people"):
        others = [other for other in tags if other.meanings and other is not tag]
        if tag.meanings or any(schema.is_person(m.name) for other in others for m in other.meant("table")):
            continue
        if tag.chinese and not tags.before(tag, "how_many number bound which de each", skip="classifier"):
            continue
        about = [{schema.table_of(meaning) for meaning in other.meanings} for other in others]
        persons = narrow(
            [Meaning("table", name) for name in draft.model.tables if schema.is_person(name)],
            lambda person, about=about: any(tables == {person.name} for tables in about),
            lambda person, about=about: any(schema.is_party(person.name, own) for tables in about for own in tables),
        )
        metrics = [meaning for other in others for meaning in other.meant("metric")]
        counted = any(schema.counts_people(found) or schema.is_person(schema.table_of(found)) for found in metrics)
        if persons and not counted:
            tag.keep(persons)
            tag.roles = frozenset({"people"} if tag.chinese or tag.text == "person" else {"people", "plural"})


def name_short_verbs(draft: Draft) -> None:
    """Chinese cuts a verb to one character where what follows shows it to be one: 退了, 听过, 播得最多."""
    tags = draft.tags
    for tag in tags.find("unknown" if tags.mentions("metric table") else "unknown verb"):
        stem = tag.text.rstrip("了过")
        marked = stem != tag.text or tags.after(tag, "aspect de") or tags.before(tag, "liking not")
        if (
            len(stem) == 1
            and marked
            and not (tag.has("earn") and tags.mentions("classifier"))
            and (meanings := draft.context.lexicon.stemmed(stem))
        ):
            tag.keep(meanings)
            tag.roles = tag.roles - {"unknown"} | {"verbal"}


def name_rows(draft: Draft) -> None:
    """ "How many women" and "backlog by agent" leave out the noun for the rows that they describe."""
    tags, schema = draft.tags, draft.schema
    described = [tag for tag in tags.find("value segment") if not tag.has("metric table")]
    nouns = [
        tag for tag in tags.find("table metric dimension") if not tag.has("verbal label") and not tags.before(tag, "by")
    ]
    if not described or nouns or draft.last or tags.mentions("money pay earn duration"):
        return
    asked = (tags.after(word, "value segment", skip="all") for word in tags.find("how_many list"))
    head = next(filter(None, asked), described[-1])
    tables = {schema.table_of(meaning) for meaning in head.meanings}
    if len(tables) > 1 or (
        not head.via and any(meaning.kind == "value" and schema.is_title(meaning.ref) for meaning in head.meanings)
    ):
        return
    table = head.via[0].partition(".")[0] if head.via else tables.pop()
    counting = any(not word.has("how_much") or tags.after(word, "classifier") for word in tags.find("how_many"))
    if counting or tags.mentions("count list who"):
        named = (schema.is_fact(table) and counting) or not tags.mentions("verbal most top")
    else:
        named = (
            schema.is_fact(table) and (head.has("segment") or head.meanings[0].loose) and not tags.mentions("verbal")
        )
    if named:
        tags.insert(tags.index(head) + 1, implied(head.end, "plural", Meaning("table", table), text=head.text))


def name_levels(draft: Draft) -> None:
    """ "How much is left" asks for the one figure that is a level, as stock is."""
    tags, schema = draft.tags, draft.schema
    for word in tags.find("remaining"):
        levels = [Meaning("metric", metric.name) for metric in draft.model.metrics.values() if schema.is_level(metric)]
        named = [tag for tag in tags.find("metric table") if tag.has("table") or not tags.before(tag, "how_many")]
        if not named and not word.meanings and tags.mentions("value") and levels:
            word.keep(
                narrow(
                    levels,
                    lambda level: (draft.model.metrics[level.name].format == "currency") == tags.mentions("money"),
                )
            )
        elif not word.meanings and (word.chinese or tags.mentions("segment")):
            tags.drop([word])


def name_superiors(draft: Draft) -> None:
    """ "Reports to" walks the one role by which a table joins itself."""
    joins = [join for table in draft.model.tables.values() for join in table.joins.values() if join.to == table.name]
    for word in draft.tags.find("answers_to"):
        if len(joins) == 1 and not word.meanings and draft.tags.beside(word, "value"):
            word.keep([Meaning("role", joins[0].ref)])
            word.roles = frozenset()


def name_lengths(draft: Draft) -> None:
    """ "How many sick days" asks how long."""
    tags = draft.tags
    for unit in tags.find("day hour"):
        asked = tags.before(unit, "how_many", skip="value segment")
        described = tags.before(unit, "value") and (asked or (unit.text.endswith("s") and not tags.mentions("metric")))
        if described and not unit.meanings and not tags.mentions("bound gt lt not"):
            unit.roles = frozenset({"duration", "in_days" if unit.has("day") else "in_hours"})


def name_columns(draft: Draft) -> None:
    """ "The longest tracks", "the cheapest plan" and "products under $5" go by a number that each row holds."""
    tags = draft.tags
    if tags.mentions("metric numeric verbal") and any(
        not tag.has("table") for tag in tags.find("metric numeric verbal")
    ):
        return
    for word in tags.find("speed price bound"):
        noun = tags.beside(word, "table", skip="number classifier value segment de money be rel prep")
        table = draft.model.tables[noun.meant("table")[0].name] if noun else None
        if not table or draft.schema.is_fact(table.name) or tags.mentions("period pay buy"):
            continue
        plain = word.has("bound") and not (word.tests[0][1].kind == "money" or tags.after(word, "money"))
        if plain and (not draft.schema.is_person(table.name) or tags.after(word, f"{TERM} classifier times")):
            continue
        names = listed("lengths_of_time" if word.has("speed") else "ages" if plain else "prices")
        found = [d for d in table.dimensions.values() if d.type == "number" and has_any(d, names)]
        if len(found) == 1:
            tags.insert(tags.index(word), implied(word.start, "numeric", Meaning("dimension", found[0].ref)))
            word.roles = word.roles - {"speed", "price"} | {"size"}
            return


def read_duration(draft: Draft) -> None:
    """ "How long to ship" and "quickest to ship" ask for the length of time that has the verb in its name."""
    tags, schema = draft.tags, draft.schema
    word = tags.first("duration") or (None if tags.mentions("change yoy previous") else tags.first("speed"))
    named = [meaning for tag in tags if not tag.has("verbal") for meaning in tag.meant("metric dimension")]
    if not word or any(schema.is_duration(schema.asset_of(meaning)) for meaning in named):
        return
    hints = list(tags.find(f"{_DOING} metric"))
    lengths = [metric for metric in draft.model.metrics.values() if schema.is_duration(metric)]
    found = [metric for metric in lengths if any(is_part_of(hint.text, metric) for hint in hints)]
    found = found or [metric for metric in lengths if any(_hints_at(hint, metric, draft) for hint in hints)]
    if not found and not any(hint.has("verbal pay unknown") for hint in hints):
        tables = {schema.table_of(meaning) for tag in tags for meaning in tag.meant("table value")}
        found = [
            metric
            for metric in lengths
            if any(schema.reaches(schema.metric_tables(metric.name)[0], table) for table in tables)
        ]
    if not found:
        return
    own = {schema.table_of(meaning) for tag in tags for meaning in tag.meant("table value")}
    found = [metric for metric in found if metric.table in own] or found
    metric = draft.model.metrics[draft.choose(word.text, [Meaning("metric", each.name) for each in found]).name]
    for hint in hints:
        if _hints_at(hint, metric, draft) or any(meaning.name == metric.table for meaning in hint.meant("table")):
            hint.keep(())
            hint.roles = frozenset({"verb"})
    draft.notes.append(say("understand.assumed_metric", metric=metric))
    add_figure(draft, Tag(word.start, word.end, word.text), Named(metric=metric.name))


def _hints_at(tag: Tag, metric: Metric, draft: Draft) -> bool:
    """By its name, or by the date at which the length of time ends."""
    dates = [meaning.ref for meaning in tag.meant("event")]
    dates += [time for meaning in tag.meant("metric") if (time := draft.model.metrics[meaning.name].time)]
    ends = [found.sql for ref in dates if ref != metric.time and (found := draft.model.dimension(ref))]
    return is_part_of(tag.text, metric) or any(column in (metric.sql or "") for column in ends)


def read_target(draft: Draft) -> None:
    """ "Against target" sets a metric beside its own target, whichever of the two was named."""
    goals = {metric.target: metric for metric in reversed(draft.model.metrics.values()) if metric.target}
    named = {figure: figure.measure.metric for figure in draft.figures if isinstance(figure.measure, Named)}
    for figure, name in named.items():
        verb = _verb_of_target(figure.tag, draft) if name in goals else None
        if name not in goals or not (verb or draft.tags.mentions("versus and gt lt")):
            continue
        own = [target for other in named.values() if (target := draft.model.metrics[other].target)]
        if len(own) == 1 and is_part_of(figure.tag.text, draft.model.metrics[own[0]]):
            figure.measure = Named(metric=own[0])
        elif len(named) == 1 and not draft.last and (word := verb or draft.tags.before(figure.tag, "versus")):
            draft.figures.insert(0, Figure(Tag(word.start, word.start), Named(metric=goals[name].name)))


def _verb_of_target(target: Tag, draft: Draft) -> Tag | None:
    """Turns "missed" and "didn't hit" into "below"."""
    tags = draft.tags
    verb = tags.before(target, "meets misses gt lt", skip="that period possessive")
    if verb and verb.has("meets misses"):
        negation = tags.before(verb, "not")
        tags.drop(filter(None, [negation]))
        verb.roles = frozenset({"lt" if verb.has("misses") != bool(negation) else "gt", "versus", "or_equal"})
    return verb
