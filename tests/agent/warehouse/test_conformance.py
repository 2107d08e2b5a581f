"""What every engine must do."""

import asyncio
from datetime import date, datetime

import pytest
from sqlglot import exp

from agent.compiler.coverage import read_moment
from agent.compiler.dialects import DIALECTS
from agent.semantic.probe import classify_type
from agent.warehouse.base import ForeignKey, QueryTimeout, WarehouseError

ENDLESS = "select sum(a.n + b.n * c.n - d.n) from numbers a, numbers b, numbers c, numbers d"


async def fetch(warehouse, sql):
    return (await warehouse.run(sql, max_rows=100, timeout=20)).rows


async def test_cells_are_plain_python_values(warehouse, engine):
    day = "2024-01-31" if engine == "sqlite" else date(2024, 1, 31)  # SQLite has no date type
    sql = "select name, amount, sold_on, line from sales join stores using (store_id) order by sale_id, line"
    result = await warehouse.run(sql, max_rows=10, timeout=20)
    assert result.columns == ("name", "amount", "sold_on", "line")
    assert result.rows[0] == ("上海店", 10.5, day, 1)
    assert list(map(type, result.rows[0])) == [str, float, type(day), int]
    assert result.rows[2][:2] == ("O'Hare", None)


async def test_the_session_is_in_utc(warehouse, engine):
    moment = DIALECTS[engine].to_moment.format("came")
    [row] = await fetch(warehouse, f"select {moment} as a, {DIALECTS[engine].to_day.format(moment)} as b from visits")
    assert list(map(read_moment, row)) == [datetime(2024, 2, 29, 18), date(2024, 2, 29)]


async def test_no_match_and_no_rows_give_nulls(warehouse):
    joined = "select max(s.store_id), count(s.store_id) from numbers left join stores s on s.store_id = n where n > 9"
    assert await fetch(warehouse, joined) == [(None, 0)]
    assert await fetch(warehouse, "select count(*), min(line), avg(line) from sales where line > 9") == [
        (0, None, None)
    ]


async def test_a_mean_keeps_its_digits(warehouse):
    assert await fetch(warehouse, "select avg(line) from sales") == [(pytest.approx(4 / 3, rel=1e-12),)]


async def test_text_stays_text(warehouse, engine):
    text = "a\\' or 1=1 -- %s {0} \\n 😀"
    assert await fetch(warehouse, f"select {exp.Literal.string(text).sql(engine)} as a") == [(text,)]


async def test_an_empty_result_keeps_its_columns(warehouse):
    result = await warehouse.run("select n from numbers where n < 0;", max_rows=10, timeout=20)
    assert (result.columns, result.rows, result.truncated) == (("n",), [], False)


@pytest.mark.parametrize(("max_rows", "truncated"), [(1999, True), (2000, False)])
async def test_rows_are_cut_in_order_and_the_cut_is_told(warehouse, max_rows, truncated):
    result = await warehouse.run("select n from numbers order by n desc", max_rows=max_rows, timeout=20)
    assert (len(result.rows), result.rows[0], result.truncated) == (max_rows, (2000,), truncated)


async def test_nothing_can_be_written(warehouse):
    for sql in (
        "delete from numbers",
        "drop table numbers",
        "set session transaction read write",
        "select n into outfile 'numbers.txt' from numbers",
        "select 1; delete from numbers",
        "create temporary view numbers as select 1 as n",
        "with gone as (delete from numbers returning n) select * from gone",
    ):
        with pytest.raises(WarehouseError):
            await fetch(warehouse, sql)
    assert await fetch(warehouse, "select count(*) from numbers") == [(2000,)]


async def test_a_bad_query_names_its_fault(warehouse):
    with pytest.raises(WarehouseError, match="nowhere"):
        await fetch(warehouse, "select nowhere from numbers")


async def test_timeouts_and_cancels_leave_other_queries_running(warehouse):
    cancelled = asyncio.create_task(fetch(warehouse, ENDLESS))
    with pytest.raises(QueryTimeout):
        await warehouse.run(ENDLESS, max_rows=1, timeout=0.1)
    assert not cancelled.done()
    cancelled.cancel()
    with pytest.raises(asyncio.CancelledError):
        await cancelled
    answers = await asyncio.gather(*(fetch(warehouse, f"select n from numbers where n = {n}") for n in range(1, 16)))
    assert answers == [[(n,)] for n in range(1, 16)]
    await asyncio.wait_for(warehouse.close(), 10)  # it waits for queries to stop, and the server would allow 20 s


async def test_a_cross_join_is_estimated_as_the_product(warehouse):
    assert await warehouse.estimate(ENDLESS) == pytest.approx(2000**4, rel=0.5)
    assert await warehouse.estimate("select count(*) from numbers a join numbers b on a.n = b.n") < 10_000
    totals = "select * from numbers, (select sum(n) as total from numbers) t"
    assert await warehouse.estimate(totals) < 10_000


async def test_the_catalogue_holds_the_tables_that_exist(warehouse):
    catalogue = await warehouse.catalogue(("sales", '"stores"', "absent", "nowhere.sales"))
    assert set(catalogue) == {"sales", '"stores"'}
    assert list(catalogue["sales"]) == ["sale_id", "line", "store_id", "amount", "sold_on"]
    assert [classify_type(it, warehouse.dialect) for it in catalogue["sales"].values()] == [*["number"] * 4, "date"]


async def test_relations_carry_keys_and_comments(warehouse, engine):
    sales = next(relation for relation in await warehouse.relations() if relation.name == "sales")
    assert sales.schema is None
    if engine != "clickhouse":  # which declares no keys
        assert sales.key == ("sale_id", "line")
        assert sales.foreign_keys == (ForeignKey(("store_id",), None, "stores", ("store_id",)),)
    if engine != "sqlite":  # which keeps no comments
        assert [it.comment for it in (sales, *sales.columns)] == ["Till lines", None, None, None, "金额", None]
