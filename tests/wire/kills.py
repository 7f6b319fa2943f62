"""SIGKILL at a random moment under load, again and again, on one database."""

import asyncio
import signal
from dataclasses import dataclass

from tests.wire import audit, play
from tests.wire.channel import until

TABLES = 12
KILLS_A_GAME = 5  # Then to new tables, before these fill with abandoned fights.


@dataclass
class Tally:
    shown: int = 0
    """Results that players saw, and that the database still had."""
    unseen: int = 0
    """Actions killed between their commit and their reply."""
    in_flight: int = 0


async def kill_repeatedly(host, kills, random):
    everyone = []
    for number in range(kills):
        if number % KILLS_A_GAME == 0:
            pairs = [play.Pair(host.discord) for _ in range(TABLES)]
            everyone += pairs
        await _play_and_kill(host, pairs, random)
        audit.check(host.database, play.shown(pairs), [pair.channel for pair in pairs])
    shown = play.shown(everyone)
    stored = audit.check(host.database, shown)
    cut_off = [each for pair in everyone for each in pair.exchanges if not each.answers]
    return Tally(len(shown), sum(each.id in stored for each in cut_off), len(cut_off))


async def _play_and_kill(host, pairs, random):
    bot = await host.start()
    before = len(play.shown(pairs))
    games = [asyncio.create_task(pair.play(pair.mixed(random))) for pair in pairs]
    try:
        await until(lambda: len(play.shown(pairs)) > before)
        await asyncio.sleep(random.uniform(0, 0.4))
        assert await bot.stop(signal.SIGKILL) == -signal.SIGKILL
    finally:
        await play.interrupt(games)
    assert " ERROR " not in bot.output, bot.output
    host.processes.remove(bot)
