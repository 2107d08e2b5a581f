"""What is particular to one engine, and to choosing one."""

import socket
import sqlite3
import sys
from contextlib import closing
from datetime import date, datetime
from urllib.parse import urlsplit

import psycopg
import pytest

from agent.calendar import Calendar
from agent.plan import Dates, Named, Plan
from agent.runner import Runner
from agent.semantic.load import parse_model
from agent.warehouse.base import QueryTimeout, WarehouseError
from agent.warehouse.reading import parse_select
from agent.warehouse.registry import open_warehouse
from tests.agent.warehouse.conftest import HEAVY
from tests.agent.warehouse.test_conformance import ENDLESS, fetch
from tests.engines import execute


def test_a_missing_file_is_named_and_not_created(tmp_path):
    with pytest.raises(WarehouseError, match=r"typo\.duckdb"):
        open_warehouse(tmp_path / "typo.duckdb")
    assert not list(tmp_path.iterdir())


def test_an_unknown_scheme_lists_the_known_and_keeps_the_password():
    with pytest.raises(WarehouseError, match="postgresql") as caught:
        open_warehouse("nosuch://me:hunter2@localhost/db")
    assert "hunter2" not in str(caught.value)


@pytest.mark.parametrize("engine", ["duckdb"])
async def test_duckdb_reads_no_other_file(location, tmp_path):
    (tmp_path / "other.csv").write_text("a\n1\n")
    first, second = open_warehouse(location), open_warehouse(f"duckdb:///{location}")
    for warehouse in (first, second):
        with pytest.raises(WarehouseError, match="disabled"):
            await fetch(warehouse, f"select * from read_csv('{tmp_path}/other.csv')")
    await first.close()
    assert await fetch(second, "select count(*) from stores") == [(2,)]
    await second.close()


@pytest.mark.parametrize("engine", ["postgres"])
async def test_postgres_stops_a_late_query_and_forgets_its_settings(location):
    warehouse = open_warehouse(location)
    await fetch(warehouse, "select set_config('search_path', 'nowhere', false)")
    with pytest.raises(QueryTimeout):
        await warehouse.run(ENDLESS, max_rows=1, timeout=0.2)
    with psycopg.connect(location) as connection:
        busy = "select count(*) from pg_stat_activity where state = 'active' and strpos(query, %s) > 0"
        assert connection.execute(busy, [ENDLESS]).fetchone() == (0,)
    await warehouse.close()


async def test_postgres_names_a_missing_database(postgres_url):
    url = psycopg.conninfo.conninfo_to_dict(postgres_url)["dbname"]
    with pytest.raises(WarehouseError, match="Cannot connect"):
        await fetch(open_warehouse(postgres_url.replace(f"/{url}", "/absent")), "select 1")


@pytest.mark.parametrize(
    ("url", "named"),
    [
        ("mysql://me:hunter2@127.0.0.1", "mysql://user:password@host:3306/database"),
        ("mysql://me:hunter2/x@127.0.0.1/shop", "percent-encoded"),
        ("starrocks://me:hunter2@127.0.0.1/shop?ssl=true", "`ssl` is not known"),
    ],
)
def test_a_malformed_url_shows_the_right_form(url, named):
    with pytest.raises(WarehouseError, match=named) as caught:
        open_warehouse(url)
    assert "hunter2" not in str(caught.value)


def test_a_missing_driver_names_its_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "redshift_connector", None)
    monkeypatch.delitem(sys.modules, "agent.warehouse.redshift", raising=False)
    with pytest.raises(WarehouseError, match=r"\[redshift\]"):
        open_warehouse("redshift://me@127.0.0.1/shop")


@pytest.mark.parametrize("scheme", ["mysql", "doris", "clickhouse"])
async def test_a_server_that_is_down_is_named(scheme):
    with socket.socket() as silent, pytest.raises(WarehouseError, match=f"(?i)cannot (connect to|reach) {scheme}"):
        silent.bind(("127.0.0.1", 0))
        await fetch(open_warehouse(f"{scheme}://me@127.0.0.1:{silent.getsockname()[1]}/shop"), "select 1")


@pytest.mark.parametrize("dialect", ["doris", "redshift", "snowflake", "bigquery"])
def test_only_a_select_is_sent_where_no_session_is_read_only(dialect):
    for sql in ("delete from t", "select 1; drop table t", "select * into u from t", "create table u as select 1"):
        with pytest.raises(WarehouseError, match="read-only"):
            parse_select(sql, dialect)


async def test_sqlite_reads_a_moment_however_it_is_spelled(tmp_path):
    spellings = ["2024-03-01", "2024-03-01T05:00:00", "2024-03-02 07:00:00+08:00", 1709290000, "2024-03-02T00:00:00Z"]
    with closing(sqlite3.connect(tmp_path / "any name.db")) as connection, connection:
        connection.execute("create table visits (came datetime)")
        connection.executemany("insert into visits values (?)", zip(spellings))
    model = """
        tables: {visits: {time: came, dimensions: {came: {type: timestamp}}}}
        metrics: {visits: {table: visits, sql: count(*)}}"""
    runner = Runner(parse_model({"a.yaml": model}), open_warehouse(tmp_path / "any name.db"), max_rows=9, timeout=9)
    plan = Plan(measures=(Named(metric="visits"),), period=Dates(start=date(2024, 3, 1), end=date(2024, 3, 1)))
    assert (await runner.run(plan, Calendar(datetime(2025, 1, 1)))).rows == [(4,)]


@pytest.mark.heavy
@pytest.mark.parametrize("engine", ["mysql"])
async def test_mysql_survives_a_dropped_connection_and_refuses_a_zone_it_lacks(warehouse, location):
    [(session,)] = await fetch(warehouse, "select connection_id()")
    execute("mysql", location, f"kill {session}")
    assert await fetch(warehouse, "select count(*) from stores") == [(2,)]
    with pytest.raises(WarehouseError, match="mysql_tzinfo_to_sql"):
        await fetch(warehouse, "select CONVERT_TZ(came, '+00:00', 'Europe/Oslo') from visits")


@pytest.mark.parametrize("engine", HEAVY)
async def test_a_wrong_password_is_named(location):
    with pytest.raises(WarehouseError, match=r"Access denied|Authentication failed"):
        await fetch(open_warehouse(location.replace(urlsplit(location).password, "wrong")), "select 1")
