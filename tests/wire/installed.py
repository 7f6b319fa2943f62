"""`python -m tests.wire.installed UMPIRE` runs an installed `umpire` against the stand-in."""

import asyncio
import sys
import tempfile
from pathlib import Path

from tests.wire import audit, play
from tests.wire.channel import until
from tests.wire.host import hosting
from tests.wire.stand_in import standing_in


async def check(umpire, folder):
    async with standing_in() as discord, hosting(discord, folder, program=[umpire]) as host:
        bot = await host.start()
        pair = play.Pair(discord)
        for episode in (pair.duel(), pair.firefight(), pair.chores()):
            await pair.play(episode)
        # The map comes from a worker process, which must find the package and its font.
        await until(lambda: any(message.has_picture for message in pair.channel.messages))
        assert await bot.stop() == 0
        bot.check_output()
        backup = await host.launch("backup", "copy.sqlite3")
        assert await backup.ended() == 0, backup.output
        audit.check(folder / "copy.sqlite3", play.shown([pair]))
    print(f"umpire run answered {len(pair.exchanges)} interactions")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(check(Path(sys.argv[1]).absolute(), Path(folder)))
