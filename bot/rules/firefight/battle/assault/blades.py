"""One model's attacks in close combat, as the numbers that dice are rolled against."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from bot.rules.firefight.charts import to_hit_in_melee
from bot.rules.firefight.hits.attacks import Attack, Gun, Piercing, Wound, gun_of
from bot.rules.firefight.hits.boons import with_boons
from bot.rules.firefight.hits.groups import Group
from bot.rules.firefight.units.army_rules.codex import STORM_SHIELD
from bot.rules.firefight.units.army_rules.effects import Does, On, Reroll, When
from bot.rules.firefight.units.army_rules.in_force import InForce
from bot.rules.firefight.units.melee import DREADNOUGHT_WEAPON, PLAIN, Blade, Grenade
from bot.rules.firefight.units.special_rules import Rule, Trait
from bot.rules.firefight.units.squads import Facing, Figure, Kind
from bot.rules.firefight.units.weapons import Type, Weapon

POWER = 2
"""As an AP: no armour save, and no Feel No Pain."""
_BARE_HANDS = Weapon(name="Close combat", type=Type.MELEE)
_TO_HIT_A_HULL = (1, 4, 6, 6)
"""By its speed in its last turn."""
_IN_THE_ACCOUNT = (On.WS, On.STRENGTH, On.INITIATIVE, On.ATTACKS)


class Impetus(NamedTuple):
    """How a unit comes to this round."""

    charged: bool = False
    blunted: bool = False
    """Defensive grenades have taken its extra attack."""
    through_cover: bool = False
    counter_attacks: bool = False
    first_round: bool = False

    @property
    def when(self) -> list[When]:
        holds = {
            When.CHARGING: self.charged,
            When.COUNTER_ATTACKING: self.counter_attacks,
            When.FIRST_ROUND: self.first_round,
        }
        return [when for when, is_so in holds.items() if is_so]


class Mark(NamedTuple):
    """What is struck at: its majority WS and Toughness, or a vehicle."""

    rules: InForce
    ws: int | None
    toughness: int
    armour: int | None = None
    speed: int = 0
    is_crippled: bool = False
    """Immobilised or, if it is a walker, stunned."""
    is_large: bool = False

    def need(self, ws: int, *, grenade: bool) -> int:
        if self.ws is None:
            return 1 if self.is_crippled else _TO_HIT_A_HULL[self.speed]
        return 6 if grenade and not self.is_crippled else to_hit_in_melee(ws, self.ws)


class Blow(NamedTuple):
    initiative: int
    attack: Attack


def _intact(kind: Kind, figure: Figure) -> list[Weapon]:
    return [weapon for index, weapon in enumerate(kind.weapons) if index not in figure.destroyed]


def _extra_attacks(chosen: Blade, carried: list[Blade], kind: Kind, rules: InForce) -> int:
    """For a second one-handed weapon. Two special ones of different sorts earn nothing."""
    alike = sum(blade.sort == chosen.sort for blade in carried)
    if kind.armour:
        return alike - 1 if chosen.sort == DREADNOUGHT_WEAPON.sort else 0
    sorts = {blade.sort for blade in carried if blade.is_special}
    if chosen.two_handed or len(sorts) > 1 or rules.has(STORM_SHIELD):
        return 0
    hands = alike if chosen.only_in_pairs else sum(not blade.two_handed for blade in carried)
    return 1 if hands > 1 or chosen.is_a_pair else 0


def _initiative(kind: Kind, rules: InForce, impetus: Impetus, *, last: bool) -> int:
    has_grenades = any(weapon.grenade and weapon.grenade.assault for weapon in kind.weapons)
    is_slowed = impetus.through_cover and not (has_grenades or rules.each(On.INITIATIVE, Does.SET))
    return 1 if last or is_slowed else rules.value(On.INITIATIVE, kind.initiative or 1)


@lru_cache(maxsize=4096)
def _edge(weapon: Weapon, blade: Blade, strength: int, rules: InForce, toughness: int) -> Gun:
    poisoned = blade.poisoned or (4 if Trait.POISONED in rules.granted else None)
    rerolls = blade.rerolls_wounds or (poisoned and strength >= toughness)
    is_power = blade.power or rules.has(Rule.MONSTROUS_CREATURE)
    gun = replace(
        gun_of(_BARE_HANDS),
        weapon=weapon,
        name=weapon.name,
        wounds_on=blade.wounds_on or poisoned,
        master_crafted=blade.master_crafted,
        rending=blade.rending or Trait.RENDING in rules.granted,
        rerolls_wounds=Reroll.FAILED if rerolls else Reroll.NONE,
        wound=Wound(
            strength,
            POWER if is_power else None,
            allows_cover=False,
            melee=True,
            rider="stuns" if blade.stuns else "force" if blade.force else "",
        ),
    )
    return with_boons(gun, rules, *_IN_THE_ACCOUNT)


@lru_cache(maxsize=256)
def _thrown(weapon: Weapon, grenade: Grenade, rules: InForce) -> Gun:
    wound = Wound(grenade.strength, allows_cover=False, melee=True)
    gun = replace(gun_of(_BARE_HANDS), weapon=weapon, name=weapon.name, wound=wound)
    return with_boons(replace(gun, haywire=grenade.haywire), rules)


def _piercing(strength: int, dice: int, rules: InForce, mark: Mark) -> Piercing | None:
    """At the rear, or at a walker's front."""
    if mark.armour is None:
        return None
    facing = Facing.REAR if mark.ws is None else Facing.FRONT
    return Piercing(strength, 1 if rules.has(Rule.TANK_HUNTERS) else 0, dice, mark.armour, facing)


