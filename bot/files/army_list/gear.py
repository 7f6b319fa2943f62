"""What the selections beside a model or a squad come to, before it is known who carries it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from bot.files.army_list.blades import blades_of, is_described_blade, named_blades
from bot.files.army_list.guns import Gun, Notes, guns_of
from bot.files.army_list.naming import parts_of, times_named
from bot.files.army_list.profiles import SEATS, Profile, Sort
from bot.files.army_list.tree import Selection
from bot.files.army_list.wargear import known_rules, known_traits
from bot.rules.firefight.sheet.armoury import listed_gun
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
    if not (profiles or is_model or item.holds_weapons):
        guns += _only_named(item, notes)
    if is_model or len(guns) != len(blades) or len(set(guns)) != 1 or len(set(blades)) != 1:
        return guns + blades
    return [replace(gun, modes=gun.modes + blades[0].modes) for gun in guns]


def _only_named(item: Selection, notes: Notes) -> Iterator[Gun]:
    for number, name in parts_of(item.name):
        if modes := listed_gun(name):
            notes.guesses.append(f"{name} has no profile in the list. Given Umpire's own.")
            yield from [Gun(tuple(modes), item.number, item)] * number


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
    return [gun for guns in counted.values() for gun in guns]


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
    if not (is_model or item.profiles or item.children or known_rules([item.name])):
        parts = [name for _, name in parts_of(item.name)]
        if not arms and not known_traits([item.name]):
            yield item.name
        elif parts[1:]:
            yield from (name for name in parts if not (named_blades(name) or listed_gun(name)))
