"""Each engine holds the same small shop. To add an engine, add a `<name>_location` fixture and list it in ENGINES."""

import duckdb
import psycopg
import pytest

from agent.warehouse.registry import open_warehouse

ENGINES = ["duckdb", "postgres"]

SHOP = """
create table stores (store_id integer primary key, name varchar(40));
create table sales (
    sale_id integer, line integer, store_id integer references stores (store_id), amount decimal(10, 2), sold_on date,
    primary key (sale_id, line)
);
create table numbers (n integer);
insert into stores values (1, '上海店'), (2, 'O''Hare');
insert into sales values (1, 1, 1, 10.50, '2024-01-31'), (1, 2, 1, 4.25, '2024-01-31'), (2, 1, 2, null, '2024-02-01');
insert into numbers select * from generate_series(1, 2000);
comment on table sales is 'Till lines';
comment on column sales.amount is '金额';
analyze;
"""


@pytest.fixture
def duckdb_location(tmp_path):
    path = tmp_path / "shop.duckdb"
    with duckdb.connect(path) as connection:
        connection.execute(SHOP)
    return path


@pytest.fixture
def postgres_location(postgres_url):
    with psycopg.connect(postgres_url, autocommit=True) as connection:
        connection.execute(SHOP)
    return postgres_url


@pytest.fixture(params=ENGINES)
def location(request):
    return request.getfixturevalue(f"{request.param}_location")


@pytest.fixture
async def warehouse(location):
    opened = open_warehouse(location)
    yield opened
    await opened.close()
