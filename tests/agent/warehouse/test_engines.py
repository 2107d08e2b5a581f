"""What is particular to one engine, and to choosing one."""

import psycopg
import pytest

from agent.warehouse.base import QueryTimeout, WarehouseError
from agent.warehouse.registry import open_warehouse
from tests.agent.warehouse.test_conformance import ENDLESS, fetch


def test_a_missing_file_is_named_and_not_created(tmp_path):
    with pytest.raises(WarehouseError, match=r"typo\.duckdb"):
        open_warehouse(tmp_path / "typo.duckdb")
    assert not list(tmp_path.iterdir())


def test_an_unknown_scheme_lists_the_known_and_keeps_the_password():
    with pytest.raises(WarehouseError, match="postgresql") as caught:
        open_warehouse("nosuch://me:hunter2@localhost/db")
    assert "hunter2" not in str(caught.value)


async def test_duckdb_reads_no_other_file(duckdb_location, tmp_path):
    (tmp_path / "other.csv").write_text("a\n1\n")
    first, second = open_warehouse(duckdb_location), open_warehouse(f"duckdb:///{duckdb_location}")
    for warehouse in (first, second):
        with pytest.raises(WarehouseError, match="disabled"):
            await fetch(warehouse, f"select * from read_csv('{tmp_path}/other.csv')")
    await first.close()
    assert await fetch(second, "select count(*) from stores") == [(2,)]
    await second.close()


async def test_postgres_stops_a_late_query_and_forgets_its_settings(postgres_location):
    warehouse = open_warehouse(postgres_location)
    await fetch(warehouse, "select set_config('search_path', 'nowhere', false)")
    with pytest.raises(QueryTimeout):
        await warehouse.run(ENDLESS, max_rows=1, timeout=0.2)
    with psycopg.connect(postgres_location) as connection:
        busy = "select count(*) from pg_stat_activity where state = 'active' and strpos(query, %s) > 0"
        assert connection.execute(busy, [ENDLESS]).fetchone() == (0,)
    await warehouse.close()


async def test_postgres_names_a_missing_database(postgres_url):
    url = psycopg.conninfo.conninfo_to_dict(postgres_url)["dbname"]
    with pytest.raises(WarehouseError, match="Cannot connect"):
        await fetch(open_warehouse(postgres_url.replace(f"/{url}", "/absent")), "select 1")
