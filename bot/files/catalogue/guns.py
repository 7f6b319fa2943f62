"""A catalogue's weapon profiles, as text for the sheet."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.files.army_list.guns import Notes, guns_of
from bot.files.army_list.profiles import Profile
from bot.files.army_list.tree import Selection
from bot.files.army_list.wargear import known_traits
from bot.rules.cells import bare, is_blank
from bot.rules.errors import quoted
from bot.rules.firefight.sheet.armoury import write_weapons
from bot.rules.firefight.units.weapons import Type, has_type
from bot.rules.names import clean, fold, is_slip

FURTHEST = 999
"""Inches that stand for an unlimited range."""

_MODE = re.compile(r"\s*\(.*|\s+[-–]\s.*|:.*")
_PROSE = re.compile(r"\s*\([^()]{16,}(?:\([^()]*\)[^()]*)*\)?")
_UNLIMITED = re.compile(r"(?i)unlimited|infinite")
_DICE = re.compile(r"([1-9]?)d([36])\"?")
_SHOTS = re.compile(r"(?i)\b(assault|heavy) ?[x*](?!\w)")
_LONGEST_TRAIT = 40


def base_name(name: str) -> str:
    """`Kannon (Frag)` is one way to fire a Kannon."""
    return _MODE.sub("", name) or name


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


def read_gun(name: str, modes: Sequence[Profile], rules: Sequence[str], notes: Notes) -> list[str]:
    """Once for each gun that the name stands for. `rules` are those listed beside it."""
    selection = Selection(
        name=name,
        custom_name="",
        number=1,
        type="upgrade",
        group="",
        points=0,
        profiles=tuple(mended for mode in modes for mended in _mended(mode, notes)),
        rules=tuple(rules),
        children=(),
    )
    guns = guns_of(selection, selection.profiles, notes, is_model=False)
    if name.casefold().startswith("two ") and "twin" in modes[0]["Type"].casefold():
        guns = guns[:1]  # The profile has counted both.
    return [write_weapons(gun.modes) for gun in guns]


def _mended(profile: Profile, notes: Notes) -> Iterator[Profile]:
    """With the slips and the prose of a catalogue's authors put right, and said."""
    name, values = profile.name, dict(profile.values)
    pieces = _PROSE.sub("", profile["Type"]).split(",")
    kind = ",".join(piece for piece in pieces if len(piece) <= _LONGEST_TRAIT)
    remarks = [piece for piece in profile["Notes"].split(",") if not is_blank(piece)]
    if kind != profile["Type"] or not all(known_traits([remark]) for remark in remarks):
        notes.ignored.append(f"the notes on {name}")
    values["Range"] = _UNLIMITED.sub(f'{FURTHEST}"', profile["Range"])
    typed = _typed(kind, profile)
    if typed != kind:
        notes.guesses.append(f"{name}: {quoted(kind)} is taken as {quoted(typed)}.")
    for key in ("Range", "S", "AP"):
        if dice := _DICE.fullmatch(bare(profile[key])):
            values[key] = str((int(dice[1] or 1) * (int(dice[2]) + 1) + 1) // 2)
            notes.guesses.append(f"{name}: {key} {dice[0].upper()} is taken as {values[key]}.")
    ways = re.split(r"(?i) or (?=assault|heavy|rapid)", typed)
    for way in ways:
        own = f"{name} ({way.partition(',')[0]})" if ways[1:] else name
        yield replace(profile, name=own, values=tuple((values | {"Type": way}).items()))


def _typed(kind: str, profile: Profile) -> str:
    """A gun needs a type to be fired at all."""
    if has_type(kind):
        return _SHOTS.sub(r"\1 1", kind)
    if is_blank(profile["Range"]) or not re.search(r"[0-9]|emplate", profile["Range"]):
        return kind
    word, _, rest = kind.partition(" ")
    if meant := next((each for each in Type if is_slip(word, each)), None):
        return clean(f"{meant} {rest}")
    is_ordnance = re.search(r"(?i)primary weapon|barrage", kind)
    usual = Type.ORDNANCE if is_ordnance else Type.HEAVY if "Sniper" in kind else Type.ASSAULT
    return f"{usual} 1, {kind}".rstrip(", ")
