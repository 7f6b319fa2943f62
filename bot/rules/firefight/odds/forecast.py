"""The odds of a whole firefight, sampled with throw-away dice."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from bot.rules.firefight.hits.groups import why_not_to_ground
from bot.rules.firefight.odds.rehearsal import Rehearsal
from bot.rules.firefight.odds.volley import SAMPLES
from bot.rules.firefight.targeting.lineup import Lineup
from bot.rules.firefight.targeting.situation import Situation
from bot.rules.odds import Sampled

MODELS_IN_FULL = 60
"""A larger firefight gets fewer samples, so that it takes no longer."""
FEWEST_SAMPLES = 120
_REMEASURING_COST = 20
_ROUNDS = (1, 5, 5, 5)
"""The first is short, so that there is soon something to show."""


@dataclass
class Tally:
    """Counts over sampled fights. Tallies from different seeds add up."""

    fights: int = 0
    winners: Counter[int | None] = field(default_factory=Counter)
    leads: Counter[int] = field(default_factory=Counter)
    """By how many wounds the first camp was ahead of its nearest rival."""
    losses: Counter[int] = field(default_factory=Counter)
    """Models, by unit, as are the rest."""
    falls_back: Counter[int] = field(default_factory=Counter)
    wiped_out: Counter[int] = field(default_factory=Counter)

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*(ours + vars(other)[name] for name, ours in vars(self).items()))


def _grounded(lineup: Lineup, camp: int | None) -> frozenset[int]:
    own = (force for force in lineup.forces if force.camp == camp and force.fights)
    return frozenset(force.unit.id for force in own if force.may_go_to_ground)


def sample(lineup: Lineup, fights: int, seed: int, grounded: frozenset[int] = frozenset()) -> Tally:
    return _fought(Rehearsal(lineup, Sampled(seed), grounded), fights, lambda: False)


def _fought(rehearsal: Rehearsal, fights: int, stop: Callable[[], bool]) -> Tally:
    """At least one, however soon it is told to stop."""
    tally = Tally()
    while tally.fights < fights and not (tally.fights and stop()):
        tally.fights += 1
        suffered, winner, _, fates = rehearsal.fight()
        tally.winners[winner] += 1
        tally.leads[min(suffered[1:]) - suffered[0]] += 1
        for unit, troops in fates.items():
            tally.losses[unit] += troops.force.standing - troops.standing
            if troops.falls_back:
                tally.falls_back[unit] += 1
            if not troops.standing:
                tally.wiped_out[unit] += 1
    return tally


class Batch(NamedTuple):
    fights: int
    seed: int
    grounded: int | None = None
    """The camp that goes to ground, if one does."""


Forecast: TypeAlias = dict[int | None, Tally]
"""With everyone fighting, under None, and with each camp gone to ground."""


def rounds(situation: Situation) -> list[list[Batch]]:
    """The sampling to do. Going to ground gets a quarter as much, for twice the interval."""
    cost = sum(unit.standing for unit in situation.units)
    if situation.on_map and situation.settings.remeasure:
        cost *= _REMEASURING_COST
    total = max(min(SAMPLES, SAMPLES * MODELS_IN_FULL // cost), FEWEST_SAMPLES)
    sizes = [total * share // sum(_ROUNDS) for share in _ROUNDS]
    sizes[-1] += total - sum(sizes)
    able = [i for i, c in enumerate(situation.camps) if not all(map(why_not_to_ground, c.units))]
    return [
        [Batch(size, seed), *(Batch(-(-size // 4), seed, camp) for camp in able)]
        for seed, size in enumerate(sizes)
    ]


def refined(situation: Situation, so_far: Forecast, batches: Sequence[Batch]) -> Forecast:
    lineup = Lineup(situation)
    return {
        camp: so_far.get(camp, Tally()) + sample(lineup, fights, seed, _grounded(lineup, camp))
        for fights, seed, camp in batches
    }


class Progress(NamedTuple):
    """Sampling that can be taken up again. Where it pauses makes no difference to the figures."""

    forecast: Forecast
    left: tuple[Batch, ...]
    play: Sampled | None = None
    """The dice of the first batch left, if it has been begun."""


def advanced(lineup: Lineup, progress: Progress, stop: Callable[[], bool]) -> Progress:
    """Sample to the end of the next batch, or until told to stop. It uses up `progress`."""
    forecast, (batch, *later), play = progress
    fights, seed, camp = batch
    play = play or Sampled(seed)
    tally = _fought(Rehearsal(lineup, play, _grounded(lineup, camp)), fights, stop)
    forecast = forecast | {camp: forecast.get(camp, Tally()) + tally}
    if tally.fights == fights:
        return Progress(forecast, tuple(later))
    return Progress(forecast, (batch._replace(fights=fights - tally.fights), *later), play)
