"""Each run is sent once, to those who may see it, or someone is told why not."""

import asyncio
from datetime import date

from agent.warehouse.base import WarehouseError
from bot.digests import scheduler, shared
from tests.bot.digests.conftest import on_both_if_heavy, on_slack
from tests.end_to_end.conftest import both_platforms

DAILY = "post revenue here every day at 9"


def goes_to(post, office, user):
    return post.channel is office.chat.direct_channel(user)


@on_both_if_heavy
async def test_restarts_downtime_and_both_clock_changes(office):
    await office.ask(office.ann, office.sales, "post orders here every day at 2:30am Berlin time")
    assert len(await office.at("03-08 01:30")) == 1
    await office.stop()
    office.now = office.now.replace(day=29, hour=12)
    await office.start()
    await office.settle()
    _, catch_up = office.chat.posts_in(office.sales)
    assert "catch-up" in catch_up.text
    assert "Mar 28" in catch_up.text

    async def count(*moments):
        return [len(await office.at(moment)) for moment in moments]

    assert await count("03-30 00:59", "03-30 01:00", "03-30 01:30", "03-31 00:30") == [0, 1, 0, 1]
    assert await count("10-25 12:00", "10-26 00:30", "10-26 01:10", "10-26 01:30", "10-27 01:30") == [1, 1, 0, 0, 1]


@on_both_if_heavy
async def test_several_workers_send_each_once_and_share_equal_plans(open_office, postgres_url, monkeypatch):
    office, reads, read_item = await open_office(database_url=postgres_url), [], shared.read_item
    monkeypatch.setattr(shared, "read_item", lambda plan, scope: reads.append(scope.rights) or read_item(plan, scope))
    people = [office.greta, *(office.chat.add_user(f"user{at}", timezone="UTC") for at in range(9))]
    await asyncio.gather(*(office.say(person, "send me orders every day at 9") for person in people))
    await office.start()
    office.chat.faults.fail("post", "drop")
    posts = await office.at("03-08 09:00")
    assert sorted(post.channel.id for post in posts) == sorted(office.chat.direct_channel(each).id for each in people)
    assert sorted("2025): 1," in post.text for post in posts) == [False] * 9 + [True]
    assert len(reads) <= 3  # Greta's, and the others' once on each worker


@on_slack
async def test_a_run_that_outlives_its_lease_or_is_cancelled_posts_nothing(office, monkeypatch):
    card = await office.ask(office.ann, office.sales, DAILY)
    began, go_on, read_item = asyncio.Event(), asyncio.Event(), shared.read_item

    async def slowly(plan, scope):
        began.set()
        await go_on.wait()
        return await read_item(plan, scope)

    monkeypatch.setattr(shared, "read_item", slowly)
    office.now = office.now.replace(day=8)
    await began.wait()
    await office.server.app.database.execute(scheduler.subscriptions.update().values(lease=None, leased_until=0))
    other = scheduler.Scheduler(office.server.app.desk, office.server.worker.outbox, office.server.worker.give_way)
    began.clear()
    takeover = asyncio.create_task(other.run_due(office.server.platforms["slack"]))
    await began.wait()
    go_on.set()
    await takeover
    await office.settle()
    assert len(office.chat.posts_in(office.sales)) == 1

    began.clear()
    go_on.clear()
    office.now = office.now.replace(day=9)
    await began.wait()
    await office.click(office.ann, card, "Unsubscribe")
    go_on.set()
    await office.settle()
    assert len(office.chat.posts_in(office.sales)) == 1


@both_platforms
async def test_audience_and_rights_are_those_at_send_time(office, chat):
    await office.ask(office.ann, office.sales, DAILY)
    await chat.join(office.greta, office.sales)
    [moved] = await office.at("03-08 09:00")
    assert goes_to(moved, office, office.ann)
    assert "not everyone" in moved.text
    warned = await office.ask(office.bob, office.sales, "post orders here on the 1st of every month")
    assert "by direct message" in warned.text

    office.change(("  users:", "  users:\n    ann@example.com: {role: regional, countries: [Germany]}"))
    [limited] = await office.at("03-09 09:00")
    assert limited.channel is office.sales
    assert "2025): $10" in limited.text

    office.change(("  default: analyst\n", ""))
    [told] = await office.at("03-10 09:00")
    assert goes_to(told, office, office.ann)
    assert "no longer have access" in told.text