def blows_at(
    mark: Mark, group: Group, figure: Figure, impetus: Impetus, *, dazed: bool
) -> Iterator[Blow]:
    """Each way in which it could attack: with each special weapon or none, and each grenade."""
    kind, weapons = group.kind, _intact(group.kind, figure)
    foe = [
        *([] if mark.ws is None else [When.AT_WS]),
        *([When.AT_LARGE_TARGET] if mark.is_large else []),
    ]
    rules = group.rules.during(*impetus.when, *foe).against(mark.rules)
    ws = rules.value(On.WS, kind.ws or 0)
    armed = {weapon: blade for weapon in weapons if (blade := weapon.blade)}
    carried = [armed[weapon] for weapon in weapons if weapon in armed]
    special = {weapon: blade for weapon, blade in armed.items() if blade.is_special}
    for weapon, blade in (special or {_BARE_HANDS: PLAIN}).items():
        own = rules.bearing(weapon)
        attacks = own.value(On.ATTACKS, kind.attacks or 0) + _extra_attacks(
            blade, carried, kind, own
        )
        if impetus.charged and not impetus.blunted:
            attacks += 1
        if figure.immobilised or figure.stunned:
            attacks = max(attacks - 1, 1)
        strength = own.value(On.STRENGTH, blade.strength(kind.strength or 1))
        dice = 2 if own.has(Rule.MONSTROUS_CREATURE) else blade.penetration_dice
        attack = Attack(
            _edge(weapon, blade, strength, own, mark.toughness),
            bs=0,
            rate=attacks,
            overheats=False,
            piercing=_piercing(blade.against_vehicles or strength, dice, own, mark),
            hits_on=mark.need(ws, grenade=False),
        )
        if ws and attacks:
            yield Blow(_initiative(kind, own, impetus, last=dazed or blade.strikes_last), attack)
    for weapon in weapons if mark.armour else ():
        if grenade := weapon.grenade:
            piercing = _piercing(grenade.strength, grenade.dice, rules, mark)
            need = mark.need(ws, grenade=True)
            attack = Attack(_thrown(weapon, grenade, rules), 0, 1, False, 1, piercing, None, need)
            yield Blow(_initiative(kind, rules, impetus, last=dazed), attack)
