"""The chances of an attack's dice, worked out from the charts that the referee rolls on."""

import math
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate, product, repeat
from typing import TypeAlias

from bot.rules.firefight.board.templates import estimate_on_hull, estimate_scattered
from bot.rules.firefight.charts import TO_HIT_AGAIN
from bot.rules.firefight.hits.attacks import Attack, Gun, Piercing, Wound
from bot.rules.firefight.hits.vehicle_damage import Pierce, pierce
from bot.rules.firefight.hits.wounds import Harm, Left, strike
from bot.rules.firefight.units.army_rules.effects import Reroll
from bot.rules.odds import TooManyPaths

Spread: TypeAlias = dict[int, float]
"""The chance of each count. Several counts can share a key as its digits in base `RADIX`."""

RADIX = 1 << 20
MOST_COUNTS = 5000
"""A spread with more is not worth working out exactly."""
NOTHING: Spread = {0: 1.0}
SCATTER_HIT = 5
"""The scatter die is a D6 here: two of its faces show a hit."""


def passes(need: int | None) -> float:
    return (7 - need) / 6 if need else 0.0


def add(a: Spread, b: Spread) -> Spread:
    """The sum of two independent counts."""
    if a is NOTHING:
        return b
    if len(a) > MOST_COUNTS or len(a) * len(b) > 50 * MOST_COUNTS:
        raise TooManyPaths
    total: Spread = defaultdict(float)
    for count, chance in a.items():
        for more, other in b.items():
            total[count + more] += chance * other
    return total


def repeated(once: Spread, times: int) -> Spread:
    """The sum of `times` independent copies."""
    if len(once) == 2 and times < 1000:
        (low, p), (high, q) = once.items()
        return {
            low * (times - n) + high * n: math.comb(times, n) * p ** (times - n) * q**n
            for n in range(times + 1)
        }
    total = NOTHING
    for _ in range(times):
        total = add(total, once)
    return total


def mixed(parts: Iterable[tuple[float, Spread]]) -> Spread:
    """One of several spreads, each with its chance."""
    total: Spread = {}
    for weight, spread in parts:
        for count, chance in spread.items():
            if weight and chance:
                total[count] = total.get(count, 0.0) + weight * chance
    return total


def either(chance: float, spread: Spread) -> Spread:
    """The spread with that chance, or else nothing."""
    return mixed(((1 - chance, NOTHING), (chance, spread)))


def for_each(counts: Spread, each: Spread) -> Spread:
    """The sum of a random number of independent copies."""
    sums = accumulate(repeat(each, max(counts)), add, initial=NOTHING)
    return mixed((counts[count], spread) for count, spread in enumerate(sums) if count in counts)


def mean(spread: Spread) -> float:
    return sum(count * chance for count, chance in spread.items())


def shots_spread(attack: Attack) -> Spread:
    shots = {attack.gun.shots.constant * attack.rate: 1.0}
    for term in attack.gun.shots.terms:
        die = {face * attack.rate: 1 / term.sides for face in range(1, term.sides + 1)}
        shots = add(shots, repeated(die, term.count))
    return shots


def drift_spread(attack: Attack) -> Spread:
    """How far a blast scatters. A twin-linked one is rolled again if it moves at all."""
    arrows = [max(a + b - attack.bs, 0) for a, b in product(range(1, 7), repeat=2)]
    once = either(1 - passes(SCATTER_HIT), mixed((1 / 36, {drift: 1.0}) for drift in arrows))
    return either(1 - once[0], once) if attack.gun.rerolls_hits is Reroll.FAILED else once


def clipped_share(attack: Attack) -> float:
    """Of a blast's hits on a vehicle, those at half Strength."""
    if not attack.gun.blast:
        return 0
    landings = [(estimate_on_hull(attack.gun.blast, d), p) for d, p in drift_spread(attack).items()]
    touching = sum(chance for (touches, _), chance in landings if touches)
    return sum(p for (touches, centred), p in landings if touches and not centred) / touching


def _area_hits(attack: Attack) -> Spread:
    """The hits of one template or blast."""
    diameter = attack.gun.blast
    hits = {attack.covers: 1.0}
    if diameter:
        hits = mixed(
            (chance, {_scattered_hits(attack, diameter, drift): 1.0})
            for drift, chance in drift_spread(attack).items()
        )
    return either(5 / 6, hits) if attack.overheats else hits


def _scattered_hits(attack: Attack, diameter: float, drift: int) -> int:
    if attack.piercing:
        touches, _ = estimate_on_hull(diameter, drift)
        return attack.covers if touches else 0
    return estimate_scattered(attack.covers, diameter, drift)


