"""Speed of close combat, and of the playtest."""

import re
import statistics
import time

from bot.rules.firefight.battle.procedure import play_out
from bot.rules.firefight.battle.situation import Fight
from bot.rules.odds import Sampled
from tests.bench.figure import ABOUT_TEN, Figure, ms
from tests.bench.firefight import best
from tests.bench.rig import rig
from tests.rules.firefight.battle.table import Game, charge, foe, squad
from tests.wire import payloads
from tests.wire.channel import Channel, until

ENCOUNTERS = ("Tactical Squad vs Shoota Boyz", "Shoota Boyz vs Tactical Squad")


def _locked(pairs, *, on_map):
    """Mobs of 20 that have each charged 10 Marines."""
    places = [
        ((8 + 14 * (n % 5), 5 + 24 * (n // 5)), (8 + 14 * (n % 5), 12 + 24 * (n // 5)))
        if on_map
        else (None, None)
        for n in range(pairs)
    ]
    orks = [squad("Shoota Boyz", name=f"Mob {n}", at=at) for n, (at, _) in enumerate(places)]
    marines = [foe("Tactical Squad", name=f"Squad {n}", at=at) for n, (_, at) in enumerate(places)]
    game = Game(*orks, *marines, firefights=False)
    game.do(*map(charge, orks, marines))
    assert len(game.turn.battle.locks) == pairs
    return game.turn.but(orders=(Fight(),))


def _round(turn, seeds):
    """The mean, since the dice decide how much there is to do."""
    return statistics.mean(best(lambda s=seed: play_out(turn, Sampled(s)), 2) for seed in seeds)


def close_combat():
    times, ratios = [], []
    for on_map in (True, False):
        small, large = (_locked(pairs, on_map=on_map) for pairs in (1, 10))
        times.append(_round(small, range(30)))
        ratios.append(_round(large, range(5)) / times[-1])
    return [
        Figure(
            "A round of close combat between 30 models",
            f"{ms(times[0])} on the map, {ms(times[1])} off it",
            target="under 100 ms",
            met=max(times) < 0.1,
        ),
        Figure(
            "Ten times the models in close combat",
            f"{ratios[0]:.1f} times the time on the map, {ratios[1]:.1f} off it",
            "30 models in 2 units",
            f"about ten times ({ABOUT_TEN} at most)",
            max(ratios) <= ABOUT_TEN,
        ),
    ]


async def _playtest(discord, units):
    """Seconds until the first figures and the last, and the games that were played."""
    asked = Channel(discord).command(payloads.snowflake(), f"/battle playtest units:{units}")
    card = await asked.play()
    await until(lambda: " games" in card.text)
    first = time.perf_counter() - asked.sent_at
    await until(lambda: "so far" not in card.text, 200)
    return first, time.perf_counter() - asked.sent_at, re.search(r"[0-9,]+ games", card.text)[0]


async def playtest():
    async with rig() as host:
        await host.start()
        runs = {units: await _playtest(host.discord, units) for units in ENCOUNTERS}
    return [
        Figure(
            f"A playtest of {units}, three turns, to within 3 points",
            f"first figures in {first:.1f} s, all {games} in {last:.0f} s",
            target="2 s and 20 s",
            met=first <= 2 and last <= 20,
        )
        for units, (first, last, games) in runs.items()
    ]
