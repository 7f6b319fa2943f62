"""Close combat weapons and grenades. A weapon is known by its name, or by what it counts as."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from bot.rules.firefight.units.special_rules import Trait, number_of


class Blade(NamedTuple):
    """What a close combat weapon does. The defaults are a plain one, such as a pistol."""

    sort: str = "close combat weapon"
    """Two special weapons of different sorts earn no extra attack."""
    power: bool = False
    """No armour save, and no Feel No Pain."""
    times: int = 1
    plus: int = 0
    fixed: int | None = None
    """A Strength that takes the place of the model's."""
    strikes_last: bool = False
    only_in_pairs: bool = False
    """It earns the extra attack only with a second of its sort."""
    is_a_pair: bool = False
    two_handed: bool = False
    rerolls_wounds: bool = False
    poisoned: int | None = None
    """It wounds on this, re-rolled if Strength is at least Toughness."""
    wounds_on: int | None = None
    rending: bool = False
    master_crafted: bool = False
    penetration_dice: int = 1
    against_vehicles: int | None = None
    """Its Strength against them, if that differs."""
    stuns: bool = False
    """A wounded survivor is Initiative 1, and a vehicle with no Initiative is shaken."""
    force: bool = False

    @property
    def is_special(self) -> bool:
        return self._replace(sort=PLAIN.sort) != PLAIN

    def strength(self, own: int) -> int:
        return min(self.fixed or own * self.times + self.plus, 10)


class Grenade(NamedTuple):
    """One attack on a vehicle, at its Strength plus its dice."""

    strength: int
    dice: int = 1
    assault: bool = False
    """Its bearer strikes at Initiative after a charge through terrain."""
    defensive: bool = False
    """Those who charge its unit gain no attack for it."""
    haywire: bool = False
    """In place of Strength, a 2 to 5 glances and a 6 penetrates."""


PLAIN = Blade()
_FIST = Blade("power fist", power=True, times=2, strikes_last=True, only_in_pairs=True)
_CLAW = Blade("lightning claw", power=True, only_in_pairs=True, rerolls_wounds=True)
DREADNOUGHT_WEAPON = Blade("Dreadnought weapon", power=True, times=2)
"""Each after the first adds an attack."""

_BLADES = {
    r"chain ?fist": _FIST._replace(sort="chainfist", penetration_dice=2),
    r"dreadnought (?:close combat weapon|weapon|ccw)|dccw": DREADNOUGHT_WEAPON,
    r"power ?(?:fist|klaw|claw)|klaw": _FIST,
    r"thunder ?hammer": _FIST._replace(sort="thunder hammer", stuns=True),
    r"lightning claws": _CLAW._replace(is_a_pair=True),
    r"lightning claw": _CLAW,
    r"poisoned (?:weapon|blade|sword|knife)": Blade("poisoned weapon", poisoned=4),
    r"venom blade": Blade("poisoned weapon", poisoned=2),
    r"witch ?blade|singing spear": Blade("witchblade", wounds_on=2, against_vehicles=9),
    r"force (?:weapon|sword|axe|staff|stave|halberd)": Blade("force weapon", True, force=True),
    r"relic blade": Blade("relic blade", power=True, fixed=6, two_handed=True),
    r"warscythe": Blade("warscythe", power=True, plus=2, two_handed=True, penetration_dice=2),
    r"big choppa": Blade("big choppa", plus=2, two_handed=True),
    r"rending claw": Blade("rending claws", rending=True),
    r"power(?: (?:weapon|sword|axe|maul|lance|spear|blade))?|crozius(?: arcanum)?": Blade(
        "power weapon", power=True
    ),
    r"close combat weapon|ccw|chain ?(?:sword|axe)|choppa|combat (?:knife|blade)": PLAIN,
}
_GRENADES = {
    r"(?:frag|assault|plasma|offensive) grenade|stikkbombz?": Grenade(4, assault=True),
    r"(?:defensive|photon|blight) grenade": Grenade(4, defensive=True),
    r"krak grenade": Grenade(6),
    r"melta ?bomb": Grenade(8, dice=2),
    r"tankbusta bombz?": Grenade(6, dice=2),
    r"(?:haywire|emp) grenade": Grenade(0, haywire=True),
}
_WARGEAR = re.compile(r"(?i)storm ?shields?|scything talons?")
"""Listed with the weapons, but army rules."""
_STRENGTH = re.compile(r"(?i)Strength (?:user|\+ ?(?P<plus>[1-9])|[x×] ?(?P<times>[23]))")


def _is(pattern: str, name: str) -> bool:
    return bool(re.fullmatch(rf"(?i)(?:[\w'’-]+ )*?(?:{pattern})s?", name))


@lru_cache(maxsize=1024)
def _blade_named(name: str) -> Blade | None:
    return next((blade for pattern, blade in _BLADES.items() if _is(pattern, name)), None)


@lru_cache(maxsize=1024)
def grenade_named(name: str) -> Grenade | None:
    return next((grenade for pattern, grenade in _GRENADES.items() if _is(pattern, name)), None)


def is_wargear(name: str) -> bool:
    return bool(_WARGEAR.fullmatch(name))


def is_known(name: str) -> bool:
    return bool(_blade_named(name) or grenade_named(name) or is_wargear(name))


def describes_a_blade(trait: str) -> bool:
    return bool(_blade_named(trait) or _STRENGTH.fullmatch(trait))


def blade_of(name: str, strength: int | None, traits: Iterable[str]) -> Blade | None:
    """None for a grenade or a shield. A weapon that is not known is a plain one."""
    if grenade_named(name) or is_wargear(name) or re.search(r"(?i)(?:grenade|bomb)s?$", name):
        return None
    traits = tuple(traits)
    blade = next(filter(None, map(_blade_named, (*traits, name))), PLAIN)
    for stated in filter(None, map(_STRENGTH.fullmatch, traits)):
        blade = blade._replace(plus=int(stated["plus"] or 0), times=int(stated["times"] or 1))
    blade = blade._replace(
        fixed=strength or blade.fixed,
        two_handed=blade.two_handed or Trait.TWO_HANDED in traits,
        poisoned=number_of(Trait.POISONED, traits) or blade.poisoned,
        rending=blade.rending or Trait.RENDING in traits,
        master_crafted=Trait.MASTER_CRAFTED in traits,
    )
    return blade._replace(sort=name) if blade.sort == PLAIN.sort and blade.is_special else blade
