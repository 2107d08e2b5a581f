import os
from concurrent.futures import ThreadPoolExecutor
from datetime import date

import duckdb
import pytest

from agent.demo import demo_warehouse, open_demo

TODAY = date(2025, 8, 20)


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    with duckdb.connect(demo_warehouse(tmp_path_factory.mktemp("demo"), TODAY), read_only=True) as connection:
        yield connection


def count_orders(shop, where):
    joined = "orders join customers using (customer_id)"
    return shop.execute(f"select count(*) from {joined} where {where}").fetchone()[0]


def test_the_data_runs_from_three_years_ago_through_today(shop):
    first, last, orders = shop.execute("select min(order_date), max(order_date), count(*) from orders").fetchone()
    assert (first, last) == (date(2022, 1, 1), TODAY)
    assert 60_000 <= orders <= 100_000
    assert shop.execute("select max(return_date) from returns").fetchone()[0] <= TODAY


def test_double_11_is_the_peak(shop):
    sql = "select order_date from orders group by 1 order by count(*) desc limit 1"
    assert shop.execute(sql).fetchone() == (date(2024, 11, 11),)


def test_causes_lie_in_last_month_and_last_week(shop):
    east = "region_id = 1 and channel_id = 1 and strftime(order_date, '%Y-%m') = "
    assert count_orders(shop, east + "'2025-07'") < 0.3 * count_orders(shop, east + "'2025-06'")
    live = "channel_id = 4 and date_trunc('week', order_date) = "
    assert count_orders(shop, live + "'2025-08-11'") < 0.4 * count_orders(shop, live + "'2025-08-04'")


def test_racing_first_uses_make_one_file_with_the_same_rows(shop, home):
    with ThreadPoolExecutor(3) as pool:
        (path,) = set(pool.map(lambda _: demo_warehouse(home, TODAY), range(3)))
    with duckdb.connect(path, read_only=True) as again:
        for (table,) in shop.execute("show tables").fetchall():
            fingerprint = f"select sum(hash(t)) from {table} t"
            assert again.execute(fingerprint).fetchone() == shop.execute(fingerprint).fetchone()


async def test_a_new_day_replaces_the_old_without_a_restart(home):
    days = [TODAY]
    warehouse = open_demo(home, lambda: days[-1])
    await warehouse.run("select 1", max_rows=1, timeout=20)
    os.utime(demo_warehouse(home, TODAY), (0, 0))
    days.append(date(2025, 8, 21))
    assert (await warehouse.run("select max(order_date) from orders", max_rows=1, timeout=20)).rows == [(days[-1],)]
    assert list((home / "demo").glob("*.duckdb")) == [demo_warehouse(home, days[-1])]
    await warehouse.close()
