"""Each engine holds the same small shop."""

import duckdb
import pytest

from agent.warehouse.registry import open_warehouse
from tests.engines import copy_database

HEAVY = [pytest.param(engine, marks=pytest.mark.heavy) for engine in ("mysql", "clickhouse")]
ENGINES = ["duckdb", "sqlite", "postgres", *HEAVY]
_made = {}

SHOP = """
create table stores (store_id integer primary key, name varchar(40));
create table sales (
    sale_id integer, line integer, store_id integer references stores (store_id), amount decimal(10, 2), sold_on date,
    primary key (sale_id, line)
);
create table numbers (n integer);
create table visits as select timestamptz '2024-03-01 02:00:00+08' as came;
insert into stores values (1, '上海店'), (2, 'O''Hare');
insert into sales values (1, 1, 1, 10.50, '2024-01-31'), (1, 2, 1, 4.25, '2024-01-31'), (2, 1, 2, null, '2024-02-01');
insert into numbers select * from generate_series(1, 2000);
comment on table sales is 'Till lines';
comment on column sales.amount is '金额';
"""


@pytest.fixture(params=ENGINES)
def engine(request):
    return request.param


@pytest.fixture
def make(engine, request, tmp_path_factory):
    """Gives the location of a database that a DuckDB script made. Nothing writes to it, so tests share it."""

    async def make(script, on=engine):
        if (script, on) not in _made:
            path = tmp_path_factory.mktemp("warehouse") / "original.duckdb"
            with duckdb.connect(path) as connection:
                connection.execute(f"begin; {script}; commit")
            server = None if on in ("duckdb", "sqlite") else request.getfixturevalue(f"{on}_server_url")
            _made[script, on] = await copy_database(path, on, server)
        return _made[script, on]

    return make


@pytest.fixture
async def location(make):
    return await make(SHOP)


@pytest.fixture
async def warehouse(location):
    opened = open_warehouse(location)
    yield opened
    await opened.close()
