"""Mixed play at a steady rate over many channels, and one user's flood."""

import asyncio
import os
import random
import re
import time
from collections import Counter
from pathlib import Path
from statistics import median

from tests.bench.figure import Figure, ms, percentile
from tests.bench.rig import BARE, acknowledgement, megabytes, rig
from tests.wire import audit, play
from tests.wire.channel import Channel

RATE, CHANNELS, SECONDS, RUNS = 100, 1000, 25, 3
PROMPT, DEADLINE, MEGABYTES = 0.25, 3, 300
FLOOD_RATE, FLOOD_SECONDS = 200, 8
_REFINED = re.compile("/duel start|/firefight (place|map|volley|odds)|/battle odds")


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


class Play:
    """Mixed play, with a pair of players in each channel."""

    def __init__(self, host, channels):
        chance = random.Random(1)
        self._host, self._turns = host, Turns(chance)
        self._pairs = [play.Pair(host.discord) for _ in range(channels)]
        self._games = [
            asyncio.create_task(pair.play(pair.mixed(chance), self._turns.wait))
            for pair in self._pairs
        ]
        self._failed = []
        for game in self._games:
            game.add_done_callback(self._failed.append)

    async def _settle(self, unanswered):
        ready = len(self._pairs) - unanswered
        while len(self._turns.waiting) < ready and not self._failed:  # noqa: ASYNC110
            await asyncio.sleep(0.002)

    async def warm_up(self, moves):
        """As fast as the bot answers, which is faster than it can draw, and then a rest."""
        for _ in range(moves):
            await self._settle(unanswered=4)
            self._turns.give()
        while True:
            spent = sum(map(processor_seconds, self._tree))
            await asyncio.sleep(0.5)
            if sum(map(processor_seconds, self._tree)) - spent < 0.05:
                return

    @property
    def _tree(self):
        return process_tree(self._host.processes[0].pid)

    async def steadily(self, rate, seconds):
        """The exchanges, and the share of a core that each process used, the main one first."""
        await self._settle(unanswered=0)
        start, spent = time.perf_counter(), {pid: processor_seconds(pid) for pid in self._tree}
        async for _ in ticks(rate, seconds):
            await self._settle(unanswered=len(self._pairs) - 1)
            self._turns.give()
        elapsed = time.perf_counter() - start
        busy = [(processor_seconds(pid) - spent.get(pid, 0)) / elapsed for pid in self._tree]
        await asyncio.sleep(DEADLINE)
        exchanges = (each for pair in self._pairs for each in pair.exchanges)
        return [each for each in exchanges if each.sent_at >= start], busy

    async def end(self):
        await play.interrupt(self._games)
        audit.check(self._host.database, play.shown(self._pairs))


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


def process_tree(pid):
    """It and all its descendants."""
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    children = [int(child) for path in lists for child in path.read_text().split()]
    return [pid, *(each for child in children for each in process_tree(child))]


def peak_megabytes(process):
    """The sum of the resident peaks in its tree, so a page that two share counts twice."""
    return sum(megabytes(pid, "VmHWM") for pid in process_tree(process.pid))


def held_megabytes(process):
    """What its tree holds now, with each shared page divided among those that share it."""
    maps = (Path(f"/proc/{pid}/smaps_rollup").read_text() for pid in process_tree(process.pid))
    return sum(int(re.search(r"Pss:\s+(\d+) kB", each)[1]) for each in maps) * 1024 / 1e6


def processor_seconds(pid):
    user, system = Path(f"/proc/{pid}/stat").read_text().split()[13:15]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def fate(exchange):
    """What has become of its card's odds or map. None if it was to have neither."""
    card = exchange.answers[0] if exchange.answers and "…" not in exchange.line else None
    if card is None:
        return None
    if re.search(r"Not worked out|of [0-9,]+ so far", card.text):
        return "without"
    if card.refinements:
        return "given"
    if not _REFINED.match(exchange.line):
        return None
    is_retired = card.data["content"] and not card.data["content"].startswith("<@")
    return "answered" if "start" in exchange.line and is_retired else "without"


async def measured_run(game, bot):
    exchanges, (main, *workers) = await game.steadily(RATE, SECONDS)
    waits, sent = list(map(acknowledgement, exchanges)), [each.sent_at for each in exchanges]
    fates = Counter(map(fate, exchanges))
    return {
        "rate": len(sent) / (max(sent) - min(sent)),
        "usual": percentile(waits, 0.5),
        "nearly all": percentile(waits, 0.99),
        "slowest": max(waits),
        "memory": peak_megabytes(bot),
        "held": held_megabytes(bot),
        "main": main,
        "workers": sum(workers),
    } | {name: fates[name] for name in ("given", "without", "answered")}


async def mixed():
    async with rig() as host:
        bot = await host.start()
        game = Play(host, CHANNELS)
        await game.warm_up(5 * CHANNELS)  # It leaves the tables at every stage of their games.
        runs = [await measured_run(game, bot) for _ in range(RUNS)]
        await game.end()
    bare, bare_memory = await bare_load(host.discord.commands, RATE, seconds=5)
    mid = {name: median(run[name] for run in runs) for name in runs[0]}

    def each(name, written=str):
        return ", ".join(written(run[name]) for run in runs)

    return [
        Figure(
            f"Mixed play, {mid['rate']:.0f} a second over {CHANNELS:,} channels, median of "
            f"{RUNS} runs of {SECONDS} s: 99% acknowledged within",
            f"{ms(mid['nearly all'])} (runs: {each('nearly all', ms)}); "
            f"half within {ms(mid['usual'])}",
            f"bare bot: {ms(percentile(bare, 0.99))}",
            ms(PROMPT),
            mid["nearly all"] <= PROMPT and round(mid["rate"]) >= RATE,
        ),
        Figure(
            "The same: slowest acknowledgement",
            f"{ms(mid['slowest'])} (runs: {each('slowest', ms)})",
            f"bare bot: {ms(max(bare))}",
            f"{DEADLINE} s",
            mid["slowest"] <= DEADLINE,
        ),
        Figure(
            "The same: cards without their odds or map",
            f"{mid['without']} (runs: {each('without')}); {mid['given']:,} had them, and "
            f"{mid['answered']} were answered before they came",
            target="none",
            met=not mid["without"],
        ),
        Figure(
            "The same: peak memory of the whole process tree",
            f"{mid['memory']:.0f} MB ({runs[-1]['memory']:.0f} MB by the end of the last run)",
            f"bare bot: {bare_memory:.0f} MB",
            f"under {MEGABYTES} MB",
            runs[-1]["memory"] < MEGABYTES,
        ),
        Figure("The same: held after a run, counting shared pages once", f"{mid['held']:.0f} MB"),
        Figure(
            "The same: processor time, in shares of one core",
            f"main process {mid['main']:.0%}, workers {mid['workers']:.0%}",
        ),
    ]


async def flood():
    async def flooding(channel):
        async for _ in ticks(FLOOD_RATE, FLOOD_SECONDS):
            await channel.command(1, "/roll dice:100d6").send()

    async def others(host):
        game = Play(host, channels=50)
        exchanges, _ = await game.steadily(rate=25, seconds=FLOOD_SECONDS)
        await game.end()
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
