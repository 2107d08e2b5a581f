import asyncio
import json
import re
from datetime import timedelta

import pytest
from sqlalchemy import select
from typer.testing import CliRunner

from agent.answer import Answer
from agent.audit import read_records
from agent.intent import RawSql
from agent.phrase import say
from agent.store.schema import load_tables, utc_now
from agent.store.tables.audit import votes
from bot.app import open_app
from bot.cli.main import app as cli
from bot.delivery.prune import prune_audit
from bot.settings import Settings
from tests.talk import Talk


async def everything_kept(database):
    return repr([list(map(tuple, await database.fetch(select(table)))) for table in load_tables().tables.values()])


async def test_a_turn_is_recorded_voted_on_and_pruned(company, database_url):
    async with open_app(Settings(**company, database_url=database_url)) as app:
        greta = Talk(app, "greta@example.com")
        exchange = await greta.say("revenue by product")
        await greta.say("zork revenue")
        await greta.click(exchange, "Helpful")
        await greta.click(exchange, "Not helpful")
        await greta.joined_by("bob@example.com").click(exchange, "Helpful")

        *_, unsure, record = await read_records(app.database)
        assert (record.asker, record.chat_id) == (greta.person, greta.place.chat_id)
        assert (record.question, record.plan) == ("revenue by product", exchange.answer.result.plan)
        assert (record.sql, record.rows, record.checks) == (exchange.answer.result.sql, 2, ("cost",))
        assert (record.model_version, record.restricted) == ("1.2.0", True)
        assert 0 < record.timings["execute"] < record.ms
        assert record.votes == {"greta@example.com": False, "bob@example.com": True}
        assert (unsure.unknown, unsure.follows) == (("zork",), record.plan)

        await prune_audit(app.database, utc_now() - timedelta(days=1))
        assert len(await read_records(app.database)) == 5
        await prune_audit(app.database, unsure.at)
        assert len(await read_records(app.database)) == 4
        assert not await app.database.fetch(select(votes))


async def test_a_hook_hears_each_change_of_vote_and_may_answer(app, greta):
    heard = []

    async def hook(record, helpful, scope, exchange):
        heard.append((record.question, helpful))
        return Answer("answered", "command", (say("notice.done"),))

    app.desk.votes.hooks = [hook]
    exchange = await greta.say("revenue")
    assert (await greta.click(exchange, "Not helpful")).reply.headline == "Done."
    await greta.click(exchange, "Not helpful")
    assert heard == [("revenue", False)]


async def test_refusals_and_faults_are_recorded_and_remarks_are_not(app, greta, monkeypatch):
    await Talk(app, "unset@example.com").say("revenue")
    await greta.say(button="forged")
    await greta.say(intent=RawSql(sql="drop table lines"))
    await greta.say("lunch at noon, anyone", overheard=True)
    monkeypatch.setattr(app.agent, "respond", None)
    with pytest.raises(TypeError):
        await greta.say("revenue")
    outcomes = [record.reason or record.status for record in await read_records(app.database)]
    assert outcomes == ["error", "sql.not_a_query", "card.invalid", "access.no_attribute"]


async def test_personal_details_are_nowhere_in_the_store_after_the_turn(app):
    admin = Talk(app, "admin@example.com")
    for field, value in (("customers.contact", "Erika Secret"), ("customers.name", "13800138000")):
        where = [{"kind": "match", "field": field, "op": "contains", "values": [value]}]
        exchange = await admin.run(measures=[{"kind": "metric", "metric": "revenue"}], where=where)
        assert value in exchange.answer.result.sql
    await admin.say(intent=RawSql(sql="select name from customers where contact = 'Erika Secret'"))
    asked = await admin.say("revenue erika@example.org")
    assert asked.answer.status == "clarify"
    await admin.say(choice=0)
    kept = (await everything_kept(app.database)).lower()
    assert "revenue ***" in kept
    assert not re.findall(r".{0,80}erika", kept)
    assert "13800138000" not in kept


async def test_trace_lists_shows_and_replays(app, greta, company):
    async def trace(*arguments):
        flags = ["--semantic", company["semantic"], "--warehouse", company["warehouse"]]
        return await asyncio.to_thread(CliRunner().invoke, cli, ["trace", *arguments, *flags])

    assert (await trace()).exit_code == 1
    await greta.say("revenue in February")
    turn = (await greta.say("and by product?")).request.id[:8]
    await greta.say("revenue of 13800138000 \x1b[2J")

    listing = (await trace()).output
    assert turn in listing
    assert "\x1b" not in listing
    assert "SELECT" in (await trace(turn)).output
    assert json.loads((await trace(turn, "--json")).output)["rows"] == 1
    assert "masked" in (await trace("last", "--replay")).output
    replayed = (await trace(turn, "--replay")).output
    assert "$20" in replayed
    assert "as they were" in replayed
