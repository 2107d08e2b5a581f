"""A question of how long asks for a length of time."""

from agent.phrase import say
from agent.plan import Named
from agent.semantic.model import Metric
from agent.understand.draft import Draft, tangled
from agent.understand.kinship import is_part_of
from agent.understand.meaning import Meaning
from agent.understand.rules.figures import add_figure
from agent.understand.sentence import Tag

_DOING = "verbal verb pay event unknown"


def name_lengths(draft: Draft) -> None:
    """ "How many sick days" asks how long."""
    tags = draft.tags
    for unit in tags.find("day hour"):
        asked = tags.before(unit, "how_many", skip="value segment")
        described = tags.before(unit, "value") and (asked or (unit.text.endswith("s") and not tags.mentions("metric")))
        if described and not unit.meanings and not tags.mentions("bound gt lt not"):
            unit.roles = frozenset({"duration", "in_days" if unit.has("day") else "in_hours"})


def read_duration(draft: Draft) -> None:
    """ "How long to ship" and "quickest to ship" ask for the length of time that has the verb in its name."""
    tags, schema = draft.tags, draft.schema
    word = tags.first("duration") or (None if tags.mentions("change yoy previous") else tags.first("speed"))
    named = [meaning for tag in tags if not tag.has("verbal") for meaning in tag.meant("metric dimension")]
    if not word or any(schema.is_duration(schema.asset_of(meaning)) for meaning in named):
        return
    if left := tags.first("remaining"):
        raise tangled(left)  # "days left" are not the days of leave taken
    link = tags.after(word, "verb with_word", skip="we") if word.has("in_days in_hours") else None
    if link and tags.after(link, "table", skip="none value segment") and not link.has("verbal"):
        raise tangled(word)  # "how many days had orders" counts days of the calendar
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
