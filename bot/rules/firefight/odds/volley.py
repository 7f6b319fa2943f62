"""The odds of one unit's fire at another: worked out exactly, or else sampled from the referee."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from contextlib import suppress
from functools import reduce
from typing import NamedTuple

from bot.rules.firefight.charts import Damage
from bot.rules.firefight.hits.allocation import deal
from bot.rules.firefight.hits.attacks import Attack, Wound
from bot.rules.firefight.hits.chances import (
    NOTHING,
    RADIX,
    Spread,
    add,
    clipped_share,
    fire_spread,
    mean_hits,
    mixed,
    passes,
    piercing_chances,
    toll,
    toll_of,
    unsaved,
    wound_chances,
)
from bot.rules.firefight.hits.groups import Group
from bot.rules.firefight.hits.vehicle_damage import Chassis, damage
from bot.rules.firefight.hits.wounds import Shelter, harm
from bot.rules.firefight.shooting import notes
from bot.rules.firefight.shooting.casualties import shares_of
from bot.rules.firefight.shooting.fray import UNDAMAGED, Fray, Troops
from bot.rules.firefight.shooting.vehicles import Breach, chassis_of, ignored_on
from bot.rules.firefight.shooting.volley import Gunner, Volley, fire
from bot.rules.firefight.targeting.lineup import Force, Lineup
from bot.rules.firefight.targeting.situation import Situation
from bot.rules.odds import Sampled, TooManyPaths

SAMPLES = 9604
"""Enough for a 95% interval of 1 point either way."""
MOST_HITS = 300
MOST_POOLS = 3000
"""Past either, a volley is sampled."""
_HITS_IN_FULL = 100
"""A heavier volley gets fewer samples, so that it takes no longer."""
_SEVERITY: list[Damage | None] = [None, *Damage]


class VolleyOdds(NamedTuple):
    attacks: Mapping[Attack, int]
    """How many weapons make each."""
    wounds: Spread
    """Really lost; against vehicles, rolls on the damage table."""
    models: Spread
    worst: Mapping[Damage | None, float]
    """The worst result that vehicles suffer. Empty against other targets."""
    samples: int = 0
    """0 if it is exact."""


def volley_odds(situation: Situation, samples: int = SAMPLES) -> VolleyOdds:
    """The first camp's unit fires all at once, at the second's."""
    lineup = Lineup(situation, volley=True)
    firer, target = sorted(lineup.forces, key=lambda force: force.camp)
    gunners = gunners_of(firer)
    attacks = {attack: len(own) for attack, own in gunners.items()}
    hits = sum(mean_hits(attack) * weapons for attack, weapons in attacks.items())
    cover = lineup.cover(target.unit.id, firer.unit.id)
    # On the map, where a blast lands decides what it covers.
    if hits <= MOST_HITS and not any(attack.centre for attack in attacks):
        with suppress(TooManyPaths):
            if not target.unit.is_vehicle:
                return _at_troops(attacks, _fresh(target), cover)
            if target.standing == 1:
                return _at_vehicle(attacks, target, cover)
    return sampled_volley(lineup, round(samples * min(_HITS_IN_FULL / max(hits, 1), 1)) or 1)


def gunners_of(firer: Force) -> dict[Attack, list[Gunner]]:
    gunners: dict[Attack, list[Gunner]] = {}
    for team in (team for teams in firer.teams.values() for team in teams):
        for use in team.plans[0].uses:
            gunners.setdefault(use.attack, []).extend((team.group, slot) for slot in team.slots)
    return gunners


def _fresh(target: Force) -> Troops:
    """Outside a firefight nothing startles it, so a unit that has gone to ground stays down."""
    troops = Troops.fresh(target)
    troops.down = bool(target.unit.gone_to_ground)
    return troops


def total_of(attacks: Mapping[Attack, int], each_hit: Mapping[Attack, Spread]) -> Spread:
    spreads = (
        fire_spread(attack, weapons, each_hit[attack]) for attack, weapons in attacks.items()
    )
    return reduce(add, spreads, NOTHING)


def or_nothing(outcomes: list[tuple[float, int]]) -> Spread:
    spread: Spread = {0: 1.0}
    for chance, key in outcomes:
        if chance:
            spread[key] = spread.get(key, 0.0) + chance
            spread[0] -= chance
    return spread


def _at_troops(attacks: Mapping[Attack, int], target: Troops, cover: int | None) -> VolleyOdds:
    shelter, groups = Shelter(cover, target.down), target.force.groups
    inflicts = {attack: wound_chances(attack.gun, target.toughness) for attack in attacks}
    if len(groups) == 1:
        each_hit = {}
        for attack, wounds in inflicts.items():
            harms = [(harm(wound, groups[0].body, shelter), chance) for wound, chance in wounds]
            each_hit[attack] = or_nothing([(p * h.chance, unsaved(h)) for h, p in harms])
        lost = toll(target.left[0], total_of(attacks, each_hit))
    else:
        lost = _allocated(attacks, inflicts, target, shelter)
    wounds_lost: Spread = defaultdict(float)
    models_lost: Spread = defaultdict(float)
    for key, chance in lost.items():
        wounds_lost[key % RADIX] += chance
        models_lost[key // RADIX] += chance
    return VolleyOdds(attacks, dict(wounds_lost), dict(models_lost), {})


def _allocated(
    attacks: Mapping[Attack, int],
    inflicts: Mapping[Attack, list[tuple[Wound, float]]],
    target: Troops,
    shelter: Shelter,
) -> Spread:
    """Deal out every pool of wounds that the volley could make, as the referee would."""
    sorts = list(dict.fromkeys(wound for wounds in inflicts.values() for wound, _ in wounds))
    each_hit = {
        attack: or_nothing([(chance, RADIX ** sorts.index(wound)) for wound, chance in wounds])
        for attack, wounds in inflicts.items()
    }
    pools = total_of(attacks, each_hit)
    shares = tuple(shares_of(target, 0).values())
    if len(pools) * len(shares) ** 2 > 16 * MOST_POOLS or len(pools) > MOST_POOLS:
        raise TooManyPaths
    parts = []
    for key, chance in pools.items():
        counts = [(wound, key // RADIX**digit % RADIX) for digit, wound in enumerate(sorts)]
        hands = deal(shares, tuple(pair for pair in counts if pair[1]), shelter)
        tolls = (toll_of(share.left, hand) for share, hand in zip(shares, hands, strict=True))
        parts.append((chance, reduce(add, tolls)))
    return mixed(parts)


_Plight = tuple[Chassis, int]
"""A vehicle's state, and the severity of its worst result so far."""


