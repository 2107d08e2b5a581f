import asyncio
import io
import subprocess
import sys
from datetime import date, timedelta
from itertools import combinations

import numpy as np
import pytest
from matplotlib.colors import to_rgb
from PIL import Image

from charts.choose import choose
from charts.draw.font import outline, shorten, wrap
from charts.draw.picture import draw
from charts.draw.theme import BAD, GOOD, PALETTE, RECEDING
from charts.gallery.kinds import sample_kinds
from charts.render import render, render_async
from charts.spec import ChartSpec, Series, Tile
from charts.table import Column, Table

# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
EYES = {
    "typical": np.eye(3),
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritanopia": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}


def find_pixels(spec, colour):
    pixels = np.asarray(Image.open(io.BytesIO(render(spec))).convert("RGB"))
    return (pixels == np.round(np.multiply(to_rgb(colour), 255))).all(axis=2)


def read(spec):
    return [label.text for label in draw(spec).labels]


def see(colour, eye):
    """CIELAB, as that eye sees it."""
    linear = np.clip(np.dot(EYES[eye], np.power(to_rgb(colour), 2.2)), 0, 1)
    x, y, z = np.cbrt(np.dot([[0.434, 0.376, 0.190], [0.213, 0.715, 0.072], [0.018, 0.109, 0.873]], linear))
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


@pytest.mark.parametrize("eye", EYES)
def test_colours_stay_apart_for_colour_blind_readers(eye):
    for one, other in [*combinations((*PALETTE, RECEDING), 2), (GOOD, BAD)]:
        assert np.linalg.norm(see(one, eye) - see(other, eye)) > 15, (one, other)


@pytest.mark.parametrize(("better", "shown", "absent"), [("higher", GOOD, BAD), ("lower", BAD, GOOD)])
def test_a_rise_is_coloured_by_what_is_better(better, shown, absent):
    card = ChartSpec(kind="kpi", tiles=(Tile(name="", value=12, base=10, better=better),))
    steps = ChartSpec(
        kind="waterfall", labels=("a", "b", "c"), series=(Series(name="", values=(10, 2, 12), better=better),)
    )
    for spec in (card, steps):
        assert find_pixels(spec, shown).any()
        assert not find_pixels(spec, absent).any()


@pytest.mark.parametrize("kind", ["column", "bar"])
def test_bars_are_as_long_as_their_values(kind):
    spec = ChartSpec(kind=kind, labels=("a", "b"), series=(Series(name="", values=(100, 80)),))
    lengths = find_pixels(spec, PALETTE[0]).sum(axis=0 if kind == "column" else 1)
    first, second = np.array_split(lengths[lengths > 0], 2)
    assert np.median(second) / np.median(first) == pytest.approx(0.8, abs=0.01)


def test_chinese_and_european_letters_have_their_own_glyphs():
    shapes = {outline(char)[0].vertices.tobytes() for char in "华东錶Łő□"}
    assert len(shapes) == 6


def test_dollar_signs_are_not_markup():
    assert outline("$5 to $20")[1] > outline("5 to 20")[1] + 1


def test_long_names_keep_what_tells_them_apart():
    assert shorten("A very long product name, size 42", 12, 120).endswith("42")
    assert wrap("Home appliances", 12, 70) == ["Home", "appliances"]


def test_a_long_run_of_days_is_ticked_by_month():
    rows = [(date(2024, 7, 1) + timedelta(at), at) for at in range(365)]
    texts = read(choose(Table([Column("", "time"), Column("Orders", "figure")], rows)))
    assert {"Jul", "Jan", "2024", "2025"} <= set(texts)


def test_a_waterfall_says_when_its_totals_are_cut_short():
    def read_steps(*values):
        return read(ChartSpec(kind="waterfall", labels=("a", "b", "c"), series=(Series(name="", values=values),)))

    assert "Axis does not start at zero" in read_steps(1000, 20, 1020)
    assert "Axis does not start at zero" not in read_steps(1000, 900, 1900)


async def test_threads_draw_the_same_pictures():
    specs = list(sample_kinds("zh").values())
    outline.cache_clear()
    together = await asyncio.gather(*map(render_async, specs))
    outline.cache_clear()
    assert together == list(map(render, specs))


def test_choosing_a_chart_loads_no_drawing_library():
    code = "import sys, charts.choose, charts.render; print({'matplotlib', 'numpy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
