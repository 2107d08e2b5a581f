"""Properties that hold whatever is typed."""

import random

import pytest

from agent.intent import Understood, Unsure
from agent.understand.tagging import tag
from agent.understand.text import language_of, load_words
from tests.agent.understand.businesses import NAMES, plan_of

# No business of the suites has a term or a value like these.
QUALIFIERS = {
    "en": [
        "wholesale",
        "imported",
        "refurbished",
        "disputed",
        "taxable",
        "seasonal",
        "franchised",
        "subsidised",
        "vegan",
        "offshore",
        "pre-tax",
        "fraudulent",
        "inactive",
        "veteran",
        "rural",
        "Zorblatt",
    ],
    "zh": [
        "批发",
        "进口",
        "翻新",
        "有争议",
        "免税",
        "加盟",
        "补贴",
        "素食",
        "海外",
        "虚假",
        "休眠",
        "农村",
        "对公",
        "中东",
        "拍卖",
    ],
}
PHRASES = {
    "en": ("{}", "for {}", "excluding {}", "{} only", "(just {})", "that are {}", "with {} status", "non-{}"),
    "zh": ("{}", "{}的", "不含{}", "只看{}的", "（仅{}）", "除了{}", "非{}"),
}


def answerable(business, chance):
    questions = [case["turns"][0] for case in business.cases if case["expect"] == "answer"]
    return [text for text in chance.sample(questions, 20) if plan_of(business.read(text))]


def insertions(text, business, chance):
    """The question with an unknown qualifier before one of its terms, or after its last."""
    language, tagged = language_of(text), tag(text, business.context)
    terms = [
        found for found in tagged.tags if found.has("metric table") and not found.has("verbal clipped also_occasion")
    ]
    gap = " " if language == "en" else ""
    for term in terms:
        word = chance.choice(QUALIFIERS[language])
        start, end = tagged.tokens[term.start].start, tagged.tokens[term.end - 1].end
        yield f"{text[:start]}{word}{gap}{text[start:]}"
        yield f"{text[:end]}{gap}{chance.choice(PHRASES[language]).format(word)}{gap}{text[end:]}"
        yield f"{text.rstrip('?.？。')}, {chance.choice(PHRASES[language]).format(word)}"


@pytest.mark.parametrize("name", NAMES)
def test_an_unknown_qualifier_is_never_dropped(businesses, name):
    business, chance = businesses[name], random.Random(name)
    questions = answerable(business, chance)
    changed = [text for question in questions for text in insertions(question, business, chance)]

    assert len(changed) > 30
    assert [text for text in changed if not isinstance(business.read(text), Unsure)] == []


@pytest.mark.parametrize("name", NAMES)
def test_any_jumble_of_known_words_gets_a_reading(businesses, name):
    business, chance = businesses[name], random.Random(name)
    questions = answerable(business, chance)
    pieces = [found.text for text in questions for found in tag(text, business.context).tags]
    small = [chance.choice(phrases) for words in load_words("grammar").values() for phrases in words["roles"].values()]
    for _ in range(40):
        words = chance.choices(pieces, k=chance.randint(1, 7)) + chance.choices(small, k=chance.randint(0, 3))
        chance.shuffle(words)
        turns = [*chance.sample(questions, chance.randint(0, 1)), " ".join(words)]
        assert isinstance(business.read(*turns), Understood | Unsure), turns
