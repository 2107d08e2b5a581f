from dataclasses import replace

import pytest

from agent.access.audience import Audience, may_post
from agent.analysis.checks import check
from agent.analysis.unusual import judge_latest
from agent.analysis.why import main_drivers
from agent.person import Person
from agent.phrase import Figure, say
from agent.plan import By, Dates, Named, Plan, Relative, walk
from bot.adapters.chat.draft import walk as walk_reply

LAST_MONTH = Relative(unit="month", ago=1)


def plan_of(metric, period):
    return Plan(measures=(Named(metric=metric),), period=period)


async def test_the_demos_planted_causes_are_found(talk):
    for question, findings in {
        "why did revenue change last month?": ["Main contributor: East China", "Within East China, Marketplace"],
        "上个月退货率为什么上升？": ["主要来自：家电"],
        "why did orders rise last week?": ["did not rise", "Main contributor: Livestream"],
        "why did gross margin change last quarter?": ["Main contributor: Beauty"],
        "any anomalies in daily orders in the last 90 days?": ["1 of 90", "Jul 6, 2025 was unusually low", "so did"],
        "why did revenue fall yesterday": ["ordinary variation", "No segment moved unusually"],
    }.items():
        text = await talk.text(question)
        assert all(finding in text for finding in findings), text


async def test_contributions_match_plain_sql_and_the_waterfall_closes(talk, sql):
    answer = (await talk.say("why did revenue change last month by region")).answer
    plain = sql(
        """select r.name, sum(paid_amount * if(month(order_date) = 7, 1, -1)) from order_lines
        join orders using (order_id) join customers using (customer_id) join regions r using (region_id)
        where order_date between '2025-06-01' and '2025-07-31' group by 1"""
    )
    assert {row[0]: row[3] for row in answer.result.rows} == pytest.approx({name: float(size) for name, size in plain})
    *steps, end = answer.chart.series[0].values
    assert sum(steps) == pytest.approx(end) and "Other" not in answer.chart.labels
    text = await talk.text("why did active customers change last month by channel")
    assert "The segments overlap" in text


async def test_an_analysis_keeps_to_the_askers_rights_and_shows_the_audience_check_all_it_read(talk, demo_app):
    east = await talk.joined_by("east@example.com").say("why did revenue change last month?")
    assert "Revenue (Jul 2025): ¥173K" in east.reply.headline and "South China" not in east.reply.model_dump_json()
    assert (await talk.joined_by("east@example.com").say("why did gross margin fall")).answer.status == "declined"

    admin = await talk.joined_by("admin@example.com").say("why did orders drop last week by phone number")
    fields = {node.field for plan in admin.answer.sources for node in walk(plan) if isinstance(node, By)}
    assert "customers.phone" not in fields

    exchange = await talk.say("why did orders drop last week?")
    assert {By(field="channels"), By(field="customers.tier")} <= {
        by for plan in exchange.answer.sources for by in plan.groups
    }
    for email, allowed in (("b@example.com", True), ("east@example.com", False)):
        audience = Audience("sales", frozenset([Person(email, email)]))
        assert (
            may_post(exchange.answer, exchange.response.scope.rights, audience, demo_app.agent.edition.model) is allowed
        )


async def test_a_forecast_counts_what_has_happened_and_declines_what_history_cannot_bear(talk):
    exchange = await talk.say("forecast revenue this month")
    assert "through Aug 19, 2025" in exchange.reply.plain_text()
    assert [str(exchange.answer.result.rows[at][0]) for at in (0, -1)] == ["2025-08-20", "2025-08-31"]
    assert "only up to" in await talk.text("forecast revenue for 2030")
    assert "too little history" in await talk.text("forecast yearly revenue")
    assert "is over" in await talk.text("forecast revenue for March 2024")


async def test_retention_matches_plain_sql(talk, sql):
    rows = (await talk.say("cohort retention for Stores in March 2025")).answer.result.rows
    [(size, back)] = sql(
        """with active as (select distinct customer_id, date_trunc('month', order_date) as step
            from orders join channels using (channel_id) where name = '门店')
        select count(*), count(*) filter (where back) from (select bool_or(step = '2025-05-01') as back
            from active group by customer_id having min(step) = '2025-03-01')"""
    )
    assert [(str(row[0]), row[1], row[3]) for row in rows] == [("2025-03-01", size, pytest.approx(back / size))]


async def test_segments_hold_every_buyer_and_all_revenue(talk, sql):
    rows = (await talk.say("RFM in 2024")).answer.result.rows
    [(buyers, revenue)] = sql(
        "select count(distinct customer_id), sum(paid_amount) from orders join order_lines using (order_id)"
        " where year(order_date) = 2024"
    )
    assert (sum(row[1] for row in rows), sum(row[2] for row in rows)) == (buyers, pytest.approx(float(revenue)))
    assert (await talk.say("customer retention by channel")).answer.status == "clarify"


async def test_a_report_has_every_part(talk):
    reply = (await talk.say("生成月报")).reply
    assert [section.headline for section in reply.sections] == ["变化来源", "异常", "展望", "分层", "留存"]
    assert all(part.chart for part in walk_reply(reply))


async def test_each_rule_of_a_report_can_fail(talk, scope):
    part = (await talk.say("why did revenue change last month?")).answer
    overview = await scope.run(plan_of("revenue", LAST_MONTH).model_copy(update={"compare": "previous"}))

    def faults(answer=part, against=overview, **changes):
        return [each.key for each in check(replace(answer, result=replace(answer.result, **changes)), against, scope)]

    assert faults() == []
    assert faults(empty=True) == ["check.no_data"]
    assert faults(truncated=True) == ["check.truncated"]
    assert faults(sql="select 1; delete from orders") == ["check.not_a_query"]
    assert faults(against=replace(overview, rows=[(1.0, *overview.rows[0][1:])])) == ["check.disagrees"]
    assert faults(replace(part, says=(say("why.ordinary", typical=Figure(float("nan"))),))) == ["check.not_a_number"]


async def test_what_digests_ask(scope):
    drivers = await main_drivers(plan_of("order_count", Relative(unit="week", ago=1)), scope)
    assert "Livestream" in scope.words(drivers[0])
    assert await main_drivers(plan_of("revenue", Relative(unit="day", ago=1)), scope) == ()
    verdict = await judge_latest(plan_of("order_count", Dates(start="2025-07-06", end="2025-07-06")), scope)
    assert (verdict.unusual, verdict.high) == (True, False)
    assert not (await judge_latest(plan_of("order_count", Relative(unit="day", ago=14)), scope)).unusual
    assert await judge_latest(plan_of("order_count", Dates(start="2022-01-03", end="2022-01-03")), scope) is None
