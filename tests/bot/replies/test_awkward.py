"""Sentences and tables stay true on awkward results: ties, thresholds, cut rankings and periods with days missing."""

from datetime import datetime

import duckdb
import pytest

from bot.app import open_app
from bot.settings import Settings
from tests.talk import Talk

MODEL = """
model: {name: club, timezone: UTC, currency: USD}
tables:
  visits: {key: id, time: day, dimensions: {day: {type: date}, door: {}}}
  quotas: {key: month, time: month, dimensions: {month: {type: date}}}
metrics:
  guests: {table: visits, sql: sum(guests), format: integer}
  tips: {table: visits, sql: sum(tip)}
  quota: {table: quotas, sql: sum(quota), format: integer}
  attainment: {formula: guests / quota, format: percent}
"""
# Each day through 10 July 2025: 5 guests at the north and south doors, and at a nameless one 1 (from June, 2).
DATA = """
create table visits as
select row_number() over () id, day::date as day, door, guests + (door = '' and day >= '2025-06-01')::int guests,
    case when door != '' then 0 else
        case day when '2025-05-01' then 0.1 when '2025-05-02' then 0.2 when '2025-06-01' then 0.3 else 0 end
    end::double tip
from generate_series(date '2024-01-01', date '2025-07-10', interval 1 day) days(day),
    (values ('north', 5), ('south', 5), ('', 1)) doors(door, guests);
create table quotas as select month::date as month, 300 quota
from generate_series(date '2024-01-01', date '2025-12-01', interval 1 month) months(month);
"""
GUESTS, DOOR = {"kind": "metric", "metric": "guests"}, {"kind": "by", "field": "visits.door"}
MONTH = {"kind": "time", "grain": "month"}
JUNE, JULY = ({"kind": "relative", "unit": "month", "ago": ago} for ago in (2, 1))
THIS_YEAR = {"kind": "relative", "unit": "year"}


@pytest.fixture(scope="module")
def settings(tmp_path_factory):
    folder = tmp_path_factory.mktemp("club")
    (folder / "model.yaml").write_text(MODEL)
    with duckdb.connect(folder / "club.duckdb") as connection:
        connection.execute(DATA)
    return {"semantic": str(folder), "warehouse": str(folder / "club.duckdb"), "now": datetime(2025, 8, 20)}


@pytest.fixture
async def ask(settings):
    async def ask(measure=GUESTS, **plan):
        return (await Talk(app).run(measures=[measure], **plan)).reply

    async with open_app(Settings(**settings)) as app:
        yield ask


async def test_a_ranking_claims_no_more_than_its_rows_show(ask):
    cut = await ask(groups=[DOOR], period=JUNE, limit=1)
    assert cut.headline == "North and others tie for highest on guests (Jun 2025): 150"
    assert "Left out, but tied with north: 1 more." in cut.lines
    assert "tied" not in (await ask(groups=[DOOR], period=JUNE, limit=2)).plain_text()

    few = await ask(groups=[MONTH], period=THIS_YEAR, having=[{"of": GUESTS, "op": "<", "value": 335}])
    assert few.lines[0].startswith("Of these, Apr 2025 is highest")

    earliest = await ask(groups=[MONTH], limit=2)
    assert "highest" not in earliest.plain_text()
    assert "sorted by month, ascending" in earliest.footer


async def test_changes_are_given_in_their_own_units(ask):
    fastest = await ask(groups=[DOOR], period=JUNE, compare="previous", sort=[{"by": GUESTS, "part": "rate"}])
    assert fastest.headline == f"(empty) is highest on growth in guests (Jun 2025): {60 / 31 - 1:.1%}"
    assert "rose most, by 29: up" in (await ask(groups=[DOOR], period=JUNE, compare="previous")).plain_text()
    assert "level with May 2025" in (await ask(GUESTS | {"metric": "tips"}, period=JUNE, compare="previous")).headline


async def test_days_with_no_data_are_not_passed_off_as_a_fall(ask):
    assert "Down" not in (await ask(period=JULY)).plain_text()
    trend = await ask(GUESTS | {"metric": "attainment"}, groups=[MONTH], period=THIS_YEAR)
    assert trend.lines[0].startswith("Jun 2025: ")
    lowest = await ask(groups=[MONTH], period=THIS_YEAR, sort=[{"by": GUESTS, "descending": False}], limit=1)
    assert lowest.lines[0].startswith("Jul 2025 is not covered in full")

    monthly = {"kind": "across", "of": GUESTS, "per": MONTH}
    assert "counts as a whole one" in (await ask(monthly, period=THIS_YEAR)).plain_text()
    assert "counts as a whole one" not in (await ask(monthly, period=THIS_YEAR | {"ago": 1})).plain_text()


async def test_a_table_and_a_reading_say_which_periods_they_hold(ask):
    table = (await ask(groups=[MONTH], sort=[{"by": MONTH, "descending": True}])).table
    assert "latest 12" in table.caption
    assert table.rows[0][0] == "Jul 2025"
    assert "base Jan 1 – Aug 20, 2024" in (await ask(period=THIS_YEAR, compare=THIS_YEAR | {"ago": 1})).footer


async def test_targets_for_months_to_come_do_not_hide_that_the_data_stops(settings):
    async with open_app(Settings(**settings)) as app:
        reply = (await Talk(app).say("why did attainment fall in July 2025")).reply
    assert "unusual" not in reply.lines[0]
    assert reply.footer.endswith("data through Jul 10, 2025")
