"""What the selections beside a model or a squad come to, before it is known who carries it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from bot.files.selections.blades import blades_of, is_described_blade, named_blades
from bot.files.selections.guns import Gun, guns_of, qualities_in, with_traits
from bot.files.selections.naming import parts_of, times_named, words_of
from bot.files.selections.notes import Notes
from bot.files.selections.profiles import SEATS, Profile, Sort
from bot.files.selections.selection import Selection
from bot.files.selections.wargear import known_rules, known_traits
from bot.rules.firefight.sheet.weapons.armoury import listed_gun
from bot.rules.firefight.units.special_rules import LONGEST_RULE, parse_traits
from bot.rules.names import fold

_SPONSONS = re.compile(r"(?i)\bsponsons\b")


def arms_of(
    item: Selection, profiles: Sequence[Profile], notes: Notes, *, is_model: bool
) -> list[Gun]:
    """A weapon that both shoots and strikes is one thing, with one bearer."""
    guns = guns_of(item, profiles, notes, is_model=is_model)
    blades = blades_of(item, profiles, notes, is_model=is_model)
    for gun in list(guns):
        if sum(p.name == gun.name and p.sort is Sort.WEAPON for p in item.profiles) > 1:
            notes.guesses.append(f"{gun.name} is on {item.name} twice. Taken as two.")
            guns.append(gun)
    for number, name in [] if is_model else _without_profiles(item, profiles):
        named = [with_traits(each, known_traits(item.traits)) for each in named_blades(name)]
        blades += [Gun((weapon,), item.number, item) for weapon in named] * number
        if modes := listed_gun(name):
            notes.guesses.append(f"{name} has no profile in the list. Given Umpire's own.")
            guns += [Gun(tuple(modes), item.number, item)] * number
    if is_model or len(guns) != len(blades) or len(set(guns)) != 1 or len(set(blades)) != 1:
        return guns + blades
    return [replace(gun, modes=gun.modes + blades[0].modes) for gun in guns]


def _without_profiles(item: Selection, profiles: Sequence[Profile]) -> list[tuple[int, str]]:
    """The things in its name, such as `Hammer and Shield`, that nothing on it or under it gives."""
    parts = list(parts_of(item.name))
    blades = [profile for profile in item.profiles if is_described_blade(profile)]
    if not (profiles or blades or item.holds_weapons):
        return parts
    given = [profile.name for profile in (*profiles, *item.profiles)]
    given += [each.name for child in item.children for each in child.walk()]
    words = set().union(*map(words_of, given))
    unmatched = [(number, name) for number, name in parts if not words_of(name) & words]
    return unmatched if len(parts) > len(set(given)) else []


def as_their_headings_count(arms: Mapping[Selection, list[Gun]], notes: Notes) -> list[Gun]:
    """`Two Spitters` may hold two of the Spitter, or only one to show its profile."""
    counted = {item: list(guns) for item, guns in arms.items()}
    for heading, is_model in ((item, index == 0) for index, item in enumerate(arms)):
        below = [item for item in heading.walk() if item in counted]
        for item in below:
            for gun in dict.fromkeys(counted[item]):
                times = times_named(heading.name, gun.name, is_model=is_model)
                held = sum(g.number for each in below for g in counted[each] if g.name == gun.name)
                is_pair = times == 1 and not is_model and _SPONSONS.search(heading.name)
                if held == heading.number and is_pair and sum(len(counted[i]) for i in below) == 1:
                    notes.guesses.append(f"{heading.name} is taken as two of the {gun.name}.")
                    counted[item].append(gun)
                elif held == heading.number and item is not heading:
                    counted[item] += [gun] * (times - 1)
            if not (is_model or item is heading):
                counted[item] = [_as_headed(gun, heading) for gun in counted[item]]
    return [gun for guns in counted.values() for gun in guns]


def _as_headed(gun: Gun, heading: Selection) -> Gun:
    """Under `Twin-linked Lascannons` there may be only a plain Lascannon."""
    traits = [] if heading.weapons else qualities_in(heading.name, gun.name)
    return replace(gun, modes=tuple(with_traits(mode, traits) for mode in gun.modes))


def unused(item: Selection, arms: Sequence[Gun], *, is_model: bool) -> Iterator[str]:
    """The names on a selection that are neither weapons nor rules that Umpire knows."""
    traits = {fold(trait) for gun in arms for mode in gun.modes for trait in mode.traits}
    for rule in item.rules:
        if item.weapons and not is_model:
            if not traits.intersection(map(fold, parse_traits(rule[:LONGEST_RULE]))):
                yield rule
        elif not known_rules([rule]):
            yield rule
    for profile in (profile for profile in item.profiles if profile.sort is Sort.PROSE):
        is_used = any(profile[column] for column in SEATS) or is_described_blade(profile)
        if not (is_used or known_rules([profile.name])):
            yield profile.name
    if is_model:
        return
    if not (item.profiles or item.children or arms):
        yield from [] if known_rules([item.name]) or known_traits([item.name]) else [item.name]
    elif arms and len(list(parts_of(item.name))) > 1:
        names = (name for _, name in _without_profiles(item, item.weapons))
        yield from (name for name in names if not (named_blades(name) or listed_gun(name)))
