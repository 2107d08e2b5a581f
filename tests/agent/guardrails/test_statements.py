import json
from pathlib import Path

import pytest

from agent.intent import RawSql
from bot.app import open_app
from bot.settings import Settings
from tests.agent.guardrails.company import both_engines
from tests.talk import Talk

TOO_MUCH = {
    "select " + "(" * 500 + "1" + ")" * 500: "sql.too_deep",
    "select * from (" * 200 + "select 1" + ") x" * 200: "sql.too_deep",
    "select 1" + " + 1" * 4000: "sql.too_deep",
    "select " + "not " * 4000 + "true": "sql.syntax",
    "select 1" + " union all select 1" * 500: "sql.too_deep",
    "select 1 as a0" + "".join(f", a{n} + a{n} as a{n + 1}" for n in range(60)): "sql.too_deep",
    "with t0 as (select 1 as x)"
    + "".join(f", t{n + 1} as (select a.x from t{n} a, t{n} b)" for n in range(40))
    + " select * from t40": "sql.too_deep",
    f"select '{'x' * 30_000}'": "sql.too_long",
}


def read_statements():
    for line in Path(__file__).with_name("statements.txt").read_text().splitlines():
        if line.startswith("["):
            expected = json.loads(line[1:-1]) if line.startswith("[[") else line[1:-1]
        elif line and not line.startswith("#"):
            yield line, expected


async def outcome(talk, sql):
    answer = (await talk.say(intent=RawSql(sql=sql))).answer
    return [list(row) for row in answer.result.rows] if answer.result else answer.says[0].key


@both_engines
async def test_bad_statements_are_refused_or_cut_down(greta, engine, tmp_path):
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    (scratch / "secret.csv").write_text("secret\n777\n")
    statements, wrong = [*read_statements(), *TOO_MUCH.items()], []
    for template, expected in statements:
        sql = template.format(scratch=scratch, schema="main" if engine == "duckdb" else "public")
        if (found := await outcome(greta, sql)) != expected:
            wrong.append(f"{template[:120]}: {found}, not {expected}")
    assert not wrong, "\n".join(wrong)
    assert len(statements) > 150
    assert [path.name for path in scratch.iterdir()] == ["secret.csv"]


@both_engines
async def test_harmless_sql_gives_what_it_gives_unguarded(app):
    orders = "(select * from orders where status <> 'void')"
    for sql in (
        "select status, count(*) as order_count, sum(fee) as fees from {orders} o group by 1 order by 1",
        "select c.name, sum(o.fee) from {orders} o join customers c on c.id = o.customer_id group by 1 order by 2, 1",
        "select id, rank() over (order by fee desc, id) from {orders} o order by id",
        "select extract(month from day) as month, round(avg(fee), 1) from {orders} o group by month order by month",
        "select count(*) from customers c where exists (select 1 from {orders} o where o.customer_id = c.id)",
        "select sum(o.fee), sum(l.units) from {orders} o"
        " join (select order_id, sum(quantity) as units from lines group by 1) l on l.order_id = o.id",
        "(select name from products union select name from customers) order by 1 limit 3;",
        "select count(*) from {orders} o where day > date '2024-03-01' - interval '1 month' and status like 'p%'",
        "((select replace(name, 'T', 'S') from products order by 1))",
        "select 'it''s', '\\', 7 / 2",
    ):
        plain = await app.agent.edition.warehouse.run(sql.replace("{orders}", orders), max_rows=99, timeout=9)
        assert await outcome(Talk(app), sql.replace("{orders}", "orders")) == list(map(list, plain.rows)), sql


async def test_today_is_the_bots_own(greta):
    assert await outcome(greta, "select cast(current_date as text)") == [["2024-04-10"]]


async def test_the_answer_says_that_it_is_ungoverned_and_restricted_and_can_be_exported(greta):
    await greta.say("revenue")
    exchange = await greta.say(intent=RawSql(sql="select status, sum(fee) as fees from orders group by 1"))
    assert "Not governed" in exchange.reply.plain_text()
    assert "limited to the rows you may see" in exchange.reply.footer
    assert exchange.reply.chart
    assert exchange.response.trace.checks == ["syntax", "policy", "columns", "meaning", "cost"]
    assert (await greta.click(exchange, "Export")).reply.file
    assert (await greta.say("help")).response.scope.context.last is None  # no follow-up edits the plan before it


async def test_a_refusal_says_how_to_repair_the_query(greta):
    async def reason(sql):
        return (await greta.say(intent=RawSql(sql=sql))).reply.plain_text()

    assert "country, id, name" in await reason("select phone from customers")
    assert "orders.customer_id = customers.id" in await reason("select count(*) from orders, customers")
    assert "sum(price * quantity)" in await reason("select sum(price) as revenue from lines")


@both_engines
@pytest.mark.parametrize("confirmed", [False, True])
async def test_a_large_query_waits_for_a_click_and_a_huge_one_never_runs(company, confirmed):
    async with open_app(Settings(**company, confirm_above_rows=1000, refuse_above_rows=1e6)) as app:
        talk = Talk(app)
        asked = await talk.say(intent=RawSql(sql="select sum(bucket) from ticks", confirmed=confirmed))
        if not confirmed:
            assert asked.answer.result is None
            asked = await talk.click(asked, "Run it")
        assert asked.answer.result.rows == [(1500,)]
        pairs = "with t as (select distinct n from ticks) select max(a.n + b.n + c.n) from t a, t b, t c"
        assert (await talk.say(intent=RawSql(sql=pairs, confirmed=confirmed))).answer.says[0].key == "cost.refused"


@both_engines
async def test_rows_are_capped_and_a_slow_query_is_stopped(company):
    limits = {"max_rows": 10, "query_timeout": 1, "confirm_above_rows": 1e20, "refuse_above_rows": 1e20}
    async with open_app(Settings(**company, **limits)) as app:
        result = (await Talk(app).say(intent=RawSql(sql="select n from ticks"))).answer.result
        assert (len(result.rows), result.truncated) == (10, True)
        endless = "with t as (select distinct n from ticks) select max(a.n + b.n + c.n + d.n) from t a, t b, t c, t d"
        assert await outcome(Talk(app), endless) == "warehouse.slow"
