from dataclasses import replace

import pytest

from agent.access.conceal import conceal
from agent.access.restrict import restrict
from agent.access.rights import Rights, rights_of
from agent.person import Person
from agent.refusal import Refusal
from agent.semantic.load import load_model
from agent.semantic.model import Dimension
from tests.agent.guardrails.company import FOLDER
from tests.talk import Talk

MODEL = load_model(FOLDER)


@pytest.mark.parametrize(
    ("person", "reason"),
    [
        (Person("1", "guest@example.com", "guest"), "access.not_listed"),
        (Person("1", "other@example.org", "outsider"), "access.not_listed"),
        (Person("1", "admin@example.com", "departed"), "access.not_listed"),
        (Person("1", None), "access.no_email"),
        (Person("1", "unset@example.com"), "access.no_attribute"),
    ],
)
def test_doubt_refuses(person, reason):
    with pytest.raises(Refusal, match=reason):
        rights_of(person, MODEL.access)


def test_the_default_is_for_members_and_a_listing_for_anyone():
    assert rights_of(Person("1", "member@example.com"), MODEL.access) == Rights()
    assert rights_of(Person("1", "Greta@Example.com", "guest"), MODEL.access).hide == {"freight"}
    with pytest.raises(Refusal):
        rights_of(Person("1", "member@example.com"), replace(MODEL.access, default=None))


def test_a_hidden_metric_takes_with_it_whatever_would_give_it_away():
    view = restrict(MODEL, Rights(hide=frozenset(["freight"]), pii=True))
    assert MODEL.metrics.keys() - view.metrics.keys() == {"freight", "mean_freight", "freight_per_order"}
    assert not view.segments
    assert [note.label("en") for note in view.notes] == ["Opening hours"]


def test_hiding_a_product_of_columns_spares_the_one_that_another_metric_adds_up():
    hidden = conceal(MODEL, frozenset(["revenue"]), True)
    assert (hidden.metrics, hidden.columns) == ({"revenue"}, {("lines", "price")})


def test_what_reads_limited_rows_behind_the_limits_back_is_hidden():
    sold = Dimension(name="sold", table="products", sql="(select count(*) from public.lines where product_id = id)")
    products = replace(MODEL.tables["products"], dimensions=MODEL.tables["products"].dimensions | {"sold": sold})
    model = replace(MODEL, tables=MODEL.tables | {"products": products})
    view = restrict(model, Rights(rows=frozenset([("customers.country", frozenset(["Germany"]))])))
    assert model.tables.keys() - view.tables.keys() == {"daily"}
    assert list(view.tables["products"].dimensions) == ["name"]


QUESTIONS = [
    *("help", "what is freight", "what is revenue", "what is country", "what is customer", "freight policy"),
    *("how are orders and customers related", "what depends on orders", "list customers", "list orders"),
    *("revenue", "revenue by customer", "revenue by product by month", "share of revenue by country", "top customers"),
    *("revenue in France", "revenue in Frnace", "revenue for Bistro", "revenue for Heuriger", "revenue last month"),
    *("freight", "frieght", "mean freight", "heavy orders", "orders by status", "customers by phone", "list contacts"),
    *(
        "why did revenue change in the last week of January 2024",
        "revenue report for February 2024",
        "forecast revenue",
        "segment customers",
    ),
]


async def test_nothing_forbidden_reaches_a_reply_by_any_route_or_button(app):
    shown = 0
    for question in QUESTIONS:
        greta = Talk(app, "greta@example.com")
        asked = await greta.say(question)
        offered = [button for button in asked.reply.buttons if button.kind != "tool"][:1]
        for exchange in (asked, *[await greta.say(button=button.value) for button in offered]):
            reply = exchange.reply.model_copy(update={"buttons": [each.label for each in exchange.reply.buttons]})
            for word in ("secret", "777", "france", "austria", "freight", "at cost"):
                assert word in question.lower() or word not in repr(reply).lower(), (question, word)
            assert "777" not in repr(reply), question
            if exchange.answer.result or "Adler" in reply.plain_text():
                assert "limited to the rows you may see" in reply.plain_text().lower(), question
                shown += 1
    assert shown > 10


@pytest.mark.parametrize(
    "plan",
    [
        {"measures": [{"kind": "metric", "metric": "freight_per_order"}]},
        {"measures": [{"kind": "aggregate", "fn": "sum", "field": "orders.freight"}]},
        {"measures": [{"kind": "aggregate", "fn": "max", "field": "customers.phone"}]},
        {"groups": [{"kind": "by", "field": "customers.phone"}]},
        {"groups": [{"kind": "by", "field": "orders"}], "where": [{"kind": "segment", "segment": "heavy"}]},
        {
            "groups": [{"kind": "by", "field": "customers"}],
            "where": [{"kind": "match", "field": "customers.phone", "op": "starts_with", "values": ["0"]}],
        },
    ],
)
async def test_a_plan_cannot_name_what_is_hidden(greta, plan):
    assert (await greta.run(**plan)).answer.status == "declined"


async def test_pii_is_for_those_who_may_see_it(app):
    plan = {"groups": [{"kind": "by", "field": "customers.contact"}]}
    assert (await Talk(app).run(**plan)).answer.result is None
    assert ("Erika Secret",) in (await Talk(app, "admin@example.com").run(**plan)).answer.result.rows
