"""The odds of every way to play a duel, from the functions that referee it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import partial
from itertools import product
from typing import Generic, NamedTuple, TypeVar

from bot.rules.duel.exchange import Result, exchange_fire
from bot.rules.duel.procedures import special_rounds, unanswered
from bot.rules.duel.shots import Shot
from bot.rules.duel.standoff import Barred, Standoff
from bot.rules.duel.terms import Aspect
from bot.rules.odds import Exact, Sampled, TooManyPaths
from bot.rules.procedure import Play

R = TypeVar("R", bound=Hashable)
K = TypeVar("K")

BUDGET = 60_000
"""Paths to enumerate before sampling instead: about a second's work."""
SAMPLES = 2_500


class Course(NamedTuple):
    """One way that the players' choices can go."""

    pivot: Aspect | None
    duel: bool
    attacker_loads: str
    """Special ammunition, or nothing for what it would fire anyway."""
    defender_loads: str
    run: Callable[[Play], Result]


class Odds(NamedTuple, Generic[R]):
    chances: Mapping[R, Fraction]
    samples: int = 0
    """0 if the chances are exact."""

    def by(self, key: Callable[[R], K]) -> defaultdict[K, Fraction]:
        """The chance of each value of one part of the result."""
        summed = defaultdict[K, Fraction](Fraction)
        for result, chance in self.chances.items():
            summed[key(result)] += chance
        return summed


def courses(verdicts: Mapping[Aspect | None, Standoff | Barred]) -> list[Course]:
    return [course for pivot, verdict in verdicts.items() for course in _courses(pivot, verdict)]


def _courses(pivot: Aspect | None, verdict: Standoff | Barred) -> Iterator[Course]:
    if isinstance(verdict, Standoff):
        pairs = product(_loads(verdict.attack).items(), _loads(verdict.defence).items())
        for (mine, attack), (theirs, defence) in pairs:
            run = partial(_fight, verdict, attack, defence)
            yield Course(pivot, True, mine, theirs, run)
    for load, shot in _loads(verdict.declared).items() if verdict.declared else ():
        loads = (load, "") if verdict.duel.defender_declares else ("", load)
        yield Course(pivot, False, *loads, partial(unanswered, verdict.duel, shot))


def _loads(shot: Shot) -> dict[str, Shot]:
    return {"": shot, **special_rounds(shot)}


def _fight(standoff: Standoff, attack: Shot, defence: Shot, play: Play) -> Result:
    return exchange_fire(play, attack, defence, standoff.first)


def weigh(runs: Sequence[Callable[[Play], R]], budget: int = BUDGET) -> list[Odds[R]]:
    """Exact where that is quick, and otherwise sampled. Later questions take their defaults."""
    exact = Exact(budget)
    weighed = []
    for run in runs:
        try:
            weighed.append(Odds(exact.odds(run)))
        except TooManyPaths:
            play = Sampled(seed=0)
            counts = Counter(run(play) for _ in range(SAMPLES))
            weighed.append(Odds({r: Fraction(n, SAMPLES) for r, n in counts.items()}, SAMPLES))
    return weighed
