"""Both pages, in a real browser."""

import re
from pathlib import Path

import pytest
import pytest_asyncio
from playwright.async_api import expect

from bot.adapters.web.pages import STATIC
from bot.replies.speaker import load_wording
from tests.bot.adapters.conftest import MARKUP
from tests.bot.adapters.web.conftest import module_fixture, shared_loop
from tests.browser import CHROMIUM, NO_CHROMIUM, answered, ask, open_browser

pytestmark = [shared_loop, pytest.mark.skipif(not CHROMIUM, reason=NO_CHROMIUM)]
expect.set_options(timeout=20_000)


@module_fixture
async def browser():
    async with open_browser() as browser:
        yield browser


@pytest_asyncio.fixture(loop_scope="module")
async def page(browser, site):
    """At a phone's width. It must not throw, break its content policy or call any other site."""
    page, faults = await browser.new_page(locale="en", viewport={"width": 375, "height": 700}), []
    page.on("pageerror", faults.append)
    page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
    page.on("request", lambda request: site.server.url in request.url or faults.append(request.url))
    yield page
    await page.close()
    assert not faults


async def fits(page):
    return await page.evaluate(
        "() => [...document.querySelectorAll('html, main')].every(e => e.scrollWidth <= e.clientWidth)"
    )


async def test_ask_clarify_see_the_chart_and_export(page, site):
    await page.goto(site.page_url)
    await expect(page.locator("#greeting button").first).to_have_text("Revenue in total")
    assert "token" not in page.url

    question = await ask(page, "profit by outlet in 2024")
    turn = await answered(page, question.get_by_role("button", name="Net profit").click())
    await expect(question.get_by_role("button", name="Gross profit")).to_be_disabled()
    await expect(turn.get_by_role("row", name="Harbour")).to_contain_text("$435")
    chart = turn.get_by_role("img", name="Net profit by outlet")
    assert await chart.evaluate("image => image.naturalWidth") > 500
    await expect(turn.get_by_role("cell", name=MARKUP, exact=True)).to_be_visible()
    assert await fits(page)

    export = await answered(page, turn.get_by_role("button", name="Export").click())
    async with page.expect_download() as download:
        await export.locator(".file").click()
    assert (await download.value).suggested_filename.endswith(".xlsx")

    await page.reload()
    await expect(page.locator(".turn")).to_have_count(3)
    await expect((await ask(page, "and 2023?")).get_by_role("row", name="Harbour")).to_contain_text("$72")


async def test_chinese_with_an_input_method_and_a_lost_server(page, site):
    await page.goto(site.page_url)
    await page.get_by_role("button", name="中文").click()
    await expect(page.locator("#greeting button").first).to_contain_text("销售额")

    field = page.locator("#question")
    await field.fill("2024年销售额")
    await field.dispatch_event("keydown", {"key": "Enter", "isComposing": True})
    await field.dispatch_event("keydown", {"key": "Enter", "keyCode": 229})
    await expect(field).to_have_value("2024年销售额")

    await page.context.set_offline(True)
    await field.press("Enter")
    await expect(page.get_by_role("alert")).to_contain_text("连不上服务")
    await page.context.set_offline(False)
    await expect(await answered(page, page.get_by_role("button", name="重试").click())).to_contain_text("733")

    await field.press("ArrowUp")
    await expect(field).to_have_value("2024年销售额")


async def test_the_steward_page_asks_for_a_token_and_shows_questions_as_text(page, site):
    await site.user("ann").ask(f"zorbs {MARKUP}")
    await page.goto(f"{site.server.url}/steward")
    for name, shown in (("ann", "only for those listed"), ("stella", f"zorbs {MARKUP}")):
        await page.get_by_label("Token").fill(site.provider.token(name))
        await page.keyboard.press("Enter")
        await expect(page.locator("main")).to_contain_text(shown)
    assert await fits(page)
    await page.get_by_role("button", name="Model versions").click()
    await expect(page.get_by_role("row", name="1.0.0")).to_contain_text("In use")


@pytest.mark.heavy
async def test_the_api_docs_need_no_other_site(page, site):
    await page.goto(f"{site.server.url}/docs")
    await expect(page.locator("#docs")).to_contain_text("/v1/catalogue")


async def test_every_word_that_the_pages_name_is_in_the_wording():
    source = "".join(map(Path.read_text, STATIC.iterdir()))
    keys = re.findall(r'(?:say\(|data-(?:text|label|placeholder)=)"([\w.]+)"', source)
    assert len(keys) > 30 and not {f"page.{key}" for key in keys} - set(load_wording("zh"))
