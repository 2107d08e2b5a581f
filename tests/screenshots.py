"""Makes the README's pictures of the chat page: `uv run python -m tests.screenshots`.

They look best with the fonts Inter and Noto Sans CJK installed.
"""

import asyncio
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.serve import serving
from bot.settings import Settings
from tests.browser import CHROMIUM, NO_CHROMIUM, ask, open_browser

IMAGES = Path(__file__).parents[1] / "docs" / "images"
QUESTIONS = {"en": "revenue by region last month", "zh": "上个月各区域的销售额"}


async def main():
    with TemporaryDirectory() as home:
        settings = Settings.model_construct(home=Path(home), port=0, now=datetime(2025, 8, 20, 12))  # no .env
        async with serving(settings) as server, open_browser() as browser:
            for language, question in QUESTIONS.items():
                page = await browser.new_page(
                    locale=language, viewport={"width": 1040, "height": 800}, device_scale_factor=2
                )
                await page.goto(server.door.page_url)
                await ask(page, question)
                await page.locator("#question").blur()
                await page.screenshot(path=IMAGES / f"chat-page-{language}.png", animations="disabled")


if __name__ == "__main__":
    if not CHROMIUM:
        raise SystemExit(f"This {NO_CHROMIUM}.")
    asyncio.run(main())
