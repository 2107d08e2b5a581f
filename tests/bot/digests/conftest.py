"""The whole product on an emulated platform, with a clock that the test moves.

The shop sells 100 a day in Germany and 50 in France, give or take, from 2023 through the day that is loaded.
"""

import asyncio
from contextlib import AsyncExitStack
from datetime import UTC, date, datetime
from functools import cache
from pathlib import Path

import duckdb
import pytest
from sqlalchemy import func, select

from agent.edition import Edition
from agent.semantic.load import parse_model
from agent.store.tables.delivery import inbox, outbox
from agent.store.tables.subscriptions import proposals, subscriptions
from agent.warehouse.registry import open_warehouse
from bot.adapters.chat import poster
from bot.delivery.worker import Worker
from bot.serve import serving
from bot.settings import Settings
from charts.render import render
from charts.spec import ChartSpec, Tile
from tests.end_to_end import conftest as end_to_end

chat = end_to_end.chat
on_slack = pytest.mark.parametrize("transport", ["slack-socket"])
# For what no adapter has a part in, the second platform runs with `-m heavy`.
on_both_if_heavy = pytest.mark.parametrize(
    "transport", ["slack-socket", pytest.param("feishu-http", marks=pytest.mark.heavy)]
)

MODEL = Path(__file__).with_name("model.yaml").read_text()
DATA = """
CREATE TABLE orders AS
SELECT row_number() OVER () AS id, day::DATE AS day, country,
       CASE WHEN day = '2025-03-12' AND country = 'Germany' THEN 1 ELSE usual + hash(day, country) % 7 END::INT amount
FROM generate_series(DATE '2023-01-01', DATE '{through}', INTERVAL 1 DAY) days(day),
     (VALUES ('Germany', 100), ('France', 50), ('Spain', 5)) countries(country, usual)
WHERE {open};
CREATE TABLE goals AS SELECT month::DATE AS month, 5000 AS goal
FROM generate_series(DATE '2025-01-01', DATE '2025-12-01', INTERVAL 1 MONTH) months(month);
"""


@pytest.fixture(scope="session")
def shop(tmp_path_factory):
    @cache
    def load(through=date(2025, 12, 31), open="true"):
        path = tmp_path_factory.mktemp("shop") / "shop.duckdb"
        with duckdb.connect(path) as connection:
            connection.execute(DATA.format(through=through, open=open))
        return str(path)

    return load


class Office(end_to_end.Bot):
    """It is Friday, 7 March 2025, 12:00 UTC. Everyone's clocks are on UTC, and Sam is the steward."""

    def __init__(self, chat, folder, shop, **settings):
        (folder / "model").mkdir()
        self.file, self.shop, self.now = folder / "model" / "model.yaml", shop, datetime(2025, 3, 7, 12, tzinfo=UTC)
        self.file.write_text(MODEL)
        super().__init__(chat, semantic=str(self.file.parent), warehouse=shop(), **settings)
        self.chores = []
        self.sam = chat.add_user("sam")
        for user in chat.users.values():
            user.timezone = "UTC"

    async def start(self):
        """Once more for each further worker."""
        settings = Settings(port=0, pace_posts=False, **self.chat.settings() | self.settings)
        self.server = await self._stack.enter_async_context(serving(settings, lambda: self.now))
        await self.chat.attach(self.server.url)
        self.chores.append(self.server.worker._courier.bulk.sweep)

    async def stop(self):
        await super().stop()
        self.chores.clear()

    async def say(self, user, text):
        return await self.answer_to(await self.chat.direct(user, text))

    async def at(self, moment):
        """Move the clock to a time in 2025, such as "03-10 09:00", and return all that is then posted."""
        await self.settle()
        before, self.now = len(self.chat.posts), datetime.fromisoformat(f"2025-{moment}+00:00")
        await self.settle()
        for post in self.chat.posts[before:]:
            post.seen = True
        return self.chat.posts[before:]

    async def settle(self):
        waiting = [table.c.done_at.is_(None) for table in (inbox, outbox)]
        waiting += [subscriptions.c.due_at <= self.now, proposals.c.due_at <= self.now, proposals.c.state == "calling"]
        counts = select(*(select(func.count()).where(condition).scalar_subquery() for condition in waiting))
        async with asyncio.timeout(20):
            while any((await self.server.app.database.fetch(counts))[0]):
                await self.tick()
                await asyncio.sleep(0.02)

    async def tick(self):
        """What the workers do each second, without the wait."""
        await asyncio.gather(*(chore() for chore in self.chores))

    def change(self, *edits, **data):
        """Switch to an edited model, or to other data."""
        text, agent = MODEL, self.server.app.agent
        for old, new in edits:
            assert old in text
            text = text.replace(old, new)
        warehouse = open_warehouse(self.shop(**data), self.server.app.settings.home)
        self._stack.push_async_callback(warehouse.close)
        agent.edition = Edition(parse_model({"model.yaml": text}), warehouse, agent.edition.limits)


@cache
def any_picture():
    return render(ChartSpec(kind="kpi", tiles=(Tile(name="", value=1),)))


@pytest.fixture
def draws():
    """Asks for real pictures."""


@pytest.fixture
async def open_office(chat, tmp_path, shop, monkeypatch, request):
    if "draws" not in request.fixturenames:  # one picture serves for all, which saves most of these tests' time
        monkeypatch.setattr(poster, "render", lambda _: any_picture())
    every = Worker.every
    async with AsyncExitStack() as stack:

        async def open_office(more="", **settings):
            office = Office(chat, tmp_path, shop, **settings)
            office.file.write_text(MODEL + more)

            def note_chore(worker, seconds, chore, **options):
                if getattr(chore, "func", chore).__module__.startswith("bot.digests"):
                    office.chores.append(chore)
                every(worker, seconds, chore, **options)

            monkeypatch.setattr(Worker, "every", note_chore)
            stack.push_async_callback(office.stop)
            await office.start()
            return office

        yield open_office


@pytest.fixture
async def office(open_office):
    return await open_office()
