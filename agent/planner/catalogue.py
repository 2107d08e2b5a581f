"""The semantic model, or the part of it that was retrieved, as text for a prompt. It shows no stored value."""

from collections.abc import Collection, Iterable, Iterator

from agent.access.conceal import Concealed
from agent.guardrails.govern_tables import permit_columns
from agent.semantic.lineage import assets, id_of
from agent.semantic.model import Asset, Dimension, Metric, Model, Segment, Table, in_language

BUDGET = 9000  # bytes, which is about 2,500 tokens
_DESCRIPTION = 160  # characters
_SYNONYMS = 6


def fits_whole(model: Model) -> bool:
    return sum(map(_size, assets(model).values())) <= BUDGET


def pick(ranked: Iterable[str], model: Model) -> set[str]:
    """The best that fit the budget, each with its table."""
    picked: set[str] = set()
    room, known = BUDGET, assets(model)
    for key in ranked:
        table = getattr(known[key], "table", None)
        fresh = {key, f"table:{table}"} & known.keys() - picked
        if (room := room - sum(_size(known[each]) for each in fresh)) < 0:
            break
        picked |= fresh
    return picked


def write_terms(model: Model, shown: Collection[str]) -> str:
    lines = ["METRICS"]
    lines += [_line(each) for each in model.metrics.values() if id_of(each) in shown]
    lines += ["TABLES AND DIMENSIONS"]
    for table in model.tables.values():
        if id_of(table) in shown:
            lines += [_line(table), *(f" {_line(it)}" for it in table.dimensions.values() if id_of(it) in shown)]
    segments = [_line(each) for each in model.segments.values() if id_of(each) in shown]
    return "\n".join([*lines, "SEGMENTS", *segments] if segments else lines)


def write_columns(model: Model, shown: Collection[str], hidden: Concealed) -> str:
    """For SQL: what may be read, and how the governed terms are defined."""
    lines = []
    for table in model.tables.values():
        if id_of(table) in shown:
            lines.append(f"TABLE {table.name} ({', '.join(permit_columns(table, model, hidden))})")
            lines += [
                f" {', '.join(it.via)} -> {it.to} ({', '.join(model.tables[it.to].key)})" for it in table.joins.values()
            ]
    for key, asset in assets(model).items():
        if key in shown and isinstance(asset, Metric | Segment):
            lines.append(f"{key} = {_define(asset)}")
    return "\n".join(lines)


def _define(asset: Metric | Segment) -> str:
    if isinstance(asset, Segment):
        return f"{asset.where} on {asset.table}"
    parts = (
        asset.formula or f"{asset.sql} on {asset.table}",
        asset.where and f"where {asset.where}",
        asset.time and f"dated by {asset.time}",
    )
    return " ".join(filter(None, parts))


def _size(asset: Asset) -> int:
    return len(_line(asset).encode()) + 2


def _line(asset: Asset) -> str:
    name = id_of(asset).partition(":")[2]
    words = [word for word in (*asset.labels.values(), *asset.synonyms[:_SYNONYMS]) if word != name]
    description = " ".join(in_language(asset.description, "en").split())[:_DESCRIPTION]
    facts = ", ".join(_list_facts(asset))
    return f"{name}{f' ({facts})' if facts else ''}: {'; '.join(filter(None, (', '.join(words), description)))}".rstrip(
        ": "
    )


def _list_facts(asset: Asset) -> Iterator[str]:
    if asset.status == "deprecated":
        yield "deprecated"
    if isinstance(asset, Dimension) and asset.type != "string":
        yield asset.type
    if isinstance(asset, Metric | Segment) and asset.table:
        yield f"on {asset.table}"
    if isinstance(asset, Table):
        for join in asset.joins.values():
            yield f"{join.label('en')} is {join.to}@{join.ref}" if join.is_role else f"to {join.to}"
