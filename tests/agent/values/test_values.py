from contextlib import asynccontextmanager

import duckdb
import pytest

from agent.values import read, search
from bot.app import open_app
from bot.settings import Settings
from tests.agent.warehouse.conftest import HEAVY
from tests.engines import copy_database, execute
from tests.talk import Talk

DATA = """
create table customers as
    select n as id, 'Account ' || lpad(n::text, 4, '0') as name, ['North', 'South'][n % 2 + 1] as region, 'x' as code
    from range(10, 1500) t (n)
    union all values (1, 'Zephyr Tools Ltd.', 'North', 'x'), (2, 'Zephyr Foods', 'South', 'x'),
        (3, 'Best Day', 'North', 'x'), (4, '杭州云帆科技有限公司', 'North', 'x'),
        (5, 'Quill & O''Brien', 'South', 'x'), (6, 'Norte', 'North', 'x');
create table orders as select id, id as customer_id, id * 10 as amount from customers;
"""
MODEL = """
tables:
  customers:
    key: id
    title: name
    label: {en: customer, zh: 客户}
    dimensions: {name: {values: {Zephyr Foods: [ZF Group]}}, region: {}}
  orders: {key: id, joins: {customer: {to: customers, via: customer_id}}}
metrics:
  revenue: {table: orders, sql: sum(amount), label: {en: revenue, zh: 销售额}}
access:
  default: all
  roles: {all: {}, north: {rows: {customers.region: [North]}}}
  users: {north@example.com: {role: north}}
"""


@pytest.fixture
def shop(tmp_path, monkeypatch):
    """More customers than are kept."""
    monkeypatch.setattr(read, "MAX_VALUES", 500)
    with duckdb.connect(tmp_path / "shop.duckdb") as connection:
        connection.execute(DATA)

    @asynccontextmanager
    async def shop(model=MODEL, engine="duckdb", server=None):
        (tmp_path / "model.yaml").write_text(model, "utf-8")
        location = await copy_database(tmp_path / "shop.duckdb", engine, server)
        async with open_app(Settings(semantic=str(tmp_path / "model.yaml"), warehouse=str(location))) as app:
            yield app

    return shop


async def rows(app, text, email="member@example.com"):
    answer = (await Talk(app, email).say(text)).answer
    return answer.result and answer.result.rows


@pytest.mark.parametrize("engine", ["duckdb", *HEAVY])
async def test_a_value_past_the_cap_is_found_live(shop, engine, request):
    server = None if engine == "duckdb" else request.getfixturevalue(f"{engine}_server_url")
    async with shop(engine=engine, server=server) as app:
        for text, revenue in {
            "revenue for Zephyr Tools Ltd.": 10,
            "revenue for zephyr tools": 10,
            "revenue for ZF Group": 20,
            "revenue for Best Day": 30,
            "云帆科技的销售额": 40,
            "revenue for quill & o'brien": 50,
            "revenue for Norte": 60,  # and not for North, as a slip
            "revenue for Account 1234": 12340,
        }.items():
            assert await rows(app, text) == [(revenue,)], text
        asked = await Talk(app).say("revenue for Zephyr")
        assert asked.answer.status == "clarify"
        assert (await Talk(app).say("revenue by region")).response.scope.view.values.unlisted == ("customers.name",)


async def test_a_search_sees_only_the_askers_rows(shop):
    async with shop() as app:
        assert await rows(app, "revenue for Zephyr", "north@example.com") == [(10,)]
        reply = await Talk(app, "north@example.com").say("revenue for Quill")
        assert reply.answer.result is None
        assert "Brien" not in repr(reply.reply)


async def test_what_could_not_be_searched_is_not_called_absent(shop, monkeypatch):
    async with shop() as app:
        assert "too many fit" in await Talk(app).text("revenue for Accoun")
        assert "too many fit" not in await Talk(app).text("revenue for Nobody Inc")
        monkeypatch.setattr(search, "SECONDS", 0)
        assert "couldn't tell" in await Talk(app).text("revenue for Zephyr Tools")


async def test_a_broken_column_fails_only_its_own_questions(shop):
    async with shop(MODEL.replace("region: {}", "region: {}, lost_column: {}, odd: {sql: code::int}")) as app:
        assert await rows(app, "revenue for South") == [(10 * (sum(range(11, 1500, 2)) + 7),)]
        assert (await Talk(app).say("revenue by lost column")).answer.status == "error"


async def test_a_refresh_learns_new_values(shop, tmp_path):
    async with shop(engine="sqlite") as app:
        assert await rows(app, "revenue for Overseas") is None
        execute("sqlite", tmp_path / "shop.db", "update customers set region = 'Overseas' where id = 3")
        await app.agent.edition.refresh()
        assert (await Talk(app).say("revenue")).response.scope.view.values.listed["customers.region"][1] == "Overseas"
        assert await rows(app, "revenue for Overseas") == [(30,)]
