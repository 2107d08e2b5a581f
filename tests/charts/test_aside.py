from charts.aside import drawing_aside
from charts.render import render
from charts.spec import ChartSpec, Series


def test_the_second_process_draws_the_same_pictures():
    series = (Series(name="销售额", values=(2, 1)),)
    specs = [ChartSpec(kind=kind, labels=("华东", "two\nlines"), series=series) for kind in ("bar", "column")]
    with drawing_aside() as draw:
        assert list(map(draw, specs)) == list(map(render, specs))
