"""Through the official client: over stdio to the real command, and in this process for the rest."""

import sys
from base64 import b64decode
from pathlib import Path
from shutil import copytree

from mcp import Client, StdioServerParameters

from agent.audit import read_records
from agent.store.schema import utc_now
from agent.store.tables.subscriptions import proposals
from bot.adapters.jsonl import person_at
from bot.adapters.mcp import build_server
from bot.app import open_app
from bot.digests.proposals import Proposed
from bot.settings import Settings
from tests.bot.adapters.conftest import weekly_digest

REVENUE = {"measures": [{"kind": "metric", "metric": "revenue"}]}
IN_2024 = {"period": {"kind": "dates", "start": "2024-01-01", "end": "2024-12-31"}}


def connect(app, name):
    return Client(build_server(app, person_at(f"{name}@example.com")))


async def call(client, tool, **arguments):
    return (await client.call_tool(tool, arguments)).structured_content


async def test_the_command_answers_as_whoever_started_it(shop, home, tmp_path):
    flags = [f"--{name}={value}" for name, value in shop.items()]
    command = StdioServerParameters(
        command=str(Path(sys.executable).with_name("threadcount")),
        args=["mcp", *flags, "--user", "greta@example.com"],
        env={"THREADCOUNT_HOME": str(home)},
        cwd=tmp_path,
    )
    async with Client(command) as client:
        tools = {tool.name for tool in (await client.list_tools()).tools}
        assert tools == {"list_catalogue", "ask", "choose", "run_plan", "explain_change", "list_pending_actions"}
        assert [metric["name"] for metric in (await call(client, "list_catalogue"))["metrics"]] == [
            "revenue",
            "gross_profit",
        ]
        assert (await call(client, "ask", question="revenue in 2024", user="ann@example.com"))["rows"] == [[412]]
        hidden = await call(client, "run_plan", plan={"measures": [{"kind": "metric", "metric": "net_profit"}]})
        assert (hidden["status"], hidden["rows"]) == ("declined", None)


async def test_ask_choose_follow_up_and_explain_are_audited(shop):
    async with open_app(Settings(**shop)) as app, connect(app, "ann") as client:
        question = await call(client, "ask", question="profit by country in 2024")
        chat = question["chat_id"]
        chosen = await call(
            client, "choose", chat_id=chat, option=question["options"].index("Gross profit"), max_rows=1
        )
        assert (chosen["rows"], chosen["row_count"]) == ([["Germany", 322]], 2)

        follow_up = await client.call_tool("ask", {"question": "and 2023?", "chat_id": chat, "chart": True})
        assert follow_up.structured_content["rows"] == [["Germany", 77], ["France", 69]]
        assert b64decode(follow_up.content[1].data).startswith(b"\x89PNG")
        export = await call(client, "ask", question="export as csv", chat_id=chat)
        assert "France,69" in Path(export["file"]).read_text()  # noqa: ASYNC240

        why = await call(client, "explain_change", plan=REVENUE | IN_2024)
        assert why["route"] == "deep_analysis" and "733" in why["text"] and "186" in why["text"]
        assert (await client.call_tool("run_plan", {"plan": {"limit": 0}})).is_error
        assert [record.asker.email for record in await read_records(app.database)] == ["ann@example.com"] * 5

        async with connect(app, "bob") as other:
            assert (await call(other, "ask", question="export as csv", chat_id=chat))["rows"] is None


async def test_pending_actions_are_shown_to_their_approvers_and_the_alerts_owner(shop):
    async with open_app(Settings(**shop)) as app:
        body = Proposed(action="promote", alert=weekly_digest("ann@example.com")).model_dump_json()
        for state in ("proposed", "rejected"):
            row = {"id": state, "subscription_id": "1", "platform": "slack", "body": body, "proposed_at": utc_now()}
            await app.database.execute(proposals.insert().values(**row, state=state))
        for name, expected in {"stella": ["proposed"], "ann": ["proposed"], "bob": []}.items():
            async with connect(app, name) as client:
                assert [action["id"] for action in (await call(client, "list_pending_actions"))["result"]] == expected


async def test_rights_that_are_taken_away_end_in_a_running_session(shop, tmp_path):
    model = copytree(shop["semantic"], tmp_path / "model") / "model.yaml"
    async with open_app(Settings(**shop | {"semantic": str(model.parent)})) as app, connect(app, "ann") as client:
        assert (await call(client, "run_plan", plan=REVENUE))["rows"] == [[919]]
        model.write_text(model.read_text().replace("default: analyst", "default: null"))
        assert (await call(client, "run_plan", plan=REVENUE))["status"] == "declined"
        refusal = await client.call_tool("list_catalogue", {})
        assert refusal.is_error and "do not have access" in refusal.content[0].text
