import asyncio
import json
from uuid import uuid4

import duckdb
import pytest
from typer.testing import CliRunner

from agent import follower
from agent.semantic.problems import ModelError
from agent.semantic.publish import sources
from agent.semantic.publish.releases import Releases
from agent.semantic.publish.shelves import open_shelf
from agent.store.database import open_database
from bot.app import open_app
from bot.cli.main import app as cli
from bot.serve import serving
from bot.settings import Settings
from tests.servers import MinIO
from tests.talk import Talk


def version(n, sql="amount"):
    """Version n multiplies by n, and names its metric after n, so a mix of two shows."""
    return {
        "model.yaml": f"model: {{version: {n}.0.0}}\ntables: {{sales: {{dimensions: {{store: {{}}}}}}}}",
        "more/metrics.yaml": f"metrics: {{m{n}: {{table: sales, sql: sum({sql} * {n}), label: takings}}}}",
    }


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return str(folder)


@pytest.fixture
def warehouse(tmp_path):
    with duckdb.connect(tmp_path / "shop.duckdb") as connection:
        connection.execute("create table sales as from (values ('Oslo', 1), ('Lima', 5)) t (store, amount)")
    return str(tmp_path / "shop.duckdb")


@pytest.fixture(scope="session")
def minio():
    with MinIO() as server:
        yield server


@pytest.fixture(params=["store", "folder", pytest.param("s3", marks=pytest.mark.heavy)])
def place(request, tmp_path, monkeypatch):
    if request.param != "s3":
        return "store" if request.param == "store" else str(tmp_path / "shelf")
    import boto3

    for name, value in request.getfixturevalue("minio").environment.items():
        monkeypatch.setenv(name, value)
    boto3.Session().client("s3").create_bucket(Bucket=(bucket := uuid4().hex))
    return f"s3://{bucket}/models/shop"


@pytest.fixture
async def releases(place, home):
    async with open_database(None, home) as database:
        yield Releases(open_shelf(place, database))


async def takings(app):
    return (await Talk(app).say("takings for Oslo")).answer.result.rows[0][0]


async def test_each_rollback_goes_one_publication_back(releases):
    for n in (1, 2, 3):
        await releases.publish(version(n), "ann")
    assert await releases.publish(version(3), "ann") is None
    assert [(await releases.roll_back(None, "bob")).version for _ in range(2)] == ["2.0.0", "1.0.0"]
    with pytest.raises(ModelError, match="no earlier version"):
        await releases.roll_back(None, "bob")
    await releases.roll_back("3.0.0", "bob")
    newest = (await releases.history())[0]
    assert (newest.number, newest.by, list((await releases.load(newest)).metrics)) == (6, "bob", ["m3"])


async def test_publishers_at_one_moment_lose_no_release(releases):
    await asyncio.gather(*(releases.publish(version(n), "ci") for n in range(1, 6)))
    assert sorted(release.version for release in await releases.history()) == [f"{n}.0.0" for n in range(1, 6)]


@pytest.mark.parametrize(
    "place", ["store", *(pytest.param(it, marks=pytest.mark.heavy) for it in ("folder", "s3"))], indirect=True
)
async def test_publishing_under_load_fails_no_question_and_mixes_no_versions(releases, place, warehouse, monkeypatch):
    monkeypatch.setattr(sources.Published, "poll_seconds", 0.05)
    await releases.publish(version(1), "ann")
    seen, publishing = [], True

    async def keep_asking(app):
        while publishing:
            exchange = await Talk(app).say("takings for Oslo")
            result, model = exchange.answer.result, exchange.response.scope.edition.model
            seen.append((result.rows[0][0], int(result.plan.measures[0].metric[1:]), int(model.version[0])))

    settings = Settings(published=place, warehouse=warehouse, port=0)
    async with serving(settings) as server, asyncio.timeout(60), asyncio.TaskGroup() as group:
        for _ in range(4):
            group.create_task(keep_asking(server.app))
        for n in (2, 3, 4):
            await releases.publish(version(n + 4, "missing"), "ann")
            while not server.app.follower.problem:  # noqa: ASYNC110
                await asyncio.sleep(0.01)
            await releases.publish(version(n), "ann")
            while (n, n, n) not in seen:  # noqa: ASYNC110
                await asyncio.sleep(0.01)
        publishing = False
    assert set(seen) - {(1, 1, 1)} == {(n, n, n) for n in (2, 3, 4)}


@pytest.mark.parametrize("place", ["folder"], indirect=True)
async def test_a_bad_version_never_replaces_a_good_one(releases, place, warehouse, tmp_path):
    await releases.publish(version(1), "ann")
    settings = Settings(published=place, warehouse=warehouse)
    async with open_app(settings) as app:
        await releases.publish(version(2, "store"), "ann")
        await app.follower.poll()
        assert "`m2` does not run" in app.follower.problem
        altered = await releases.publish(version(3), "ann")
        (tmp_path / "shelf" / "versions" / f"{altered.digest}.json").write_text(json.dumps(version(4)))
        await app.follower.poll()
        assert ("was changed" in app.follower.problem, await takings(app)) == (True, 1)
        async with open_app(settings) as restarted:
            assert await takings(restarted) == 1
        await releases.publish(version(5), "ann")
        await app.follower.poll()
        assert (app.follower.problem, await takings(app)) == (None, 5)


async def test_edited_yaml_reloads_and_a_fault_it_already_had_does_not_stop_it(warehouse, tmp_path, monkeypatch):
    monkeypatch.setattr(sources, "SETTLE_SECONDS", 0)
    monkeypatch.setattr(follower, "RETRY_SECONDS", 0)
    folder = write(tmp_path / "model", version(1) | {"old.yaml": "metrics: {old: {table: sales, sql: sum(gone)}}"})
    async with open_app(Settings(semantic=folder, warehouse=warehouse)) as app:
        write(tmp_path / "model", {"model.yaml": "tables: ["})
        await app.follower.poll()
        assert ("model.yaml:" in app.follower.problem, await takings(app)) == (True, 1)
        write(tmp_path / "model", version(2))
        await app.follower.poll()
        assert await takings(app) == 2


def test_the_commands(warehouse, tmp_path, monkeypatch):
    def run(*arguments):
        return CliRunner().invoke(cli, list(arguments), catch_exceptions=False)

    monkeypatch.setenv("THREADCOUNT_PUBLISHED", "store")
    monkeypatch.setenv("THREADCOUNT_WAREHOUSE", warehouse)
    assert "Run `threadcount publish`" in run("ask", "takings").output
    for n in (1, 2):
        assert f"Published {n}.0.0" in run("publish", write(tmp_path / "model", version(n)), "--by", "ann").output
    refused = run("publish", write(tmp_path / "model", version(3, "missing")))
    assert (refused.exit_code, "no column `missing`" in refused.output) == (1, True)
    assert json.loads(run("ask", "takings", "--jsonl").stdout)["rows"] == [[12]]
    assert "Rolled back to 1.0.0" in run("rollback").output
    assert json.loads(run("ask", "takings", "--jsonl").stdout)["rows"] == [[6]]
    assert [line.split()[3] for line in run("versions").stdout.splitlines()] == ["1.0.0", "2.0.0", "1.0.0"]
