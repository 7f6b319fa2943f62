"""Speed of firefights and their odds."""

import asyncio
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from icepool import d6

from bot.demo.club import open_club
from bot.rules.firefight.board import placing
from bot.rules.firefight.fight.aftermath import changes
from bot.rules.firefight.fight.muster import find_firefights, measured
from bot.rules.firefight.fight.procedure import firefight
from bot.rules.firefight.game import FIREFIGHTS
from bot.rules.firefight.odds.forecast import refined, rounds
from bot.rules.firefight.odds.volley import volley_odds
from bot.rules.firefight.settings import Settings
from bot.rules.odds import Sampled, margin
from bot.table.dice.fair_dice import repeatable_seeds
from cogs.firefight.cards import odds
from cogs.firefight.pictures import bars
from tests.bench.figure import ABOUT_TEN, Figure, ms
from tests.rules.firefight.armies import facing_off, unit

MARINES = (
    "Sergeant BS4 T4 W1 I4 Ld9 3+ with Bolt pistol",
    "11 Marine MARINE with Boltgun",
    "2 Plasma gunner with Plasma gun",
    "Burner with Flamer",
)
ORKS = ("Nob NOB with Slugga", "12 Boy ORK with Shoota", "2 Loota with Rokkit launcha")
LONG_TABLE = Settings(map_width=240)
CHECKOUT, RELEASED = Path(__file__).parents[2], "98fbdf1"
_FORECASTING = """
import time
from bot.rules.firefight.game import FIREFIGHTS
from bot.rules.firefight.{module} import refined, rounds
from tests.rules.firefight.armies import facing_off

names = ("Tactical Squad", "Shoota Boyz")
situation = facing_off(*(FIREFIGHTS.from_library(n).but(id=i) for i, n in enumerate(names, 1)))
start, forecast = time.process_time(), dict()
for batches in rounds(situation):
    forecast = refined(situation, forecast, batches)
print(time.process_time() - start, *(tally.fights for tally in forecast.values()))
"""


def _forget():
    """Empty every cache of the firefight's rules, so that no run gains from the one before."""
    for name, module in list(sys.modules.items()):
        if name.startswith("bot.rules.firefight"):
            for value in vars(module).values():
                getattr(value, "cache_clear", lambda: None)()


def best(work, repeats):
    """The least processor time that `work` took, in seconds, from cold caches."""
    times = []
    for _ in range(repeats):
        _forget()
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def volley_against_icepool():
    """Twenty lasgun shots at ten Marines."""
    situation = facing_off(unit("10 Man GUARD with Lasgun"), unit("10 Marine MARINE"))

    def by_icepool():
        wounds = (20 @ ((d6 >= 4) & (d6 >= 5) & (d6 < 3))).clip(None, 10)
        return [float(chance) for chance in wounds.probabilities()]

    ours = volley_odds(situation).wounds
    assert all(abs(ours[count] - chance) < 1e-12 for count, chance in enumerate(by_icepool()))
    umpire, icepool = best(lambda: volley_odds(situation), 200), best(by_icepool, 200)
    return Figure(
        "Exact odds of a 20-shot volley",
        f"{ms(umpire)} ({icepool / umpire:.1f} times as fast)",
        f"icepool: {ms(icepool)}",
        "3 times as fast",
        icepool / umpire >= 3,
    )


def ten_against_twenty():
    """With both going-to-ground cases and the chart."""
    names = ("Tactical Squad", "Shoota Boyz")
    situation = facing_off(*(FIREFIGHTS.from_library(n).but(id=i) for i, n in enumerate(names, 1)))
    _forget()
    start, forecast, times = time.perf_counter(), {}, []
    plan = rounds(situation)
    for batches in plan:
        forecast = refined(situation, forecast, batches)
        odds.card(situation, forecast, sum(each[0].fights for each in plan), {})
        times.append(time.perf_counter() - start)
    bars.margins(forecast[None], *names)
    first, finished = times[0], time.perf_counter() - start
    points = 100 * margin(forecast[None].fights)
    return Figure(
        f"Odds of 10 models against 20, to within {points:.1f} points",
        f"first figures in {first:.2f} s, all in {finished:.1f} s",
        target="1 s and 5 s",
        met=first <= 1 and finished <= 5,
    )


