"""Every `threadcount` command in the pages: those in shell blocks are run, and the rest are parsed."""

import json
import re
import shlex
import shutil
from pathlib import Path

import duckdb
import pytest
import typer
from typer.testing import CliRunner

from bot.cli.main import app
from tests.docs.pages import each_page

COMMAND = re.compile(r"(?:echo '(?P<input>.*)' \| )?(?:uv run )?threadcount (?P<arguments>.*?)&?")
POSTGRES = re.compile(r"postgresql://\S+")
ENDLESS = ("serve", "mcp")  # tests/bot starts these


def split(arguments):
    return shlex.split(arguments, comments=True)


def script(page):
    lines = (line for block in page.blocks("sh", "console") for line in block.splitlines())
    return [line for line in lines if COMMAND.fullmatch(line) or line.startswith("export THREADCOUNT_")]


def mentions(page):
    """In prose, in a hook or workflow, and in an MCP client's configuration."""
    texts = [span for span in page.spans() if COMMAND.fullmatch(span)] + page.blocks("yaml")
    found = [split(it) for text in texts for it in re.findall(r"(?:^|: |uv run )threadcount ([^,\n]+)", text)]
    for block in page.blocks("json"):
        servers = json.loads(block).get("mcpServers", {}).values()
        found += [server["args"][server["args"].index("threadcount") + 1 :] for server in servers]
    return found


def parse(arguments):
    """Raises on an unknown command or option, or a bad value. Prose may name a command without its arguments."""
    command = typer.main.get_command(app)
    while arguments and hasattr(command, "commands"):
        name, *arguments = arguments
        command = command.commands[name]
    try:
        command.make_context(command.name, arguments or ["--help"])
    except typer.Exit as exit:
        assert exit.exit_code == 0


def run(arguments, text=None):
    result = CliRunner().invoke(app, arguments, input=text, catch_exceptions=False)
    assert result.exit_code == 0, f"threadcount {shlex.join(arguments)}\n{result.output}"
    return result.stdout


@pytest.fixture
def folder(tmp_path, monkeypatch, demo_settings):
    """The files that the pages suppose their reader to have. The demo's data is not made again."""
    folder = shutil.copytree(Path(__file__).with_name("folder"), tmp_path / "folder")
    with duckdb.connect(folder / "shop.duckdb") as shop:
        shop.execute("create table orders as select 1 as id, date '2025-07-01' as placed_on, 9.5 as amount")
    monkeypatch.chdir(folder)
    monkeypatch.setenv("THREADCOUNT_NOW", demo_settings["now"].isoformat())
    monkeypatch.setenv("THREADCOUNT_WAREHOUSE", demo_settings["warehouse"])
    return folder


@each_page(script)
def test_commands_run(page, folder, monkeypatch):
    """In order, as a reader would. A DuckDB file stands in for their PostgreSQL server."""
    for name, text in page.saved_files().items():
        (folder / name).write_text(text, encoding="utf-8")
    for line in script(page):
        if not (command := COMMAND.fullmatch(POSTGRES.sub("shop.duckdb", line))):
            for assignment in split(line)[1:] if "$(" not in line else ():
                monkeypatch.setenv(*assignment.split("=", 1))
            continue
        arguments = split(command["arguments"])
        if arguments[0] in ENDLESS:
            parse(arguments)
            continue
        run(arguments, command["input"])
        if arguments[0] == "ask":
            assert json.loads(run(["trace", "last", "--json"]))["status"] == "answered", line


@each_page(mentions)
def test_mentioned_commands_parse(page):
    for arguments in mentions(page):
        parse(arguments)
