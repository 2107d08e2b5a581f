"""Keys and joins: as declared, or guessed from names. Either way, only what the data bears out is kept."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations, islice

from agent.semantic.draft.names import Words, is_identifier, spell, strip_identifier, suggests
from agent.semantic.draft.survey import Field, Key, Surveyed
from agent.semantic.probe import count_matches, count_repeats
from agent.warehouse.base import Warehouse, WarehouseError

MAX_KEY_GUESSES = 6  # each costs a scan of the table
MIN_MATCHED = 0.95


@dataclass(frozen=True)
class Link:
    via: Key
    parent: Surveyed
    matched: float | None = None  # the share of rows that find their parent; None for a declared join


async def find_key(warehouse: Warehouse, table: Surveyed, tables: list[Surveyed]) -> Key:
    declared = [key] if (key := table.find(table.relation.key)) else []  # some warehouses do not enforce theirs
    for key in [*declared, *islice(filter(_looks_unique, _guess_keys(table, tables)), MAX_KEY_GUESSES)]:
        if not await count_repeats(warehouse, table.columns(key)):
            return key
    return ()


def _guess_keys(table: Surveyed, tables: list[Surveyed]) -> Iterator[Key]:
    ids = [it for it in table.fields if is_identifier(it.words) and not suggests(it.words, "personal")]
    own = [it for it in ids if _names(strip_identifier(it.words), table) or not strip_identifier(it.words)]
    yield from ((it,) for it in own)
    # Another table's id may be unique here by chance, and tomorrow's rows would break it.
    foreign = [it for it in ids if any(_names(strip_identifier(it.words), t) for t in tables if t is not table)]
    yield from ((it,) for it in ids[:1] if it not in own and it not in foreign and not suggests(it.words, "sequence"))
    yield from ((ids[0], it) for it in ids[1:] if suggests(it.words, "sequence"))
    yield from combinations(ids[:3], 2)
    yield from (
        (it,) for it in table.fields[:1] if it.type == "string" and it not in foreign and _names(it.words, table)
    )


def _looks_unique(key: Key) -> bool:
    rows = list(zip(*(it.sample for it in key), strict=True))
    return len(set(rows)) == len(rows) and not any(None in row for row in rows)


def _names(stem: Words, table: Surveyed) -> bool:
    """Whether words name a table, perhaps cut short (`cust`) or by its last word (`line` for order lines)."""
    text, noun = "".join(stem), "".join(table.noun).removesuffix("表")
    short = len(table.noun) == 1 and len(text) >= 4 and noun.startswith(text) and len(noun) - len(text) <= 4
    return bool(text) and (text in (noun, table.name) or short)


async def find_links(warehouse: Warehouse, table: Surveyed, keys: Mapping[Surveyed, Key]) -> list[Link]:
    links = list(_read_links(table, keys))
    for via, parent in _guess_links(table, keys):
        if all(set(link.via) != set(via) for link in links):
            try:
                pointing, found = await count_matches(warehouse, table.columns(via), parent.columns(keys[parent]))
            except WarehouseError:  # their types do not compare
                continue
            if found and found >= MIN_MATCHED * pointing:
                links.append(Link(via, parent, found / pointing))
    return sorted(links, key=lambda link: table.fields.index(link.via[0]))


def _read_links(table: Surveyed, keys: Mapping[Surveyed, Key]) -> Iterator[Link]:
    parents = {(it.relation.schema, it.relation.name): it for it in keys}
    for declared in table.relation.foreign_keys:
        parent = parents.get((declared.schema, declared.table))
        own = dict(zip(declared.references, declared.columns, strict=True))
        if parent and own.keys() == {it.name for it in keys[parent]}:  # noqa: SIM102
            if via := table.find([own[it.name] for it in keys[parent]]):
                yield Link(via, parent)


def _guess_links(table: Surveyed, keys: Mapping[Surveyed, Key]) -> Iterator[tuple[Key, Surveyed]]:
    """Likeliest first. Values alone prove nothing, since any small number is some table's id."""
    by_words = {it.words: it for it in table.fields}
    for parent, key in keys.items():
        if len(key) > 1 and parent is not table and all(it.words in by_words for it in key):
            via = tuple(by_words[it.words] for it in key)
            if set(via) != set(keys[table]):
                yield via, parent
    for field in table.fields:
        rated = [(_rate(field, table, parent, keys), parent) for parent, key in keys.items() if len(key) == 1]
        for rating, parent in sorted(rated, key=lambda pair: -pair[0]):
            if rating and field.type == keys[parent][0].type:
                yield (field,), parent


def _rate(field: Field, table: Surveyed, parent: Surveyed, keys: Mapping[Surveyed, Key]) -> int:
    stem, key, is_own_key = strip_identifier(field.words), keys[parent][0], keys[table] == (field,)
    if parent is table:
        return 0 if is_own_key else int(suggests(field.words, "superior"))
    if _names(stem, parent) and not (is_own_key and _names(stem, table)):
        return 4
    if is_own_key or not stem:
        return 0
    if field.words == key.words:
        return 3
    if is_identifier(field.words) and spell(stem).endswith(" " * spell(stem).isascii() + spell(parent.noun)):
        return 2  # origin_airport_id
    return int(is_identifier(field.words) and suggests(stem, "staff") and suggests(parent.noun, "staff"))
