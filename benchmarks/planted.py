"""Invented shops with realistic noise, in one warehouse. Each has one planted cause in its last month, or none.

Segments differ in size by Zipf's law, and each drifts and has heavy-tailed shocks of its own. The whole shop has a
trend, a season and shocks. Orders are Poisson, and their values log-normal.
"""

from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

import duckdb
import numpy as np
import pandas as pd

NOW = datetime(2025, 7, 10)
MONTHS = 30
DIMENSIONS = {"region": 7, "channel": 4, "category": 6, "tier": 3}
MIN_SHARE = 0.05  # of the shop, for a segment to be given a cause
MODEL = """
model: {name: shops, version: 1.0.0}
tables:
  sales:
    time: day
    dimensions: {day: {type: date}, shop: {type: number}, region: {}, channel: {}, category: {}, tier: {}}
metrics:
  revenue: {table: sales, sql: sum(amount), format: currency}
  orders: {table: sales, sql: sum(orders), format: integer}
  basket: {formula: revenue / orders, format: currency}
"""


@dataclass(frozen=True)
class Case:
    shop: int
    metric: str
    cause: str | None  # a segment's name
    effect: float  # on that segment, as a fraction


def build_shops(folder: Path, seed: int, planted: int, null: int) -> list[Case]:
    """Writes `model.yaml` and `shops.duckdb`."""
    shops = [_invent(np.random.default_rng([seed, shop]), shop, shop < planted) for shop in range(planted + null)]
    (folder / "model.yaml").write_text(MODEL)
    names = ", ".join(f"'{name} ' || {name} as {name}" for name in DIMENSIONS)
    with duckdb.connect(folder / "shops.duckdb") as warehouse:
        warehouse.register("drawn", pd.concat([rows for _, rows in shops]))
        # Half of a month's cells fall on its first day and half on its last, so that the data covers it.
        month = f"date '{NOW:%Y-%m}-01' - to_months({MONTHS} - month::int)"
        day = f"case when tier = 0 then ({month})::date else last_day({month}) end"
        warehouse.execute(f"create table sales as select shop, {day} as day, {names}, orders, amount from drawn")
    return [case for case, _ in shops]


def _invent(random: np.random.Generator, shop: int, planted: bool) -> tuple[Case, pd.DataFrame]:
    month, *cells = np.indices((MONTHS, *DIMENSIONS.values())).reshape(len(DIMENSIONS) + 1, -1)
    season = random.uniform(0, 0.2) * np.sin(2 * np.pi * month / 12 + random.uniform(0, 7))
    whole = season + random.uniform(-0.005, 0.02) * month + 0.03 * random.standard_t(5, MONTHS)[month]
    demand, price = 10 ** random.uniform(3.3, 5) * np.exp(whole), np.full(len(month), 80.0)
    noise, shares = random.uniform(0.01, 0.04), []
    for size, at in zip(DIMENSIONS.values(), cells, strict=True):
        share = random.permutation(np.arange(1, size + 1) ** -random.uniform(0.5, 1.2))
        shares.append(share / share.sum())
        demand *= shares[-1][at] * np.exp(noise * _wander(random, size)[month, at])
        price *= np.exp(random.normal(0, 0.2, size)[at] + noise / 2 * _wander(random, size)[month, at])

    metric, cause, effect = "basket" if shop % 3 == 2 else "revenue", None, 0.0
    if planted:
        which = random.integers(len(DIMENSIONS))
        segment = random.choice(np.flatnonzero(shares[which] >= MIN_SHARE))
        effect = float(random.choice([-1, 1]) * random.uniform(0.2, 0.7))
        (price if metric == "basket" else demand)[(month == MONTHS - 1) & (cells[which] == segment)] *= 1 + effect
        cause = f"{list(DIMENSIONS)[which]} {segment}"
    orders = random.poisson(demand)
    amount = orders * price * np.exp(random.normal(0, 0.7 / np.sqrt(np.maximum(orders, 1))))
    rows = pd.DataFrame(
        {"shop": shop, "month": month, **dict(zip(DIMENSIONS, cells, strict=True)), "orders": orders, "amount": amount}
    )
    return Case(shop, metric, cause, effect), rows[orders > 0]


def _wander(random: np.random.Generator, size: int) -> np.ndarray:
    shocks = random.standard_t(5, (MONTHS, size))
    for month in range(1, MONTHS):
        shocks[month] += 0.6 * shocks[month - 1]
    return shocks


def invent_series(random: np.random.Generator, steps: int, season: int) -> np.ndarray:
    """A trend, a season, a wandering level and heavy-tailed noise, as counts."""
    at = np.arange(steps)
    shape = random.normal(0, random.uniform(0.02, 0.2), season)[at % season]
    level = random.uniform(-0.2, 0.6) * at / steps + np.cumsum(random.normal(0, 0.08 / np.sqrt(steps), steps))
    noise = random.uniform(0.02, 0.08) * random.standard_t(6, steps)
    return random.poisson(10 ** random.uniform(2, 4) * np.exp(level + shape + noise)).astype(float)
