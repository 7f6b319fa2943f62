"""A selection's close combat weapons and grenades, from their profiles or from a name."""

import re
from collections.abc import Iterator, Sequence

from bot.files.selections.guns import Gun, english, is_close_combat, is_thrown, with_traits
from bot.files.selections.naming import counted_name, parts_of, times_named, unhyphenated
from bot.files.selections.notes import Notes
from bot.files.selections.profiles import Profile, Sort
from bot.files.selections.selection import Selection
from bot.files.selections.wargear import known_traits
from bot.rules.errors import Invalid
from bot.rules.firefight.sheet.weapons.profiles import make_weapon, weapon_name
from bot.rules.firefight.units import melee
from bot.rules.firefight.units.special_rules import Trait
from bot.rules.firefight.units.weapons import Type, Weapon

_USE = re.compile(r"(?i)\s*[-(]\s*(?:melee|close combat|assault|shooting|thrown)\)?$")


def _usual(name: str) -> str:
    """Without the mark that tells it from the same weapon's gun, if Umpire then knows it."""
    name = unhyphenated(counted_name(name)[1])
    return short if melee.is_known(short := _USE.sub("", name)) else name


def _plain(name: str) -> Weapon:
    is_fine = re.search(r"(?i)master[- ]?crafted", name)
    traits = (Trait.MASTER_CRAFTED.value,) if is_fine else ()
    return Weapon(name=weapon_name(name), type=Type.MELEE, traits=traits)


def _from_profile(profile: Profile, selection: Selection, notes: Notes) -> Iterator[Weapon]:
    """A grenade has 5th edition's effect, whatever its profile; and there a blow has no AP."""
    name = _usual(profile.name)
    if is_thrown(profile, selection):
        yield from [_plain(name)] if melee.grenade_named(name) else []
        notes.ignored.append("throwing grenades" if melee.grenade_named(name) else name)
        return
    rules = re.sub(r"(?i)\bmelee\b", "", english(f"{profile['Type']},{profile['Notes']}"))
    reach = "" if profile["Range"].casefold() == "melee" else profile["Range"]
    strength = re.sub(r"(?i)^(?:(?:as )?user|usuario|portador)$", "", profile["S"])
    try:
        weapon = make_weapon(name, reach, strength, profile["AP"], f"Melee,{rules}")
    except Invalid as error:
        notes.guesses.append(f"A weapon is left out. {error.problem}")
        return
    if weapon.ap and not (weapon.blade and weapon.blade.power):
        notes.ignored.append(f"AP{weapon.ap} in close combat ({weapon.name})")
    yield with_traits(weapon.but(ap=None), _plain(name).traits)


def _described(selection: Selection, notes: Notes) -> Iterator[Weapon]:
    """Those that have a paragraph in place of a profile."""
    for profile in (profile for profile in selection.profiles if is_described_blade(profile)):
        name = _usual(profile.name)
        if not melee.is_known(name):
            notes.guesses.append(f"{name} is taken as a plain close combat weapon.")
        yield _plain(name)


def is_kind_of_blade(kind: str) -> bool:
    """By the name of its profile's type."""
    return bool(re.search(r"(?i)melee|close.combat", kind))


def is_described_blade(profile: Profile) -> bool:
    return profile.sort is Sort.PROSE and (
        is_kind_of_blade(profile["Kind"]) or melee.is_known(_usual(profile.name))
    )


def named_blades(name: str) -> list[Weapon]:
    """Those among the things that a name lists."""
    parts = ((number, _usual(part)) for number, part in parts_of(name))
    return [_plain(part) for number, part in parts if melee.is_known(part) for _ in range(number)]


def blades_of(
    selection: Selection, profiles: Sequence[Profile], notes: Notes, *, is_model: bool
) -> list[Gun]:
    """Each once for every one that a model has."""
    own = (p for p in profiles if is_thrown(p, selection) or is_close_combat(p))
    found = [weapon for profile in own for weapon in _from_profile(profile, selection, notes)]
    found += _described(selection, notes)
    beside = [] if is_model else known_traits(selection.traits)
    distinct = {weapon.grenade or weapon.name: weapon for weapon in reversed(found)}
    weapons = [
        with_traits(weapon, beside if weapon.blade else [])
        for weapon in reversed(distinct.values())
        for _ in range(times_named(selection.name, weapon.name, is_model=is_model))
    ]
    return [Gun((weapon,), selection.number, selection) for weapon in weapons]
