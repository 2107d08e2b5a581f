"""How often the analyses are right: python -m benchmarks.analysis [causes] [anomalies] [forecasts] [--shared DIR]

With --shared, it also times a why-question on Northwind, and checks its contributions against plain SQL.
"""

import argparse
import asyncio
import json
import runpy
import tempfile
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from statistics import median
from time import perf_counter, process_time

import duckdb
import numpy as np

from agent.analysis.change import measure_change
from agent.analysis.queries import number
from agent.analysis.search import search
from agent.analysis.stats.anomalies import find_anomalies
from agent.analysis.stats.forecast import forecast
from agent.analysis.unusual import judge_latest
from agent.person import Person
from agent.plan import By, Match, Named, Plan, Relative
from agent.turn import Turn
from benchmarks.planted import NOW, build_shops, invent_series
from bot.app import open_app
from bot.conversation.visit import Request
from bot.message import Place
from bot.settings import Settings

ASKER = Person("reader@example.com", "reader@example.com")
Figures = dict[str, object]


async def measure_causes(scratch: Path, seed: int, count: int) -> Figures:
    """Through the compiler and a warehouse. A claim is a driver that stands out, or a last month called unusual."""
    cases = build_shops(scratch, seed, count, count)
    settings = Settings(home=scratch / "home", semantic=str(scratch), warehouse=str(scratch / "shops.duckdb"), now=NOW)
    first = claimed = drivers = anomalies = either = 0
    async with open_app(settings) as app:
        scope = await app.agent.scope(Turn("benchmark", ASKER, app.clock()))
        for case in cases:
            shop = Match(field="sales.shop", values=(case.shop,))
            plan = Plan(measures=(Named(metric=case.metric),), where=(shop,), period=Relative(unit="month", ago=1))
            top = (await search(await measure_change(plan, scope), scope)).findings[0]
            if case.cause:
                first += top.name == case.cause
                claimed += top.name == case.cause and top.stands_out
            else:
                verdict = await judge_latest(plan, scope)
                assert verdict
                drivers, anomalies = drivers + top.stands_out, anomalies + verdict.unusual
                either += top.stands_out or verdict.unusual
    return {
        "planted": {"cases": count, "cause_first": first, "and_said_to_stand_out": claimed},
        "null": {"cases": count, "driver": drivers, "anomaly": anomalies, "either": either},
    }


def measure_anomalies(seed: int, count: int) -> Figures:
    """The last 90 of 500 days: as they are, and with one day halved or doubled."""
    false_alarms = caught = 0
    for case in range(count):
        random = np.random.default_rng([seed, case, 1])
        values, at = invent_series(random, 500, 7), random.integers(410, 500)
        false_alarms += any(not each.recurs for each in find_anomalies(values, 90, 7, 364) or ())
        values[at] *= random.choice([0.5, 2])
        caught += any(each.at == at and not each.recurs for each in find_anomalies(values, 90, 7, 364) or ())
    return {"series": count, "with_a_false_alarm": false_alarms, "planted_day_caught": caught}


def _public_series() -> Iterator[tuple[np.ndarray, int]]:
    """Real series that ship with statsmodels, with their season's length."""
    from statsmodels.datasets import co2, elec_equip, elnino, macrodata

    yield elec_equip.load().data.to_numpy().ravel(), 12
    yield co2.load().data.resample("MS").mean().interpolate().to_numpy().ravel(), 12
    yield elnino.load().data.drop(columns="YEAR").to_numpy().ravel(), 12
    for column in ("realcons", "realinv", "unemp"):
        yield macrodata.load().data[column].to_numpy(), 4


