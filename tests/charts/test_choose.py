from dataclasses import replace
from datetime import date
from decimal import Decimal

import pytest

from charts.analysis import waterfall
from charts.choose import choose, offer
from charts.spec import ChartSpec
from charts.table import Column, Table

NAME, MONTH = Column("Name", "category"), Column("Month", "time", "month")
SALES = Column("Sales", "figure", format="currency", additive=True)
BASE = replace(SALES, label="Before", part="base")
RATE = Column("Margin", "figure", format="percent")
WHOLES = {"donut", "stacked", "stacked100", "area", "waterfall"}


def named(count, *figures):
    return [(f"Item {at}", at + 1, *figures) for at in range(count)]


def monthly(*cells):
    return [(date(2025, month, 1), *cells) for month in range(1, 13)]


def by_month_and_name(count):
    return [(month, *row) for (month,) in monthly() for row in named(count)]


@pytest.mark.parametrize(
    ("table", "kind"),
    [
        (Table([SALES], [(5,)]), "kpi"),
        (Table([MONTH, SALES], monthly(5)[:1]), "kpi"),
        (Table([MONTH, SALES], monthly(5)), "line"),
        (Table([MONTH, SALES], monthly(5)[:3]), "column"),
        (Table([MONTH, SALES], monthly(5)[:3], ranking=True), "bar"),
        (Table([MONTH, SALES, RATE], monthly(5, 0.2)), "combo"),
        (Table([NAME, SALES], named(4)), "column"),
        (Table([NAME, SALES], named(15)), "bar"),
        (Table([NAME, SALES], named(4), share=True), "donut"),
        (Table([NAME, SALES, BASE], named(4, 2)), "grouped"),
        (Table([NAME, SALES, RATE], named(40, 0.2)), "scatter"),
        (Table([MONTH, NAME, SALES], by_month_and_name(3)), "line"),
        (Table([MONTH, NAME, SALES], by_month_and_name(10)), "stacked"),
        (Table([MONTH, NAME, SALES], by_month_and_name(3), share=True), "stacked100"),
        (Table([NAME, NAME, RATE], by_month_and_name(6)), "heatmap"),
    ],
)
def test_the_shape_picks_the_kind(table, kind):
    spec = choose(table)
    assert spec.kind == kind
    assert kind not in offer(table)[1]
    assert ChartSpec.model_validate_json(spec.model_dump_json()) == spec


@pytest.mark.parametrize(
    "table",
    [
        Table([NAME], [("a",), ("b",)]),
        Table([NAME, SALES], []),
        Table([NAME, SALES], [("a", None), ("b", float("nan"))]),
        Table([MONTH, SALES], monthly(1) * 2),
        Table([NAME, NAME, SALES], [(str(at % 600), str(at % 601), 1) for at in range(1200)]),
    ],
    ids=["plain list", "no rows", "no values", "two rows for a period", "too sparse"],
)
def test_some_tables_get_no_chart(table):
    assert offer(table) == (None, ())
    assert choose(table, "bar") is None


@pytest.mark.parametrize(
    "table",
    [
        Table([NAME, RATE], named(9), share=True),
        Table([NAME, SALES], [("a", 5), ("b", -1)], share=True),
        Table([NAME, SALES], named(5), share=True, partial=True),
        Table([MONTH, NAME, RATE], by_month_and_name(9), share=True),
        Table([MONTH, NAME, SALES], [*by_month_and_name(3), (date(2025, 1, 1), "Refunds", -4)]),
    ],
)
def test_what_does_not_add_up_is_never_shown_as_a_whole(table):
    for wanted in WHOLES:
        spec = choose(table, wanted)
        assert spec.kind not in WHOLES
        assert all(series.role != "other" for series in spec.series)


def test_folding_into_other_keeps_the_total():
    donut = choose(Table([NAME, SALES], named(10)), "donut")
    assert (donut.labels[-1], donut.series[0].values) == ("Other (4)", (10, 9, 8, 7, 6, 5, 10))
    stacked = choose(Table([MONTH, NAME, SALES], by_month_and_name(10)), "stacked")
    assert [series.values[0] for series in stacked.series] == [10, 9, 8, 7, 6, 5, 10]


def test_a_donut_of_the_top_rows_counts_the_rest():
    spec = choose(Table([NAME, SALES], [("a", 5), ("b", 3)], partial=True, total=Decimal(20)), "donut")
    assert dict(zip(spec.labels, spec.series[0].values, strict=True)) == {"a": 5, "b": 3, "Other": 12}


def test_a_cut_chart_says_so_and_keeps_large_losses():
    spec = choose(Table([NAME, SALES], [*named(49), ("Loss", -100)]))
    assert (spec.labels[0], spec.labels[-1]) == ("Item 48", "Loss")
    assert spec.note == "Largest 20 of 50 shown"
    assert spec.note in spec.alt


def test_a_ranking_keeps_its_order():
    spec = choose(Table([NAME, SALES], named(3), ranking=True, partial=True, language="zh"))
    assert (spec.series[0].values, spec.note) == ((1, 2, 3), "仅显示前3项")


def test_periods_are_sorted_and_a_missing_one_is_a_gap():
    spec = choose(Table([MONTH, SALES], [("2025-03-01", 3), (None, 9), ("2025-01-01", 1)], unfinished=True))
    assert spec.series[0].values == (1, None, 3)
    assert spec.note == "Rows with no date are not shown · Mar 2025 is not over yet"


def test_a_group_that_never_varies_moves_to_the_subtitle():
    spec = choose(Table([MONTH, NAME, SALES], by_month_and_name(2)[:2]))
    assert (spec.subtitle, spec.labels) == ("Jan 2025", ("Item 1", "Item 0"))


def test_a_group_that_describes_another_joins_its_label():
    spec = choose(Table([NAME, NAME, SALES], [("Ann", "Oslo", 3), ("Bo", "Oslo", 2), ("Cy", None, 1)]))
    assert spec.labels == ("Ann · Oslo", "Bo · Oslo", "Cy · (blank)")


def test_a_wanted_kind_falls_back_to_its_kin_and_then_to_the_best():
    table = Table([MONTH, RATE], monthly(0.2))
    assert choose(table, "bar").kind == "column"
    assert choose(table, "donut").kind == "line"


def test_a_waterfall_always_reaches_its_end():
    spec = waterfall(("Before", 100), [(f"Item {at}", at - 4) for at in range(15)], ("After", 150))
    assert spec.labels[-2:] == ("Other", "After")
    assert sum(spec.series[0].values[:-1]) == 150


def test_alt_text_tells_the_figures_in_the_readers_language():
    rows = [(month, 10_000 * month.month) for (month,) in monthly()]
    table = Table([MONTH, SALES], rows, "销售额", language="zh", currency="CNY")
    assert "从2025年1月的¥1万到2025年12月的¥12万" in choose(table).alt
    assert "highest Dec 2025 at ¥120K" in choose(replace(table, language="en")).alt
