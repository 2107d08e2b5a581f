import pytest

from agent.understand.text import Phrases, Span, language_of, normalise, split, tokenise


@pytest.mark.parametrize(
    ("text", "plain"),
    [("Côte Straße", "cote strasse"), ("ＱＡ１２", "qa12"), ("Tom’s “Ø”", 'tom\'s "o"'), ("上週銷售額", "上周销售额")],
)
def test_normalise(text, plain):
    assert normalise(text) == plain


def test_tokens_point_into_the_original():
    text = "🙏 Straße Q1，１２月"
    tokens = tokenise(text)
    assert [token.text for token in tokens] == ["strasse", "q", "1", ",", "12", "月"] == list(split(text))
    assert [text[token.start : token.end] for token in tokens] == ["Straße", "Q", "1", "，", "１２", "月"]


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("今年revenue top10客户", "zh"),
        ("Blue Ridge Trading Company 库存", "zh"),
        ("revenue for 上海贸易有限公司 last month", "en"),
        ("orders", "en"),
        ("2024 👍", None),
    ],
)
def test_language_of(text, language):
    assert language_of(text) == language


def test_phrases_match_longest_first_and_keep_every_meaning():
    phrases = Phrases([("net", 1), ("Net Sales", 2), ("net sales", 3), ("销量", 4)])
    assert list(phrases.find(tokenise("net sales, net 销量"))) == [
        Span(0, 2, (2, 3)),
        Span(3, 4, (1,)),
        Span(4, 6, (4,)),
    ]
