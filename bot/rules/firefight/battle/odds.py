"""The odds of one round's blows between two units: exact, or else sampled from the referee."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import lru_cache, partial
from itertools import product
from typing import NamedTuple, TypeAlias, TypeVar

from bot.rules.firefight.battle.assault.blades import Impetus
from bot.rules.firefight.battle.assault.blows import (
    Round,
    Strikers,
    declare,
    impetus_of,
    steps_of,
    strike,
)
from bot.rules.firefight.battle.assault.phase import may_counter_attack, round_of
from bot.rules.firefight.battle.procedure import looked_at
from bot.rules.firefight.battle.situation import Fight, Turn
from bot.rules.firefight.charts import Damage
from bot.rules.firefight.hits.allocation import deal
from bot.rules.firefight.hits.attacks import Attack
from bot.rules.firefight.hits.chances import (
    RADIX,
    Spread,
    fire_spread,
    unsaved,
    unsaved_of,
    wound_chances,
)
from bot.rules.firefight.hits.vehicle_damage import Chassis, damage
from bot.rules.firefight.hits.wounds import Left, Shelter, harm
from bot.rules.firefight.hits.wounds import strike as struck
from bot.rules.firefight.odds.volley import SAMPLES, damage_totals, or_nothing, total_of
from bot.rules.firefight.shooting import notes
from bot.rules.firefight.shooting.casualties import shares_of
from bot.rules.firefight.shooting.fray import UNDAMAGED, Fray, Troops
from bot.rules.firefight.shooting.vehicles import chassis_of
from bot.rules.firefight.targeting.lineup import Force, Lineup
from bot.rules.odds import Sampled, TooManyPaths

K = TypeVar("K", bound=Hashable)

MOST_WORK = 150_000
"""Outcomes to weigh, past which a round is sampled."""
_BLOWS_IN_FULL = 60
"""A round with more gets fewer samples, so that it takes no longer."""

_Pool: TypeAlias = tuple[tuple[int, ...], int, tuple[tuple[Attack, int], ...]]
"""The groups that are struck at, their Toughness, and each attack with the models that make it."""


class Plight(NamedTuple):
    """What has become of a unit."""

    left: tuple[Left, ...]
    suffered: int = 0
    """Wounds lost or, for a vehicle, rolls on the damage table."""
    chassis: Chassis | None = None

    @property
    def standing(self) -> int:
        return sum(len(left) - left.count(0) for left in self.left)


class AssaultOdds(NamedTuple):
    forces: tuple[Force, Force]
    strikers: Sequence[Strikers]
    chances: Mapping[tuple[tuple[int, int], tuple[int, int]], float]
    """By what the first unit and the second have each suffered, and have left standing."""
    counter_attack: float | None
    """The chance that the second passes its test, if it takes one."""
    samples: int = 0
    """0 if it is exact."""

    def suffered(self, side: int) -> Spread:
        return _mapped(self.chances, lambda fates: fates[side][0])

    def standing(self, side: int) -> Spread:
        return _mapped(self.chances, lambda fates: fates[side][1])

    def wins(self, side: int) -> float:
        """A side that is wiped out loses, whatever the score."""

        def merit(fate: tuple[int, int]) -> tuple[bool, int]:
            return fate[1] > 0, -fate[0]

        return sum(p for f, p in self.chances.items() if merit(f[side]) > merit(f[1 - side]))


def _mapped(chances: Mapping[K, float], key: Callable[[K], int]) -> Spread:
    spread: Spread = defaultdict(float)
    for outcome, chance in chances.items():
        spread[key(outcome)] += chance
    return dict(spread)


def assault_odds(turn: Turn, first: int, second: int, *, exact: bool = True) -> AssaultOdds:
    """Between two units that `turn` has in contact. Every model is taken to be engaged."""
    field = looked_at(turn)
    units = [field[first], field[second]]
    lineup, engaged = round_of(field, units, Fight(engaged={u.id: u.standing for u in units}))
    impetus = {unit.id: impetus_of(field, unit) for unit in units}
    usual = Round(lineup, engaged, impetus, turn.battle.dazed).strikers
    fray = Fray(lineup, Sampled(0))
    forces = fray.troops[units[0].id].force, fray.troops[units[1].id].force
    ways, counter = [(1.0, usual)], None
    if may_counter_attack(field, fray, units[1]):
        leadership = max(fray.troops[units[1].id].leadership or 12, 2)
        counter = sum(a + b <= leadership for a, b in product(range(1, 7), repeat=2)) / 36
        roused: dict[int, Impetus] = {
            units[1].id: impetus[units[1].id]._replace(counter_attacks=True)
        }
        everyone = Round(lineup, engaged, impetus | roused, turn.battle.dazed).strikers
        ways = [(1 - counter, usual), (counter, everyone)]
    odds = AssaultOdds(forces, usual, {}, counter)
    if not exact:
        return _sampled(odds, lineup, ways)
    try:
        chances: dict[tuple[tuple[int, int], tuple[int, int]], float] = defaultdict(float)
        for weight, everyone in ways:
            for (one, other), chance in _Enumeration(forces, everyone).chances().items():
                chances[(one.suffered, one.standing), (other.suffered, other.standing)] += (
                    weight * chance
                )
    except TooManyPaths:
        return _sampled(odds, lineup, ways)
    return odds._replace(chances=dict(chances))


class _Enumeration:
    """Both units' plights together, from one Initiative step to the next."""

    def __init__(self, forces: Sequence[Force], everyone: Sequence[Strikers]) -> None:
        self._forces, self._everyone = forces, everyone
        self._work_left = MOST_WORK
        self._known: dict[tuple[int, Plight, _Pool, int], dict[Plight, float]] = {}
        riders = {c.blow.attack.gun.wound.rider for s in everyone for c in s.choices}
        if "force" in riders or any(f.unit.is_vehicle and f.standing > 1 for f in forces):
            raise TooManyPaths

    def _spend(self, work: int) -> None:
        self._work_left -= work
        if self._work_left < 0:
            raise TooManyPaths

    def chances(self) -> dict[tuple[Plight, Plight], float]:
        first, second = map(_unhurt, self._forces)
        states = {(first, second): 1.0}
        for step in steps_of(self._everyone):
            after: dict[tuple[Plight, Plight], float] = defaultdict(float)
            for state, chance in states.items():
                ones, others = self._step(state, step)
                self._spend(len(ones) * len(others) // 4 + 1)
                for (one, p), (other, q) in product(ones.items(), others.items()):
                    after[one, other] += chance * p * q
            states = after
        return states

    def _step(self, state: tuple[Plight, Plight], step: int) -> list[dict[Plight, float]]:
        troops = {f.unit.id: _as_troops(f, p) for f, p in zip(self._forces, state, strict=True)}
        fates = [{plight: 1.0} for plight in state]
        for volley in declare(troops, self._everyone, step):
            side = self._forces.index(volley.target.force)
            attacks = tuple((attack, len(models)) for attack, models in volley.attacks.items())
            pool, after = (
                (volley.among, volley.toughness or 0, attacks),
                defaultdict[Plight, float](float),
            )
            for plight, chance in fates[side].items():
                for result, likelihood in self._suffering(side, plight, pool, step).items():
                    after[result] += chance * likelihood
            fates[side] = after
        return fates

    def _suffering(self, side: int, plight: Plight, pool: _Pool, step: int) -> dict[Plight, float]:
        key, force = (side, plight, pool, step), self._forces[side]
        if key not in self._known:
            rule = partial(self._wounded, step=step) if plight.chassis is None else self._battered
            self._known[key] = rule(force, plight, pool)
        return self._known[key]

    def _wounded(self, force: Force, plight: Plight, pool: _Pool, step: int) -> dict[Plight, float]:
        among, toughness, attacks = pool
        if not (shares := shares_of(_as_troops(force, plight), step, among)):
            return {plight: 1.0}
        inflicts = {attack: wound_chances(attack.gun, toughness) for attack, _ in attacks}
        ways: list[tuple[float, list[Spread]]] = []
        if len(shares) == 1:
            (body,) = (share.body for share in shares.values())
            harms = {
                a: [(harm(w, body, Shelter()), p) for w, p in own] for a, own in inflicts.items()
            }
            each = {
                a: or_nothing([(p * h.chance, unsaved(h)) for h, p in own])
                for a, own in harms.items()
            }
            ways.append((1.0, [total_of(dict(attacks), each)]))
        else:
            sorts = list(dict.fromkeys(wound for own in inflicts.values() for wound, _ in own))
            each = {
                a: or_nothing([(p, RADIX ** sorts.index(w)) for w, p in own])
                for a, own in inflicts.items()
            }
            for key, chance in total_of(dict(attacks), each).items():
                counts = [(wound, key // RADIX**digit % RADIX) for digit, wound in enumerate(sorts)]
                self._spend(5 * len(shares))
                hands = deal(tuple(shares.values()), tuple(n for n in counts if n[1]), Shelter())
                ways.append((chance, list(map(_unsaved_of, hands))))
        fates: dict[tuple[Left, ...], float] = defaultdict(float)
        for chance, spreads in ways:
            lefts = [
                _lefts(plight.left[g], spread) for g, spread in zip(shares, spreads, strict=True)
            ]
            for outcome in product(*lefts):
                self._spend(1)
                left, likelihood = list(plight.left), chance
                for group, (own, p) in zip(shares, outcome, strict=True):
                    left[group], likelihood = own, likelihood * p
                fates[tuple(left)] += likelihood
        whole = sum(map(sum, force.left))
        return {Plight(left, whole - sum(map(sum, left))): p for left, p in fates.items()}

    def _battered(self, force: Force, plight: Plight, pool: _Pool) -> dict[Plight, float]:
        fates = {plight: 1.0}
        for attack, models in pool[2]:
            totals = damage_totals(attack, force.groups[0], None)
            rolls = fire_spread(attack, models, or_nothing([(sum(totals.values()), 1)]))
            shares = {
                total: chance / sum(totals.values()) for total, chance in totals.items() if chance
            }
            blend: dict[Plight, float] = defaultdict(float)
            for count in range(max(rolls) + 1):
                self._spend(len(fates))
                for fate, chance in fates.items():
                    blend[fate] += chance * rolls.get(count, 0)
                fates = _after_a_roll(fates, shares)
            fates = blend
        return fates


_unsaved_of = lru_cache(maxsize=4096)(unsaved_of)


def _lefts(left: Left, spread: Spread) -> list[tuple[Left, float]]:
    after: dict[Left, float] = defaultdict(float)
    for count, chance in spread.items():
        after[struck(left, *divmod(count, RADIX))] += chance
    return list(after.items())


def _after_a_roll(fates: Mapping[Plight, float], totals: Spread) -> dict[Plight, float]:
    after: dict[Plight, float] = defaultdict(float)
    for (left, suffered, chassis), chance in fates.items():
        assert chassis
        for total, likelihood in totals.items():
            result = damage(total, chassis)
            is_lost = result in (Damage.WRECKED, Damage.EXPLODES)
            fate = Plight(((0,),) if is_lost else left, suffered + 1, chassis.after(result))
            after[fate] += chance * likelihood
    return after


def _unhurt(force: Force) -> Plight:
    vehicle = force.groups[0].members[0]
    chassis = chassis_of(force.unit, vehicle, UNDAMAGED, squadron=False)
    return Plight(tuple(force.left), 0, chassis if force.unit.is_vehicle else None)


def _as_troops(force: Force, plight: Plight) -> Troops:
    return Troops(force, force.unit.id, list(plight.left), plight.standing)


class _Tallying(Sampled):
    """Counts what blows take, and so not an explosion's victims."""

    def __init__(self) -> None:
        super().__init__(0)
        self.suffered: Counter[int] = Counter()
        self._is_a_blow = False

    def note(self, note: object) -> None:
        if isinstance(note, notes.Volley | notes.Exploded):
            self._is_a_blow = isinstance(note, notes.Volley)
        elif isinstance(note, notes.Losses) and self._is_a_blow:
            self.suffered[note.unit] += note.wounds
        elif isinstance(note, notes.Damaged | notes.ShruggedOff):
            self.suffered[note.unit] += 1


def _sampled(
    odds: AssaultOdds, lineup: Lineup, ways: Sequence[tuple[float, Sequence[Strikers]]]
) -> AssaultOdds:
    blows = sum(len(s.slots) * s.choices[0].blow.attack.rate for s in odds.strikers)
    samples = round(SAMPLES * min(_BLOWS_IN_FULL / max(blows, 1), 1))
    play, chances = _Tallying(), defaultdict[tuple[tuple[int, int], tuple[int, int]], float](float)
    for _ in range(samples):
        fray = Fray(lineup, play)
        play.suffered.clear()
        strike(fray, ways[0][1] if play.luck() < ways[0][0] else ways[-1][1])
        one, other = (
            (play.suffered[f.unit.id], fray.troops[f.unit.id].standing) for f in odds.forces
        )
        chances[one, other] += 1 / samples
    return odds._replace(chances=dict(chances), samples=samples)