def _master_crafted(shots: int, first: float, hit: float, each: Spread) -> Spread:
    """The first miss is rolled again in full. Shots before it hit, and later ones are ordinary."""
    parts = [(first**shots, repeated(each, shots))]
    for hits in range(shots):
        later = repeated(either(hit, each), shots - hits - 1)
        spread = add(add(repeated(each, hits), either(first, each)), later)
        parts.append((first**hits * (1 - first), spread))
    return mixed(parts)


def fire_spread(attack: Attack, models: int, each: Spread) -> Spread:
    """The total from `models` firing, when each hit gives `each`."""
    gun, shots = attack.gun, shots_spread(attack)
    if gun.template or gun.blast:
        return for_each(repeated(shots, models), for_each(_area_hits(attack), each))
    first, again = passes(attack.need), TO_HIT_AGAIN[attack.bs]
    rerolled = gun.rerolls_hits.share(first) if first < 1 else 0
    retried = 1 - first - rerolled if again else 0
    hit = first + rerolled * first + retried * passes(again)
    if gun.extra_hits and attack.need > 1:
        sixes = (1 + rerolled + retried) / 6 / hit
        each = mixed(((1 - sixes, each), (sixes, repeated(each, 1 + gun.extra_hits))))
    if gun.master_crafted and gun.rerolls_hits is not Reroll.FAILED:
        one = mixed((p, _master_crafted(count, first, hit, each)) for count, p in shots.items())
        return repeated(one, models)
    if len(shots) == 1:
        return repeated(either(hit, each), models * next(iter(shots)))
    return for_each(repeated(shots, models), either(hit, each))


@lru_cache(maxsize=4096)
def mean_hits(attack: Attack) -> float:
    return mean(fire_spread(attack, 1, {1: 1.0}))


def wound_chances(gun: Gun, toughness: int) -> list[tuple[Wound, float]]:
    """What one hit inflicts."""
    wounding = passes(gun.to_wound(toughness))
    tries = 1 + gun.rerolls_wounds.share(wounding) if wounding else 1
    if gun.rending:
        return [(gun.wound, (wounding - 1 / 6) * tries), (gun.rent, tries / 6)]
    return [(gun.wound, wounding * tries)]


@lru_cache(maxsize=4096)
def piercing_chances(gun: Gun, piercing: Piercing, clipped: bool = False) -> tuple[float, float]:
    """That one hit glances, and that it penetrates."""
    die = [(face, face, 1 / 6) for face in range(1, 7)]
    if gun.rending:  # A 6 adds D3.
        die[-1:] = [(6, 6 + extra, 1 / 18) for extra in (1, 2, 3)]
    chances = dict.fromkeys(Pierce, 0.0)
    for dice in product(die, repeat=piercing.dice):
        faces, scores, weights = zip(*dice, strict=True)
        chances[pierce(gun, piercing, faces, scores, clipped=clipped)] += math.prod(weights)
    tries = 1 + chances[Pierce.BOUNCES] if gun.rerolls_piercing else 1
    return chances[Pierce.GLANCES] * tries, chances[Pierce.PENETRATES] * tries


def unsaved(harm: Harm) -> int:
    """One unsaved wound as a key of a spread: Instant Death is counted in the second digit."""
    return harm.multiple * (RADIX if harm.instant_death else 1)


def toll(left: Left, unsaved_wounds: Spread) -> Spread:
    """What a group loses: wounds in the first digit, and models in the second."""
    wounds, dead = sum(left), left.count(0)
    lost: Spread = defaultdict(float)
    if max(left) == 1:  # Every wound is a model, which saves a good deal of sorting.
        for count, chance in unsaved_wounds.items():
            lost[min(count % RADIX + count // RADIX, wounds) * (RADIX + 1)] += chance
        return lost
    for count, chance in unsaved_wounds.items():
        after = strike(left, *divmod(count, RADIX))
        lost[wounds - sum(after) + (after.count(0) - dead) * RADIX] += chance
    return lost


def unsaved_of(harms: tuple[tuple[Harm, int], ...]) -> Spread:
    total = NOTHING
    for harm, count in harms:
        total = add(total, repeated(either(harm.chance, {unsaved(harm): 1.0}), count))
    return total


@lru_cache(maxsize=16384)
def toll_of(left: Left, harms: tuple[tuple[Harm, int], ...]) -> Spread:
    return toll(left, unsaved_of(harms))
