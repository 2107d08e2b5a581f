"""First and last dates: "when did Acme last order?", "first order date by customer"."""

from agent.plan import Aggregate
from agent.understand.draft import Draft
from agent.understand.meaning import Meaning
from agent.understand.rules.figures import add_figure
from agent.understand.sentence import Tag, use


def read_dates_of_deeds(draft: Draft) -> None:
    tags, schema = draft.tags, draft.schema
    extremes = (
        tag for tag in tags.find("most") if tags.beside(tag, "dated", skip="de") and not tags.beside(tag, "plural")
    )
    word = tags.first("first last") or next(extremes, None) or _when_of_one_row(draft)
    day = next((tag for tag in tags.find("day") if not tags.before(tag, "by")), None)
    if not word or not (tags.mentions("when time_word") or day or tags.beside(word, "dated", skip="de")):
        return
    named = [tag for tag in tags if tag.has("dated event") or _names_happening(tag, draft)]
    every = [
        Meaning("dimension", table.time)
        for name, table in draft.model.tables.items()
        if table.time and schema.is_fact(name)
    ]
    if dates := [meaning for tag in named for meaning in _dates_of(tag, draft)] if named else every:
        ref = draft.choose(named[0].text if named else word.text, dates).ref
        use(day, *named, *tags.find("when time_word times"))
        tags.drop(filter(None, [tags.before(day, "which") if day else None]))
        add_figure(draft, word, Aggregate(fn="min" if word.has("first low when") else "max", field=ref))


def _names_happening(tag: Tag, draft: Draft) -> bool:
    return tag.has("table metric") and draft.schema.is_fact(draft.schema.table_of(tag.meanings[0]))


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
