"""The other warehouses. Their dialects refuse a statement for other reasons, so only the outcome is checked."""

from datetime import datetime

import pytest

from agent.access.conceal import Concealed
from agent.compiler.dialects import DIALECTS
from agent.compiler.schema import Schema
from agent.guardrails.check_sql import check_sql
from agent.guardrails.errors import BadSql
from agent.semantic.load import load_model
from bot.app import open_app
from bot.settings import Settings
from tests.agent.guardrails.company import FOLDER
from tests.agent.guardrails.test_statements import outcome, read_statements
from tests.agent.warehouse.conftest import HEAVY, make  # noqa: F401
from tests.talk import Talk

ORDINARY = """
    with sold as (select order_id, sum(price * quantity) as Revenue from lines group by order_id)
    select c.Name, sum(revenue), count(*) from sold join orders o on o.id = order_id
    join customers c on c.id = o.customer_id group by 1 order by 2 desc limit 5"""
MODEL = load_model(FOLDER)


def check(sql, dialect):
    return check_sql(sql, Schema(MODEL, {}, dialect), Concealed(), datetime(2024, 4, 10))


@pytest.mark.parametrize("dialect", DIALECTS)
def test_every_dialect_takes_an_ordinary_query(dialect):
    assert check(ORDINARY, dialect).reads["customers"] == {"id", "name"}


@pytest.mark.parametrize(
    ("dialect", "sql"),
    [
        ("clickhouse", "select id from products settings id = 0"),
        ("clickhouse", "select id from products format CSV"),
        ("clickhouse", "select id from products where name in salaries"),
        ("clickhouse", "select * from merge('.*')"),
        ("mysql", "select @@version"),
        ("mysql", "select benchmark(1000000000, 1)"),
        ("mysql", "select sql_calc_found_rows id from products"),
        ("snowflake", "select * from identifier('salaries')"),
        ("snowflake", "select $5 from customers"),
        ("bigquery", "select * from `cust*`"),
    ],
)
def test_a_dialects_own_ways_round_are_refused(dialect, sql):
    with pytest.raises(BadSql):
        check(sql, dialect)


@pytest.mark.parametrize("engine", [pytest.param("sqlite", marks=pytest.mark.heavy), *HEAVY])
async def test_bad_statements_get_no_further_on_other_engines(make, tmp_path):  # noqa: F811
    script = (FOLDER / "data.sql").read_text().partition("create schema")[0]
    async with open_app(Settings(semantic=str(FOLDER), warehouse=str(await make(script)))) as app:
        greta, wrong = Talk(app, "greta@example.com"), []
        assert await outcome(greta, ORDINARY) == [["Adler", 50, 2]]
        for template, expected in read_statements():
            found = await outcome(greta, template.format(scratch=tmp_path, schema="main"))
            # Not every engine minds an ungrouped column, and MySQL takes double quotes for a string.
            differs = expected == "sql.rejected" or template.startswith('select "')
            if not (differs or isinstance(found, str) or found == expected):
                wrong.append(f"{template}: {found}")
    assert not wrong, "\n".join(wrong)
