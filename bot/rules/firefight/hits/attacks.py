"""One model's fire with one weapon, reduced to the numbers that dice are rolled against."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

from bot.rules.dice import Expression, parse_expression
from bot.rules.firefight.board.geometry import Point
from bot.rules.firefight.charts import (
    RAPID_FIRE_RANGE,
    TEMPLATE_LENGTH,
    TO_HIT,
    TO_HIT_AGAIN,
    to_wound,
    within,
)
from bot.rules.firefight.units.army_rules.effects import On, Reroll
from bot.rules.firefight.units.army_rules.in_force import NO_RULES, InForce
from bot.rules.firefight.units.special_rules import Rule, Trait, number_of
from bot.rules.firefight.units.squads import Facing, Kind
from bot.rules.firefight.units.weapons import HANDY, Type, Weapon

SNIPER_STRENGTH = 3
LANCE_ARMOUR = 12
RENDING_AP = 2


Rider = Literal["", "stuns", "force"]


class Wound(NamedTuple):
    """A wound before its save."""

    strength: int | None = None
    ap: int | None = None
    """A power weapon's blow is AP2 here, since it too allows no armour and no Feel No Pain."""
    allows_cover: bool = True
    area: bool = False
    """From a blast or a template, and so doubled against Swarms."""
    pinning: bool = False
    pinning_modifier: int = 0
    cover_modifier: int = 0
    cover_doubted: bool = False
    """Passed cover saves are rolled again."""
    damage_dice: int = 1
    """The best of so many on the damage table or, if it is negative, the worst."""
    melee: bool = False
    rider: Rider = ""
    """What a thunder hammer or a force weapon does besides."""


@dataclass(frozen=True, slots=True, eq=False)
class Gun:
    """A weapon with its rules looked up. There is one for each weapon, so it hashes quickly."""

    weapon: Weapon
    name: str
    shots: Expression
    template: bool
    blast: float
    wounds_on: int | None
    twin_linked: bool
    master_crafted: bool
    gets_hot: bool
    rending: bool
    one_shot: bool
    wound: Wound
    rerolls_hits: Reroll = Reroll.NONE
    rerolls_wounds: Reroll = Reroll.NONE
    rerolls_piercing: Reroll = Reroll.NONE
    extra_hits: int = 0
    """For each 6 to hit."""
    sixes_glance: bool = False
    haywire: bool = False
    because: tuple[str, ...] = ()
    """The army rules that have changed it."""

    @property
    def rent(self) -> Wound:
        """What a Rending 6 inflicts."""
        return self.wound._replace(ap=min(self.wound.ap or RENDING_AP, RENDING_AP))

    def to_wound(self, toughness: int) -> int | None:
        need = self.wounds_on or to_wound(self.wound.strength, toughness)
        return need or (6 if self.rending else None)

    @property
    def menace(self) -> float:
        """Ours: how much its owner would miss it. A boltgun is 1."""
        shots = self.shots.constant + sum(t.count * (t.sides + 1) / 2 for t in self.shots.terms)
        if self.template or self.blast:
            shots *= 3
        elif self.weapon.type is Type.RAPID_FIRE:
            shots *= 2
        strength = self.wound.strength or (4 if self.wounds_on else 0)
        piercing = 1.5 if (self.wound.ap or 7) <= 3 else 1
        return shots * strength**2 * piercing / 32


@lru_cache(maxsize=4096)
def gun_of(weapon: Weapon) -> Gun:
    traits = weapon.traits
    sniper, twin_linked = Trait.SNIPER in traits, Trait.TWIN_LINKED in traits
    is_barrage = weapon.is_barrage and weapon.type not in HANDY
    wound = Wound(
        strength=weapon.strength,
        ap=weapon.ap,
        allows_cover=not (weapon.template or Trait.IGNORES_COVER in traits),
        area=bool(weapon.template or weapon.blast),
        pinning=sniper or is_barrage or Trait.PINNING in traits,
        pinning_modifier=-1 if is_barrage and weapon.type is Type.ORDNANCE else 0,
    )
    # A twin-linked template re-rolls wounding or penetration, having no roll to hit.
    instead = Reroll.FAILED if twin_linked and weapon.template else Reroll.NONE
    return Gun(
        weapon=weapon,
        name=weapon.name,
        shots=parse_expression(weapon.shots.partition("/")[0]),
        template=weapon.template,
        blast=0 if weapon.template else weapon.blast,
        wounds_on=weapon.wounds_on,
        twin_linked=twin_linked,
        master_crafted=Trait.MASTER_CRAFTED in traits,
        gets_hot=Trait.GETS_HOT in traits,
        rending=sniper or Trait.RENDING in traits,
        one_shot=Trait.ONE_SHOT in traits,
        wound=wound,
        rerolls_hits=Reroll.FAILED if twin_linked else Reroll.NONE,
        rerolls_wounds=instead,
        rerolls_piercing=instead,
    )


