"""For any table, every chart on offer keeps its text apart and inside the picture."""

import io
from datetime import datetime, timedelta
from itertools import combinations
from typing import get_args

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from matplotlib.path import Path
from PIL import Image, ImageChops

from charts.analysis import forecast
from charts.choose import choose, offer
from charts.draw.canvas import Canvas, Label
from charts.draw.font import outline
from charts.draw.picture import draw
from charts.draw.theme import WIDTH
from charts.gallery.hard_cases import sample_hard_cases
from charts.gallery.kinds import sample_kinds
from charts.numbers import Format, Grain
from charts.spec import ChartKind
from charts.table import Column, Table

seeded = settings(derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck))
HOURS = {"hour": 1, "day": 24, "week": 168}
MONTHS = {"month": 1, "quarter": 3, "fiscal_quarter": 3, "year": 12, "fiscal_year": 12}
AWKWARD = ["", " ", "$1 or $2", r"$\frac{", "two\nlines", "Łódź Ǻ", "🎉 party", "مرحبا", "서울", "W" * 300, "华东" * 40]
texts = st.sampled_from(AWKWARD) | st.text("abgjW 华东旗舰店-/（）", max_size=30) | st.text(max_size=6)
languages = st.sampled_from(["en", "zh"])
formats = st.sampled_from(get_args(Format))
grains = st.sampled_from(get_args(Grain))
sizes = st.sampled_from([1, 2, 3, 5, 8, 12, 16, 24, 50, 130])


def find_faults(canvas):
    """Judged from the outlines that get painted, not from the boxes that the layout reasons with."""
    frames = []
    for label in canvas.labels:
        path = outline(label.text)[0]
        ink = path.vertices[path.codes != Path.CLOSEPOLY]
        (left, low), (right, high) = ink.min(axis=0), ink.max(axis=0)
        corners = label.place().transform([(left, low), (right, low), (right, high), (left, high), (left, low)])
        frames.append((label.text, corners, *corners.min(axis=0), *corners.max(axis=0)))
    faults = [
        f"{text!r} leaves the picture"
        for text, _, left, top, right, bottom in frames
        if left < 0 or top < 0 or right > WIDTH or bottom > canvas.bottom
    ]
    for one, other in combinations(frames, 2):
        near = one[2] < other[4] and other[2] < one[4] and one[3] < other[5] and other[3] < one[5]
        if near and Path(one[1]).intersects_path(Path(other[1])):
            faults.append(f"{one[0]!r} overlaps {other[0]!r}")
    return faults


def step(grain, count):
    years, month = divmod(9 + MONTHS.get(grain, 0) * count, 12)
    return datetime(2023 + years, month + 1, 1) + timedelta(hours=HOURS.get(grain, 0) * count)


@st.composite
def figures(draw, count):
    random = draw(st.randoms(use_true_random=True))
    random.seed(draw(st.integers(0, 999)))
    size = 10.0 ** draw(st.sampled_from([-9, -3, 0, 1, 3, 5, 6, 9, 14, 30]))
    low, high = draw(st.sampled_from([(0, 1), (0, 1), (0.1, 1), (-1, 1), (-1, 0), (0.999, 1), (1, 1), (0, 0)]))
    blanks = draw(st.sampled_from([0, 0, 0.2, 0.9]))
    values = sorted((size * random.uniform(low, high) for _ in range(count)), reverse=True)
    if draw(st.booleans()):
        random.shuffle(values)
    return [None if random.random() < blanks else value for value in values]


@st.composite
def tables(draw):
    columns, keys = [], [()]
    for role in draw(st.sampled_from(["", "c", "c", "c", "t", "t", "tc", "ct", "cc", "cc", "tcc", "ccc"])):
        grain = draw(grains)
        count = draw(sizes if not columns else st.sampled_from([1, 2, 3, 9] if len(keys) < 60 else [2]))
        if role == "t":
            members = [step(grain, at) for at in range(count)]
        else:
            names = draw(st.lists(texts, min_size=1, max_size=3) | st.just([""]))
            members = [f"{names[at % len(names)]}{at or ''}" for at in range(count)]
        columns.append(Column("", "time" if role == "t" else "category", grain, ordered=draw(st.booleans())))
        keys = [(*key, member) for key in keys for member in members]
    keys = keys if columns else keys * draw(st.sampled_from([1, 1, 40]))
    format, additive, cells = draw(formats), draw(st.sampled_from([True, True, False])), []
    for part in draw(
        st.sampled_from([["value"]] * 3 + [["value", "base"], ["value"] * 2, ["value", "base"] * 7, ["rate"]])
    ):
        format = draw(formats) if part == "value" and draw(st.booleans()) else format
        columns.append(Column(draw(texts), "figure", format=format, additive=additive, part=part))
        cells.append(draw(figures(len(keys))))
    rarely = st.sampled_from([False, False, False, True])
    return Table(
        columns,
        [(*key, *row) for key, *row in zip(keys, *cells, strict=True)],
        title=draw(texts),
        subtitle=draw(texts),
        language=draw(languages),
        currency=draw(st.sampled_from([None, "USD", "CNY", "CHF"])),
        fiscal_year_starts=draw(st.sampled_from([1, 4])),
        history=draw(figures(6)),
        **{flag: draw(rarely) for flag in ("unfinished", "ranking", "share", "partial")},
    )


@settings(seeded, max_examples=200)
@given(tables(), st.sampled_from(get_args(ChartKind)))
def test_labels_of_any_table_stay_apart_and_inside(table, wanted):
    for kind in dict.fromkeys((None, *offer(table)[1], wanted)):
        if spec := choose(table, kind):
            assert find_faults(draw(spec)) == [], spec.kind
            assert spec.alt


@settings(seeded, max_examples=20)
@given(st.data(), sizes, st.integers(1, 12), grains, formats, languages)
def test_labels_of_any_forecast_stay_apart_and_inside(data, past, ahead, grain, format, language):
    points = [(step(grain, at), value) for at, value in enumerate(data.draw(figures(past + ahead)))]
    future = [(at, value or 0, (value or 0) * 0.8, (value or 0) * 1.3) for at, value in points[past:]]
    assert find_faults(draw(forecast(points[:past], future, grain, format=format, language=language))) == []


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_gallery_has_every_kind_and_nothing_touches_an_edge(language):
    kinds = sample_kinds(language)
    assert set(kinds) == set(get_args(ChartKind))
    for name, spec in (kinds | sample_hard_cases(language)).items():
        canvas = draw(spec)
        assert find_faults(canvas) == [], name
        picture = Image.open(io.BytesIO(canvas.to_png())).convert("L")
        left, top, right, bottom = ImageChops.invert(picture).getbbox()
        assert min(left, top, picture.width - right, picture.height - bottom) >= 10, name


def test_the_check_finds_overlaps_and_overflows():
    canvas = Canvas()
    canvas.bottom = 100
    canvas.write(Label("first", 20, 20), Label("second", 30, 24), Label("third", WIDTH - 5, 60))
    assert find_faults(canvas) == ["'third' leaves the picture", "'first' overlaps 'second'"]
