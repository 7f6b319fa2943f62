"""Mixed play at a steady rate over many channels, and one user's flood."""

import asyncio
import os
import random
import re
import time
from pathlib import Path

from tests.bench.figure import Figure, ms, percentile
from tests.bench.rig import BARE, acknowledgement, rig
from tests.wire import audit, play
from tests.wire.channel import Channel

RATE, CHANNELS, SECONDS = 100, 1000, 45
PROMPT, DEADLINE, MEGABYTES = 0.25, 3, 200
FLOOD_RATE, FLOOD_SECONDS = 200, 8


async def ticks(rate, seconds):
    """Keeps to the clock, however late the answers are."""
    start = time.perf_counter()
    for tick in range(rate * seconds):
        await asyncio.sleep(start + tick / rate - time.perf_counter())
        yield tick


class Turns:
    """Tables wait here, and one is picked at random for each move."""

    def __init__(self, chance):
        self._chance = chance
        self.waiting = []

    async def wait(self):
        self.waiting.append(asyncio.Event())
        await self.waiting[-1].wait()

    def give(self):
        self.waiting.pop(self._chance.randrange(len(self.waiting))).set()


async def steady_play(host, channels, rate, seconds, warm_up=0):
    """The exchanges of `seconds` of mixed play, and the share of a core that the bot used.

    The `warm_up` moves come first, and are not counted.
    """
    chance = random.Random(1)
    turns = Turns(chance)
    pairs = [play.Pair(host.discord) for _ in range(channels)]
    games = [asyncio.create_task(pair.play(pair.mixed(chance), turns.wait)) for pair in pairs]

    async def settle(unanswered):
        while len(turns.waiting) + unanswered < channels and not any(g.done() for g in games):  # noqa: ASYNC110
            await asyncio.sleep(0.002)

    for _ in range(warm_up):
        await settle(unanswered=4)
        turns.give()
    await settle(unanswered=0)
    (bot,) = host.processes
    start, spent = time.perf_counter(), processor_seconds(bot)
    async for _ in ticks(rate, seconds):
        await settle(unanswered=channels - 1)
        turns.give()
    busy = (processor_seconds(bot) - spent) / (time.perf_counter() - start)
    await asyncio.sleep(DEADLINE)
    await play.interrupt(games)
    audit.check(host.database, play.shown(pairs))
    return [each for pair in pairs for each in pair.exchanges if each.sent_at >= start], busy


async def bare_load(commands, rate, seconds):
    async with rig(BARE) as bare:
        await bare.start()
        channel = Channel(bare.discord)
        bare.discord.commands = commands
        sent = [
            await channel.command(1, "/roll dice:2d6").send() async for _ in ticks(rate, seconds)
        ]
        await sent[-1].answered()
        return [acknowledgement(each) for each in sent], peak_megabytes(bare.processes[0])


def peak_megabytes(process):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s+(\d+) kB", status)[1]) * 1024 / 1e6


def processor_seconds(process):
    user, system = Path(f"/proc/{process.pid}/stat").read_text().split()[13:15]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


async def mixed():
    async with rig() as host:
        bot = await host.start()
        # The warm-up leaves the tables at every stage of their games.
        exchanges, busy = await steady_play(host, CHANNELS, RATE, SECONDS, warm_up=5 * CHANNELS)
        memory = peak_megabytes(bot)
    bare, bare_memory = await bare_load(host.discord.commands, RATE, seconds=10)
    waits = [acknowledgement(each) for each in exchanges]
    cards = [each.answers[0] for each in exchanges if each.answers and "…" not in each.line]
    shed = sum("Not worked out" in card.text for card in cards)
    refined = sum(card.refinements > 0 for card in cards) - shed
    maps = sum(card.has_picture for card in cards)
    rate = len(exchanges) / (max(e.sent_at for e in exchanges) - min(e.sent_at for e in exchanges))
    work = f"Mixed play, {rate:.0f} a second for {SECONDS} s over {CHANNELS:,} channels"
    return [
        Figure(
            f"{work}: 99% acknowledged within",
            f"{ms(percentile(waits, 0.99))} (median {ms(percentile(waits, 0.5))})",
            f"bare bot: {ms(percentile(bare, 0.99))}",
            ms(PROMPT),
            percentile(waits, 0.99) <= PROMPT and round(rate) >= RATE,
        ),
        Figure(
            "The same: slowest acknowledgement",
            ms(max(waits)),
            f"bare bot: {ms(max(bare))}",
            f"{DEADLINE} s",
            max(waits) <= DEADLINE,
        ),
        Figure(
            "The same: peak memory of the main process",
            f"{memory:.0f} MB",
            f"bare bot: {bare_memory:.0f} MB",
            f"under {MEGABYTES} MB",
            memory < MEGABYTES,
        ),
        Figure("The same: processor time of the main process", f"{busy:.0%} of one core"),
        Figure(
            "The same: cards given their odds or map",
            f"{refined:,}, of which {maps:,} with a map; {shed:,} turned away as too much",
        ),
    ]


async def flood():
    async def flooding(channel):
        async for _ in ticks(FLOOD_RATE, FLOOD_SECONDS):
            await channel.command(1, "/roll dice:100d6").send()

    async def others(host):
        exchanges, _ = await steady_play(host, channels=50, rate=25, seconds=FLOOD_SECONDS)
        return percentile(map(acknowledgement, exchanges), 0.99)

    async with rig() as host:
        await host.start()
        calm = await others(host)
        channel = Channel(host.discord)
        during, _ = await asyncio.gather(others(host), flooding(channel))
        obeyed = len(audit.log(host.database, channel))
    return [
        Figure(
            f"Other channels while one user sends {FLOOD_RATE} commands a second: 99% within",
            f"{ms(during)}; {obeyed} of the {FLOOD_RATE * FLOOD_SECONDS:,} were obeyed",
            f"no flood: {ms(calm)}",
            ms(PROMPT),
            during <= PROMPT,
        )
    ]