class Piercing(NamedTuple):
    """An attack against armour."""

    strength: int
    bonus: int
    dice: int
    armour: int
    facing: Facing
    highest: bool = False
    """Ordnance keeps the higher of its dice, where others add them."""
    shielding: int = 0
    """How much of the armour is lost with the first penetrating hit."""

    @property
    def unshielded(self) -> "Piercing":
        return self._replace(armour=self.armour - self.shielding, shielding=0)


class Attack(NamedTuple):
    gun: Gun
    bs: int
    rate: int
    """It multiplies the gun's shots: 2 for Rapid Fire at short range, or a model's blows."""
    overheats: bool
    covers: int = 1
    """Models under each template or blast."""
    piercing: Piercing | None = None
    centre: Point | None = None
    """Where a blast is aimed, on the map."""
    hits_on: int | None = None
    """For a blow, in place of Ballistic Skill. A 1 needs no roll."""

    @property
    def need(self) -> int:
        return self.hits_on or TO_HIT[self.bs] or 7

    @property
    def rerolls_misses(self) -> bool:
        return bool(self.gun.rerolls_hits or self.gun.master_crafted or TO_HIT_AGAIN[self.bs])


def in_range(weapon: Weapon, distance: float) -> bool:
    reach = TEMPLATE_LENGTH if weapon.template else weapon.range
    return reach is not None and within(distance, reach) and within(weapon.least_range, distance)


def attack_with(gun: Gun, firer: Kind, distance: float, rules: InForce = NO_RULES) -> Attack:
    rapid = gun.weapon.type is Type.RAPID_FIRE and within(distance, RAPID_FIRE_RANGE)
    bs, rate = max(rules.value(On.BS, firer.bs), 1), rules.value(On.SHOTS, 2 if rapid else 1)
    return Attack(gun, bs, rate, gun.gets_hot and not firer.armour)


def piercing_with(
    gun: Gun, rules: InForce, distance: float, armour: int, facing: Facing, shielding: int = 0
) -> Piercing | None:
    """None for a Strength X weapon, which cannot harm a vehicle. `rules` are the firer's."""
    weapon = gun.weapon
    strength = SNIPER_STRENGTH if Trait.SNIPER in weapon.traits else gun.wound.strength
    if strength is None:
        return None
    most = LANCE_ARMOUR if Trait.LANCE in weapon.traits else armour + shielding
    half_range = (weapon.range or TEMPLATE_LENGTH) / 2
    melts = Trait.MELTA in weapon.traits and within(distance, half_range)
    is_ordnance = weapon.type is Type.ORDNANCE and not melts
    dice = rules.value(On.PENETRATION_DICE, 2 if melts or is_ordnance else 1)
    return Piercing(
        strength=strength,
        bonus=1 if rules.has(Rule.TANK_HUNTERS) else 0,
        dice=dice,
        armour=min(armour + shielding, most),
        facing=facing,
        highest=is_ordnance and dice > 1,
        shielding=min(armour + shielding, most) - min(armour, most),
    )


class Body(NamedTuple):
    """What decides whether a wound tells."""

    wounds: int
    own_toughness: int
    save: int | None
    invulnerable: int | None
    feel_no_pain: int | None
    eternal: bool
    stealth: bool
    swarm: bool
    rerolls_saves: Reroll = Reroll.NONE


def body_of(kind: Kind, rules: InForce = NO_RULES) -> Body:
    had = (*kind.rules, *rules.granted)
    return Body(
        wounds=kind.wounds,
        own_toughness=kind.own_toughness or kind.toughness or 0,
        save=kind.save,
        invulnerable=rules.need(On.INVULNERABLE, kind.invulnerable),
        feel_no_pain=number_of(Rule.FEEL_NO_PAIN, had),
        eternal=Rule.ETERNAL_WARRIOR in had,
        stealth=Rule.SWARM in had or Rule.STEALTH in had,
        swarm=Rule.SWARM in had,
        rerolls_saves=rules.reroll(On.SAVES),
    )