def _after_hit(
    plights: Mapping[_Plight, float], totals: Spread, vehicle: Group
) -> dict[_Plight, float]:
    """`totals` are the modified damage rolls that one hit may bring."""
    harmless = 1 - sum(totals.values())
    after = defaultdict(float, {plight: chance * harmless for plight, chance in plights.items()})
    for (chassis, worst), chance in plights.items():
        for total, likelihood in totals.items():
            result = damage(total, chassis)
            damaged = chassis.after(result)
            ignored = passes(ignored_on(vehicle, result))
            after[chassis, worst] += chance * likelihood * ignored
            after[damaged, max(worst, _SEVERITY.index(result))] += (
                chance * likelihood * (1 - ignored)
            )
    return after


def _at_vehicle(attacks: Mapping[Attack, int], target: Force, cover: int | None) -> VolleyOdds:
    (group,) = target.groups
    (vehicle,) = group.members
    plights = {(chassis_of(target.unit, vehicle, UNDAMAGED, squadron=False), 0): 1.0}
    each_hit = {}
    for attack, weapons in attacks.items():
        totals = damage_totals(attack, group, cover)
        each_hit[attack] = or_nothing([(sum(totals.values()), 1)])
        hits = fire_spread(attack, weapons, {1: 1.0})
        blend: dict[_Plight, float] = defaultdict(float)
        for count in range(max(hits) + 1):
            for plight, chance in plights.items():
                blend[plight] += chance * hits.get(count, 0)
            plights = _after_hit(plights, totals, group)
        plights = blend
    worst = dict.fromkeys(_SEVERITY, 0.0)
    for (_, severity), chance in plights.items():
        worst[_SEVERITY[severity]] += chance
    destroyed = worst[Damage.WRECKED] + worst[Damage.EXPLODES]
    return VolleyOdds(attacks, total_of(attacks, each_hit), or_nothing([(destroyed, 1)]), worst)


def _kept_die(dice: int) -> Spread:
    """The best of so many or, if that is negative, the worst."""
    ranks = {face: face if dice > 0 else 7 - face for face in range(1, 7)}
    return {
        face: (n ** abs(dice) - (n - 1) ** abs(dice)) / 6 ** abs(dice) for face, n in ranks.items()
    }


def damage_totals(attack: Attack, vehicle: Group, cover: int | None) -> Spread:
    if attack.piercing is None:
        return {}
    parts = []
    for clipped, share in ((False, 1 - clipped_share(attack)), (True, clipped_share(attack))):
        chances = piercing_chances(attack.gun, attack.piercing, clipped)
        for glancing, chance in zip((True, False), chances, strict=True):
            breach = Breach(glancing, attack.gun.wound)
            modifier, rolls = (
                breach.modifier(vehicle.members[0]),
                _kept_die(breach.wound.damage_dice),
            )
            saved = passes(breach.save(vehicle, cover))
            saved *= 1 + vehicle.body.rerolls_saves.share(saved)
            parts.append(
                (share * chance * (1 - saved), {r + modifier: p for r, p in rolls.items()})
            )
    return mixed(parts)


class _Observed(Sampled):
    """Keeps the worst result on the damage table."""

    worst = 0

    def note(self, note: object) -> None:
        if isinstance(note, notes.Damaged):
            self.worst = max(self.worst, _SEVERITY.index(note.result))


def sampled_volley(lineup: Lineup, samples: int, seed: int = 0) -> VolleyOdds:
    """The frequencies that the referee itself produces."""
    firer, target = sorted(lineup.forces, key=lambda force: force.camp)
    gunners, standing, play = gunners_of(firer), target.unit.standing, _Observed(seed)
    wounds: Counter[int] = Counter()
    models: Counter[int] = Counter()
    worst = Counter(dict.fromkeys(_SEVERITY if target.unit.is_vehicle else (), 0))
    for _ in range(samples):
        fray, play.worst = Fray(lineup, play), 0
        victim = fray.troops[target.unit.id] = _fresh(target)
        fire(fray, Volley(fray.troops[firer.unit.id], victim, gunners, standing))
        wounds[fray.suffered[1]] += 1
        models[standing - victim.standing] += 1
        if worst:
            worst[_SEVERITY[play.worst]] += 1
    return VolleyOdds(
        {attack: len(own) for attack, own in gunners.items()},
        {count: times / samples for count, times in wounds.items()},
        {count: times / samples for count, times in models.items()},
        {result: times / samples for result, times in worst.items()},
        samples,
    )
