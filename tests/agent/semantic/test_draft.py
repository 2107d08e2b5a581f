import json
from datetime import datetime

import duckdb
import psycopg
import pytest

from agent.calendar import Calendar
from agent.plan import By, Named, Plan
from agent.runner import Runner
from agent.semantic.draft.draft import draft_model
from agent.semantic.draft.entry import write_yaml
from agent.semantic.draft.wording import Naming, add_wording
from agent.semantic.load import parse_model
from agent.warehouse.registry import open_warehouse

AIRLINE = """
create table airports (id int, name text);
insert into airports values (1, 'Oslo'), (2, 'Lima');
create table staff (staff_id int, first_name text, last_name text, manager_id int, login text, password_hash text);
insert into staff values (1, 'Ana', 'Li', null, 'ana@example.com', 'x'), (2, 'Bo', 'Ek', 1, 'bo@example.com', 'y');
create table gates (gate_id int, name text);
insert into gates values (7, 'A'), (8, 'B');
create table flights (
    flight_id int, updated_at timestamp, flight_date date, origin_airport_id int, destination_airport_id int,
    staff_id int, gate_id int, fuel_cost decimal(9, 2), load_pct float, seat_class int, "group" text, "it's: #odd" text
);
insert into flights values (1, '2024-05-01', '2024-01-01', 1, 2, 1, 1, 10, 80, 1, 'a', 'x'),
                           (2, '2024-05-01', '2024-01-02', 2, 1, 1, 2, 20, 90, 2, 'a', 'y');
comment on column flights.fuel_cost is '燃油成本';
comment on column flights.load_pct is 'Seats taken: a share of those on sale.';
create table legs (flight_id int, line_no int, miles int);
insert into legs values (1, 1, 100), (1, 2, 200), (2, 1, 300);
create table balances (balance_date date, airport_id int, cash_balance int);
insert into balances values ('2024-01-01', 1, 5), ('2024-01-02', 1, 6);
"""


async def draft_from(location, home=None, patterns=()):
    warehouse = open_warehouse(location, home)
    try:
        return await draft_model(warehouse, "drafted", patterns)
    finally:
        await warehouse.close()


def load(draft):
    return parse_model({"model.yaml": write_yaml(draft)})


@pytest.fixture
def airline(tmp_path):
    with duckdb.connect(tmp_path / "airline.duckdb") as connection:
        connection.execute(AIRLINE)
    return tmp_path / "airline.duckdb"


async def test_keys_and_joins_are_inferred_and_verified(airline):
    tables = load(await draft_from(airline)).tables
    assert [tables[name].key for name in ("airports", "legs", "balances")] == [("id",), ("flight_id", "line_no"), ()]
    joins = {name: (join.to, join.is_role) for name, join in tables["flights"].joins.items()}
    # No row's gate_id is a gate, so its name alone makes no join.
    assert joins == {
        "origin_airport": ("airports", True),
        "destination_airport": ("airports", True),
        "staff": ("staff", False),
    }
    assert tables["staff"].joins["manager"].is_role


async def test_dates_titles_labels_and_personal_columns(airline):
    model = load(await draft_from(airline))
    assert [model.tables[name].time for name in ("flights", "legs")] == ["flights.flight_date"] * 2
    assert {name: it.pii for name, it in model.tables["staff"].dimensions.items()} == {"name": False, "login": True}
    assert model.dimension("flights.it_s_odd").sql == '"it\'s: #odd"'
    assert model.metrics["fuel_cost"].labels == {"zh": "燃油成本", "en": "fuel cost"}
    assert model.metrics["average_load_pct"].description == {"en": "Seats taken: a share of those on sale."}


async def test_only_what_adds_up_is_summed(airline):
    metrics = load(await draft_from(airline)).metrics
    assert {it.sql: it.over_time for it in metrics.values() if it.sql != "count(*)"} == {
        "sum(fuel_cost)": None,
        "avg(load_pct)": None,
        "sum(miles)": None,
        "sum(cash_balance)": "last",
    }


async def test_patterns_choose_the_tables(airline):
    assert list((await draft_from(airline, patterns=["A*", "legs"])).tables) == ["airports", "legs"]


async def test_declared_keys_schemas_and_capitals_in_postgres(postgres_url):
    with psycopg.connect(postgres_url, autocommit=True) as connection:
        connection.execute("""
            create schema crm;
            create table crm."Clients" ("Ref" int primary key, "Name" text, profile jsonb);
            create table "Deals" ("DealID" int primary key, "Buyer" int references crm."Clients",
                                  "NetAmount" numeric)""")
    model = load(await draft_from(postgres_url))
    assert (model.tables["clients"].source, list(model.tables["clients"].dimensions)) == ('crm."Clients"', ["name"])
    assert model.tables["deals"].joins["buyer"].to == "clients"
    assert model.metrics["net_amount"].sql == 'sum("NetAmount")'
    runner = Runner(model, open_warehouse(postgres_url), max_rows=9, timeout=20)
    for group in ("clients", "deals"):
        plan = Plan(measures=(Named(metric="net_amount"),), groups=(By(field=group),))
        assert (await runner.run(plan, Calendar(datetime(2025, 1, 1)))).rows == []
    await runner.warehouse.close()


async def test_chinese_files(tmp_path, home):
    (tmp_path / "客户.csv").write_text(
        "客户编号,客户名称,手机号\nC1,甲公司,13800000001\nC2,乙公司,13800000002\n", "utf-8"
    )
    (tmp_path / "订单.csv").write_text(
        "订单号,下单日期,客户编号,金额（元）\n1,2024/1/5,C1,10\n2,2024/2/6,C1,5\n", "utf-8"
    )
    model = load(await draft_from(tmp_path, home))
    orders = model.tables["订单"]
    assert (orders.key, orders.time, orders.joins["客户"].via) == (("订单号",), "订单.下单日期", ("客户编号",))
    assert (model.tables["客户"].title, model.dimension("客户.手机号").pii) == ("客户名称", True)
    assert [it.labels["zh"] for it in model.metrics.values()] == ["金额", "订单数", "客户数"]


async def test_a_language_model_adds_names_but_sees_no_data(airline):
    draft, sent = await draft_from(airline), []

    async def ask(instructions, text):
        sent.append(text)
        if "table:flights" not in json.loads(text):
            return None
        naming = Naming(en="flight", zh="航班", synonyms=["trip", "Airport"])
        return {"table:flights": naming, "metric:invented": naming}

    assert "airports" in await add_wording(draft, ask)
    flights = load(draft).tables["flights"]
    assert (flights.labels, flights.synonyms) == ({"en": "flight", "zh": "航班"}, ("trip",))
    assert not any(word in text for text in sent for word in ("Oslo", "login", "example.com"))


async def test_a_sales_export_is_asked_about_as_sales(tmp_path, home):
    (tmp_path / "Sales export 2024.csv").write_text("Date,Qty,Amount\n2024-01-31,2,9.5\n")
    model = parse_model({"model.yaml": write_yaml(await draft_from(str(tmp_path), home))})
    first = next(iter(model.metrics.values()))
    assert (first.name, set(first.synonyms)) == ("amount", {"revenue", "sales", "销售额"})
    assert [table.label("en") for table in model.tables.values()] == ["sales record"]

    (tmp_path / "Sales export 2025.csv").write_text("Date,Qty,Amount\n2025-01-31,2,9.5\n")
    model = parse_model({"model.yaml": write_yaml(await draft_from(str(tmp_path), home))})
    assert len({table.label("en") for table in model.tables.values()}) == 2
    assert not any("revenue" in metric.synonyms for metric in model.metrics.values())
