"""A generated model of 500 tables whose names overlap, and questions about it with what each one needs."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

import yaml

AREAS = [
    "retail",
    "wholesale",
    "marine",
    "aviation",
    "dental",
    "veterinary",
    "mining",
    "forestry",
    "hotel",
    "railway",
    "pharmacy",
    "payroll",
    "insurance",
    "mortgage",
    "museum",
    "stadium",
    "telecom",
    "satellite",
    "vineyard",
    "bakery",
    "laundry",
    "printing",
    "courier",
    "nursery",
    "theatre",
]
# Each area has these things, and these events, which point at some of them.
THINGS = ["client", "supplier", "depot", "agent", "product", "campaign", "region", "contract"]
EVENTS = [
    "invoice",
    "shipment",
    "complaint",
    "inspection",
    "reservation",
    "repayment",
    "subscription",
    "delivery",
    "quotation",
    "renewal",
    "donation",
    "referral",
]
FIELDS = ["status", "channel", "priority", "category", "currency", "language", "tier", "method", "origin", "reason"]
FIGURES = ["amount", "surcharge", "weight", "duration", "rebate", "deposit", "penalty", "distance"]


@dataclass(frozen=True)
class Case:
    wording: str
    text: str
    needs: frozenset[str]


def generate(seed: int, count: int) -> tuple[str, list[Case]]:
    """The model's YAML, and `count` questions in each kind of wording."""
    chance, tables, metrics = random.Random(seed), {}, {}
    for area, noun in product(AREAS, (*THINGS, *EVENTS)):
        name = f"{area}_{noun}"
        dimensions = {field: {"label": f"{area} {noun} {field}"} for field in chance.sample(FIELDS, 4)}
        tables[name] = {"key": "id", "label": f"{area} {noun}", "dimensions": dimensions}
        if noun in EVENTS:
            dimensions["day"] = {"type": "date"}
            joins = {thing: {"to": f"{area}_{thing}", "via": f"{thing}_id"} for thing in chance.sample(THINGS, 3)}
            tables[name] |= {"time": "day", "joins": joins}
            for figure in chance.sample(FIGURES, 3):
                metrics[f"{name}_{figure}"] = {
                    "table": name,
                    "sql": f"sum({figure})",
                    "label": f"{area} {noun} {figure}",
                }
    cases = [case for _ in range(count) for case in _ask(chance, tables, metrics)]
    return yaml.safe_dump({"model": {"name": "large"}, "tables": tables, "metrics": metrics}), cases


def _ask(chance: random.Random, tables: dict, metrics: dict) -> Iterator[Case]:
    metric = chance.choice(list(metrics))
    area, event, figure = metric.split("_")
    table = chance.choice([join["to"] for join in tables[f"{area}_{event}"]["joins"].values()])
    field, thing = chance.choice(list(tables[table]["dimensions"])), table.split("_")[1]
    needs = frozenset((f"metric:{metric}", f"table:{table}", f"dimension:{table}.{field}"))

    def garble(word: str) -> str:
        at = chance.randrange(1, len(word) - 1)
        return word[:at] + word[at + 1 :] + "z"

    wordings = {
        "exact names": f"crunch {area} {event} {figure} by {area} {thing} {field} last month",
        "reordered": f"crunch the {figure} of {event}s in {area} for each {field} of the {thing}",
        "shortened": f"crunch {area} {event} {figure} by {thing} {field}",
        "garbled": f"{garble(area)} {garble(event)} {figure} by {garble(thing)} {field} this year",
        "one word unknown": f"how hefty were {area} {event}s by {thing} {field}",
    }
    return (Case(wording, text, needs) for wording, text in wordings.items())
