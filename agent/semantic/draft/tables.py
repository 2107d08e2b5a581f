"""Drafts each table: its title, date, joins and dimensions."""

import math
from collections import Counter
from collections.abc import Mapping

from agent.semantic.draft.entry import Entry
from agent.semantic.draft.metrics import choose_aggregate
from agent.semantic.draft.names import Words, spell, strip_identifier, suggests
from agent.semantic.draft.shape import Shape
from agent.semantic.draft.survey import Field, Key, claim_name

_VISIBLE_NAME = "a person's name: add `sensitivity: pii` to hide it"


def draft_table(shape: Shape, shapes: Mapping[str, Shape], uses: Counter[Words]) -> Entry:
    table, dimensions = shape.table, _draft_dimensions(shape, uses)
    entry = Entry({"source": table.source if table.source != table.name else None})
    entry.keys["key"] = _list(shape.key)
    entry.describe(spell(table.noun), table.relation.comment)
    titles = [shape.name_field] if shape.name_field else shape.key if len(shape.key) == 1 else []
    title = "name" if shape.full_name else next((name_field(it, shape) for it in titles), None)
    entry.keys["title"] = title if title in dimensions and "sensitivity" not in dimensions[title].keys else None
    entry.keys |= {"time": find_time(shape, shapes), "joins": _draft_joins(shape), "dimensions": dimensions}
    if not shape.key:
        entry.comment = "no key was found, so no table can join to this one"
    elif not table.relation.key:
        entry.comment = "key inferred: it is unique in the data"
    return entry


def find_time(shape: Shape, shapes: Mapping[str, Shape]) -> str | None:
    """Its own date; or, for the lines of an order, the order's."""
    if shape.own_time:
        return name_field(shape.own_time, shape)
    parents = [shapes[link.parent.name] for link in shape.links if link.parent is not shape.table]
    events = [
        parent
        for parent in parents
        if parent.own_time and (not parent.is_named and not suggests(parent.table.noun, "people"))
    ]
    if len(events) == 1 and not shape.is_named:
        return f"{events[0].table.name}.{find_time(events[0], shapes)}"
    dates = [it for it in shape.free if it.is_date and not suggests(it.words, "personal")]
    return name_field(dates[0], shape) if len(dates) == 1 and not shape.is_named else None


def name_field(field: Field, shape: Shape) -> str:
    twins = [it for it in shape.table.fields if it.words == field.words]
    return "_".join(field.words) + (f"_{twins.index(field) + 1}" if twins[0] is not field else "")


def _list(key: Key) -> str | list[str]:
    return key[0].name if len(key) == 1 else [it.name for it in key]


def _draft_joins(shape: Shape) -> dict[str, Entry]:
    joins: dict[str, Entry] = {}
    for link in shape.links:
        words = strip_identifier(link.via[0].words) if len(link.via) == 1 else ()
        plain = not words or spell(link.parent.noun).startswith(spell(words))
        words = link.parent.noun if plain else ("manager",) if words == ("reports", "to") else words
        entry = Entry({"to": link.parent.name, "via": _list(link.via)})
        shared = sum(other.parent is link.parent for other in shape.links) > 1
        if link.parent is shape.table or (shared and not plain):
            entry.add_name(spell(words))  # a role: walked only when a question names it
        if link.matched is not None:
            entry.comment = f"inferred: {math.floor(link.matched * 100)}% of rows match"
        joins[claim_name("_".join(words), joins)] = entry
    return joins


def _draft_dimensions(shape: Shape, uses: Counter[Words]) -> dict[str, Entry]:
    dimensions: dict[str, Entry] = {}
    noun = spell(shape.table.noun)
    if shape.full_name:
        first, last = (it.sql for it in shape.full_name)
        dimensions["name"] = Entry(
            {"sql": f"concat_ws(' ', {first}, {last})", "label": {"en": f"{noun} name"}}, _VISIBLE_NAME
        )
    for field in shape.free:
        named_by_key = shape.key == (field,) and not shape.is_named
        surrogate = field in shape.key and field.type == "number" and not named_by_key
        name = name_field(field, shape)
        if not (surrogate or field in shape.full_name or choose_aggregate(field, shape) in ("sum", "level")):
            dimensions.setdefault(name, _draft_dimension(field, name, shape, uses))
    return dimensions


def _draft_dimension(field: Field, name: str, shape: Shape, uses: Counter[Words]) -> Entry:
    entry = Entry({"sql": field.sql if field.sql != name else None, "type": field.type != "string" and field.type})
    noun, text = spell(shape.table.noun), spell(field.words)
    generic = text in ("name", "title", "id", "date", "名称", "姓名", "编号", "日期")
    qualified = (uses[field.words] > 1 or generic) and not text.startswith(noun)
    entry.describe(spell((noun, text)) if qualified else text, field.comment)
    if qualified and not generic:
        entry.add_synonym(text)
    if field is shape.name_field and field.is_personal and not field.holds_contacts:
        entry.comment = _VISIBLE_NAME
    elif field.is_personal:
        entry.keys["sensitivity"] = "pii"
    return entry
