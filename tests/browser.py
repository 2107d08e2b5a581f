"""Headless Chromium, as found on the PATH."""

from contextlib import asynccontextmanager
from shutil import which

CHROMIUM = next(filter(None, map(which, ("chromium", "chromium-browser", "google-chrome"))), None)
NO_CHROMIUM = "needs chromium, chromium-browser or google-chrome on the PATH"


@asynccontextmanager
async def open_browser():
    from playwright.async_api import async_playwright

    async with async_playwright() as playwright, await playwright.chromium.launch(executable_path=CHROMIUM) as browser:
        yield browser


async def ask(page, text):
    """Type a question, and return its turn once the reply and its charts are there."""
    await page.locator("#question").fill(text)
    return await answered(page, page.keyboard.press("Enter"))


async def answered(page, action):
    turn = page.locator(".turn").nth(await page.locator(".turn").count())
    await action
    await turn.locator("> .reply").wait_for()
    await turn.locator(".loading").first.wait_for(state="detached")
    return turn
