"""Turns of speech in which a small word asks for more than it seems to: "up on last year", "where", "low on"."""

from agent.understand.draft import Draft, narrow
from agent.understand.inflection import is_verb_form
from agent.understand.kinship import has_any, is_part_of
from agent.understand.meaning import Meaning
from agent.understand.names import words_of
from agent.understand.rules.ranked import doers_of
from agent.understand.sentence import NOUN, TERM, Tag, implied
from agent.understand.vocabulary import listed

_MEASURING = "most top sort number gt lt how_many how_much money by versus"


def read_directions(draft: Draft) -> None:
    """ "Are sales up on last year?" compares, and "how have they moved?" asks for a trend."""
    tags = draft.tags
    for word in tags.find("up down"):
        subject = tags.before(word, "metric table be we that", skip="period value segment prep filler")
        acted = any(tag.has("request verb split") for tag in tags if tag.end <= word.start and not tag.meanings)
        if subject and not word.chinese and not acted and tags.mentions("be") and not tags.after(word, "by"):
            word.become("change fall" if word.has("down") else "change rise")
            if (link := tags.after(word, "against")) and tags.after(link, "period"):
                link.become("versus")
    for word in tags.find("course"):
        subject = tags.before(word, "metric table", skip="have be filler value prep")
        if subject and not tags.mentions("how_many how_much most top") and tags.mentions("how have"):
            word.become("trend")


def name_places(draft: Draft) -> None:
    """ "Where do we sell most?" asks which place."""
    tags, model = draft.tags, draft.model
    word, names = tags.first("place"), listed("places")
    if not word or any(tag.has(TERM) for tag in tags if tag.end <= word.start):
        return
    if not tags.mentions("most top") and not all(tag.has("table") for tag in tags.find("metric")):
        return  # "where did revenue land"
    places = [Meaning("table", name) for name, table in model.tables.items() if has_any(table, names)]
    places += [
        Meaning("dimension", found.ref)
        for table in model.tables.values()
        for found in table.dimensions.values()
        if has_any(found, names) and not has_any(table, names)
    ]
    named = {meaning.name for tag in tags for meaning in tag.meant("table")}
    places = narrow(places, lambda place: place.target.table in named)
    if not places:
        word.become("unknown")
    elif tags.mentions("most top table") and not any(set(tag.meanings) & set(places) for tag in tags):
        word.become("which")
        tags.insert(tags.index(word) + 1, Tag(word.end, word.end, word.text, meanings=tuple(places)))


def name_shortages(draft: Draft) -> None:
    """Only what is held, as stock is, can run low."""
    tags = draft.tags
    for word in tags.find("shortage"):
        if all(tag.has("table") for tag in tags.find("metric")):
            held = [m for m in draft.model.metrics.values() if draft.schema.is_level(m) and m.format != "currency"]
            if len(held) == 1:
                tags.insert(tags.index(word) + 1, implied(word.end, "", Meaning("metric", held[0].name)))
            else:
                word.become("unknown")


def name_costs(draft: Draft) -> None:
    """What is spent on shipping is the shipping cost, and not the takings of what was shipped."""
    tags = draft.tags
    for word in tags.find("pay"):
        link = tags.after(word, "prep")
        thing = tags.after(link, "verbal event unknown") if link else None
        if not thing or thing.chinese or tags.after(thing, TERM):
            continue
        names = ([*words_of(thing.text), price] for price in sorted(listed("prices")))
        costs = [found for name in names for found in draft.context.lexicon.terms(name) if found.kind == "metric"]
        thing.become("" if costs else "unknown")
        thing.keep(dict.fromkeys(costs))


def name_prices(draft: Draft) -> None:
    """ "What does the lamp cost?" asks for a price that its row holds."""
    tags, tables = draft.tags, draft.model.tables
    for word in () if tags.mentions("period we") else tags.find("unknown"):
        thing = tags.before(word, "value table") if word.text.lower().rstrip("s") in listed("prices") else None
        owners = {draft.schema.table_of(meaning) for meaning in thing.meanings} if thing else set()
        numbers = [found for name in owners for found in tables[name].dimensions.values() if found.type == "number"]
        if len(prices := [found for found in numbers if has_any(found, listed("prices"))]) == 1:
            word.become("")
            word.keep([Meaning("dimension", prices[0].ref)])


def name_parties(draft: Draft) -> None:
    """ "Who has not ordered?" and "what did Ann buy?" ask for a list, and leave out of what."""
    tags, schema = draft.tags, draft.schema
    word = tags.first("who which amount")
    named = any(not tag.has("verbal") for tag in tags.find(f"{NOUN} metric"))
    if not word or word.chinese or named or draft.last or tags.mentions(_MEASURING):
        return
    if word.has("who"):
        found = list(dict.fromkeys(doers_of(draft)))
    elif tags.mentions("buy") and tags.mentions("value") and not tags.mentions("be total") and draft.model.metrics:
        steps = schema.steps(schema.metric_tables(next(iter(draft.model.metrics)))[0])
        goods = (name for name, far in steps.items() if far == 1 and not schema.is_fact(name))
        found = [Meaning("table", name) for name in goods if not schema.is_person(name)]
    else:
        return
    if len(found) == 1:
        tags.insert(tags.index(word) + 1, implied(word.end, "plural", found[0]))
        word.become("which")


def name_states(draft: Draft) -> None:
    """To be open is more than to have been opened: it takes a segment that says so."""
    tags = draft.tags
    for word in tags.find("event"):
        if word.chinese or word.kinds != {"event"} or word.has("verbal plural") or is_verb_form(word.text.lower()):
            continue
        done = tags.before(word, "not we table value to")
        if tags.before(word, "be", skip="now") or (tags.after(word, "table") and not done):
            tables = {meaning.target.table for meaning in word.meanings}
            states = [s for s in draft.model.segments.values() if s.table in tables and is_part_of(word.text, s)]
            word.become("" if states else "unknown")
            word.keep(Meaning("segment", state.name) for state in states)
