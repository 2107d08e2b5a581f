from dataclasses import replace

import pytest

from agent.planner.check.check import find_faults
from agent.planner.question import Question
from agent.planner.shorthand import abbreviate, expand
from agent.understand import grammar
from agent.understand.draft import Unclear

R, COUNTRY = ["revenue"], "customers.country"
LOWEST = [{"by": "revenue", "descending": False}]


def where(*values, op="in"):
    return [{"field": COUNTRY, "op": op, "values": [*values]}]


def over(op, value):
    return [{"of": "revenue", "op": op, "value": value}]


def ratio(left, right):
    return [{"kind": "arithmetic", "op": "/", "left": left, "right": right}]


# A question, its plan, and edits to the plan, each with the fault that it must raise.
CASES = [
    (
        "revenue in Germany last month",
        {"measures": R, "where": where("Germany"), "period": "last month"},
        [
            ({"period": None}, "dropped period"),
            ({"period": "last year"}, "invented period"),
            ({"where": None}, "dropped value"),
            ({"where": where("Germany", "France")}, "invented filter"),
            ({"where": [*where("Germany"), "rushed"]}, "invented filter"),
            ({"where": where("Germany", op="not_in")}, "wrong sign"),
            ({"measures": ["order_count"]}, "dropped figure"),
            ({"measures": ["revenue", "rebates"]}, "invented figure"),
            ({"measures": ["profit"]}, "unknown name"),
            ({"measures": [{"kind": "share", "of": "revenue"}]}, "invented calculation"),
            ({"groups": ["customers"]}, "invented group"),
            ({"groups": ["day"]}, "invented time axis"),
            ({"compare": "previous"}, "invented comparison"),
            ({"limit": 10}, "invented limit"),
            ({"having": over(">", 0)}, "invented threshold"),
        ],
    ),
    (
        "不含德国的销售额",
        {"measures": R, "where": where("德国", op="not_in")},
        [({"where": where("Germany")}, "wrong sign")],
    ),
    (
        "bottom 2 customers by revenue",
        {"measures": R, "groups": ["customers.name"], "sort": LOWEST, "limit": 2},
        [({"sort": None}, "wrong order"), ({"limit": None}, "dropped number"), ({"groups": None}, "dropped group")],
    ),
    (
        "customers with revenue of at least 200",
        {"measures": R, "groups": ["customers"], "having": over(">=", 200)},
        [({"having": over(">", 200)}, "invented threshold"), ({"having": None}, "dropped threshold")],
    ),
    (
        "monthly revenue by outlet",
        {"measures": R, "groups": ["month", "orders.outlet"]},
        [({"groups": ["orders.outlet"]}, "dropped time axis"), ({"groups": ["month"]}, "dropped group")],
    ),
    (
        "revenue last month YoY",
        {"measures": R, "period": "last month", "compare": "year"},
        [({"compare": "previous"}, "wrong comparison"), ({"compare": None}, "dropped comparison")],
    ),
    (
        "Germany vs France revenue",
        {"measures": R, "groups": [COUNTRY], "where": where("Germany", "France")},
        [({"groups": None}, "merged sides"), ({"where": where("Germany") + where("France")}, "contradictory filters")],
    ),
    (
        "card fees as a percentage of revenue",
        {"measures": ratio("card_fees", "revenue")},
        [
            ({"measures": ratio("revenue", "card_fees")}, "ratio reversed"),
            ({"measures": ["card_fees", "revenue"]}, "dropped calculation"),
        ],
    ),
]


def faults(text, short, context):
    question = Question.of(text, context)
    return find_faults(expand(short, question), question)


@pytest.mark.parametrize(("text", "right", "edits"), CASES, ids=[case[0] for case in CASES])
def test_the_right_plan_passes_and_each_edit_is_caught(scope, text, right, edits):
    assert faults(text, right, scope.context) == []
    for edit, fault in edits:
        assert fault in faults(text, right | edit, scope.context), edit


@pytest.mark.parametrize(("text", "short"), [case[:2] for case in CASES])
def test_shorthand_round_trip(scope, text, short):
    question = Question.of(text, scope.context)
    plan = expand(short, question)
    assert expand(abbreviate(plan, {}), question) == plan


def test_a_follow_up_keeps_the_rest_and_a_complete_question_inherits_nothing(scope):
    context = replace(scope.context, last=grammar.read("revenue in Germany last month", scope.context).intent.plan)
    kept = abbreviate(context.last, {}) | {"groups": ["orders.outlet"]}
    assert faults("by outlet", kept, context) == []
    assert faults("by outlet", kept | {"where": None}, context) == ["dropped filter"]
    assert "invented filter" in faults("what was revenue by outlet last month?", kept, context)


def test_the_asker_settles_a_word_with_two_meanings(scope):
    with pytest.raises(Unclear):
        faults("levy", {"measures": ["rebates"]}, scope.context)


@pytest.mark.parametrize("text", ["my revenue", "revenue in euros", "wholesale revenue", "revenue recently"])
def test_a_word_that_the_plan_does_not_account_for(scope, text):
    assert "word left over" in faults(text, {"measures": R}, scope.context)


@pytest.mark.parametrize(
    "short", [{"measures": [3]}, {"where": [7]}, {"period": "the olden days"}, {"where": [{"values": 1}]}, {"x": 1}]
)
def test_what_is_no_plan(scope, short):
    with pytest.raises(ValueError):
        expand(short, Question.of("revenue", scope.context))