def _forecasting(tree, module):
    """In a fresh process: its processor time, and the fights that it sampled for each case."""
    command = [sys.executable, "-c", _FORECASTING.format(module=module)]
    seconds, *fights = subprocess.check_output(command, cwd=tree, text=True).split()
    return float(seconds), fights


def against_the_release(runs=5):
    """The same odds, by this checkout and by 0.1.0 in turn."""
    work = "The same, sampling alone, in processor time"
    archive = subprocess.run(["git", "archive", RELEASED], cwd=CHECKOUT, capture_output=True)
    if archive.returncode:
        return Figure(work, f"skipped: commit {RELEASED}, which is 0.1.0, is not in this checkout")
    with tempfile.TemporaryDirectory() as release:
        subprocess.run(["tar", "-x", "-C", release], input=archive.stdout, check=True)
        pairs = [
            (_forecasting(CHECKOUT, "odds.forecast"), _forecasting(release, "forecast"))
            for _ in range(runs)
        ]
    (now, fights), (then, as_many) = map(min, zip(*pairs, strict=True))
    assert fights == as_many
    return Figure(
        work,
        f"{ms(now)} ({then / now:.1f} times as fast)",
        f"0.1.0: {ms(then)}",
        "twice as fast",
        then / now >= 2,
    )


def _battle_line(pairs):
    """Mixed squads of 15 in two rows, each within range of three enemies."""
    placed = []
    for index in range(2 * pairs):
        ork = index % 2
        squad = unit(*(ORKS if ork else MARINES), name=f"Unit {index}", side="ab"[ork])
        to = placing.Destination(6 + 7 * (index // 2), 19 + 9 * ork, 180 * ork)
        placed.append(placing.place(squad, squad.survivors(), to, [], LONG_TABLE).unit)
    return placed


def _resolve(units, *, on_map):
    if on_map:
        (involved,) = find_firefights(units)
        situation = measured(involved, units, LONG_TABLE)
    else:
        situation = facing_off(units[::2], units[1::2])
    return changes(situation, firefight(situation, Sampled(1)))


def twenty_units():
    """20 units and 300 models, from finding the fight to the last retreat."""
    units = _battle_line(10)
    on_map = best(lambda: _resolve(units, on_map=True), 5)
    off_map = best(lambda: _resolve(units, on_map=False), 5)
    press = asyncio.run(_last_press())
    return Figure(
        "A firefight of 20 units and 300 models",
        f"{ms(on_map)} on the map, {ms(off_map)} off it; {ms(press)} through the bot",
        target="under 1 s",
        met=max(on_map, off_map, press) < 1,
    )


async def _last_press():
    """The same size off the map, through the bot: fair dice, the commit and the reply."""
    units = ", ".join(f"{name} {n}" for name in ("A", "B") for n in range(1, 11))
    with tempfile.TemporaryDirectory() as folder:
        async with open_club(Path(folder, "bench.sqlite3"), repeatable_seeds(1)) as club:
            for line in (
                "ann: /roster add unit:Veterans name:A count:10",
                "bob: /roster add unit:Termagants name:B count:10",
                f'ann: /firefight start units:"{units}"',
                "ann: [Fight]",
            ):
                await club.play(line)
            start = time.perf_counter()
            *_, result = await club.play("bob: [Fight]")
            assert result.title.startswith(("Win for", "Draw"))
            return time.perf_counter() - start


def ten_times_the_models():
    """300 models in 20 units against 30 in 2."""
    small, large = _battle_line(1), _battle_line(10)

    def ratio(on_map):
        """In alternation, so that a busy machine slows both alike."""
        return statistics.median(
            best(lambda: _resolve(large, on_map=on_map), 1)
            / best(lambda: _resolve(small, on_map=on_map), 1)
            for _ in range(21)
        )

    on_map, off_map = ratio(True), ratio(False)
    return Figure(
        "Ten times the models in a firefight",
        f"{on_map:.1f} times the time on the map, {off_map:.1f} off it",
        "30 models in 2 units",
        f"about ten times ({ABOUT_TEN} at most)",
        max(on_map, off_map) <= ABOUT_TEN,
    )


def figures():
    return [
        volley_against_icepool(),
        ten_against_twenty(),
        against_the_release(),
        twenty_units(),
        ten_times_the_models(),
    ]
