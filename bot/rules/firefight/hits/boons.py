"""What army rules make of a weapon, in the hands of one model and against one target."""

from dataclasses import replace
from functools import lru_cache

from bot.rules.firefight.hits.attacks import Attack, Gun, attack_with, gun_of, piercing_with
from bot.rules.firefight.hits.groups import Group
from bot.rules.firefight.units.army_rules.effects import Does, On, When
from bot.rules.firefight.units.army_rules.in_force import InForce
from bot.rules.firefight.units.special_rules import Rule, Trait
from bot.rules.firefight.units.squads import Facing, Member
from bot.rules.firefight.units.weapons import Weapon

_OF_A_SHOT = (On.BS, On.SHOTS, On.SHOT_STRENGTH, On.PENETRATION_DICE, On.TARGET_COVER)
_OF_ANY_ATTACK = (On.TO_HIT, On.TO_WOUND, On.PENETRATION, On.DAMAGE, On.TARGET_PINNING)
_FAR = 12


def with_boons(gun: Gun, rules: InForce, *more: On) -> Gun:
    """Re-rolls, what a 6 does and the damage dice. `more` are for the account."""
    if not (because := rules.why(*more, *_OF_ANY_ATTACK)):
        return gun
    return replace(
        gun,
        rerolls_hits=max(gun.rerolls_hits, rules.reroll(On.TO_HIT)),
        rerolls_wounds=max(gun.rerolls_wounds, rules.reroll(On.TO_WOUND)),
        rerolls_piercing=max(gun.rerolls_piercing, rules.reroll(On.PENETRATION)),
        extra_hits=rules.six(On.TO_HIT),
        sixes_glance=bool(rules.six(On.PENETRATION)),
        wound=gun.wound._replace(damage_dice=rules.dice(On.DAMAGE)),
        because=because,
    )


@lru_cache(maxsize=4096)
def _gun_for(weapon: Weapon, rules: InForce) -> Gun:
    lent = [name for name in rules.granted if name in set(Trait) and name not in weapon.traits]
    gun = gun_of(weapon.but(traits=(*weapon.traits, *lent)) if lent else weapon)
    boosted = with_boons(gun, rules, *_OF_A_SHOT)
    if boosted is gun:
        return gun
    wound = boosted.wound._replace(
        strength=weapon.strength and rules.value(On.SHOT_STRENGTH, weapon.strength),
        pinning_modifier=gun.wound.pinning_modifier + rules.bonus(On.TARGET_PINNING),
        cover_modifier=rules.bonus(On.TARGET_COVER),
        cover_doubted=bool(rules.each(On.TARGET_COVER, Does.REROLL)),
    )
    return replace(boosted, wound=wound)


def at_range(distance: float) -> tuple[When, ...]:
    return (When.BEYOND_12,) if distance > _FAR else ()


def shot_at(
    weapon: Weapon, firer: Group, target: Group, nearest: Member, distance: float, facing: Facing
) -> Attack:
    """`nearest` is the model of `target` that the range and the facing are taken to."""
    kind, when = nearest.kind, list(at_range(distance))
    if kind.armour and facing is not Facing.REAR:
        when.append(When.FRONT_OR_SIDE)
    if kind.armour or Rule.MONSTROUS_CREATURE in kind.rules:
        when.append(When.AT_LARGE_TARGET)
    rules = firer.rules
    if rules.now:  # Otherwise army rules are not in play.
        rules = rules.during(*when).against(target.rules).bearing(weapon)
    gun = _gun_for(weapon, rules) if rules.effects else gun_of(weapon)
    attack = attack_with(gun, firer.kind, distance, rules)
    if not kind.armour:
        return attack
    own = kind.armour[list(Facing).index(facing)]
    armour = target.rules.during(*when).value(On.ARMOUR, own)
    shielded = target.rules.during(*when, When.UNPIERCED).value(On.ARMOUR, own)
    shielding = 0 if nearest.figure.pierced else shielded - armour
    return attack._replace(piercing=piercing_with(gun, rules, distance, armour, facing, shielding))
