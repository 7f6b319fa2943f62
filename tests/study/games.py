"""Encounters between library units, played in every process that the machine has."""

from concurrent.futures import ProcessPoolExecutor
from functools import cache, reduce
from itertools import count
from typing import NamedTuple

from bot.rules.firefight.battle import notes
from bot.rules.firefight.game import FIREFIGHTS
from bot.rules.firefight.playtest.encounter import Encounter, Game, Result, deployed
from bot.rules.firefight.playtest.tactics import Tactic
from bot.rules.firefight.playtest.tally import MEASURES, Figure
from bot.rules.firefight.settings import Settings
from bot.rules.firefight.shooting.notes import Scored
from bot.rules.odds import Sampled

PAIRS = 25
"""Of games in one job."""


class Setup(NamedTuple):
    """A side's units are parted by a plus."""

    first: str
    second: str
    distance: int = 12
    cover: int | None = None
    tactics: tuple[str | None, str | None] = (None, None)
    turns: int = 3
    settings: tuple[tuple[str, object], ...] = ()

    def under(self, **settings):
        return self._replace(settings=tuple(sorted((dict(self.settings) | settings).items())))

    @property
    def plain(self):
        return self.under(firefights=False)

    def encounter(self):
        ids = count(1)
        return Encounter(
            units=[
                [_unit(name, next(ids)) for name in side.split(" + ")]
                for side in (self.first, self.second)
            ],
            tactics=[name and Tactic(name) for name in self.tactics],
            distance=self.distance,
            turns=self.turns,
            cover=self.cover,
            settings=Settings(**dict(self.settings)),
        )


def _unit(name, number):
    return FIREFIGHTS.from_library(name).but(id=number, name=f"{name} {number}")


class Repulse(NamedTuple):
    """The firefight after a charge that fell short."""

    wounds: int
    lost: bool


class Played(NamedTuple):
    result: Result
    repulses: list[Repulse]


class _Watching(Sampled):
    def __init__(self, seed):
        super().__init__(seed)
        self.repulses, self._charger, self._camp = [], None, None

    def note(self, note):
        if isinstance(note, notes.Charged) and note.within_range:
            self._charger = note.unit
        elif isinstance(note, notes.Episode) and note.kind == "firefight" and self._charger:
            ids = [[unit.id for unit in camp.units] for camp in note.situation.camps]
            self._camp = next(n for n, own in enumerate(ids) if self._charger in own)
        elif isinstance(note, Scored) and self._camp is not None:
            self.repulses.append(Repulse(note.suffered[self._camp], self._camp in note.losers))
            self._charger = self._camp = None


def _batch(setup, numbers):
    encounter, games = setup.encounter(), []
    start = deployed(encounter)
    for number in numbers:
        play = _Watching(number)
        games.append(Played(Game(encounter, start, play, number % 2).play(), play.repulses))
    return games


@cache
def _pool():
    return ProcessPoolExecutor()


@cache
def played(setup, games):
    """A game's number is its seed, so two setups share their dice for as long as they are alike."""
    batches = [range(n, min(n + 2 * PAIRS, games)) for n in range(0, games, 2 * PAIRS)]
    return [game for each in _pool().map(_batch, [setup] * len(batches), batches) for game in each]


def total(figures):
    return reduce(Figure.plus, figures, Figure())


def each_game(setup, games, measure="wins", side=0):
    return [MEASURES[measure](game.result, side) for game in played(setup, games)]
