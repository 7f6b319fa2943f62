"""A catalogue's weapon profiles, as text for the sheet."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.files.selections.blades import blades_of
from bot.files.selections.guns import english, guns_of
from bot.files.selections.naming import stem_of
from bot.files.selections.notes import Notes
from bot.files.selections.profiles import Profile
from bot.files.selections.selection import Selection
from bot.rules.cells import bare, is_blank
from bot.rules.errors import quoted
from bot.rules.firefight.sheet.weapons.lists import write_weapons
from bot.rules.firefight.sheet.weapons.profiles import has_type
from bot.rules.firefight.units.weapons import Type
from bot.rules.names import clean, fold, is_slip

FURTHEST = 999
"""Inches that stand for an unlimited range."""

_UNLIMITED = re.compile(r"(?i)unlimited|infinite")
_DICE = re.compile(r"([1-9]?)d([36])\"?")
_SHOTS = re.compile(r"(?i)\b(assault|heavy) ?[x*](?!\w)")


def base_name(name: str) -> str:
    """`Kannon (Frag)` is one way to fire a Kannon."""
    return stem_of(name) or name


def by_weapon(profiles: Sequence[Profile]) -> list[list[Profile]]:
    """Each weapon's ways of firing. A profile that is there twice is two weapons."""
    weapons: list[list[Profile]] = []
    for profile in profiles:
        name = fold(base_name(profile.name))
        alike = (modes for modes in weapons if fold(base_name(modes[0].name)) == name)
        if modes := next((modes for modes in alike if profile not in modes), None):
            modes.append(profile)
        else:
            weapons.append([profile])
    return weapons


def holding(name: str, profiles: Sequence[Profile], rules: Sequence[str] = ()) -> Selection:
    """As an army list would have them, for its readers."""
    return Selection(name, "", 1, "upgrade", "", 0, tuple(profiles), tuple(rules), ())


def read_gun(name: str, modes: Sequence[Profile], rules: Sequence[str], notes: Notes) -> list[str]:
    """Once for each weapon that the name stands for. `rules` are those listed beside it."""
    selection = holding(name, [_mended(mode, notes) for mode in modes], rules)
    guns = guns_of(selection, selection.profiles, notes, is_model=False)
    if name.casefold().startswith("two ") and "twin" in modes[0]["Type"].casefold():
        guns = guns[:1]  # The profile has counted both.
    guns += blades_of(selection, selection.profiles, notes, is_model=False)
    return [write_weapons(gun.modes) for gun in guns]


def _mended(profile: Profile, notes: Notes) -> Profile:
    """With what no sheet can hold put right, and said."""
    name, kind = profile.name, profile["Type"]
    values = {"Range": _UNLIMITED.sub(f'{FURTHEST}"', profile["Range"]), "Type": _typed(profile)}
    if values["Type"] != kind:
        notes.guesses.append(f"{name}: {quoted(kind)} is taken as {quoted(values['Type'])}.")
    for key in ("Range", "S", "AP"):
        if dice := _DICE.fullmatch(bare(profile[key])):
            values[key] = str((int(dice[1] or 1) * (int(dice[2]) + 1) + 1) // 2)
            notes.guesses.append(f"{name}: {key} {dice[0].upper()} is taken as {values[key]}.")
    return replace(profile, values=tuple((dict(profile.values) | values).items()))


def _typed(profile: Profile) -> str:
    """A gun needs a type to be fired at all."""
    kind = profile["Type"]
    if has_type(english(kind)):
        return _SHOTS.sub(r"\1 1", kind)
    if is_blank(profile["Range"]) or not re.search(r"[0-9]|emplate", profile["Range"]):
        return kind
    word, _, rest = kind.partition(" ")
    if meant := next((each for each in Type if is_slip(word, each)), None):
        return clean(f"{meant} {rest}")
    is_ordnance = re.search(r"(?i)primary weapon|barrage", kind)
    usual = Type.ORDNANCE if is_ordnance else Type.HEAVY if "Sniper" in kind else Type.ASSAULT
    return f"{usual} 1, {kind}".rstrip(", ")
