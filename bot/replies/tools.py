"""The buttons under every result."""

from collections.abc import Iterator

from agent.answer import Answer
from agent.frozen import Language
from agent.intent import Analyse, Option, Query, RawSql
from agent.phrase import say
from agent.subscribing import Order
from charts import words

MAX_OTHER_CHARTS = 1


def offer_tools(answer: Answer, language: Language, *, reachable: bool) -> Iterator[Option]:
    query, result = answer.intent, answer.result
    if isinstance(query, Analyse) and query.show == "answer" and result and result.rows and not answer.sections:
        yield Option(say("tool.export"), query.model_copy(update={"show": "xlsx"}))
    if not (isinstance(query, Query | RawSql) and result and query.show in ("answer", "table")):
        return
    for kind in answer.other_charts[:MAX_OTHER_CHARTS]:
        name = words.say(kind, language).lower()
        yield Option(say("tool.chart", kind=name), query.model_copy(update={"chart": kind}))
    yield Option(say("tool.sql"), query.model_copy(update={"show": "sql"}))
    if (query.plan.groups if isinstance(query, Query) else len(result.rows) > 1) and not result.empty:
        yield Option(say("tool.export"), query.model_copy(update={"show": "xlsx"}))
    if isinstance(query, Query) and reachable:
        subscribe = Order(verb="create", plans=(query.plan,), all_time=True, to="me")
        yield Option(say("tool.subscribe"), subscribe.command())
