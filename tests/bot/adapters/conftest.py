from datetime import datetime

import duckdb
import pytest
import yaml

from agent.plan import Named, Plan, Relative
from agent.schedule import Schedule
from bot.digests.subscription import Subscription
from bot.message import Place
from tests.end_to_end.conftest import SHOP

MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture(scope="session")
def shop(tmp_path_factory):
    """Settings for the five-row shop, with a steward, an action, a metric hidden from Greta and an ill-named outlet."""
    folder = tmp_path_factory.mktemp("shop")
    with duckdb.connect(folder / "shop.duckdb") as connection:
        connection.execute((SHOP / "data.sql").read_text())
        connection.execute("UPDATE orders SET outlet = ? WHERE outlet = 'Station'", [MARKUP])
    model = yaml.safe_load((SHOP / "model.yaml").read_text())
    model["access"]["stewards"] = ["stella@example.com", "greta@example.com"]
    model["access"]["roles"]["regional"]["hide"] = ["net_profit"]
    model["actions"] = {
        "promote": {
            "url": "https://shop.invalid/promote",
            "metrics": ["revenue"],
            "approvers": ["stella@example.com"],
        }
    }
    (folder / "model").mkdir()
    (folder / "model" / "model.yaml").write_text(yaml.safe_dump(model, sort_keys=False))
    return {"semantic": str(folder / "model"), "warehouse": str(folder / "shop.duckdb"), "now": datetime(2025, 3, 1)}


def weekly_digest(owner):
    return Subscription(
        number=1,
        owner="U1",
        owner_email=owner,
        place=Place(platform="slack", channel="C1"),
        language="en",
        plans=(Plan(measures=(Named(metric="revenue"),), period=Relative(unit="week", ago=1)),),
        schedule=Schedule(every="week", weekdays=(1,), timezone="UTC"),
    )