@on_slack
async def test_drivers_and_targets_are_left_out_for_readers_who_may_not_see_them(office, chat):
    await office.ask(office.ann, office.sales, DAILY)
    await office.say(office.ann, "send me revenue every day at 9")
    office.change(("  users:", "    narrow: {hide: [goal]}\n  users:\n    bob@example.com: {role: narrow}"))
    posts = {post.channel is office.sales: post.text for post in await office.at("03-13 09:00")}
    assert [word in posts[False] for word in ("down", "target", "Germany")] == [True, True, True]
    assert [word in posts[True] for word in ("down", "target", "Germany")] == [True, False, False]


@on_both_if_heavy
async def test_late_data_is_late_and_follows_when_it_arrives(office):
    await office.ask(office.ann, office.sales, "post revenue yesterday; revenue last week here every Monday at 9")
    office.change(through=date(2025, 3, 7))
    [late] = await office.at("03-10 09:00")
    assert "has not arrived" in late.text
    assert "Mar 3 – Mar 7" in late.text
    assert "%" not in late.text
    assert "$0" not in late.text
    assert await office.at("03-10 09:30") == []
    office.change()
    [whole] = await office.at("03-10 10:00")
    assert "has arrived" in whole.text
    assert "Mar 3 – Mar 9" in whole.text
    assert await office.at("03-10 10:30") == []


@on_slack
async def test_a_shop_that_closes_at_weekends_is_not_late(office):
    await office.ask(office.ann, office.sales, "post revenue yesterday; revenue last week here every Monday at 9")
    office.change(through=date(2025, 3, 9), open="isodow(day) < 6")
    [digest] = await office.at("03-10 09:00")
    assert "late" not in digest.text
    assert "nothing recorded" in digest.text
    assert "Year on year" in digest.text


@on_both_if_heavy
async def test_a_model_change_is_told_once_and_heals(office):
    await office.ask(office.ann, office.sales, "post revenue and orders here every day at 9")
    office.change(("  order_count:", "  renamed:"))
    posts = {post.channel is office.sales: post.text for post in await office.at("03-08 09:00")}
    assert "left out" in posts[True]
    assert "can no longer be run" in posts[False]
    office.change(("  order_count:", "  renamed:"), ("  revenue:", "  takings:"))
    [told] = await office.at("03-09 09:00")
    assert goes_to(told, office, office.ann)
    assert await office.at("03-10 09:00") == []
    assert "had a problem" in (await office.say(office.ann, "my digests")).text
    office.change()
    assert [post.channel for post in await office.at("03-11 09:00")] == [office.sales]


@both_platforms
async def test_a_departed_owners_digest_is_paused_and_the_stewards_told(office):
    await office.ask(office.ann, office.sales, DAILY)
    office.ann.standing = "departed"
    await office.restart()
    [told] = await office.at("03-08 09:00")
    assert goes_to(told, office, office.sam)
    assert "ann@example.com, who has left" in told.text
    assert await office.at("03-09 09:00") == []
    assert "is cancelled" in (await office.click(office.sam, told, "Unsubscribe")).text


@both_platforms
async def test_an_archived_channel_is_told_to_the_owner_once(office):
    await office.ask(office.ann, office.sales, DAILY)
    office.sales.archived = True
    [told] = await office.at("03-08 09:00")
    assert goes_to(told, office, office.ann)
    assert "could not post" in told.text
    assert await office.at("03-09 09:00") == []
    await office.click(office.ann, await office.click(office.ann, told, "Edit"), "Send to me instead")
    [digest] = await office.at("03-10 09:00")
    assert "Daily digest" in digest.text


@on_slack
async def test_a_warehouse_that_is_down_is_tried_again(office, monkeypatch):
    async def fail(*_, **__):
        raise WarehouseError("connection refused")

    await office.ask(office.ann, office.sales, DAILY)
    with monkeypatch.context() as patch:
        patch.setattr(office.server.app.agent.edition.warehouse, "run", fail)
        assert await office.at("03-08 09:00") == []
    assert [post.channel for post in await office.at("03-08 09:01")] == [office.sales]

    monkeypatch.setattr(office.server.app.agent.edition.warehouse, "run", fail)
    told = [
        post for moment in ("09:00", "09:01", "09:06", "09:21", "10:00") for post in await office.at(f"03-09 {moment}")
    ]
    assert ["skipped a run" in post.text for post in told] == [True]
