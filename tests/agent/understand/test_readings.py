"""What questions mean. Each file of readings/ is about one business of tests/suites, in blocks with a title.

A block holds messages, each followed by `=` and its reading. `>>` parts a follow-up from the message before it.
"""

from pathlib import Path

import pytest

from agent.intent import Query, Reword
from tests.agent.understand.businesses import plan_of
from tests.agent.understand.shorthand import shorthand


def blocks():
    for path in sorted((Path(__file__).parent / "readings").glob("*.txt")):
        for block in path.read_text().strip().split("\n\n"):
            title, *lines = block.splitlines()
            readings = dict(zip(lines[::2], (line.removeprefix("= ") for line in lines[1::2]), strict=True))
            yield pytest.param(path.stem, readings, id=f"{path.stem}: {title.removeprefix('# ')}")


@pytest.mark.parametrize(("name", "readings"), list(blocks()))
def test_reading(businesses, name, readings):
    assert {text: shorthand(businesses[name].read(*text.split(" >> "))) for text in readings} == readings


def test_a_blocked_question_offers_what_was_understood(businesses):
    demo = businesses["demo"]
    blocked = demo.read("wholesale revenue by region last month")

    assert blocked.unknown == ("wholesale",)
    assert Query(plan=plan_of(demo.read("revenue by region last month"))) in [
        option.intent for option in blocked.options
    ]


def test_a_value_that_is_not_stored_offers_stored_ones(businesses):
    demo = businesses["demo"]
    offered = [option.intent for option in demo.read("厦门这个城市的销售额").options]

    assert any(
        isinstance(intent, Reword) and "customers.city=" in shorthand(demo.read(intent.text)) for intent in offered
    )


def test_each_option_of_an_ambiguous_word_settles_it(businesses):
    demo = businesses["demo"]
    picks = [option.intent for option in demo.read("margin by region").options]

    assert [shorthand(demo.read(pick.text, **pick.settled)) for pick in picks] == [
        "gross_profit by regions",
        "gross_margin by regions",
    ]


@pytest.mark.parametrize(("text", "chatter"), [("anyone up for lunch?", True), ("average delivery time", False)])
def test_small_talk_is_told_from_a_question_that_is_not_understood(businesses, text, chatter):
    assert businesses["demo"].read(text).chatter is chatter
