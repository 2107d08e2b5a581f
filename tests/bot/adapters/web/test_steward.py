from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

from agent.semantic.publish.releases import Releases
from agent.semantic.publish.shelves import FolderShelf
from agent.store.schema import utc_now
from agent.store.tables.audit import audit
from bot.adapters.web.usage import list_midnights, measure_usage
from bot.adapters.web.versions import list_versions
from bot.app import open_app
from bot.digests import book
from bot.digests.subscription import Entry
from bot.settings import Settings
from tests.bot.adapters.conftest import weekly_digest
from tests.bot.adapters.web.conftest import shared_loop


@shared_loop
async def test_the_overview(site):
    ann, database = site.user("ann"), site.server.app.database
    await ann.press(await ann.ask("revenue by country in 2024"), "Not helpful")
    await ann.press(await ann.ask("revenue in 2023"), "Helpful")
    await site.user("bob").ask("zorbs of bob@example.com")
    await database.execute(book.add(database, Entry("1", weekly_digest("ann@example.com"), "paused"), utc_now()))

    assert (await ann.get("/v1/steward")).status_code == 403
    assert (await site.user("greta").get("/v1/steward")).status_code == 403  # a steward, but of limited rows
    assert (await site.local.get("/v1/steward")).status_code == 200
    overview = (await site.user("stella").get("/v1/steward")).json()
    usage = overview["usage"]
    assert [usage[name] for name in ("turns", "people", "helpful", "unhelpful")] == [3, 2, 1, 1]
    assert usage["statuses"] == {"answered": 2, "declined": 1}
    [unanswered], [disliked], [subscription] = (overview[name] for name in ("unanswered", "bad_votes", "subscriptions"))
    assert "zorbs" in unanswered["record"]["unknown"] and "bob@" not in unanswered["record"]["question"]
    assert "by country" in disliked["read_as"]
    assert (subscription["owner"], subscription["state"]) == ("ann@example.com", "paused")
    assert "Revenue" in subscription["content"] and "Monday" in subscription["schedule"]


async def test_days_are_the_models_even_over_a_clock_change(database):
    zone = ZoneInfo("Europe/Berlin")
    moments = [(28, 23, 59), (29, 0, 0), (30, 23, 30), (31, 0, 10), (31, 9, 0)]
    for at, moment in enumerate(moments):
        row = {"id": str(at), "chat_id": "c", "asker": "a", "route": "none", "model_calls": 1, "cost": 0.5, "body": ""}
        when, status = datetime(2025, 3, *moment, tzinfo=zone), "error" if at == 3 else "answered"
        await database.execute(audit.insert().values(**row, at=when, status=status, ms=10 * at))
    usage = await measure_usage(database, list_midnights(datetime(2025, 3, 31, 12, tzinfo=zone), 3))
    assert [(day.day.day, day.turns, day.unanswered) for day in usage.days] == [(29, 1, 0), (30, 1, 0), (31, 2, 1)]
    assert (usage.model_calls, usage.cost, usage.median_ms) == (4, 2, 30)


async def test_versions_say_which_release_is_in_use(shop, tmp_path):
    shelf, text = tmp_path / "shelf", Path(shop["semantic"], "model.yaml").read_text()  # noqa: ASYNC240
    releases = Releases(FolderShelf(shelf))
    for version in ("1.0.0", "1.1.0"):
        await releases.publish({"model.yaml": text.replace("1.0.0", version)}, "stella")
    await releases.roll_back(None, "ann")
    async with open_app(Settings(warehouse=shop["warehouse"], published=str(shelf))) as app:
        versions, problem = await list_versions(app)
    shown = [(each.version, each.published_by, each.active) for each in versions]
    assert (shown, problem) == ([("1.0.0", "ann", True), ("1.1.0", "stella", False), ("1.0.0", "stella", False)], None)
