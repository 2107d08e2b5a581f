"""What a reply says, checked against plain SQL on the demo company."""

from datetime import datetime

import duckdb
import pytest

from bot.app import open_app
from bot.settings import Settings
from charts.numbers import format_number
from tests.talk import Talk

LINES = "order_lines join orders using (order_id) join customers using (customer_id) join regions using (region_id)"
JULY, JUNE = (f"strftime(order_date, '%Y-%m') = '2025-0{month}'" for month in (7, 6))


@pytest.fixture(scope="module")
def sql(demo_settings):
    with duckdb.connect() as connection:
        connection.execute(f"attach '{demo_settings['warehouse']}' as demo (read_only); use demo")
        yield lambda query: connection.execute(query).fetchall()


def money(amount, language="en", **options):
    return format_number(float(amount), "currency", language, "CNY", **options)


def revenue(sql, where):
    return sql(f"select sum(paid_amount) from {LINES} where {where}")[0][0]


async def test_a_figure_leads_with_its_value_then_its_change_and_its_reading(talk, sql):
    july, june = revenue(sql, JULY), revenue(sql, JUNE)
    reply = (await talk.say("revenue last month")).reply
    assert reply.headline == f"Revenue (Jul 2025): {money(july, compact=True)}"
    assert reply.lines[0] == f"Exactly {money(july)}."
    assert f"{abs(july / june - 1):.1%} from {money(june, compact=True)} (Jun 2025)" in reply.lines[1]
    assert reply.footer == "Read as: revenue · Jul 1 – Jul 31, 2025 · data through Aug 20, 2025"
    assert reply.chart.kind == "kpi"


async def test_chinese_gets_chinese_labels_and_numbers(talk, sql):
    reply = (await talk.say("上个月销售额")).reply
    assert reply.headline == f"销售额（2025年7月）：¥{revenue(sql, JULY) / 10000:.1f}万"


async def test_no_period_is_said_to_be_all_time(talk):
    reply = (await talk.say("revenue by channel")).reply
    assert "(all time)" in reply.headline
    assert "all time" in reply.footer
    assert "(all time, dated rows)" in await talk.text("revenue by year")
    assert "all time" not in await talk.text("units in stock by category")


async def test_a_cut_table_says_so_and_totals_every_row(talk, sql):
    exchange = await talk.say("revenue by product last month")
    table, count = exchange.reply.table, len(exchange.answer.result.rows)
    assert count > len(table.rows)
    assert f"12 of {count} rows" in table.caption
    assert table.rows[-1][0] == "Total, all rows"
    assert table.rows[-1][1] in (money(revenue(sql, JULY), places=0), money(revenue(sql, JULY)))


async def test_the_share_of_a_top_list_is_of_all_rows(talk, sql):
    exchange = await talk.say("top 3 products by revenue last month")
    _, amount = exchange.answer.result.rows[0]
    assert f"makes up {amount / float(revenue(sql, JULY)):.1%} of the total" in exchange.reply.plain_text()


async def test_a_comparison_names_what_moved_most(talk):
    assert "East China fell most, by ¥" in await talk.text("revenue by region last month vs the month before")


async def test_a_running_month_is_not_reported_as_a_fall(talk):
    reply = (await talk.say("monthly revenue this year")).reply
    assert reply.lines[0].startswith("Jul 2025: ")


async def test_a_trend_by_group_names_the_highest_line(talk, sql):
    east = revenue(sql, "year(order_date) = 2024 and region_id = 1")
    text = await talk.text("revenue by month and region in 2024")
    assert f"East China is highest over the whole period, at {money(east, compact=True)}." in text


async def test_an_empty_result_says_what_the_data_covers(talk):
    reply = (await talk.say("revenue in 2010")).reply
    assert reply.headline == "Nothing fits that (2010)."
    assert "Jan 1, 2022 to Aug 20, 2025" in reply.plain_text()
    assert reply.chart is None


async def test_a_share_is_a_donut_and_another_chart_can_be_asked_for(talk):
    assert (await talk.say("share of revenue by channel last month")).reply.chart.kind == "donut"
    assert (await talk.say("as a bar chart")).reply.chart.kind == "bar"


@pytest.mark.parametrize("question", ["help", "帮助", "revenue last month", "上个月各区域销售额", "what does AOV mean"])
async def test_every_button_works(talk, question):
    exchange = await talk.say(question)
    assert exchange.reply.buttons
    for button in exchange.reply.buttons:
        answer = (await talk.say(button=button.value)).answer
        undeliverable = answer.says[0].key == "subscribe.no_delivery"  # Subscribe needs a chat platform
        assert answer.status in ("answered", "clarify") or undeliverable, button.label


async def test_the_sql_button_shows_the_query_and_definitions(talk):
    reply = (await talk.click(await talk.say("AOV last month"), "SQL and definitions")).reply
    assert "FROM order_lines" in reply.code
    assert reply.lines[0].startswith("Average order value = revenue ÷ orders.")


async def test_help_offers_no_period_that_the_data_does_not_reach(demo_settings):
    async with open_app(Settings(**demo_settings | {"now": datetime(2030, 1, 1)})) as app:
        talk = Talk(app)
        examples = [button for button in (await talk.say("help")).reply.buttons if button.kind == "next"]
        assert [(await talk.say(button=each.value)).answer.result.empty for each in examples] == [False] * 4
