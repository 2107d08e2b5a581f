import pytest

from agent.understand.numbers import Number, find_numbers
from agent.understand.text import tokenise


def numbers(text):
    return [span.value for span in find_numbers(tokenise(text))]


PLAIN = {
    "over 20k": [20_000], "1.5M": [1_500_000], "2 bn": [2e9], "1,234,567.5": [1_234_567.5], "20 000": [20_000],
    "top10": [10], "3 m": [3], ".5": [0.5], "1,2,3": [1, 2, 3], "10-20": [10, 20], "below -5": [-5],
    "1万-2万": [1e4, 2e4],
    "twenty five": [25], "twenty-five thousand": [25_000], "a dozen": [12], "two dozen": [24], "half a million": [5e5],
    "two hundred and five": [205], "one million two hundred thousand": [1_200_000], "one point five million": [1.5e6],
    "between one thousand and two thousand": [1000, 2000], "between one hundred and two hundred": [100, 200],
    "20k 5 times": [20_000, 5], "一万五": [15_000], "1万5": [15_000], "一万零五": [10_005], "3.5亿": [3.5e8],
    "两百": [200], "两百五": [250], "十五": [15], "二十一": [21], "一百一十": [110], "一千零一十": [1010],
    "三亿五千万": [3.5e8], "3亿5000万": [3.5e8], "十二万三千": [123_000], "超过百万": [1e6], "5w": [50_000],
    "一点五万": [15_000], "１２３": [123], "前三名": [3], "前十一共": [10], "前三一共": [3], "2个亿": [2e8],
    "前3成交": [3],
    "看一下一共多少": [], "统一": [], "十分感谢": [], "百分比": [], "周三": [], "三四个": [], "1.2.3": [],
    "a customer": [], "which one": [], "grand total": [], "9" * 5000: [],
}  # fmt: skip


@pytest.mark.parametrize(("text", "values"), PLAIN.items(), ids=lambda value: str(value)[:30])
def test_plain_numbers(text, values):
    assert [(number.value, number.kind) for number in numbers(text)] == [(value, "plain") for value in values]


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("$20,000", Number(20_000, "money")),
        ("€1.1k", Number(1100, "money", currency="EUR")),
        ("5万美元", Number(50_000, "money", currency="USD")),
        ("7.1%", Number(0.071, "percent")),
        ("-10 percent", Number(-0.1, "percent")),
        ("百分之二十", Number(0.2, "percent")),
        ("三成", Number(0.3, "percent")),
        ("三成五", Number(0.35, "percent")),
        ("2nd", Number(2, "ordinal")),
        ("twenty-first", Number(21, "ordinal")),
        ("第十二", Number(12, "ordinal")),
        ("one", Number(1, weak=True)),
    ],
)
def test_marked_numbers(text, number):
    assert numbers(text) == [number]


def test_a_span_covers_the_marks():
    [span] = find_numbers(tokenise("over $1.5k each"))
    assert (span.start, span.end) == (1, 6)
