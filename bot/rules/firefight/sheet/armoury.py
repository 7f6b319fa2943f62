"""The usual weapons by name, and a model's list of weapons as text."""

import re
from collections.abc import Sequence
from itertools import groupby

from bot.rules.cells import is_blank
from bot.rules.errors import Invalid, Unknown, every_fault, quoted
from bot.rules.firefight.units import melee
from bot.rules.firefight.units.special_rules import Trait, parse_traits, split_outside_brackets
from bot.rules.firefight.units.weapons import (
    EXAMPLE,
    Weapon,
    has_type,
    mounts,
    parse_profile,
    profile_starts,
    weapon_name,
)
from bot.rules.names import closest, fold

MOST_WEAPONS = 24
LONGEST_LIST = 4000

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
_QUALITY = re.compile(r"(?i)(twin[- ]?linked|master[- ]?crafted|tl) (.{1,80})")
_COUNT = re.compile(r"(?i)([1-9][0-9]?) ?[x×] ?(?!rapid)(.+)|([1-9]) ([a-z]{3}.*)")
_COUNT_AFTER = re.compile(r"(?i)(.+) (?:[x×] ?([1-9][0-9]?)|\(([1-9][0-9]?)\))")


def _with(traits: Sequence[str], weapons: Sequence[Weapon]) -> list[Weapon]:
    return [w.but(traits=tuple(dict.fromkeys((*w.traits, *traits)))) for w in weapons]


def _named(name: str, option: str) -> list[Weapon]:
    key = fold(name)
    if weapons := _BY_NAME.get(key) or _BY_NAME.get(key.removesuffix("s")):
        return list(weapons)
    if quality := _QUALITY.fullmatch(name):
        return _with(parse_traits(quality[1]), _named(quality[2], option))
    is_melee = _CLOSE_COMBAT.fullmatch(name) or melee.is_known(name)
    if melee.grenade_named(name) or (is_melee and not any(gun in key for gun in _BY_NAME)):
        return [parse_profile("Melee", name, option)]
    near = closest(name, [*ARMOURY, *_COMBI], limit=2)
    advice = f"Did you mean {' or '.join(near)}? If not, give" if near else "Give"
    problem = f"I do not know the weapon {quoted(name)}. {advice} its profile in brackets."
    raise Unknown(option, problem, EXAMPLE)


def _last_brackets(text: str) -> tuple[str, str]:
    """`Name (inside)` as its two parts. Without closing brackets, all of it is the name."""
    depth = 0
    for index in range(len(text) - 1, -1, -1) if text.endswith(")") else ():
        depth += {")": 1, "(": -1}.get(text[index], 0)
        if not depth:
            return text[:index].strip(), text[index + 1 : -1]
    return text, ""


def _one(text: str, option: str) -> list[Weapon]:
    """One weapon: several profiles, if it is a combi-weapon."""
    name, inside = _last_brackets(text)
    if has_type(inside) or profile_starts(inside) is not None:
        return [parse_profile(inside, name, option)]
    if (start := profile_starts(text)) is not None:
        return [parse_profile(text[start:], text[:start].strip(" :-–"), option)]
    return _with(parse_traits(inside, option), _named(name, option))


def _counted(text: str) -> tuple[int, str]:
    """`2x Flamer`, `Flamer x2` or `Flamer (2)`."""
    if (before := _COUNT.fullmatch(text)) and profile_starts(text) != 0:
        return int(before[1] or before[3]), before[2] or before[4]
    if (after := _COUNT_AFTER.fullmatch(text)) and profile_starts(text) is None:
        return int(after[2] or after[3]), after[1]
    return 1, text


def _pieces(entry: str) -> list[str]:
    """A name that has its profile beside it may hold an `and`."""
    return split_outside_brackets(entry, "," if "(" in entry else ",| (?:and|[&+]) ")


def entries_in(text: str) -> list[tuple[int, str]]:
    """A list's weapons, unread, each with its number."""
    entries = split_outside_brackets(text[:LONGEST_LIST], r"[;\n]")
    return [_counted(piece) for entry in entries for piece in _pieces(entry)]


def _entry(text: str, option: str) -> list[Weapon]:
    """`2x Flamer`, or `Frag (…) or Krak (…)`."""
    count, text = _counted(text)
    modes = [mode for piece in split_outside_brackets(text, " or ") for mode in _one(piece, option)]
    return [mode.but(alternative=index > 0) for index, mode in enumerate(modes)] * count


def parse_weapons(text: str, option: str = "Weapons") -> tuple[Weapon, ...]:
    """Read `Bolt pistol; 2x Flamer; Slugga (12" S4 AP- Pistol)`."""
    if len(text) > LONGEST_LIST:
        raise Invalid(option, f"Weapons take at most {LONGEST_LIST} characters.", EXAMPLE)
    weapons: list[Weapon] = []
    with every_fault() as checking:
        for entry in () if is_blank(text) else split_outside_brackets(text, r"[;\n]"):
            with checking():
                weapons += _between_semicolons(entry, option)
            if len(weapons) > MOST_WEAPONS:
                raise Invalid(option, f"A model has at most {MOST_WEAPONS} weapons.", EXAMPLE)
    return tuple(weapons)


def _between_semicolons(entry: str, option: str) -> list[Weapon]:
    pieces = _pieces(entry)
    try:
        return [weapon for piece in pieces for weapon in _entry(piece, option)]
    except Invalid:
        # Commas also come between the parts of one profile written without brackets.
        if len(pieces) == 1 or profile_starts(re.sub(r"\(.*\)", "", entry)) is None:
            raise
        return list(_entry(entry, option))


def write_weapons(weapons: Sequence[Weapon]) -> str:
    """Text that `parse_weapons` reads back. Each profile is given in full."""
    entries = [
        " or ".join(f"{weapon_name(weapons[i].name)} ({weapons[i].profile})" for i in mount)
        for mount in mounts(weapons)
    ]
    runs = [(entry, len(list(run))) for entry, run in groupby(entries)]
    return "; ".join(entry if count == 1 else f"{count}x {entry}" for entry, count in runs)
