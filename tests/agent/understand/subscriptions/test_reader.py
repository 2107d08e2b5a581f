import json
from dataclasses import replace
from datetime import datetime
from pathlib import Path

import pytest

from agent.calendar import Calendar
from agent.intent import Reword, Understood
from agent.person import Person
from agent.plan import Named, Plan
from agent.semantic.load import parse_model
from agent.subscribing import Order
from agent.turn import Turn
from agent.understand.context import Context
from agent.understand.lexicon import Lexicon
from agent.understand.subscriptions import read_subscription

SENTENCES = Path(__file__).with_name("sentences.txt")
SUITES = Path(__file__).parents[3] / "suites"
NEWSLETTER = """
tables:
  subscriptions: {key: id, time: day, label: {en: subscription, zh: 订阅}, dimensions: {day: {type: date}}}
  alerts: {key: id, time: day, label: {en: alert, zh: 告警}, dimensions: {day: {type: date}, region: {}}}
metrics:
  subscriptions: {table: subscriptions, sql: count(*), label: {en: subscriptions, zh: 订阅数}}
  fees: {table: subscriptions, sql: sum(fee), label: {en: subscription revenue, zh: 订阅收入}}
  readers: {table: subscriptions, sql: count(distinct reader), label: daily active readers}
  leavers: {table: subscriptions, sql: avg(gone), label: unsubscribe rate}
  alert_count: {table: alerts, sql: count(*), label: alert count}
"""


def summarise(reading, words):
    if reading is None:
        return "question"
    if not isinstance(reading, Understood):
        return reading.reason.key
    order = Order.model_validate(reading.intent.args)
    fields = order.model_dump(mode="json", exclude_defaults=True, exclude={"verb", "plans", "about", "without"})
    fields |= (
        fields.pop("timing", {}) | fields.pop("trigger", {}) | ({"test": order.trigger.kind} if order.trigger else {})
    )
    plans = {"plans": order.plans, "about": order.about, "without": order.without}
    parts = [f"{name}={value}".replace("'", "").replace(":00]", "]") for name, value in fields.items()]
    return " ".join([order.verb, *parts, *(f"{name}=({words(plan)})" for name, plan in plans.items() if plan)])


@pytest.fixture
async def scope(demo_app):
    return await demo_app.agent.scope(Turn("", Person("ann", "ann@example.com"), demo_app.clock()))


def test_sentences(scope):
    context = replace(scope.context, last=Plan(measures=(Named(metric="gmv"),)))
    cases = dict(line.split(" => ") for line in SENTENCES.read_text().splitlines() if " => " in line)
    assert {text: summarise(read_subscription(text, context), scope.words) for text in cases} == cases


def test_no_question_of_the_suites_is_taken(scope):
    def texts(item):
        if isinstance(item, dict):
            return [text for key, value in item.items() if "sql" not in key for text in texts(value)]
        return [text for each in item for text in texts(each)] if isinstance(item, list) else [str(item)]

    lines = [line for file in SUITES.glob("*/round*.jsonl") for line in file.read_text().splitlines()]
    questions = [text for line in lines for text in texts(json.loads(line)) if len(text) > 12]
    assert len(questions) > 100
    assert [text for text in questions if read_subscription(text, scope.context)] == []


def test_a_doubt_about_the_content_keeps_the_schedule(scope):
    text = "send me margin every Friday at 9"
    option = read_subscription(text, scope.context).options[0]
    assert isinstance(option.intent, Reword)
    settled = read_subscription(option.intent.text, replace(scope.context, settled=option.intent.settled))
    assert Order.model_validate(settled.intent.args).timing.weekdays == (5,)


@pytest.mark.parametrize(
    ("text", "verb"),
    [
        ("subscriptions", None),
        ("list subscriptions", None),
        ("show all alerts", None),
        ("subscriptions last month", None),
        ("cancel subscription 2", None),
        ("unsubscribe rate", None),
        ("alert count over 100", None),
        ("send me daily active readers", None),
        ("订阅收入", None),
        ("查看订阅", None),
        ("取消订阅的数量", None),
        ("my subscriptions", "list"),
        ("cancel digest 2", "cancel"),
        ("pause my subscription", "pause"),
        ("send me subscriptions every Monday", "create"),
        ("subscribe me to subscription revenue", "create"),
        ("alert me when alert count is above 100", "create"),
        ("每天9点发订阅收入", "create"),
    ],
)
def test_the_models_own_terms_stay_its_own(text, verb):
    model = parse_model({"model.yaml": NEWSLETTER})
    reading = read_subscription(text, Context(model, Lexicon(model, {}), Calendar(datetime(2025, 8, 20)), "en"))
    assert (reading and reading.intent.args["verb"]) == verb
    if verb == "create":
        assert reading.intent.args["plans"][0]["measures"]
