"""Input far past each stated limit of size or nesting. A refusal must name its cause."""

import io
import zipfile
from functools import partial, reduce

import aiohttp
import duckdb

from agent.intent import Query, RawSql
from agent.plan import Arithmetic
from agent.semantic.load import ModelError
from agent.warehouse.base import WarehouseError
from benchmarks.scale.growth import find_demo, make_sales, save_model, warmed_up
from bot.app import open_app
from bot.serve import serving
from tests.agent.compiler.shorthand import is_in, metric, none, plan
from tests.emulators import emulate
from tests.talk import Talk

TOKEN = "benchmark" * 4


async def _timed(meter, limit, cause, attempt):
    """`attempt` returns what the caller is told."""
    meter.megabytes = 0
    with meter.running():
        try:
            told = str(await attempt())
        except (ModelError, WarehouseError) as error:
            told = str(error)
    return limit, meter.seconds, meter.megabytes, cause in told, told


async def messages(meter, shared):
    revenue, east = metric("revenue"), is_in("regions", "华东")
    sums = reduce(lambda left, _: Arithmetic(op="+", left=left, right=revenue), range(60), revenue)
    pairs = "select count(*) from orders a, orders b, orders c"
    cases = {
        "a question of 1,000,000 characters": ("too long", "revenue " * 125_000),
        "the same in Chinese": ("太长", "销售额" * 333_333),
        "SQL of 1,000,000 characters": ("longer than", RawSql(sql="select 1" + " + 1" * 250_000)),
        "SQL with 5,000 nested brackets": ("nested", RawSql(sql=f"select {'(' * 5000}1{')' * 5000}")),
        "SQL with 600 SELECTs": ("nested", RawSql(sql=" union all ".join(["select 1"] * 600))),
        "SQL that pairs every order with every other": ("join", RawSql(sql=pairs)),
        "a plan of 60 levels": ("too", Query(plan=plan([sums]))),
        "a plan of 5,000 parts": ("too", Query(plan=plan("revenue", where=[none(*[east] * 5000)]))),
        "a plan with 300 groups": ("too", Query(plan=plan("revenue", *["regions"] * 300))),
        "a plan with 100,000 values": (
            "10000",
            Query(plan=plan("revenue", where=[is_in("regions", *map(str, range(100_000)))])),
        ),
    }
    async with warmed_up(meter, shared) as app:

        async def send(said):
            exchange = await (Talk(app).say(said) if isinstance(said, str) else Talk(app).say(intent=said))
            return "answered" if exchange.answer.status == "answered" else exchange.reply.plain_text()

        return [await _timed(meter, limit, cause, partial(send, said)) for limit, (cause, said) in cases.items()]


async def results(meter, shared):
    settings = make_sales(meter.folder, 1_000_000)
    with duckdb.connect(settings["warehouse"]) as connection:
        connection.execute("update sales set day = '1500-01-01' where id = 0")
    cases = {
        "a result of 1,000,000 rows, which is cut": ("limit of 100K rows", "revenue by shop"),
        "a time axis of 190,000 steps": ("steps", "revenue by day"),
    }
    async with warmed_up(meter, shared), open_app(meter.settings(**settings)) as app:
        await Talk(app).say("revenue")
        return [await _timed(meter, it, cause, partial(Talk(app).text, text)) for it, (cause, text) in cases.items()]


async def files(meter, shared):
    laughs = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [{f'*a{n - 1}, ' * 9}x]\n" for n in range(1, 12))
    models = {
        "a model of 100 MB": ("MB", "# filler\n" * 11_000_000),
        "a model nested 100,000 deep": ("nest", f"tables: {'[' * 100_000}{']' * 100_000}"),
        "a model whose aliases expand to 10¹⁰ values": ("alias", laughs),
    }
    csv, workbook = meter.folder / "large.csv", meter.folder / "large.xlsx"
    with csv.open("wb") as file:
        file.truncate(10**9)
    with (
        zipfile.ZipFile(workbook, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("a", "w") as part,
    ):
        for _ in range(600):
            part.write(bytes(10**6))

    async def start(settings):
        async with open_app(meter.settings(**settings)) as app:
            return await app.agent.edition.warehouse.relations()

    found, demo = [], find_demo(shared)
    await start(demo)
    for number, (limit, (cause, text)) in enumerate(models.items()):
        (folder := meter.folder / str(number)).mkdir()
        found.append(
            await _timed(meter, limit, cause, partial(start, demo | save_model(folder, text, demo["warehouse"])))
        )
    for limit, path in (("a CSV file of 1 GB", csv), ("a workbook that unpacks to 600 MB", workbook)):
        found.append(await _timed(meter, limit, "MB", partial(start, demo | {"warehouse": str(path)})))
    return found


async def requests(meter, shared):
    body = b" " * 10**7
    async with emulate("slack-http") as slack, emulate("feishu-http") as feishu:
        settings = meter.settings(port=0, api_token=TOKEN, **find_demo(shared), **slack.settings(), **feishu.settings())
        headers = {"Authorization": f"Bearer {TOKEN}", "Content-Type": "application/json"}
        async with serving(settings) as server, aiohttp.ClientSession(server.url, headers=headers) as http:

            async def post(path):
                async with http.post(path, data=io.BytesIO(body)) as response:
                    return response.status

            paths = ("/v1/plans", "/slack/events", "/feishu/events")
            return [await _timed(meter, f"10 MB sent to {path}", "413", partial(post, path)) for path in paths]


GROUPS = (messages, results, files, requests)
