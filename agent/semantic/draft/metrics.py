"""Drafts metrics: a count of each table's rows, and the sum or mean of each number that is a measure."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Literal

from agent.semantic.draft.entry import Entry
from agent.semantic.draft.names import is_identifier, pluralise, spell, split_name, suggests, vocabulary
from agent.semantic.draft.shape import Shape
from agent.semantic.draft.survey import Field, claim_name

Aggregate = Literal["sum", "level", "avg"]
_RECORDS = {"sale": "sales record", "sales": "sales records"}


def choose_aggregate(field: Field, shape: Shape) -> Aggregate | None:
    """None for a number that describes its row, such as a year. A level, such as stock, does not add up over time."""
    words = field.words
    if field.type != "number" or field in shape.key or is_identifier(words) or field.is_personal:
        return None
    if suggests(words, "total") and not suggests(words[-1:], "attribute") and not suggests(words, "ratio"):
        return "level" if suggests(words, "level") else "sum"
    if suggests(words, "average") or suggests(words, "ratio") or _is_fraction(field):
        return "avg"
    if suggests(words, "attribute"):
        return None
    if suggests(words, "level"):
        return "level"
    if suggests(words, "additive"):
        return "sum"
    is_flag = set(field.values) <= {0, 1}
    is_event = (shape.own_time or shape.links) and not shape.is_named
    return "sum" if is_event and not is_flag else None


def _is_fraction(field: Field) -> bool:
    return any(field.values) and all(isinstance(value, int | float) and 0 <= value < 1 for value in field.values)


def draft_metrics(shapes: Mapping[str, Shape], tables: Mapping[str, Entry]) -> dict[str, Entry]:
    """Money first, since the first metric is the default of a ranking."""
    dated_first = sorted(shapes.values(), key=lambda shape: not tables[shape.table.name].keys["time"])
    entries = [entry for shape in dated_first for entry in _draft_revenue(shape)]
    entries += [entry for shape in dated_first for entry in sorted(_draft_measures(shape), key=_rank)]
    entries += [_draft_count(shape, tables[shape.table.name]) for shape in dated_first]
    labels = Counter(entry.label for _, entry in entries)
    metrics: dict[str, Entry] = {}
    for name, entry in entries:
        if labels[entry.label] > 1:  # each also keeps the shared word, so that the bot asks which is meant
            shared, table = entry.label, shapes[entry.keys["table"]].table
            entry.keys["label"], name = {}, f"{table.name}_{name}"
            entry.add_name(spell((*table.noun, shared)))
            entry.add_synonym(shared)
        metrics[claim_name(name, metrics)] = entry
    _name_revenue(metrics, shapes, tables)
    return metrics


def _name_revenue(metrics: Mapping[str, Entry], shapes: Mapping[str, Shape], tables: Mapping[str, Entry]) -> None:
    """If sales have one plain amount, and nothing else could be meant, people will call it revenue."""
    sums = [
        (shape.table.name, f"sum({field.sql})")
        for shape in filter(_is_sale, shapes.values())
        for field in shape.free
        if spell(field.words) in vocabulary()["plain_amount"]
    ]
    found = [entry for entry in metrics.values() if (entry.keys["table"], entry.keys["sql"]) in sums]
    figures = [entry for entry in metrics.values() if entry.keys["sql"] != "count(*)"]
    if len(found) != 1 or any(suggests(split_name(name), "revenue") for entry in figures for name in entry.names):
        return
    found[0].comment = "taken for revenue: confirm it"
    for name in ("revenue", "sales", "销售额"):
        found[0].add_synonym(name)
    for entry in (*tables.values(), *metrics.values()):  # the word is now the amount's
        if entry.label in _RECORDS:
            entry.keys["label"]["en"] = _RECORDS[entry.label]
    for entry in metrics.values():
        if entry.label == _RECORDS["sales"]:
            entry.add_synonym("number of sales")
            entry.add_synonym("how many sales")


def _rank(named: tuple[str, Entry]) -> tuple[bool, bool]:
    """Sums before means, and of those a table's amounts first."""
    name, entry = named
    return entry.keys["sql"].startswith("avg"), not suggests(split_name(name), "total")


def _draft_count(shape: Shape, table: Entry) -> tuple[str, Entry]:
    entry = Entry({"table": shape.table.name, "sql": "count(*)"})
    for language, noun in table.keys["label"].items():
        entry.add_name(f"{noun}数" if language == "zh" else pluralise(noun))
    entry.keys["format"] = "integer"
    return "_".join((*shape.table.noun, "count")), entry


def _draft_measures(shape: Shape) -> Iterator[tuple[str, Entry]]:
    for field in shape.free:
        if not (aggregate := choose_aggregate(field, shape)):
            continue
        words = (*shape.table.noun, "total") if field.words == ("total",) else field.words
        entry = Entry({"table": shape.table.name, "sql": f"{'avg' if aggregate == 'avg' else 'sum'}({field.sql})"})
        entry.describe(spell(words), field.comment)
        if aggregate == "avg":
            for language, label in entry.keys["label"].items():
                entry.keys["label"][language] = f"平均{label}" if language == "zh" else f"average {label}"
            entry.keys.pop("synonyms", None)
            words = ("average", *words)
        elif field.values and all(isinstance(value, int) for value in field.values):
            entry.keys["format"] = "integer"
        if aggregate == "level" and shape.own_time and not shape.is_named:
            entry.keys["over_time"] = "last"
            entry.comment = "taken for a balance: a period shows its last date, not a sum of dates"
        yield "_".join(words), entry


def _is_sale(shape: Shape) -> bool:
    return suggests(shape.table.noun, "sale") and not suggests(shape.table.noun, "purchase")


def _draft_revenue(shape: Shape) -> Iterator[tuple[str, Entry]]:
    """For the lines of a sale that hold a price and a quantity, but not their product."""

    def find(meaning: str) -> list[Field]:
        return [it for it in shape.free if it.type == "number" and suggests(it.words, meaning)]

    prices, quantities, discounts = find("price"), find("quantity"), find("discount")
    if (
        not _is_sale(shape)
        or find("total")
        or len(prices) != 1
        or len(quantities) != 1
        or not all(map(_is_fraction, discounts))
    ):
        return
    factors = [prices[0].sql, quantities[0].sql, *(f"(1 - coalesce({it.sql}, 0))" for it in discounts)]
    entry = Entry({"table": shape.table.name, "sql": f"sum({' * '.join(factors)})"}, "a guess: confirm it")
    entry.keys |= {"label": {"en": "revenue", "zh": "销售额"}, "synonyms": ["sales"], "status": "draft"}
    yield "revenue", entry
