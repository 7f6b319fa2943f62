"""A server with 3,000 added units: adding them, suggesting them, and reading them back."""

import asyncio
import re
import time
from itertools import islice, product
from statistics import median

from tests.bench.figure import Figure, ms
from tests.bench.rig import megabytes, rig, timed
from tests.bench.stall.crawl import LONGEST, WATCHED
from tests.support.catalogues import catalogue, foot, group, model, unit, weapon
from tests.support.rosters import zipped
from tests.wire.channel import Channel
from tests.wire.payloads import MANAGER

UNITS, ARMIES, RUNS, MOST = 3000, 30, 50, 0.02
WORDS = (
    "Ashen Black Crimson Dread Elder Feral Gilded Hollow Iron Jade Keen Lost Molten Night Onyx",
    "Blade Claw Dawn Ember Fang Gale Helm Ice Lance Moon Oath Pyre Rune Storm Thorn",
    "Band Brood Cadre Cohort Coven Guard Host Mob Pack Riders Squad Swarm Team Troupe",
)
TYPED = (
    "/roster add unit:",
    "/roster add unit:e",
    "/roster add unit:iron storm",
    "/roster add unit:irno strom gaurd",
    "/roster show unit:zzzz",
    "/firefight start units:Iron Storm Guard, mol",
    "/firefight start units:Iron Storm Guard · library (Club), mol",
    "/firefight start units:qqqq xxxx",
    "/duel start attacker:pantehr",
)


def _unit(name):
    arms = group("Arms", *(weapon(f"Gun {n}") for n in range(6)), least=1, most=1)
    return unit(name, model("Trooper", foot("Trooper"), arms, least=5, most=10))


def armies():
    names = [" ".join(words) for words in islice(product(*map(str.split, WORDS)), UNITS)]
    return {
        f"{n}.cat": catalogue(*map(_unit, names[n::ARMIES]), name=f"Army {n}", gameSystemId=None)
        for n in range(ARMIES)
    }


async def _slowest(channel):
    medians = [median([await timed(channel.typing(1, t)) for _ in range(RUNS)]) for t in TYPED]
    return max(medians)


def _longest_stall(output, since):
    stalls = re.findall(r"STALL (\S+) (\S+)", output)
    return max((float(stall) for start, stall in stalls if float(start) > since), default=0)


async def figures():
    files = armies()
    size = sum(map(len, files.values())) / 1e6
    async with rig() as host:
        await host.start()
        baseline = await _slowest(Channel(host.discord))
    async with rig(WATCHED) as host:
        bot, channel = await host.start(), Channel(host.discord)
        await channel.say(1, "/roster add unit:Rhino")
        before = megabytes(bot.pid, "VmRSS")
        adding = channel.command(MANAGER, "/library add file:Club.zip", {"Club.zip": zipped(files)})
        await adding.send()
        while not any(f"{UNITS} units" in card.title for card in channel.cards):  # noqa: ASYNC110
            await asyncio.sleep(0.05)
        seconds = time.perf_counter() - adding.sent_at
        search = await timed(channel.command(1, "/library search query:iron guard"))
        slowest = await _slowest(channel)
        stall = _longest_stall(bot.output, adding.sent_at)
        grown = megabytes(bot.pid, "VmRSS") - before
        await bot.stop()
        await host.start()
        cold = await timed(channel.typing(1, TYPED[0]))
    return [
        Figure(
            f"Autocomplete with {UNITS:,} added units, median of the slowest of {len(TYPED)} kinds",
            ms(slowest),
            f"none added: {ms(baseline)}",
            f"under {ms(MOST)}",
            slowest < MOST,
        ),
        Figure("The same, once, when the libraries must first be read from disk", ms(cold)),
        Figure("`/library search` among them", ms(search)),
        Figure(
            f"Adding them, from {ARMIES} catalogues of {size:.0f} MB in all", f"{seconds:.0f} s"
        ),
        Figure(
            "The same: the event loop's longest stall", ms(stall), "", ms(LONGEST), stall < LONGEST
        ),
        Figure("The same: growth of the bot's own process", f"{grown:.0f} MB"),
    ]
