from dataclasses import replace

import pytest

from agent.access.audience import Audience, may_post
from agent.access.rights import Rights
from agent.answer import Answer
from agent.intent import RawSql
from agent.person import Person
from agent.phrase import Figure, say
from agent.plan import Named, Plan
from bot.message import Place
from tests.talk import Talk


def people(*names):
    return frozenset(Person(name, f"{name}@example.com", "guest" if name == "guest" else "member") for name in names)


async def ask(app, asker, question, readers, channel="sales"):
    async def direct():
        return Place(platform="test", channel="direct", direct=True)

    said = {"intent": RawSql(sql=question)} if question.startswith("select") else {"text": question}
    audience = Audience(channel, people(asker, *readers))
    return await Talk(app, f"{asker}@example.com").say(**said, audience=audience, find_direct_place=direct)


CASES = [
    ("ann", "revenue", ["bob", "admin"], "posted"),
    ("ann", "revenue", ["greta"], "private"),
    ("ann", "revenue", ["guest"], "private"),
    ("ann", "revenue", ["unset"], "private"),
    ("ann", "product count", ["greta"], "posted"),  # no limit reaches products
    ("ann", "select name from products", ["greta"], "posted"),
    ("ann", "select count(*) from lines", ["greta"], "private"),
    ("ann", "select total from daily", ["greta"], "private"),
    ("greta", "revenue", ["ann", "dach"], "posted"),
    ("dach", "revenue", ["greta"], "private"),
    ("admin", "revenue by customer", ["ann"], "posted"),
    ("admin", "customers by phone", ["ann"], "private"),
    ("admin", "select name from customers where phone like '0%'", ["ann"], "private"),
    ("ann", "what is revenue", ["greta"], "posted"),
    ("ann", "what is freight", ["greta"], "private"),
    ("ann", "what is country", ["greta"], "private"),  # it lists the values
    ("ann", "product count zork", ["greta"], "posted"),
    ("ann", "revenue for Secret", ["greta"], "private"),  # its card names two customers
    ("ann", "why did revenue change in March 2024", ["greta"], "private"),
]


async def test_an_answer_is_posted_if_and_only_if_all_may_see_it(app):
    for asker, question, readers, expected in CASES:
        exchange = await ask(app, asker, question, readers)
        assert ("private" if exchange.place.channel == "direct" else "posted") == expected, (asker, question, readers)


async def test_a_cleared_channel_takes_its_role_and_no_more(app):
    assert not (await ask(app, "ann", "revenue", ["greta"], "cleared")).response.private
    assert (await ask(app, "admin", "customers by phone", ["greta"], "cleared")).response.private
    assert (await ask(app, "ann", "revenue", ["guest"], "cleared")).response.private


async def test_help_leaves_out_what_a_reader_may_not_see_sooner_than_go_private(app):
    assert "freight" in (await ask(app, "ann", "help", ["bob"])).reply.plain_text()
    exchange = await ask(app, "ann", "help", ["greta"])
    assert not exchange.response.private
    assert "revenue" in exchange.reply.plain_text()
    assert "freight" not in repr(exchange.reply)


@pytest.mark.parametrize("part", ["sections", "sources", "notes"])
async def test_every_part_of_an_answer_counts(app, part):
    harmless, revenue = [(await Talk(app).say(text)).answer for text in ("product count", "revenue")]
    harmless = replace(harmless, options=())
    hidden = Named(metric="freight")
    extra = {"sections": revenue, "sources": Plan(measures=(Named(metric="revenue"),)), "notes": say("x", of=hidden)}
    judged = Rights(), Audience("sales", people("ann", "greta")), app.agent.edition.model
    assert may_post(harmless, *judged)
    assert not may_post(replace(harmless, **{part: (extra[part],)}), *judged)


async def test_a_figure_of_unknown_origin_and_an_unknown_audience_are_not_trusted(app):
    answer, model = Answer("answered", says=(say("x", value=Figure(5)),)), app.agent.edition.model
    assert may_post(answer, Rights(), Audience("sales", people("ann", "bob")), model)
    assert not may_post(answer, Rights(), Audience("sales", people("ann", "greta")), model)
    assert not may_post(answer, Rights(), Audience("cleared", None), model)


async def test_the_dates_in_a_result_s_notes_do_not_keep_it_from_those_who_may_see_its_rows(app):
    exchange = await ask(app, "admin", "revenue since 2010", ["ann"])
    assert exchange.answer.result.notes
    assert not exchange.response.private