def measure_forecasts(seed: int, count: int) -> Figures:
    """Each forecast is judged on steps that neither its fit nor its backtest saw."""
    random = np.random.default_rng([seed, 2])
    real = [
        (values, season, end)
        for values, season in _public_series()
        for end in random.integers(60, len(values), count // 6)
    ]
    trials = {
        "invented, monthly": [
            (invent_series(random, int(random.integers(21, 64)), 12), 3, 12, 12) for _ in range(count)
        ],
        "invented, daily": [
            (invent_series(random, int(random.integers(70, 300)), 7), 14, 7, 364) for _ in range(count)
        ],
        "public": [(values[end - 51 : end], 3, season, season) for values, season, end in real],
    }
    return {name: _score_forecasts(each) for name, each in trials.items()}


def _score_forecasts(trials: list[tuple[np.ndarray, int, int, int]]) -> Figures:
    errors, naive_errors, steps, totals = [], [], [], []
    for values, horizon, season, year in trials:
        past, actual = values[:-horizon], values[-horizon:]
        found = forecast(past, horizon, season, year)
        errors.append(np.abs(found.expected - actual).sum() / actual.sum())
        naive_errors.append(np.abs(np.resize(past[-season:], horizon) - actual).sum() / actual.sum())
        steps.append(np.mean((found.low <= actual) & (actual <= found.high)))
        totals.append(found.total()[1] <= actual.sum() <= found.total()[2])
    means = {"error": errors, "seasonal_naive_error": naive_errors, "steps_in_range": steps, "totals_in_range": totals}
    return {"series": len(trials), **{name: round(float(np.mean(each)), 3) for name, each in means.items()}}


async def measure_northwind(shared: Path, scratch: Path) -> Figures:
    warehouse = str(scratch / "northwind.duckdb")
    runpy.run_path(str(shared / "score.py"))["build_warehouse"](shared / "data" / "northwind", warehouse)
    semantic, seconds = str(shared / "models" / "northwind"), []
    async with open_app(
        Settings(home=scratch / "home", semantic=semantic, warehouse=warehouse, now=datetime(1998, 5, 6))
    ) as app:
        await app.agent.scope(Turn("warm", ASKER, app.clock()))
        cpu = process_time()
        for run in range(7):
            place, began = Place(platform="benchmark", channel=str(run), thread="1", direct=True), perf_counter()
            exchange = await app.desk.converse(Request(place, ASKER, "why did revenue change in April 1998"))
            seconds.append(round(perf_counter() - began, 3))
        cpu = (process_time() - cpu) / len(seconds)
    assert exchange.answer and exchange.answer.result and exchange.reply
    result = exchange.answer.result
    group = result.columns[0].group
    assert isinstance(group, By)
    with duckdb.connect(warehouse, read_only=True) as connection:
        plain: dict[object, float] = dict(connection.execute(_CHANGES.format(_COLUMNS[group.field])).fetchall())
    agrees = len(result.rows) == len(plain) and all(
        abs(number(row[3]) - float(plain[row[0]])) < 0.01 for row in result.rows
    )
    return {
        "first_s": seconds[0],
        "median_s": median(seconds),
        "cpu_s": round(cpu, 3),
        "queries": len(exchange.answer.sources),
        "sql_agrees": agrees,
        "says": exchange.reply.plain_text(),
    }


_COLUMNS = {
    "categories": "category_name",
    "products": "product_name",
    "customers": "c.company_name",
    "customers.country": "c.country",
    "suppliers": "s.company_name",
    "suppliers.country": "s.country",
    "shippers": "h.company_name",
    "orders.ship_country": "ship_country",
    "employees": "e.first_name || ' ' || e.last_name",
}
_CHANGES = """
select {}, sum(d.unit_price * quantity * (1 - discount) * case month(order_date) when 4 then 1 else -1 end)
from order_details d join orders o using (order_id) join products p using (product_id)
join categories using (category_id) join suppliers s using (supplier_id) join customers c using (customer_id)
join employees e using (employee_id) join shippers h on h.shipper_id = o.ship_via
where order_date between '1998-03-01' and '1998-04-30' group by 1
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help="causes, anomalies, forecasts (default: all)")
    parser.add_argument("--shared", type=Path, help="the folder with score.py, models/ and data/")
    parser.add_argument("--seed", type=int, default=2027)
    parser.add_argument("--cases", type=int, default=200)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        parts = {
            "causes": lambda: asyncio.run(measure_causes(Path(scratch), args.seed, args.cases)),
            "anomalies": lambda: measure_anomalies(args.seed, args.cases),
            "forecasts": lambda: measure_forecasts(args.seed, args.cases // 4),
            "northwind": lambda: asyncio.run(measure_northwind(args.shared, Path(scratch))),
        }
        for name in args.parts or [each for each in parts if args.shared or each != "northwind"]:
            print(json.dumps({name: parts[name]()}, ensure_ascii=False), flush=True)


if __name__ == "__main__":
    main()
