"""Random plans, from the desk to a picture, in both languages."""

from dataclasses import replace
from random import Random

import duckdb
import pytest

from bot.app import open_app
from bot.settings import Settings
from charts.render import render
from tests.agent.compiler import shop
from tests.agent.compiler.random_plans import Planner
from tests.talk import Talk


@pytest.mark.parametrize(("seed", "count"), [(0, 12), pytest.param(1, 150, marks=pytest.mark.heavy)])
async def test_every_plan_is_answered_or_refused_in_words(tmp_path, seed, count):
    random, drawn = Random(seed), 0
    (tmp_path / "shop.yaml").write_text(shop.YAML)
    with duckdb.connect(tmp_path / "shop.duckdb") as connection:
        connection.execute(f"begin; {shop.script(shop.make_data(random))}; commit")
    settings = Settings(semantic=str(tmp_path), warehouse=str(tmp_path / "shop.duckdb"), now=shop.CALENDAR.now)
    async with open_app(settings) as app:
        for _ in range(count):
            talk, plan = Talk(app), Planner(random).plan()
            talk.person = replace(talk.person, language=random.choice(["en", "zh"]))
            exchange = await talk.run(**dict(plan))
            assert exchange.answer.status != "error", plan
            assert exchange.reply.headline, plan
            drawn += bool(exchange.reply.chart and render(exchange.reply.chart))
    assert drawn > count / 4
