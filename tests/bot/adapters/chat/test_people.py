import asyncio

import pytest

from bot.adapters.chat import directory
from bot.adapters.platform import PlatformError
from tests.bot.adapters.chat.conftest import both_platforms, build, slack_only


async def standings(rig, channel):
    readers = await rig.platform.readers(rig.place.model_copy(update={"channel": channel.id}))
    return {person.id: person.standing for person in readers}


@both_platforms
async def test_only_full_members_are_members(rig):
    people = {kind: rig.chat.add_user(kind, standing=kind) for kind in ("member", "guest", "outsider", "departed")}
    found = {kind: await rig.platform.person(user.id) for kind, user in people.items()}
    guest = "guest" if rig.chat.name == "slack" else "outsider"
    assert [person.standing for person in found.values()] == ["member", guest, "outsider", "departed"]
    assert (found["member"].email, found["outsider"].email) == ("member@example.com", None)


@both_platforms
async def test_people_are_found_by_email_or_id(rig):
    ann = await rig.platform.person(rig.ann.id)
    keys = ("ann@example.com", rig.ann.id, "typo@example.com", "nobody")
    assert [await rig.platform.find(key) for key in keys] == [ann, ann, None, None]


@both_platforms
async def test_a_failed_look_up_raises_and_is_not_remembered(rig):
    rig.chat.faults.fail("lookup", "500", times=8)
    for look_up in (rig.platform.person(rig.ann.id), rig.platform.readers(rig.place)):
        with pytest.raises(PlatformError):
            await look_up
    assert await standings(rig, rig.sales) == {rig.ann.id: "member"}


@both_platforms
async def test_a_direct_chat_has_one_reader(rig):
    readers = await rig.platform.readers(await rig.platform.direct_place(rig.ann.id))
    assert [person.id for person in readers] == [rig.ann.id]


@slack_only
async def test_a_public_channel_is_read_by_all_full_members_and_its_own_guests(rig):
    bob, inside, _ = (rig.chat.add_user(kind, standing=kind) for kind in ("member", "guest", "guest"))
    channel = rig.chat.add_channel("all", [rig.ann, inside], public=True)
    assert (await standings(rig, channel)).keys() == {rig.ann.id, bob.id, inside.id}

    hire = rig.chat.add_user("hire")
    await rig.chat.emit({"type": "team_join", "user": {"id": hire.id, "team_id": "T0HOME"}})
    await rig.chat.emit({"type": "user_change", "user": {"id": bob.id, "team_id": "T0HOME", "deleted": True}})
    assert (await standings(rig, channel)).keys() == {rig.ann.id, hire.id, inside.id}


@both_platforms
async def test_a_join_is_noticed_at_once(rig):
    await standings(rig, rig.sales)
    await rig.chat.join(bob := rig.chat.add_user("bob"), rig.sales)
    assert bob.id in await standings(rig, rig.sales)


@both_platforms
async def test_a_join_told_to_another_worker_is_noticed_by_the_channels_size(rig, monkeypatch):
    monkeypatch.setattr(directory, "SHAPE_SECONDS", 0)
    other = build(rig.chat)
    before = await other.readers(rig.place)
    assert await other.readers(rig.place) is before
    await rig.chat.join(rig.chat.add_user("bob"), rig.sales, announce=False)
    assert len(await other.readers(rig.place)) == 2
    await other.close()


@both_platforms
async def test_an_announced_join_does_not_hide_an_unannounced_one(rig):
    await standings(rig, rig.sales)
    await rig.chat.join(guest := rig.chat.add_user("guest", standing="guest"), rig.sales, announce=False)
    await rig.chat.join(rig.chat.add_user("bob"), rig.sales)
    assert guest.id in await standings(rig, rig.sales)


@both_platforms
async def test_ten_thousand_members_are_listed_once(rig):
    chat = rig.chat
    rig.sales.members += [chat.add_user(f"user{number}") for number in range(9_999)]
    chat.calls.clear()
    chat.faults.retry_after = 0.01
    chat.faults.fail("lookup", "429")
    first, second = await asyncio.gather(rig.platform.readers(rig.place), rig.platform.readers(rig.place))
    assert len(first) == 10_000
    assert {person.standing for person in first} == {"member"}
    assert chat.calls["lookup"] <= {"slack": 24, "feishu": 303}[chat.name]
    chat.calls.clear()
    assert first is second is await rig.platform.readers(rig.place)
    assert not chat.calls

    await chat.join(chat.add_user("hire"), rig.sales)
    assert len(await rig.platform.readers(rig.place)) == 10_001
    assert chat.calls["lookup"] == 2  # the channel's size, and the newcomer
