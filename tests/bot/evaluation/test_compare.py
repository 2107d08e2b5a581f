from datetime import date, datetime

import pytest

from bot.evaluation.compare import matches

AB = [["a", 1], ["b", 2]]


@pytest.mark.parametrize(
    ("want", "got", "how", "expected"),
    [
        (AB, [[2, "x", "b"], [1.0000001, "x", "a"]], "rows", True),
        (AB, [["a", 2], ["b", 1]], "rows", False),
        (AB, [["a", 1], ["b", 2.001]], "rows", False),
        (AB, [["a", 1]], "rows", False),
        (AB, [*AB, ["c", 3]], "rows", False),
        (AB, [*AB, ["c", 0], ["d", None]], "rows", True),
        ([["a"]], [["a"], ["b"]], "rows", False),
        ([[1], [1], [2]], [[1], [2], [2]], "rows", False),
        ([[5, 5]], [[5]], "rows", False),
        ([[1.0, 9], [1.0000001, 3]], [[1.0000001, 9], [1.0, 3]], "rows", True),
        ([["2024-01-01", "12.50"]], [[date(2024, 1, 1), 12.5]], "rows", True),
        ([[datetime(2024, 1, 1)]], [[date(2024, 1, 1)]], "rows", True),
        ([["01"]], [["1"]], "rows", False),
        ([[None]], [[0]], "rows", True),
        ([[None]], [[1]], "rows", False),
        ([], [[1]], "rows", False),
        ([], [], "rows", True),
        (AB, AB[::-1], "ordered", False),
        (AB, AB, "ordered", True),
        ([["a"]], AB, "first", True),
        ([["b"]], AB, "first", False),
        ([[2, 1]], AB, "values", True),
        ([[2, 3]], AB, "values", False),
        ([[2]], [*AB, ["c", 3]], "values", False),
    ],
)
def test_matches(want, got, how, expected):
    assert matches(want, got, how) is expected


def test_a_tolerance_admits_rounded_figures():
    assert matches([[3.33]], [[10 / 3]], tolerance=0.005)
    assert not matches([[3.34]], [[10 / 3]], tolerance=0.005)
