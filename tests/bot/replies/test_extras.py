"""What a reply holds beside its figures: pace, a marked total, exports of analyses, and how fresh the data is."""

import csv
import io
from datetime import date

import pytest
from openpyxl import load_workbook

from agent.intent import Describe
from charts.render import render


@pytest.mark.parametrize(
    ("question", "has_total"), [("revenue by region last month", True), ("list the categories", False)]
)
async def test_a_total_row_is_marked(talk, question, has_total):
    assert (await talk.say(question)).reply.table.has_total is has_total


async def test_a_figure_beside_its_target_gets_its_pace_and_a_forecast(talk):
    exchange = await talk.say("revenue and revenue target this month")
    [(revenue, target)] = exchange.answer.result.rows
    assert f"is {revenue / target:.1%} of" in exchange.reply.lines[0]
    assert f"{20 / 31:.1%} of the time gone" in exchange.reply.lines[0]
    assert exchange.reply.footer.endswith("data through Aug 20, 2025")  # though the targets run on
    forecast = await talk.click(exchange, "Forecast to the end")
    assert forecast.reply.headline.startswith("Forecast of revenue (Aug 2025)")
    assert "time gone" not in await talk.text("revenue and revenue target last month")


@pytest.mark.parametrize("question", ["why did revenue fall last month?", "segment our customers", "cohort retention"])
async def test_an_analysis_exports_the_table_that_it_showed(talk, question):
    shown = await talk.say(question)
    file = (await talk.click(shown, "Export")).reply.file
    header, *rows = load_workbook(io.BytesIO(file.content)).active.values
    assert len(header) == len(shown.answer.result.columns)
    assert [row[1] for row in rows] == pytest.approx([row[1] for row in shown.answer.result.rows])


async def test_a_typed_export_follows_the_analysis(talk):
    shown = await talk.say("why did revenue fall last month?")
    _, *rows = csv.reader(io.StringIO((await talk.say("export as csv")).reply.file.content.decode("utf-8-sig")))
    assert [row[0] for row in rows] == [row[0] for row in shown.reply.table.rows[:-1]]


async def test_unusual_days_are_marked_on_the_chart(talk):
    exchange = await talk.say("any anomalies in daily orders in the last 90 days?")
    chart = exchange.reply.chart
    marked = [chart.timeline.starts[at].date() for at in chart.marked]
    assert marked
    assert marked == [row[0] for row in exchange.answer.result.rows]
    assert render(chart) != render(chart.model_copy(update={"marked": ()}))


@pytest.mark.filterwarnings("error::RuntimeWarning")
async def test_a_monthly_figure_is_not_judged_by_day(talk):
    assert "Try a longer step" in await talk.text("any anomalies in target attainment")


async def test_freshness_gives_the_last_of_each_date(talk):
    exchange = await talk.say(intent=Describe(topic="freshness"))
    assert f"Order date: {date(2025, 8, 20):%b %d, %Y}" in exchange.reply.lines


async def test_one_customer_is_not_offered_by_region(talk):
    drill = (await talk.say("top 5 customers last month")).reply.buttons[0].label
    assert drill.endswith("by channel")


async def test_a_step_is_not_said_to_have_moved_from_the_whole_base_period(talk):
    text = await talk.text("gross margin by channel by month in Q2 vs last year")
    assert "(the earlier period)" in text


@pytest.mark.parametrize(
    ("message", "intent"),
    [
        ("when was the data last updated?", Describe(topic="freshness")),
        ("数据更新到什么时候了", Describe(topic="freshness")),
        ("有哪些指标", Describe(topic="help")),
        ("成交额和净销售额有什么区别", Describe(topic="definition", about=("metric:gmv", "metric:net_revenue"))),
    ],
)
async def test_questions_about_the_data_itself(talk, message, intent):
    assert await talk.text(message) == (await talk.say(intent=intent)).reply.plain_text()
