"""What is counted over many games, how sure each figure is, and whether two of them differ."""

import math
from collections.abc import Callable, Mapping
from typing import NamedTuple, TypeAlias

from bot.rules.firefight.playtest.encounter import Encounter, Game, Result, deployed
from bot.rules.odds import Sampled

GAMES = 1068
"""Each way: enough for a 95% interval of 3 points on any chance."""
FEWEST_GAMES, PRECISION = 300, 0.03
INTERVAL, BEYOND_CHANCE = 1.96, 2.58
"""In standard errors. A difference must pass the 99% mark, since several are looked at together."""


class Figure(NamedTuple):
    """A total over games, divided by another: of games, unless it is of charges."""

    games: int = 0
    top: float = 0
    bottom: float = 0
    top_squared: float = 0
    bottom_squared: float = 0
    product: float = 0

    @classmethod
    def of(cls, top: float, bottom: float = 1) -> "Figure":
        return cls(1, top, bottom, top * top, bottom * bottom, top * bottom)

    def plus(self, other: "Figure") -> "Figure":
        return Figure._make(ours + theirs for ours, theirs in zip(self, other, strict=True))

    @property
    def value(self) -> float:
        return self.top / self.bottom if self.bottom else 0

    @property
    def error(self) -> float:
        """The standard error of a ratio. What never varied in a sample is not thereby certain."""
        if not self.bottom:
            return math.inf
        ratio = self.value
        spread = self.top_squared - 2 * ratio * self.product + ratio**2 * self.bottom_squared
        return math.sqrt(max(spread, 1)) / self.bottom

    @property
    def interval(self) -> float:
        return INTERVAL * self.error

    def differs_from(self, other: "Figure") -> bool:
        return abs(self.value - other.value) > BEYOND_CHANCE * math.hypot(self.error, other.error)


Tally: TypeAlias = Mapping[tuple[str, int], Figure]
"""By measure and side."""

MEASURES: Mapping[str, Callable[[Result, int], Figure]] = {
    "wins": lambda game, side: Figure.of(round(game.lost[side] - game.lost[1 - side], 9) < 0),
    "loses": lambda game, side: Figure.of(game.models[side]),
    "charges home": lambda game, side: Figure.of(game.arrivals[side], game.charges[side]),
    "holds": lambda game, side: Figure.of(game.holder == side),
}


def added(one: Tally, other: Tally) -> Tally:
    return {key: one.get(key, Figure()).plus(other.get(key, Figure())) for key in {**one, **other}}


def games_in(tally: Tally) -> int:
    return tally["wins", 0].games if tally else 0


def is_settled(tally: Tally) -> bool:
    """Every chance is known to 3 points. Charges are left out, since few may be declared."""
    chances = (figure for (name, _), figure in tally.items() if name in ("wins", "holds"))
    is_close = games_in(tally) >= FEWEST_GAMES and all(f.interval <= PRECISION for f in chances)
    return is_close or games_in(tally) >= GAMES


def played(encounter: Encounter, games: range, seed: int, stop: Callable[[], bool] = bool) -> Tally:
    """Each has its own dice, so how they are batched changes nothing.

    The sides take it in turns to go first, so it stops only after a pair.
    """
    start = deployed(encounter)
    tally: Tally = {}
    for number in games:
        result = Game(encounter, start, Sampled(seed * 1_000_003 + number), number % 2).play()
        own = {
            (name, side): count(result, side) for name, count in MEASURES.items() for side in (0, 1)
        }
        tally = added(tally, own)
        if number % 2 and stop():
            break
    return tally
