"""Plays a script and photographs the last messages in the browser view.

uv run python -m tests.support.screenshot SCRIPT OUT.png [WIDTH [HEIGHT]]
"""

import asyncio
import shutil
import sys
import tempfile
from contextlib import asynccontextmanager
from pathlib import Path

from playwright.async_api import async_playwright

from bot.demo.browser import showing
from bot.demo.club import open_club
from bot.demo.player import play_script
from bot.table.fair_dice import repeatable_seeds

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


@asynccontextmanager
async def browsing(url, width=1100, height=900):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        page = await browser.new_page(viewport={"width": width, "height": height})
        await page.goto(url)
        await page.wait_for_selector("#preview-app[aria-busy=false]")
        yield page
        await browser.close()


async def photograph(script, out, width=400, height=1400):
    with tempfile.TemporaryDirectory() as folder:
        async with open_club(Path(folder, "demo.sqlite3"), repeatable_seeds(1)) as club:
            await play_script(club, script, lambda text: None, None)
            async with showing(club) as preview, browsing(preview.url, width, height) as page:
                await page.wait_for_timeout(1500)
                await page.locator("#channel-timeline").screenshot(path=out)


if __name__ == "__main__":
    script, out, *size = sys.argv[1:]
    asyncio.run(photograph(Path(script).read_text("utf-8"), out, *map(int, size)))
