"""The usual weapons by name."""

import re
from collections.abc import Sequence

from bot.rules.firefight.sheet.weapons.profiles import (
    parse_profile,
)
from bot.rules.firefight.units import melee
from bot.rules.firefight.units.special_rules import Trait, parse_traits
from bot.rules.firefight.units.weapons import Weapon
from bot.rules.names import fold

_PROFILES = {
    "Blaster":           '18" S8 AP2 Assault 1, Lance',
    "Bolt pistol":       '12" S4 AP5 Pistol',
    "Boltgun":           '24" S4 AP5 Rapid Fire',
    "Big shoota":        '36" S5 AP5 Assault 3',
    "Flamer":            "Template S4 AP5 Assault 1",
    "Fleshborer":        '12" S4 AP5 Assault 1',
    "Frag launcher":     '24" S3 AP6 Assault 1, Blast',
    "Fusion gun":        '12" S8 AP1 Assault 1, Melta',
    "Deathspitter":      '18" S5 AP5 Assault 3',
    "Devourer":          '18" S4 AP- Assault 3',
    "Gauss blaster":     '24" S5 AP4 Rapid Fire, Gauss',
    "Gauss cannon":      '24" S5 AP3 Assault 2, Gauss',
    "Gauss flayer":      '24" S4 AP5 Rapid Fire, Gauss',
    "Heavy flamer":      "Template S5 AP4 Assault 1",
    "Hurricane bolter":  '24" S4 AP5 Rapid Fire 3, Twin-linked',
    "Lasgun":            '24" S3 AP- Rapid Fire',
    "Laspistol":         '12" S3 AP- Pistol',
    "Meltagun":          '12" S8 AP1 Assault 1, Melta',
    "Plasma gun":        '24" S7 AP2 Rapid Fire, Gets Hot',
    "Plasma pistol":     '12" S7 AP2 Pistol, Gets Hot',
    "Pulse carbine":     '18" S5 AP5 Assault 1, Pinning',
    "Pulse rifle":       '30" S5 AP5 Rapid Fire',
    "Ripper gun":        '12" S5 AP- Assault 3',
    "Rokkit launcha":    '24" S8 AP3 Assault 1',
    "Shoota":            '18" S4 AP6 Assault 2',
    "Shuriken catapult": '12" S4 AP5 Assault 2',
    "Shuriken cannon":   '24" S6 AP5 Assault 3',
    "Shuriken pistol":   '12" S4 AP5 Pistol',
    "Slugga":            '12" S4 AP6 Pistol',
    "Splinter rifle":    '24" SX AP5 Rapid Fire, Poisoned',
    "Storm bolter":      '24" S4 AP5 Assault 2',
    "Tesla carbine":     '24" S5 AP- Assault 1, Tesla',
    "Tesla destructor":  '24" S7 AP- Assault 4, Tesla',
    # Too cumbersome for a firefight, but a vehicle can lose them and a squad would rather not.
    "Assault cannon":    '24" S6 AP4 Heavy 4, Rending',
    "Autocannon":        '48" S7 AP4 Heavy 2',
    "Battle cannon":     '72" S8 AP3 Ordnance 1, Large Blast',
    "Bright lance":      '36" S8 AP2 Heavy 1, Lance',
    "Dark lance":        '36" S8 AP2 Heavy 1, Lance',
    "Deffgun":           '48" S7 AP4 Heavy D3',
    "Demolisher cannon": '24" S10 AP2 Ordnance 1, Large Blast',
    "Earthshaker":       '36-240" S9 AP3 Ordnance 1, Barrage, Large Blast',
    "Heavy bolter":      '36" S5 AP4 Heavy 3',
    "Inferno cannon":    "Template S6 AP4 Heavy 1",
    "Lascannon":         '48" S9 AP2 Heavy 1',
    "Missile launcher":  '48" S8 AP3 Heavy 1',
    "Mortar":            '48" S4 AP6 Heavy 1, Barrage, Blast',
    "Multi-laser":       '36" S6 AP6 Heavy 3',
    "Multi-melta":       '24" S8 AP1 Heavy 1, Melta',
    "Plasma cannon":     '36" S7 AP2 Heavy 1, Blast, Gets Hot',
    "Railgun":           '72" S10 AP1 Heavy 1',
    "Sniper rifle":      '36" SX AP6 Heavy 1, Sniper',
}  # fmt: skip
ARMOURY = {name: parse_profile(profile, name) for name, profile in _PROFILES.items()}

_COMBI = {"Combi-flamer": "Flamer", "Combi-melta": "Meltagun", "Combi-plasma": "Plasma gun"}
GUN_NAMES = (*ARMOURY, *_COMBI)
_OTHER_NAMES = {"Bolter": "Boltgun", "Melta": "Meltagun", "Rokkit": "Rokkit launcha"}
_CLOSE_COMBAT = re.compile(
    r"(?i)[\w -]*\b(?:(?:power|force|close combat) \w+|chain(?:sword|fist|axe)"
    r"|choppa|claw|klaw|hammer|ccw|grenade|bomb)s?"
)
_BY_NAME = (
    {fold(name): (weapon,) for name, weapon in ARMOURY.items()}
    | {fold(other): (ARMOURY[name],) for other, name in _OTHER_NAMES.items()}
    | {
        fold(combi): (
            ARMOURY["Boltgun"],
            ARMOURY[name].but(
                name=combi, traits=(*ARMOURY[name].traits, Trait.ONE_SHOT.value), alternative=True
            ),
        )
        for combi, name in _COMBI.items()
    }
)
QUALITY = re.compile(r"(?i)(twin[- ]?linked|master[- ]?crafted|tl) (.{1,80})")


def with_traits(traits: Sequence[str], weapons: Sequence[Weapon]) -> list[Weapon]:
    return [w.but(traits=tuple(dict.fromkeys((*w.traits, *traits)))) for w in weapons]


def listed_gun(name: str) -> list[Weapon]:
    """The profiles of the gun of that name, if there is one: several for a combi-weapon."""
    key = fold(name)
    if weapons := _BY_NAME.get(key) or _BY_NAME.get(key.removesuffix("s")):
        return list(weapons)
    if quality := QUALITY.fullmatch(name):
        return with_traits(parse_traits(quality[1]), listed_gun(quality[2]))
    return []


def is_close_combat(name: str) -> bool:
    """Whether it is, by its name alone, a close combat weapon or a grenade."""
    is_melee = _CLOSE_COMBAT.fullmatch(name) or melee.is_known(name)
    hides_a_gun = any(gun in fold(name) for gun in _BY_NAME)
    is_worn = re.search(r"(?i)\b(?:armou?r|field)$", name)
    return bool(melee.grenade_named(name) or (is_melee and not hides_a_gun and not is_worn))
