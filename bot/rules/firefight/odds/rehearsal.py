"""One firefight fought over and over, for its odds, by a shorter road than the referee's.

What needs no dice is remembered from one fight to the next, and ordinary fire is drawn a handful
of dice at a time. Anything else goes to the referee, to which `test_rehearsal.py` holds it all.
"""

from bisect import bisect
from collections.abc import Hashable
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from bot.rules.firefight.fight.procedure import Outcome, end_step, teams_to_fire
from bot.rules.firefight.fight.targets import declare
from bot.rules.firefight.hits.allocation import Hand, Pool, deal
from bot.rules.firefight.hits.attacks import Attack, Wound
from bot.rules.firefight.hits.chances import (
    RADIX,
    Spread,
    fire_spread,
    shots_spread,
    unsaved_of,
    wound_chances,
)
from bot.rules.firefight.hits.wounds import Shelter, strike
from bot.rules.firefight.shooting.casualties import shares_of
from bot.rules.firefight.shooting.fray import Fray, Troops
from bot.rules.firefight.shooting.morale import morale_check
from bot.rules.firefight.shooting.reanimation import reanimate
from bot.rules.firefight.shooting.volley import Volley, fire
from bot.rules.firefight.targeting.lineup import Lineup
from bot.rules.odds import Sampled

_MOST_HITS = 60
"""In one volley. Past this, working out the chances can cost more than the dice."""
_MOST_REMEMBERED = 2000
"""A limit on memory: a large fight seldom stands the same way twice."""


class _Lots(NamedTuple):
    """Counts to draw from, and the marks between 0 and 1 that part each from the next."""

    counts: list[int]
    marks: list[float]

    @classmethod
    def of(cls, spread: Spread) -> "_Lots":
        return cls(list(spread), list(accumulate(spread.values()))[:-1])

    def draw(self, luck: float) -> int:
        return self.counts[bisect(self.marks, luck)]


class _Declared(NamedTuple):
    volley: Volley
    ordinary: list[tuple[Attack, int]] | None
    """Each attack and the models that make it. None if the volley needs the referee."""


@lru_cache(maxsize=1024)
def _wounds(attack: Attack, models: int, toughness: int) -> _Lots:
    """Plain wounds in the first digit, and Rending ones in the second."""
    chances = [chance for _, chance in wound_chances(attack.gun, toughness)]
    each = {0: 1 - sum(chances)} | dict(zip((1, RADIX), chances, strict=False))
    return _Lots.of(fire_spread(attack, models, each))


@lru_cache(maxsize=1024)
def _unsaved(hand: Hand) -> _Lots:
    return _Lots.of(unsaved_of(hand))


def _only_wounds(attack: Attack) -> bool:
    gun = attack.gun
    return not (gun.blast or gun.wound.pinning or attack.overheats or attack.piercing)


def _size(attack: Attack, models: int) -> int:
    """The most hits that it can score. Rending ones count double, being of two kinds."""
    each = attack.covers * (1 + attack.gun.extra_hits) * (2 if attack.gun.rending else 1)
    return models * max(shots_spread(attack)) * each


def _sorted_out(volley: Volley) -> _Declared:
    attacks = [
        (attack._replace(covers=min(attack.covers, volley.targets_standing)), len(gunners))
        for attack, gunners in volley.attacks.items()
    ]
    is_small = sum(_size(*each) for each in attacks) <= _MOST_HITS
    return _Declared(
        volley, attacks if is_small and all(map(_only_wounds, volley.attacks)) else None
    )


class Rehearsal:
    """Nobody has standing orders. Of step 7, only morale checks and reanimation are played."""

    def __init__(self, lineup: Lineup, play: Sampled, grounded: frozenset[int]) -> None:
        self._lineup = lineup
        self._play = play
        self._grounded = grounded
        self._declared: dict[Hashable, list[_Declared]] = {}
        self._dealt: dict[Hashable, list[tuple[int, _Lots]]] = {}

    def fight(self) -> Outcome:
        fray = Fray(self._lineup, self._play)
        for unit in self._grounded:
            fray.troops[unit].down = True
        for fray.step in self._lineup.steps:
            for (firer, target, attacks, standing, *_), ordinary in self._declare(fray):
                victim = fray.troops[target.id]
                if ordinary is None:
                    fire(fray, Volley(fray.troops[firer.id], victim, attacks, standing))
                elif victim.alive and (pool := self._pool(ordinary, victim.toughness)):
                    self._suffer(fray, victim, pool, firer.id)
            end_step(fray)
        scored = fray.verdict(survivors_win=fray.settings.survivors_win)
        fray.step, fray.scoring = 0, False
        for troops in fray.fighters():
            if troops.force.camp in scored.losers:
                morale_check(fray, troops, scored.margin)
            elif fray.settings.winners_check_morale:
                morale_check(fray, troops, 0)
            reanimate(fray, troops)
        return Outcome(*scored, fray.troops)

    def _declare(self, fray: Fray) -> list[_Declared]:
        everyone = fray.troops.values()
        key = fray.step, *[(*t.left, t.down, t.pinned, *t.hulls.items()) for t in everyone]
        if (declared := self._declared.get(key)) is None:
            declared = [_sorted_out(volley) for volley in declare(fray, teams_to_fire(fray))]
            if len(self._declared) * len(everyone) < _MOST_REMEMBERED:
                self._declared[key] = declared
        return declared

    def _pool(self, attacks: list[tuple[Attack, int]], toughness: int) -> Pool:
        pool: dict[Wound, int] = {}
        for attack, models in attacks:
            gun = attack.gun
            rent, plain = divmod(_wounds(attack, models, toughness).draw(self._play.luck()), RADIX)
            if plain:
                pool[gun.wound] = pool.get(gun.wound, 0) + plain
            if rent:
                pool[gun.rent] = pool.get(gun.rent, 0) + rent
        return tuple(pool.items())

    def _deal(self, fray: Fray, victim: Troops, pool: Pool, firer: int) -> list[tuple[int, _Lots]]:
        """Each group that takes wounds, and how many of them may go unsaved."""
        key = fray.step, firer, victim.id, victim.down, pool, *victim.left
        if (dealt := self._dealt.get(key)) is None:
            shares = shares_of(victim, fray.step)
            shelter = Shelter(self._lineup.cover(victim.id, firer), victim.down)
            hands = zip(shares, deal(tuple(shares.values()), pool, shelter, ()), strict=True)
            dealt = [(group, _unsaved(hand)) for group, hand in hands if hand]
            if len(self._dealt) < _MOST_REMEMBERED:
                self._dealt[key] = dealt
        return dealt

    def _suffer(self, fray: Fray, victim: Troops, pool: Pool, firer: int) -> None:
        after = victim.left.copy()
        wounds = 0
        for group, lots in self._deal(fray, victim, pool, firer):
            if count := lots.draw(self._play.luck()):
                after[group] = strike(after[group], *divmod(count, RADIX))
                wounds += sum(victim.left[group]) - sum(after[group])
        if wounds:
            victim.reduce_to(after)
            fray.score(victim, wounds, accident=False)
