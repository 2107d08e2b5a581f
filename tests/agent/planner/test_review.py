import asyncio
import shutil

import pytest
from typer.testing import CliRunner

from agent.planner.amend import amend, approve
from agent.planner.candidates import Candidate, Candidates
from agent.semantic.lineage import assets
from agent.semantic.load import ModelError, load_model, parse_model, read_folder
from bot import language_model
from bot.cli.main import app
from tests.agent.planner.conftest import SHOP, TAKINGS
from tests.emulators import emulate
from tests.end_to_end.conftest import Bot


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(SHOP, tmp_path / "model")


async def run(*arguments):
    return await asyncio.to_thread(CliRunner().invoke, app, [*map(str, arguments)])


@pytest.mark.parametrize(
    "asset",
    [
        "metric:revenue",
        "metric:order_count",
        "metric:card_fees",
        "metric:rebates",
        "table:orders",
        "dimension:orders.outlet",
    ],
)
def test_a_synonym_is_added_and_nothing_else_changes(asset):
    files, word = read_folder(SHOP), 'say: "}], #什么'
    name, text = amend(Candidate(words=word, asset=asset), files, "")
    before, after = (assets(parse_model({name: each}))[asset] for each in (files[name], text))
    assert set(after.synonyms) == {word, *before.synonyms}
    assert len(set(text.splitlines()) - set(files[name].splitlines())) == 1


@pytest.mark.parametrize("synonyms", ["\n      - sales", "", " []"])
def test_other_spellings_of_a_list(synonyms):
    text = read_folder(SHOP)["model.yaml"].replace("    owner:", f"    synonyms:{synonyms}\n    owner:")
    _, text = amend(Candidate(words="takings", asset="metric:revenue"), {"m.yaml": text}, "")
    assert parse_model({"m.yaml": text}).metrics["revenue"].synonyms == ("takings", *synonyms.split()[1:])


def test_values_and_examples(folder):
    for words, value in (("Deutschland", "Germany"), ("Gaul", "France")):
        approve(Candidate(words=words, asset="dimension:customers.country", value=value), folder)
        approve(Candidate(words=f"orders from {words}", sql="SELECT count(*) FROM orders"), folder)
    model = load_model(folder)
    assert model.dimension("customers.country").values == {"Germany": ("Deutschland", "德国"), "France": ("Gaul",)}
    assert len(model.examples) == 2


def test_a_change_that_breaks_the_model_is_not_written(folder):
    with pytest.raises(ModelError):
        approve(Candidate(words="x", plan={"measures": [{"kind": "metric", "metric": "gone"}]}), folder)
    assert read_folder(folder) == read_folder(SHOP)


async def test_use_suggests_and_the_command_line_approves(start, provider, folder):
    provider.will(TAKINGS)
    talk = await start(semantic=str(folder), llm_trusted=True)
    answered = await talk.say("takings last month")
    await talk.click(answered, answered.reply.buttons[-2].label)
    synonym, example = (await run("review", "--semantic", folder)).output.splitlines()
    assert "“takings” for revenue" in synonym and "“takings last month” is" in example

    assert (await run("review", "--semantic", folder, "--approve", "nope")).exit_code == 1
    await run("review", "--semantic", folder, "--approve", synonym.split()[0], "--approve", example.split()[0])
    assert load_model(folder).examples[0].plan == answered.answer.intent.plan
    assert "No suggestion" in (await run("review", "--semantic", folder)).output
    without = await start(semantic=str(folder), llm_model=None)
    assert (await without.say("takings in 2024")).answer.result.rows == [(97,)]


async def test_only_a_steward_can_approve_in_the_channel(shop, provider, folder, monkeypatch):
    monkeypatch.setattr(language_model, "ANNOUNCE_SECONDS", 0.05)
    async with emulate("slack-socket") as chat:
        bot = Bot(chat, **shop | provider.settings() | {"semantic": str(folder)})
        with (folder / "model.yaml").open("a") as file:
            file.write(f"  steward_channel: {bot.sales.id}\n")
        await bot.start()
        try:
            await Candidates(bot.server.app.database).add(
                Candidate(words="takings", asset="metric:revenue"), load_model(folder)
            )
            post = await chat.next_post(bot.sales)
            assert "Only a steward" in (await bot.click(bot.bob, post, "Approve")).text
            assert "Approved" in (await bot.click(bot.ann, post, "Approve")).text
        finally:
            await bot.stop()
    assert load_model(folder).metrics["revenue"].synonyms == ("takings",)


async def test_init_drafts_labels_with_the_model(shop, provider, tmp_path, monkeypatch):
    for name, value in provider.settings().items():
        monkeypatch.setenv(f"THREADCOUNT_{name.upper()}", value)
    provider.will({"table:orders": {"en": "purchase", "zh": "采购单"}})
    await run("init", tmp_path / "drafted", "--warehouse", shop["warehouse"], "--table", "*orders")
    assert load_model(tmp_path / "drafted").tables["orders"].label("zh") == "采购单"
