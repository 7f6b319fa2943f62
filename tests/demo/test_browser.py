import asyncio
import sys

import pytest

from tests.support.duels import START
from tests.support.screenshot import CHROMIUM, browsing

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="There is no chromium on the PATH.")


@pytest.fixture
async def demo_url():
    program = "from bot.cli import main; main()"
    demo = await asyncio.create_subprocess_exec(
        sys.executable, "-c", program, "demo", "--no-browser", stdout=asyncio.subprocess.PIPE
    )
    try:
        yield (await asyncio.wait_for(demo.stdout.readline(), 60)).decode().split()[-1]
    finally:
        demo.terminate()
        assert await asyncio.wait_for(demo.wait(), 30) == 0


async def test_a_duel_is_typed_pressed_and_read_in_the_browser(demo_url):
    assert demo_url.startswith("http://127.0.0.1:")
    async with browsing(demo_url) as page:
        timeline = page.locator("#channel-timeline")
        await timeline.get_by_text("Welcome to Umpire").wait_for()
        await page.locator("#channel-composer-input").fill(f"axis: {START}")
        await page.locator("#send-message").click()
        await timeline.get_by_text("Sherman fires first").first.wait_for()
        await timeline.get_by_role("button", name="Declare duel").click()
        await timeline.get_by_text("/table log entry:").wait_for()
        assert "TH# 10" in await timeline.inner_text()
