from dataclasses import replace
from datetime import datetime

import pytest

from agent.analysis.reader import read_analysis
from agent.calendar import Calendar
from agent.demo import DEMO_MODEL
from agent.intent import Analyse, Unsure
from agent.plan import Match, Named, Plan, Relative
from agent.semantic.load import load_model
from agent.understand.context import Context
from agent.understand.lexicon import Lexicon
from agent.understand.text import language_of
from bot.replies.speaker import Speaker

CALENDAR = Calendar(datetime(2025, 8, 20, 12))
EAST = Match(field="regions.name", values=("华东",))
LAST = Plan(measures=(Named(metric="revenue"),), where=(EAST,), period=Relative(unit="month", ago=1))
JULY = "Jul 1 – Jul 31, 2025"
HOMONYMS = """
model: {name: homonyms}
tables:
  accounts: {key: id, time: day, dimensions: {day: {type: date}, segment: {}, cohort: {}}}
metrics:
  bookings: {table: accounts, sql: sum(booked)}
  forecast: {table: accounts, sql: sum(planned), label: {en: forecast, zh: 预测}}
  retention_rate: {table: accounts, sql: avg(kept), label: {en: retention rate, zh: 留存率}}
  faults: {table: accounts, sql: sum(faults), label: {en: anomalies, zh: 异常订单数}}
"""


def make_reader(folder, values):
    model = load_model(folder)
    context = Context(model, Lexicon(model, values), CALENDAR, "en")
    return lambda text, **more: read_analysis(text, replace(context, language=language_of(text), **more))


@pytest.fixture(scope="module")
def read():
    return make_reader(DEMO_MODEL, {"regions.name": ["华东", "华南"], "channels.name": ["直播", "门店"]})


@pytest.fixture(scope="module")
def show():
    speaker = Speaker(load_model(DEMO_MODEL), CALENDAR, "en")
    return lambda reading: " ".join(
        filter(None, (reading.intent.method, reading.intent.premise, speaker(reading.intent.plan)))
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Why did revenue fall last month?", f"why fell revenue · {JULY}"),
        ("客单价为什么下降", "why fell average order value"),
        ("上个月销售额下降的原因", f"why fell revenue · {JULY}"),
        ("what's the reason for the 退货率 increase", "why rose return rate"),
        ("why did the return rate get worse", "why rose return rate"),
        ("why didn't orders grow last month", f"why orders · {JULY}"),
        ("why did revenue drop 10% last month by channel", f"why fell revenue · by channel · {JULY}"),
        ("why did revenue drop from May to July", f"why fell revenue · {JULY} · against May 1 – May 31, 2025"),
        ("7月销售额同比为什么下降", f"why fell revenue · {JULY} · against a year earlier"),
        ("why did revenue drop excluding Stores", "why fell revenue · channel is not Stores"),
        ("revenue forecast for December", "forecast revenue · Dec 1 – Dec 31, 2025"),
        ("what will revenue be next month?", "forecast revenue · Sep 1 – Sep 30, 2025"),
        ("预测下个月华东的订单量", "forecast orders · region is East China · Sep 1 – Sep 30, 2025"),
        ("上个月销售额有没有异常", f"anomalies revenue · {JULY}"),
        ("segment our customers", "segments"),
        ("华东客户分层", "segments region is East China"),
        ("cohort retention in 2024", "retention Jan 1 – Dec 31, 2024"),
        ("monthly business review", f"report {JULY}"),
        ("华东月报", f"report region is East China · {JULY}"),
    ],
)
def test_requests(read, show, text, expected):
    assert show(read(text)) == expected


@pytest.mark.parametrize(
    "text",
    [
        "returns by reason last month",
        "which reason increased most last month",
        "上个月退货原因分布",
        "上个月销售额怎么样",
        "why do customers return products?",
        "why is the sky blue",
        "will you show me revenue this month",
        "segment customers by city",
        "I need revenue last month for the monthly report",
        "weekly report of revenue by region",
    ],
)
def test_ordinary_questions_are_left_to_the_grammar(read, text):
    assert read(text) is None


def test_the_models_own_words_win(tmp_path):
    (tmp_path / "model.yaml").write_text(HOMONYMS)
    read = make_reader(tmp_path, {})
    for text in (
        "forecast last month",
        "retention rate by cohort",
        "accounts by segment",
        "上个月留存率",
        "异常订单数",
        "anomalies by month",
        "retention last month",
    ):
        assert read(text) is None, text
    assert read("why did retention rate fall").intent.plan.measures == (Named(metric="retention_rate"),)
    assert read("predict bookings").intent.method == "forecast"


@pytest.mark.parametrize("text", ["why?", "why is that", "why so low?", "为什么", "什么原因？"])
def test_a_bare_why_is_about_the_last_answer(read, text):
    assert read(text, last=LAST).intent == Analyse(method="why", plan=LAST)
    assert isinstance(read(text), Unsure)


def test_a_follow_up_keeps_the_analysis_unless_it_is_a_question_of_its_own(read, show):
    assert show(read("what about orders?", last=LAST, last_method="why")).startswith("why orders · region")
    assert read("orders last week", last=LAST, last_method="why") is None
    assert read("what about orders?", last=LAST) is None


def test_an_export_after_an_analysis_is_of_the_analysis_or_asks(read):
    assert read("export", last=LAST, last_method="why").intent == Analyse(method="why", plan=LAST, show="csv")
    assert [option.intent.show for option in read("export", last=LAST, last_method="retention").options] == ["csv"]
    assert read("export", last=LAST) is None


def test_no_word_is_dropped_and_each_choice_is_still_an_analysis(read):
    unknown = read("why did revenue drop on Mars")
    assert unknown.unknown == ("Mars",)
    assert unknown.options[-1].intent.method == "why"
    picked = read("why did margin drop last quarter").options[0].intent
    assert read(picked.text, settled=picked.settled).intent.premise == "fell"
    assert read("why is revenue in East China lower than South China").reason.key == "why.only_over_time"
